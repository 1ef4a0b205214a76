//! The output of `check`, with one file for each format. The findings of each file are rendered on
//! the thread that checked it, and are then joined into one report. Those that do not fit in memory are
//! rendered as it is written.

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
pub use rendered::{RenderedFinding, RenderedFindings, Report, Visit};
pub use totals::Totals;
