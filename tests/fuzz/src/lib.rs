//! What has to hold for any text. `tests/fuzz/run` runs the targets.

use std::path::Path;
use std::sync::Arc;

use liacl_core::base::text::{self, Span};
use liacl_core::base::tokens::{Counter, Tokenizer};
use liacl_core::document::{Context, Document, Fences, FileKind, ProjectFormats, Search};
use liacl_core::ide::{completion, hints, hover};
use liacl_core::lint::Applicability;
use liacl_core::lint::rules;
use liacl_core::lint::{self, Checker};
use liacl_core::prose::compress::{self, Level, Options};
use liacl_core::report::convert::{Converter, Target};
use liacl_core::schema::settings::Severity;
use liacl_core::workspace::cost::Costs;
use liacl_core::workspace::{MemoryFiles, Workspace};

fn with_document(name: &str, text: &str, test: impl FnOnce(Checker, Document)) {
    let workspace = Workspace::new(Arc::new(MemoryFiles::default()), Vec::new(), rules::names());
    let path = Path::new("/").join(name);
    let document = workspace.document(&path, FileKind::named(&path), text.into());
    test(
        Checker {
            workspace: &workspace,
            counter: &Counter::new(),
            hints: true,
        },
        document,
    );
}

/// Spans are valid, editor features and conversion answer, and rewriting settles without a new error.
pub fn file(name: &str, text: &str) {
    with_document(name, text, |checker, document| {
        reading(checker, &document);
        rewriting(checker, &document);
        for target in [Target::English, Target::Json] {
            let mut converter = Converter::new(checker, &document.path, document.kind, target);
            drop((converter.feed(text.as_bytes()), converter.feed(&[])));
        }
    });
}

/// The start of `text` is a template, and all of it an example and an answer in that format or a fixed one.
pub fn formats(text: &str) {
    const FIXED: &str = "<!-- liacl:format b -->\n```\n## TEST RUN\nResult: DONE | DONE_IN_PART | STUCK\nCommits: <number>\n\
        <why>text</why>\nObstacle: (if Result is STUCK)\n- item\n[END]\n```";
    let start = &text[..text.floor_char_boundary(text.len() / 2)];
    let prompt =
        format!("{FIXED}\n\n<!-- liacl:format a -->\n{start}\n\n```a\n{text}\n```\n\n{text}");
    file("CLAUDE.md", &prompt);
    with_document("CLAUDE.md", &prompt, |checker, document| {
        document.undeclared_templates();
        let due: Vec<_> = document.formats().cloned().collect();
        let context = Context {
            formats: Arc::new(ProjectFormats {
                all: Arc::clone(&document.scope.formats),
                ..ProjectFormats::default()
            }),
            ..Context::default()
        };
        for search in [Search::Due(due.into()), Search::Sent] {
            let context = context.searching(search);
            let answer = Document::parse(Path::new("/-"), FileKind::Answer, text.into(), context);
            reading(checker, &answer);
            for message in &answer.facts.messages {
                answer.view(message).json();
            }
        }
    });
}

fn reading(checker: Checker, document: &Document) {
    let (text, findings) = (&document.text, checker.check(document));
    let edits = findings
        .iter()
        .flat_map(|finding| &finding.fixes)
        .flat_map(|fix| &fix.edits)
        .map(|edit| edit.span);
    let spans = edits
        .chain(findings.iter().map(|finding| finding.span))
        .chain(document.references().into_iter().map(|it| it.span))
        .chain(
            document
                .statements(Fences::ByLine)
                .into_iter()
                .map(|it| it.span),
        )
        .chain(document.all_codes().map(|it| it.span));
    for span in spans {
        assert!(
            text.get(span.start..span.end).is_some(),
            "{span:?} is no part of the text"
        );
    }
    let costs = Costs {
        workspace: checker.workspace,
        counter: checker.counter,
        tokenizer: Tokenizer::Cl100k,
    };
    hints::hints(
        document,
        &findings,
        Span::new(0, text.len()),
        hints::HintSettings::default(),
        costs,
        &[],
    );
    for offset in [text.floor_char_boundary(text.len() / 2), text.len()] {
        hover::hover(document, offset, costs);
        let now = jiff::civil::DateTime::ZERO;
        completion::Request {
            document,
            workspace: checker.workspace,
            offset,
            now,
            unasked: false,
        }
        .complete();
    }
}

fn rewriting(checker: Checker, document: &Document) {
    let errors = |document| {
        checker
            .check(document)
            .iter()
            .filter(|it| it.severity == Severity::Error)
            .count()
    };
    let (formatted, fixed) = (
        lint::format(document),
        checker.fix(document, Applicability::Safe),
    );
    if let Some(formatted) = formatted.as_ref().map(|it| &it.document) {
        assert!(
            lint::format(formatted).is_none(),
            "fmt does not settle: {:?}",
            formatted.text
        );
        assert!(
            errors(formatted) <= errors(document),
            "fmt adds an error: {:?}",
            formatted.text
        );
    }
    if let Some(fixed) = fixed.as_ref().map(|it| &it.document) {
        assert!(
            checker.fix(fixed, Applicability::Safe).is_none(),
            "fixes do not settle: {:?}",
            fixed.text
        );
        assert!(
            errors(fixed) <= errors(document),
            "a fix adds an error: {:?}",
            fixed.text
        );
    }
}

/// Compression is idempotent, never costs tokens, and keeps every digit, backtick and message.
pub fn compression(text: &str) {
    with_document("CLAUDE.md", text, |checker, document| {
        let kept = |text: &str| {
            text.chars()
                .filter(|c| c.is_ascii_digit() || *c == '`')
                .collect::<String>()
        };
        for level in [Level::Safe, Level::Terse] {
            let edits = |document| {
                compress::compress(document, Options::new(document, checker.counter, level))
            };
            let short = document.with_text(text::apply(text, &edits(&document)));
            assert!(
                edits(&short).is_empty(),
                "{level:?} does not settle: {:?}",
                short.text
            );
            assert!(
                Tokenizer::Cl100k.count(&short.text) <= Tokenizer::Cl100k.count(text),
                "costs more: {:?}",
                short.text
            );
            assert_eq!(
                short.facts.messages.len(),
                document.facts.messages.len(),
                "{:?}",
                short.text
            );
            // In a message, a code may take the place of a path.
            if document.facts.messages.is_empty() {
                assert_eq!(kept(&short.text), kept(text), "{:?}", short.text);
            }
        }
    });
}
