//! Findings that point into another file. They are made by hand, since no rule prints one yet.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use liacl_core::base::text::Span;
use liacl_core::lint::Finding;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{FileText, Printer, ReportFormat};
use crate::cli::Session;

const OWN_TEXT: &str = "# Agent\nUse BD here.\n";
const OTHER_TEXT: &str = "# Codes\n\né BD = backend\n";
const CODE_IN_OTHER: Span = Span { start: 12, end: 14 };

/// The current folder, which has `docs/codes.md` on the disk and `CLAUDE.md` only in memory.
struct Project(TempDir);

impl Project {
    fn with_other_text(text: &str) -> Self {
        let project = Self(TempDir::new().expect("a temporary folder"));
        fs::create_dir(project.path("docs")).expect("a new folder");
        fs::write(project.path("docs/codes.md"), text).expect("a new file");
        project
    }

    fn path(&self, name: &str) -> Arc<Path> {
        self.0.path().join(name).into()
    }

    fn pointing_at(&self, name: &str, span: Span) -> Finding {
        plain_finding().related_in(&self.path(name), span, "first declared here")
    }

    fn render(&self, format: ReportFormat, finding: Finding) -> String {
        let printer = Printer {
            session: &Session::in_folder(self.0.path().into()),
            format,
            is_coloured: false,
        };
        let path = self.path("CLAUDE.md");
        let file = FileText::new("CLAUDE.md".into(), &path, OWN_TEXT.into());
        printer.of_file(file).render(&finding).text
    }

    #[track_caller]
    fn assert_printed_alone(&self, finding: &Finding) {
        for format in [ReportFormat::Text, ReportFormat::Sarif] {
            assert_eq!(
                self.render(format, finding.clone()),
                self.render(format, plain_finding())
            );
        }
    }
}

fn plain_finding() -> Finding {
    Finding {
        rule: "duplicate-definition",
        ..Finding::new(Span::new(12, 14), "`BD` is declared twice", "remove one")
    }
}

#[test]
fn text_draws_the_place_from_the_other_file() {
    let project = Project::with_other_text(OTHER_TEXT);
    let finding = project.pointing_at("docs/codes.md", CODE_IN_OTHER);
    let expected = "\
error[duplicate-definition]: `BD` is declared twice
 --> CLAUDE.md:2:5
  |
2 | Use BD here.
  |     ^^ remove one
  |
note: first declared here
 --> docs/codes.md:3:3
  |
3 | é BD = backend
  |   ^^

";
    assert_eq!(project.render(ReportFormat::Text, finding), expected);
}

#[test]
fn a_cut_line_of_the_other_file_keeps_its_column() {
    let project = Project::with_other_text(&format!("{} BD\n", "x".repeat(300)));
    let finding = project.pointing_at("docs/codes.md", Span::new(301, 303));
    let text = project.render(ReportFormat::Text, finding);
    assert!(text.contains(" --> CLAUDE.md:2:5\n"), "{text}");
    assert!(text.contains(" --> docs/codes.md:1:302\n"), "{text}");
}

#[test]
fn sarif_names_the_other_file_and_counts_in_it() {
    let project = Project::with_other_text(OTHER_TEXT);
    let finding = project.pointing_at("docs/codes.md", CODE_IN_OTHER);
    let text = project.render(ReportFormat::Sarif, finding);
    let result: Value = serde_json::from_str(&text).expect("JSON");
    let expected = json!([{
        "physicalLocation": {
            "artifactLocation": { "uri": "docs/codes.md" },
            "region": { "startLine": 3, "startColumn": 3, "endLine": 3, "endColumn": 5 },
        },
        "message": { "text": "first declared here" },
    }]);
    assert_eq!(result["relatedLocations"], expected);
}

#[test]
fn a_place_that_is_gone_is_left_out_and_the_finding_stays() {
    let project = Project::with_other_text(OTHER_TEXT);
    let past_the_end = Span::new(12, 5000);
    let inside_a_character = Span::new(10, 14);
    project.assert_printed_alone(&project.pointing_at("missing.md", CODE_IN_OTHER));
    project.assert_printed_alone(&project.pointing_at("docs/codes.md", past_the_end));
    project.assert_printed_alone(&project.pointing_at("docs/codes.md", inside_a_character));
}

#[test]
fn a_link_for_editors_is_not_printed() {
    let project = Project::with_other_text(OTHER_TEXT);
    let other = project.path("docs/codes.md");
    project.assert_printed_alone(&plain_finding().linked_to(&other, CODE_IN_OTHER, "here"));
}

#[test]
fn the_path_of_the_own_file_means_the_text_that_was_checked() {
    let project = Project::with_other_text("");
    let span = Span::new(2, 7);
    let by_path = project.pointing_at("CLAUDE.md", span);
    let in_place = plain_finding().related(span, "first declared here");
    assert_eq!(
        project.render(ReportFormat::Text, by_path),
        project.render(ReportFormat::Text, in_place)
    );
}

#[test]
fn no_span_in_a_changed_file_panics_or_steers_the_terminal() {
    for text in ["", "\u{feff}é\r\n\r\x1b[2J\t😀\n"] {
        let project = Project::with_other_text(text);
        for end in 0..text.len() + 3 {
            for start in 0..=end {
                let finding = project.pointing_at("docs/codes.md", Span::new(start, end));
                for format in [ReportFormat::Text, ReportFormat::Sarif] {
                    let printed = project.render(format, finding.clone());
                    assert!(printed.contains("declared twice") && !printed.contains('\x1b'));
                }
            }
        }
    }
}
