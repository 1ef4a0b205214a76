//! Findings in each output format. Files are rendered one by one, in parallel, and then joined.

mod github;
mod json;
mod sarif;
mod text;

use liacl_core::base::text::{LineIndex, Span, Unit};
use liacl_core::document::Document;
use liacl_core::lint::{Applicability, Finding, Fix};
use liacl_core::schema::settings::Severity;
pub use text::diff;

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Sarif,
    Github,
}

/// A file with its findings.
pub struct Checked<'a> {
    name: &'a str,
    text: &'a str,
    findings: &'a [Finding],
    lines: LineIndex,
}

/// Lines and columns start at 1, columns count characters, and the end is exclusive.
#[derive(Clone, Copy)]
struct Place {
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

impl<'a> Checked<'a> {
    pub fn new(name: &'a str, document: &'a Document, findings: &'a [Finding]) -> Self {
        Self {
            name,
            text: &document.text,
            findings,
            lines: document.line_index(Unit::Char),
        }
    }

    /// A file that could not be read as text.
    pub fn without_text(name: &'a str, findings: &'a [Finding]) -> Self {
        Self {
            name,
            text: "",
            findings,
            lines: LineIndex::new("", Unit::Char),
        }
    }

    fn place(&self, span: Span) -> Place {
        let (start, end) = (
            self.lines.position(self.text, span.start),
            self.lines.position(self.text, span.end),
        );
        Place {
            line: start.line + 1,
            column: start.column + 1,
            end_line: end.line + 1,
            end_column: end.column + 1,
        }
    }
}

/// The fixes that the command line can apply.
fn fixes(finding: &Finding) -> impl Iterator<Item = &Fix> {
    finding
        .fixes
        .iter()
        .filter(|fix| fix.applicability != Applicability::Manual)
}

#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub files: usize,
    pub messages: usize,
    pub errors: usize,
    pub warnings: usize,
    notes: usize,
    hints: usize,
    fixable: usize,
    pub fixed: usize,
}

impl Totals {
    /// Those of one file.
    pub fn of(findings: &[Finding]) -> Self {
        let count = |severity| {
            findings
                .iter()
                .filter(|finding| finding.severity == severity)
                .count()
        };
        let fixable = findings
            .iter()
            .filter(|finding| {
                finding
                    .fixes
                    .iter()
                    .any(|fix| fix.applicability == Applicability::Safe)
            })
            .count();
        Self {
            files: 1,
            messages: 0,
            errors: count(Severity::Error),
            warnings: count(Severity::Warning),
            notes: count(Severity::Note),
            hints: count(Severity::Hint),
            fixable,
            fixed: 0,
        }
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

/// One finding, rendered.
pub struct Item {
    pub text: String,
    pub is_note: bool,
}

/// All that a run has to say.
pub struct Report {
    pub items: Vec<Item>,
    pub totals: Totals,
    /// Why some files were not checked.
    pub failures: Vec<String>,
    /// Hints were asked for.
    pub hints: bool,
}

impl Report {
    fn texts(&self, wanted: impl Fn(&Item) -> bool) -> Vec<&str> {
        self.items
            .iter()
            .filter(|item| wanted(item))
            .map(|item| item.text.as_str())
            .collect()
    }
}

impl Format {
    pub fn items(self, file: &Checked, colour: bool) -> Vec<Item> {
        let text = |finding| match self {
            Self::Text => text::item(file, finding, colour),
            Self::Json => json::item(file, finding),
            Self::Sarif => sarif::item(file, finding),
            Self::Github => github::item(file, finding),
        };
        file.findings
            .iter()
            .map(|it| Item {
                text: text(it),
                is_note: it.severity == Severity::Note,
            })
            .collect()
    }

    pub fn report(self, report: &Report) -> String {
        match self {
            Self::Text | Self::Github => report.texts(|_| true).concat() + &text::summary(report),
            Self::Json => json::report(report),
            Self::Sarif => sarif::report(report),
        }
    }
}
