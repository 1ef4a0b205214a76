//! The output of `check`, with one file for each format. The findings of each file are rendered on
//! the thread that checked it, and are then joined into one report.

mod bar;
mod diff;
mod file_text;
mod printer;
mod rendered;
mod totals;

mod github;
mod json;
mod sarif;
mod text;

#[cfg(test)]
mod tests;

pub use bar::{BAR_WIDTH, bar};
pub use diff::diff;
pub use file_text::FileText;
pub use printer::{Printer, ReportFormat};
pub use rendered::{RenderedFinding, Report};
pub use totals::Totals;
