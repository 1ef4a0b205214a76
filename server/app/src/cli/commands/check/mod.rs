//! `liacl check`: the findings of each file, after its fixes if they are asked for.

mod arguments;
mod due;
mod files;
mod run;

pub use arguments::Arguments;
pub use run::run;
