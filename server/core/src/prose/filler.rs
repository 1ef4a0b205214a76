//! What a text can spare, as rules and compression ask for it.

use std::sync::LazyLock;

pub use super::cuts::{Cut, Options, repeats};
pub use super::lexicon::{Class, Level};

use super::cuts::no_break_spaces::{has_no_break_space, with_plain_spaces};
use super::cuts::{Depth, Search, document as find};
use crate::base::{Cancel, Cancelled};
use crate::document::Document;

/// The rules that report cuts. Compression respects their suppression comments.
pub const FILLER_RULE: &str = "filler";
pub const PLEASANTRY_RULE: &str = "pleasantry";

/// A cut can uncover a phrase this many bytes further on.
const MAX_UNCOVERED_DISTANCE: usize = 80;

static NEVER_CANCELLED: LazyLock<Cancel> = LazyLock::new(Cancel::default);

/// The greetings, thanks and sign-offs in messages, in document order, also those that cannot be cut.
pub fn pleasantries<'a>(
    document: &'a Document,
    options: Options<'a>,
) -> impl Iterator<Item = Cut> + 'a {
    let mut cuts = find_pleasantries(document, options, &NEVER_CANCELLED).unwrap_or_default();
    cuts.sort_by_key(|cut| cut.span.start);
    cuts.into_iter()
}

/// The cuts that are worth a hint while writing, in document order. With `pleasantries`, the safe ones
/// among them are the whole of the safe level. The prose of a README gets none.
pub fn hints(document: &Document, options: Options) -> Vec<Cut> {
    if !document.is_prompt && document.facts.messages.is_empty() {
        return Vec::new();
    }
    let hints = with_plain_spaces(document, options, |document| {
        let search = Search::new(document, options, Depth::Hints, &NEVER_CANCELLED);
        if document.is_prompt {
            find::all(&search)
        } else {
            find::in_messages(&search)
        }
    });
    hints.unwrap_or_default()
}

/// One round of the cuts up to `options.level`, in document order. Their edits may overlap.
pub fn cuts(document: &Document, options: Options, cancel: &Cancel) -> Result<Vec<Cut>, Cancelled> {
    let depth = match options.level {
        Level::Safe => Depth::Hints,
        Level::Terse => Depth::Thorough,
    };
    let mut cuts = with_plain_spaces(document, options, |document| {
        find::all(&Search::new(document, options, depth, cancel))
    })?;
    if depth == Depth::Hints {
        cuts.extend(find_pleasantries(document, options, cancel)?);
        cuts.sort_by_key(|cut| cut.span);
    }
    cuts.retain(|cut| cut.level <= options.level && !cut.is_guess && cut.edit.is_some());
    postpone_articles(&mut cuts);
    Ok(cuts)
}

fn find_pleasantries(
    document: &Document,
    options: Options,
    cancel: &Cancel,
) -> Result<Vec<Cut>, Cancelled> {
    // No-break spaces in prose are not worth a copy here.
    let mut messages = document.facts.messages.iter();
    let needs_copy = has_no_break_space(&document.text)
        && messages.any(|message| has_no_break_space(document.slice(message.span)));
    if !needs_copy {
        return find::pleasantries(document, options, cancel);
    }
    with_plain_spaces(document, options, |document| {
        find::pleasantries(document, options, cancel)
    })
}

/// Phrases are recognised by their articles, so an article shortly after another cut waits for a
/// later round.
fn postpone_articles(cuts: &mut Vec<Cut>) {
    let others = cuts.iter().filter(|cut| cut.class != Class::Article);
    let other_starts: Vec<usize> = others.map(|cut| cut.span.start).collect();
    cuts.retain(|cut| {
        cut.class != Class::Article || !is_shortly_after(&other_starts, cut.span.start)
    });
}

fn is_shortly_after(starts: &[usize], offset: usize) -> bool {
    let passed = starts.partition_point(|&start| start <= offset);
    starts[..passed]
        .last()
        .is_some_and(|start| offset - start <= MAX_UNCOVERED_DISTANCE)
}
