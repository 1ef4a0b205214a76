//! What a report is joined from.

use liacl_core::schema::settings::Severity;

use super::totals::Totals;

/// One finding in the format of the report.
pub struct RenderedFinding {
    pub text: String,
    pub severity: Severity,
    pub rule: &'static str,
    /// A long report may count it in place of showing it.
    pub may_be_left_out: bool,
}

/// All that a run has to say.
pub struct Report {
    pub findings: Vec<RenderedFinding>,
    pub totals: Totals,
    /// Why some files were not checked.
    pub failures: Vec<String>,
    /// `--hints` was given.
    pub has_hints: bool,
}

impl Report {
    pub fn texts(&self) -> Vec<&str> {
        let findings = self.findings.iter();
        findings.map(|finding| finding.text.as_str()).collect()
    }
}
