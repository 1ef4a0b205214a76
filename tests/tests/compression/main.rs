//! What compression cuts from prose, and what it must leave.

mod engine;
mod levels;
mod meaning;
mod properties;
mod small_talk;

use std::path::Path;

use liacl_core::base::text;
use liacl_core::base::tokens::Counter;
use liacl_core::document::{Document, FileKind};
use liacl_core::prose::compress::{Level, Options, compress};

fn prompt(text: &str) -> Document {
    Document::parse(
        Path::new("/CLAUDE.md"),
        FileKind::Markdown,
        text.into(),
        Default::default(),
    )
}

fn shorten(text: &str, level: Level) -> String {
    let document = prompt(text);
    text::apply(
        text,
        &compress(&document, Options::new(&document, &Counter::new(), level)),
    )
}

/// Each pair is tried with both kinds of line end.
fn assert_becomes(level: Level, pairs: &[(&str, &str)]) {
    let mut wrong = String::new();
    for line_end in ["\n", "\r\n"] {
        for (before, after) in pairs {
            let before = before.replace('\n', line_end);
            let got = shorten(&before, level);
            if got != after.replace('\n', line_end) {
                wrong += &format!("{before:?}\n  became {got:?}\n");
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

fn assert_stays(level: Level, texts: &[&str]) {
    let pairs: Vec<_> = texts.iter().map(|text| (*text, *text)).collect();
    assert_becomes(level, &pairs);
}
