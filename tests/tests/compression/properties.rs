//! What holds for the compression of any text.

use liacl_core::base::tokens::{Counter, Tokenizer};
use liacl_core::document::Document;
use liacl_core::prose::compare::{Comparison, Original, compare};
use liacl_core::prose::compress::Level;
use liacl_tests::seeded;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{prompt, shorten};

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "the", "the", "The", "a", "an", "A", "I", "I've", "fixed", "server", "apple", "is now", "very", "important", "actually",
    "in order to", "Please", "please", "Note that", "Additionally,", "Thanks!", "Hi team,", "Hope this helps!", "I'm so glad", "Sorry,", "but", "and",
    "it.", "one,", "**bold**", "**the key:**", "**", "*", "_", "-", "1.", "#", ">", "|", "  |", "---", "\\", "é", "漢", "🎉",
    "a line that is long enough to be taken for a wrapped one", "", "",
];
/// No level may change these, wherever they stand.
#[rustfmt::skip]
const PROTECTED: &[&str] = &[
    "not", "never", "don't", "only", "must", "should", "unless", "42", "3.14", "NASA", "src/the/a.rs", "`the  code`",
    "https://x.test/the?a=1", "{{ the value }}", "\"please keep the quote\"", "[the link](the.md)", "\n```\nthe  fence \n```\n",
];
#[rustfmt::skip]
const GAPS: &[&str] = &[
    " ", " ", " ", " ", " ", " ", " ", " ", "\n", "\n\n", " \n", "\r\n", "\n- ", "\n  ", "\n|-|-|\n",
];

const FORMS: &[&str] = &[
    "```liacl\n@MSG RSLT P3 20270412-0800\nFROM:INF TO:PRI\n---\nSTATE: DONE %\nSUMMARY: %\n---\n@END\n```",
    "```talc\nT1|T:note|NL:%\n```",
    "```agentspeak\ndeltaT4 %\n```",
];

/// The codes of a document's messages, and how many syntax errors, missing parts and empty fields they have.
fn skeleton(document: &Document) -> (Vec<String>, [usize; 3]) {
    let facts = &document.facts;
    let fields = facts
        .messages
        .iter()
        .filter_map(|message| document.view(message).fields())
        .flat_map(|fields| fields.given);
    let codes = facts
        .occurrences
        .iter()
        .map(|code| document.slice(code.span).to_owned())
        .collect();
    (
        codes,
        [
            facts.syntax_errors.len(),
            facts.missing_parts.len(),
            fields.filter(|field| field.empty).count(),
        ],
    )
}

fn prose() -> impl Strategy<Value = String> {
    let word = prop_oneof![5 => select(WORDS), 1 => select(PROTECTED)];
    prop::collection::vec((word, select(GAPS)), 0..30)
        .prop_map(|parts| parts.iter().flat_map(|(word, gap)| [*word, *gap]).collect())
}

fn compared(before: &str, after: &str) -> Comparison {
    let original = Original {
        document: &prompt(before),
        successor: Some(0),
        must_be_kept: true,
    };
    compare(&[original], &[&prompt(after)], &Counter::new())
}

proptest! {
    #![proptest_config(seeded::cases(300))]

    #[test]
    fn compare_passes_a_text_and_refuses_it_without_its_code(text in prose(), other in prose()) {
        let same = compared(&text, &text);
        prop_assert!(same.faults.is_empty() && same.review.is_empty());
        let with_code = format!("`lost()`\n\n{text}");
        prop_assert!(!compared(&with_code, &other).faults.is_empty());
    }
}

proptest! {
    #![proptest_config(seeded::cases(1500))]

    #[test]
    fn compression_is_idempotent_saves_and_keeps_protected_spans(text in prose(), level in select(&[Level::Safe, Level::Terse][..])) {
        let short = shorten(&text, level);
        prop_assert_eq!(&shorten(&short, level), &short);
        prop_assert!(short == text || Tokenizer::Cl100k.count(&short) < Tokenizer::Cl100k.count(&text), "{:?}", short);
        for kept in PROTECTED.iter().map(|kept| kept.trim()) {
            let count = |text: &str| text.to_lowercase().replace("note", "").matches(&kept.to_lowercase()).count();
            prop_assert_eq!(count(&short), count(&text), "{} in {:?}", kept, short);
        }
    }

    #[test]
    fn a_message_keeps_its_fields_and_codes(words in prose(), form in select(FORMS)) {
        let text = form.replace('%', &words.replace(['`', '\r'], "").replace('\n', if form.contains("@MSG") { "\n  " } else { " " }));
        let short = shorten(&text, Level::Terse);
        prop_assert_eq!(&shorten(&short, Level::Terse), &short);
        prop_assert_eq!(skeleton(&prompt(&short)), skeleton(&prompt(&text)), "{:?} from {:?}", short, text);
    }
}
