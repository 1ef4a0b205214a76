//! What compression cuts from prose, and what it must leave.

mod engine;
mod levels;
mod meaning;
mod properties;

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
    let crlf = pairs
        .iter()
        .map(|(before, after)| (before.replace('\n', "\r\n"), after.replace('\n', "\r\n")));
    let pairs = pairs
        .iter()
        .map(|(before, after)| (before.to_string(), after.to_string()))
        .chain(crlf);
    let wrong = pairs.filter_map(|(before, after)| {
        let got = shorten(&before, level);
        (got != after).then(|| format!("{before:?}\n  became {got:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn assert_stays(level: Level, texts: &[&str]) {
    assert_becomes(
        level,
        &texts.iter().map(|text| (*text, *text)).collect::<Vec<_>>(),
    );
}
