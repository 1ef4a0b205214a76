//! `liacl tokens`: what each file costs, largest first.

mod count;
mod json;
mod run;
mod text;

pub use run::{Arguments, run};
