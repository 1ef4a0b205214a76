//! The counter against tiktoken, and its shortcuts against whole-text counts.

use liacl_core::base::text::{Edit, Span, apply};
use liacl_core::base::tokens::{Counter, Tokenizer};
use liacl_tests::seeded;
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// Something from each class of characters that the tokenizers' patterns tell apart.
#[rustfmt::skip]
const PARTS: &[&str] = &[
    " ", " ", "  ", "\t", "\n", "\n", "\n\n", "\r\n", "\r\n\r\n", "\r", "\u{a0}", "\u{2028}", "\u{85}", "\u{c}", "\u{1c}",
    "a", "the", "Deploy", "HTTP", "s", "S", "t", "ll", "ve", "RE", "'", "'", "’", "ſ", "ǅ", "ʰ", "é", "\u{301}", "İ",
    "день", "Ж", "漢字", "の", "。", "कि", "1", "2026", "½", "٣", "/", "//", ".", ",", "-", "**", "|", "(", "`", "_", "🎉",
    "\u{200d}", "\u{feff}", "\0", "<|endoftext|>", "\u{10ffff}",
    "----------------------------------------", "unbrokenlettersthatgoonforlongerthananyword",
];

fn text(most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(PARTS), 0..most).prop_map(|parts| parts.concat())
}

fn assert_counts_as_tiktoken(text: &str) {
    assert_eq!(
        Tokenizer::Cl100k.count(text),
        tiktoken_rs::cl100k_base_singleton()
            .encode_ordinary(text)
            .len()
    );
    assert_eq!(
        Tokenizer::O200k.count(text),
        tiktoken_rs::o200k_base_singleton()
            .encode_ordinary(text)
            .len()
    );
}

proptest! {
    #![proptest_config(seeded::cases(2000))]

    #[test]
    fn counts_equal_tiktokens(text in prop_oneof![4 => text(40), 1 => any::<String>()]) {
        assert_counts_as_tiktoken(&text);
    }

    #[test]
    fn cached_counts_and_savings_follow_edits(
        mut text in text(40),
        edits in prop::collection::vec((any::<Index>(), 0..8_usize, text(3)), 1..5),
        tokenizer in select(&Tokenizer::ALL[..]),
    ) {
        let (counter, exact) = (Counter::new(), tokenizer.exact());
        for (at, length, new) in edits {
            let start = text.floor_char_boundary(at.index(text.len() + 1));
            let edit = Edit::replace(Span::new(start, text.floor_char_boundary(start + length)), new);
            let edited = apply(&text, [&edit]);
            let saving = exact.count(&text).cast_signed() - exact.count(&edited).cast_signed();
            prop_assert_eq!(counter.saving(tokenizer, &text, &edit), saving);
            prop_assert_eq!(counter.count(tokenizer, &edited), tokenizer.count(&edited));
            text = edited;
        }
    }
}

#[test]
fn long_runs_count_as_in_tiktoken() {
    for part in PARTS {
        let run = part.repeat(2000 / part.len());
        assert_counts_as_tiktoken(&run);
        assert_eq!(
            Counter::new().count(Tokenizer::O200k, &run),
            Tokenizer::O200k.count(&run)
        );
    }
}

#[test]
fn a_million_spaces_are_counted() {
    // cl100k's longest token is 128 spaces, and the last space joins the letter.
    assert_eq!(
        Tokenizer::Cl100k.count(&(" ".repeat(128 * 8192 + 1) + "x")),
        8193
    );
}
