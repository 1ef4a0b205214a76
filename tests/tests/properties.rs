//! Seeded properties of parsing, formatting and fixing.

use std::path::Path;
use std::sync::Arc;

use liacl_core::base::text::{Span, Unit, lines};
use liacl_core::base::tokens::Counter;
use liacl_core::document::{Document, FileKind};
use liacl_core::lint::rules;
use liacl_core::lint::{self, Checker};
use liacl_core::lint::{Applicability, Finding};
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
            survey: None,
        },
        document,
    )
}

fn assert_valid_spans(name: &str, text: &str) {
    with_checker(name, text, |checker, document| {
        let (facts, findings) = (&document.facts, checker.check(&document));
        let messages = facts.messages.iter().flat_map(|message| {
            [message.span, message.head]
                .into_iter()
                .chain(message.lines.clone())
                .chain(message.free_text.clone())
        });
        let edits = findings
            .iter()
            .flat_map(|finding| &finding.fixes)
            .flat_map(|fix| &fix.edits)
            .map(|edit| edit.span);
        let spans = messages
            .chain(edits)
            .chain(findings.iter().map(|finding| finding.span))
            .chain(document.all_codes().map(|code| code.span));
        for Span { start, end } in spans {
            assert!(text.get(start..end).is_some(), "{start}..{end} in {text:?}");
        }
        assert!(
            facts
                .messages
                .windows(2)
                .all(|pair| pair[0].span.end <= pair[1].span.start),
            "{text:?}"
        );
    });
}

/// The rules of the errors and warnings, in order.
fn faults(findings: &[Finding]) -> Vec<&'static str> {
    findings
        .iter()
        .filter(|finding| finding.severity > Severity::Hint && finding.rule != "pleasantry")
        .map(|finding| finding.rule)
        .collect()
}

/// What each message says: its codes, and its free text.
fn meaning(document: &Document) -> Vec<String> {
    let codes = document.facts.occurrences.iter().map(|code| {
        code.entry
            .as_ref()
            .map_or(document.slice(code.span), |entry| &entry.code)
    });
    let text = document
        .facts
        .messages
        .iter()
        .flat_map(|message| &message.free_text)
        .map(|span| document.slice(*span));
    let mut parts: Vec<String> = codes.chain(text).map(String::from).collect();
    parts.sort();
    parts
}

#[test]
fn every_prefix_of_a_valid_file_parses_with_valid_spans() {
    for (name, text) in fragments::VALID {
        text.char_indices()
            .for_each(|(end, _)| assert_valid_spans(name, &text[..end]));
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
            let Some(formatted) = lint::format(&document).map(|fixed| fixed.document) else { return Ok(()) };
            prop_assert_eq!(lint::format(&formatted).map(|again| again.document.text), None);
            prop_assert_eq!(meaning(&formatted), meaning(&document), "{}", formatted.text);
            prop_assert_eq!(faults(&checker.check(&formatted)), faults(&checker.check(&document)), "{}", formatted.text);
            Ok(())
        })?;
    }

    #[test]
    fn fixes_converge_and_safe_ones_add_no_fault((name, text) in fragments::file()) {
        with_checker(name, &text, |checker, document| {
            for most in [Applicability::Safe, Applicability::Unsafe] {
                let Some(fixed) = checker.fix(&document, most).map(|fixed| fixed.document) else { continue };
                prop_assert_eq!(checker.fix(&fixed, most).map(|again| again.document.text), None);
                if most == Applicability::Safe {
                    prop_assert_eq!(faults(&checker.check(&fixed)), faults(&checker.check(&document)), "{}", fixed.text);
                }
            }
            Ok(())
        })?;
    }
}
