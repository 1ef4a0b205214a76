//! `liacl compare`: what a rewrite saves, and what it has lost or changed.

mod report;
mod run;
mod text;
mod texts;

pub use run::{Arguments, run};
