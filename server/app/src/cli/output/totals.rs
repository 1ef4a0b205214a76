//! The counts in the last line of a report.

use liacl_core::lint::{Applicability, Finding, Fix};
use liacl_core::schema::settings::Severity;

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub files: usize,
    pub messages: usize,
    pub errors: usize,
    pub warnings: usize,
    pub notes: usize,
    pub hints: usize,
    /// The findings that have a safe fix.
    pub fixable: usize,
    /// The fixes that were applied, or with `--diff` would be.
    pub fixed: usize,
}

impl Totals {
    pub fn count(&mut self, finding: &Finding) {
        match finding.severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
            Severity::Note => self.notes += 1,
            Severity::Hint => self.hints += 1,
        }
        let is_safe = |fix: &Fix| fix.applicability == Applicability::Safe;
        if finding.fixes.iter().any(is_safe) {
            self.fixable += 1;
        }
    }

    /// Whether there is a finding of a wanted severity.
    pub fn has(&self, is_wanted: fn(Severity) -> bool) -> bool {
        let counts = [
            (self.errors, Severity::Error),
            (self.warnings, Severity::Warning),
            (self.notes, Severity::Note),
            (self.hints, Severity::Hint),
        ];
        counts
            .into_iter()
            .any(|(count, severity)| count > 0 && is_wanted(severity))
    }

    pub fn add(&mut self, other: &Self) {
        self.files += other.files;
        self.messages += other.messages;
        self.errors += other.errors;
        self.warnings += other.warnings;
        self.notes += other.notes;
        self.hints += other.hints;
        self.fixable += other.fixable;
        self.fixed += other.fixed;
    }
}
