//! `liacl context`: what each agent starts with, and what it loads later.

mod arguments;
mod json;
mod markdown;
mod notes;
mod report;
mod row;
mod run;
mod since;
mod table;
mod text;

pub use arguments::Arguments;
pub use run::run;
