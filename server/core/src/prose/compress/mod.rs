//! Makes a document shorter by cutting filler until there is none left to cut.

mod compose;

use rustc_hash::FxHashSet;

pub use crate::prose::filler::{Level, Options};

use crate::base::text::{self, Edit, Span};
use crate::base::{Cancel, Cancelled};
use crate::document::{Document, Suppressed};
use crate::prose::filler::{self, FILLER_RULE, PLEASANTRY_RULE};

/// One cut uncovers the next, but ordinary text settles in a few rounds.
const ROUNDS: usize = 16;

/// The edits that compress the whole document: in order, apart, and on its text as it is.
pub fn compress(document: &Document, options: Options) -> Vec<Edit> {
    let whole = Span::new(0, document.text.len());
    compress_range(document, options, whole, &Cancel::default()).unwrap_or_default()
}

/// The same for the filler within `range`. An edit may take a space or a capital just outside it.
pub fn compress_range(
    document: &Document,
    options: Options,
    range: Span,
    cancel: &Cancel,
) -> Result<Vec<Edit>, Cancelled> {
    let mut edits = round(document, options, range);
    let (mut earlier, mut latest) = (Vec::new(), edits.clone());
    let mut text = document.text.clone();
    for _ in 1..ROUNDS {
        if latest.is_empty() {
            return Ok(edits);
        }
        cancel.check()?;
        let shorter = document.with_text(text::apply(&text, &latest));
        // A cut that let prose be read as a message, or the reverse, would change what the text is.
        if shorter.facts.messages.len() != document.facts.messages.len() {
            return Ok(earlier);
        }
        let range = Span::new(
            range.start,
            (range.end + shorter.text.len()).saturating_sub(document.text.len()),
        );
        (latest, text) = (round(&shorter, options, range), shorter.text);
        earlier = edits;
        edits = compose::compose(&text, &earlier, &latest);
    }
    // Leaving a block that does not settle as it was keeps compression idempotent.
    let is_new = |edit: &&Edit| {
        !earlier
            .binary_search_by_key(&edit.span, |old| old.span)
            .is_ok_and(|at| earlier[at] == **edit)
    };
    let unsettled: FxHashSet<Span> = edits
        .iter()
        .filter(is_new)
        .map(|edit| block_of(document, edit))
        .collect();
    edits.retain(|edit| !unsettled.contains(&block_of(document, edit)));
    Ok(edits)
}

fn block_of(document: &Document, edit: &Edit) -> Span {
    let message = document
        .message_at(edit.span.start)
        .map(|message| message.span);
    message
        .or(document
            .outline
            .block_at(edit.span.start)
            .map(|block| block.span))
        .unwrap_or(edit.span)
}

/// The first of any cuts that meet. The others are judged again beside their new neighbours.
fn round(document: &Document, options: Options, range: Span) -> Vec<Edit> {
    let silenced =
        [FILLER_RULE, PLEASANTRY_RULE].map(|rule| Suppressed::new(&document.suppressions, rule));
    let is_wanted = |cut: &filler::Cut| {
        let is_warning = cut.class.is_pleasantry() && document.message_at(cut.span.start).is_some();
        range.covers(cut.span) && !silenced[usize::from(is_warning)].covers(cut.span)
    };
    let mut edits: Vec<Edit> = filler::cuts(document, options)
        .into_iter()
        .filter(is_wanted)
        .filter_map(|cut| cut.edit)
        .collect();
    edits.sort_by_key(|edit| edit.span);
    edits.dedup_by(|later, earlier| later.span.start <= earlier.span.end);
    edits
}
