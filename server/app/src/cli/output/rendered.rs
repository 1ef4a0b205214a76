//! What a report is joined from.

use std::io::{self, Write};

use liacl_core::schema::settings::Severity;

use super::totals::Totals;

/// One finding in the format of the report.
pub struct RenderedFinding {
    pub text: String,
    pub rule: &'static str,
    pub severity: Severity,
    /// A long report may count it in place of showing it.
    pub may_be_left_out: bool,
}

pub type Visit<'a> = dyn FnMut(&RenderedFinding) -> io::Result<()> + 'a;

/// The findings of a run. They come one by one, since they may not all fit in memory.
pub trait RenderedFindings {
    /// Visits those of a wanted severity, in the order of the report.
    fn each(&self, is_wanted: fn(Severity) -> bool, visit: &mut Visit) -> io::Result<()>;
}

/// All that a run has to say.
pub struct Report<'a> {
    pub findings: &'a dyn RenderedFindings,
    pub totals: Totals,
    /// Why some files were not checked.
    pub failures: Vec<String>,
    /// Why some references were not checked.
    pub unchecked: Vec<String>,
    /// It has only the findings that this commit did not have.
    pub since: Option<&'a str>,
    /// `--hints` was given.
    pub has_hints: bool,
}

impl Report<'_> {
    /// Writes findings that are rendered as JSON as a list, with one to a line.
    pub fn write_list(
        &self,
        is_wanted: fn(Severity) -> bool,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut is_empty = true;
        self.findings.each(is_wanted, &mut |finding| {
            out.write_all(if is_empty { b"[\n" } else { b",\n" })?;
            is_empty = false;
            out.write_all(finding.text.as_bytes())
        })?;
        out.write_all(if is_empty { b"[]" } else { b"\n]" })
    }
}
