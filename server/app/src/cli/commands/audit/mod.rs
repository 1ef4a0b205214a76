//! `liacl audit`: what each agent sent, what that cost, and whether it kept to the protocol.

mod files;
mod json;
mod report;
mod run;
mod text;

pub use run::{Arguments, run};
