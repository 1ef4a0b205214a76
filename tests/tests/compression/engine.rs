//! How cuts are searched for and applied, whatever the words.

use std::path::Path;

use liacl_core::base::text::{self, Span};
use liacl_core::base::tokens::Counter;
use liacl_core::base::{Cancel, Cancelled};
use liacl_core::document::{Document, FileKind};
use liacl_core::prose::compress::{Level, Options, compress_range};
use liacl_core::prose::filler;

use crate::{prompt, shorten};

#[test]
fn a_plainly_spaced_copy_is_made_once_and_only_where_a_hint_is_possible() {
    let (text, counter) = ("Lint prior\u{a0}to merging.\n", Counter::new());
    let search = |document: &Document| {
        let options = Options::new(document, &counter, Level::Terse);
        filler::pleasantries(document, options).count() + filler::hints(document, options).len()
    };
    let readme = Document::parse(
        Path::new("/README.md"),
        FileKind::Markdown,
        text.into(),
        Default::default(),
    );
    assert_eq!(search(&readme), 0);
    assert!(readme.plainly_spaced.get().is_none());
    let prompt = prompt(text);
    assert_eq!(search(&prompt), 1);
    assert!(prompt.plainly_spaced.get().is_some_and(Option::is_some));
}

#[test]
fn a_range_is_compressed_in_its_context() {
    let document = prompt("Read the log. Hi team, I've fixed the leak. Tell the team.");
    let range = Span::new(14, 43);
    let edits = compress_range(
        &document,
        Options::new(&document, &Counter::new(), Level::Terse),
        range,
        &Cancel::default(),
    )
    .unwrap();
    assert_eq!(
        text::apply(&document.text, &edits),
        "Read the log. Fixed leak. Tell the team."
    );
}

#[test]
fn a_block_that_never_settles_is_left_whole() {
    let endless = "Moreover, ".to_owned() + &"moreover, ".repeat(40) + "go.";
    assert_eq!(
        shorten(&format!("{endless}\n\nRead the log."), Level::Terse),
        format!("{endless}\n\nRead log.")
    );
}

#[test]
fn a_cancelled_search_stops_within_its_round() {
    let cancel = Cancel::default();
    cancel.cancel();
    let counter = Counter::new();
    // Prose with and without filler, and a message with no prose around it.
    for text in [
        "Lint prior to merging.\n",
        "Lint.\n",
        "```talc\nT1|T:note|NL:Lint it.\n```\n",
    ] {
        let document = prompt(text);
        let whole = Span::new(0, text.len());
        for level in [Level::Safe, Level::Terse] {
            let options = Options::new(&document, &counter, level);
            assert_eq!(
                filler::cuts(&document, options, &cancel).err(),
                Some(Cancelled),
                "{text}"
            );
            assert_eq!(
                compress_range(&document, options, whole, &cancel),
                Err(Cancelled),
                "{text}"
            );
        }
    }
}
