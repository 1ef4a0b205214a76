//! `liacl init`: what the repository holds, and a starter protocol file and settings that fit it.

mod run;
mod starter;
mod survey;

pub use run::run;
