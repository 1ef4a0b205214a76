//! Seeded properties of parsing, formatting and fixing.

use std::path::Path;
use std::sync::Arc;

use liacl_core::base::text::{Span, Unit, lines};
use liacl_core::base::tokens::Counter;
use liacl_core::document::{Document, FileKind};
use liacl_core::lint::{self, Applicability, Checker, Finding, rules};
use liacl_core::schema::settings::Severity;
use liacl_core::workspace::{MemoryFiles, Workspace};
use liacl_tests::{fragments, seeded};
use proptest::prelude::*;

fn with_checker<T>(name: &str, text: &str, test: impl FnOnce(Checker, Document) -> T) -> T {
    let workspace = Workspace::new(Arc::new(MemoryFiles::default()), Vec::new(), rules::names());
    let document = workspace.document(
        &Path::new("/").join(name),
        FileKind::named(Path::new(name)),
        text.into(),
    );
    test(
        Checker {
            workspace: &workspace,
            counter: &Counter::new(),
            hints: true,
        },
        document,
    )
}

fn every_span(document: &Document, findings: &[Finding]) -> Vec<Span> {
    let mut spans = Vec::new();
    for message in &document.facts.messages {
        spans.extend([message.span, message.head()]);
        spans.extend(message.lines());
        spans.extend(&message.free_text);
    }
    for finding in findings {
        spans.push(finding.span);
        for fix in &finding.fixes {
            spans.extend(fix.edits.iter().map(|edit| edit.span));
        }
    }
    spans.extend(document.all_codes().map(|code| code.span));
    spans
}

fn assert_valid_spans(name: &str, text: &str) {
    with_checker(name, text, |checker, document| {
        for Span { start, end } in every_span(&document, &checker.check(&document)) {
            assert!(text.get(start..end).is_some(), "{start}..{end} in {text:?}");
        }
        for pair in document.facts.messages.windows(2) {
            assert!(pair[0].span.end <= pair[1].span.start, "{text:?}");
        }
    });
}

/// The rules of the errors and warnings, in order.
fn broken_rules(findings: &[Finding]) -> Vec<&'static str> {
    findings
        .iter()
        .filter(|finding| finding.severity > Severity::Hint && finding.rule != "pleasantry")
        .map(|finding| finding.rule)
        .collect()
}

/// What each message says: its codes, and its free text.
fn meaning(document: &Document) -> Vec<String> {
    let mut parts = Vec::new();
    for code in document.all_codes() {
        match &code.entry {
            Some(entry) => parts.push(entry.code.clone()),
            None => parts.push(document.slice(code.span).into()),
        }
    }
    for message in &document.facts.messages {
        for span in &message.free_text {
            parts.push(document.slice(*span).into());
        }
    }
    parts.sort();
    parts
}

#[test]
fn every_prefix_of_a_valid_file_parses_with_valid_spans() {
    for (name, text) in fragments::VALID {
        for (end, _) in text.char_indices() {
            assert_valid_spans(name, &text[..end]);
        }
    }
}

proptest! {
    #![proptest_config(seeded::cases(400))]

    #[test]
    fn spans_are_valid_in_any_text((name, text) in fragments::file()) {
        assert_valid_spans(name, &text);
    }

    #[test]
    fn a_document_has_the_lines_of_its_text(
        (name, text) in fragments::file(),
        start in "\u{feff}?",
        end in "\n|\r\n|\r|\n> |\n- ",
    ) {
        let text = start + &text.replace('\n', &end);
        let index = with_checker(name, &text, |_, document| document.line_index(Unit::Byte));
        let indexed: Vec<Span> = (0..).map_while(|line| index.line(line)).collect();
        prop_assert_eq!(indexed, lines(&text).collect::<Vec<_>>());
    }

    #[test]
    fn fmt_is_idempotent_and_keeps_the_meaning((name, text) in fragments::file()) {
        with_checker(name, &text, |checker, document| {
            let Some(fixed) = lint::format(&document) else {
                return Ok(());
            };
            let formatted = fixed.document;
            prop_assert_eq!(lint::format(&formatted).map(|again| again.document.text), None);
            prop_assert_eq!(meaning(&formatted), meaning(&document), "{}", formatted.text);
            let before = broken_rules(&checker.check(&document));
            let after = broken_rules(&checker.check(&formatted));
            prop_assert_eq!(after, before, "{}", formatted.text);
            Ok(())
        })?;
    }

    #[test]
    fn fixes_converge_and_safe_ones_add_no_finding((name, text) in fragments::file()) {
        with_checker(name, &text, |checker, document| {
            for most in [Applicability::Safe, Applicability::Unsafe] {
                let Some(fixed) = checker.fix(&document, most).map(|fixed| fixed.document) else {
                    continue;
                };
                prop_assert_eq!(checker.fix(&fixed, most).map(|again| again.document.text), None);
                if most == Applicability::Safe {
                    let before = broken_rules(&checker.check(&document));
                    let after = broken_rules(&checker.check(&fixed));
                    prop_assert_eq!(after, before, "{}", fixed.text);
                }
            }
            Ok(())
        })?;
    }
}
