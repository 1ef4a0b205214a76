//! Cuts in rounds, since one cut uncovers the next.

use rustc_hash::FxHashSet;

use super::compose::compose;
use crate::base::text::{self, Edit, Span};
use crate::base::{Cancel, Cancelled};
use crate::document::{Document, Suppressed};
use crate::prose::filler::{self, FILLER_RULE, Options, PLEASANTRY_RULE};

/// Ordinary text settles in a few.
const MAX_ROUNDS: usize = 16;

/// The edits that compress the whole document: in order, apart, and on its text as it is.
pub fn compress(document: &Document, options: Options) -> Vec<Edit> {
    let whole = Span::new(0, document.text.len());
    compress_range(document, options, whole, &Cancel::default()).unwrap_or_default()
}

/// The same for the filler within `range`. An edit may take a space or a capital just outside it.
///
/// It looks at `cancel` between rounds, and between the messages, blocks and paragraphs of each.
pub fn compress_range(
    document: &Document,
    options: Options,
    range: Span,
    cancel: &Cancel,
) -> Result<Vec<Edit>, Cancelled> {
    // `last_round` edits `text`. `edits` does what all rounds did, and `earlier` all but the last.
    let mut text = document.text.clone();
    let mut last_round = round(document, options, range, cancel)?;
    let mut edits = last_round.clone();
    let mut earlier = Vec::new();
    for _ in 1..MAX_ROUNDS {
        cancel.check()?;
        if last_round.is_empty() {
            return Ok(edits);
        }
        let shorter = document.with_text(text::apply(&text, &last_round));
        // A cut that let prose be read as a message, or the reverse, would change what the text is.
        if shorter.facts.messages.len() != document.facts.messages.len() {
            return Ok(earlier);
        }
        let end = (range.end + shorter.text.len()).saturating_sub(document.text.len());
        last_round = round(&shorter, options, Span::new(range.start, end), cancel)?;
        text = shorter.text;
        earlier = edits;
        edits = compose(&text, &earlier, &last_round);
    }
    Ok(without_unsettled_blocks(document, edits, &earlier))
}

/// The first of any cuts that meet. The others are judged again beside their new neighbours.
fn round(
    document: &Document,
    options: Options,
    range: Span,
    cancel: &Cancel,
) -> Result<Vec<Edit>, Cancelled> {
    let suppressed_filler = Suppressed::new(&document.suppressions, FILLER_RULE);
    let suppressed_pleasantries = Suppressed::new(&document.suppressions, PLEASANTRY_RULE);
    let mut edits = Vec::new();
    for cut in filler::cuts(document, options, cancel)? {
        // In prose, a pleasantry is reported as filler.
        let suppressed =
            if cut.class.is_pleasantry() && document.message_at(cut.span.start).is_some() {
                &suppressed_pleasantries
            } else {
                &suppressed_filler
            };
        if range.covers(cut.span)
            && !suppressed.covers(cut.span)
            && let Some(edit) = cut.edit
        {
            edits.push(edit);
        }
    }
    edits.sort_by_key(|edit| edit.span);
    edits.dedup_by(|later, earlier| later.span.start <= earlier.span.end);
    Ok(edits)
}

/// A block that the last round still changed is left as it was, which keeps compression idempotent.
fn without_unsettled_blocks(
    document: &Document,
    mut edits: Vec<Edit>,
    earlier: &[Edit],
) -> Vec<Edit> {
    let mut unsettled = FxHashSet::default();
    for edit in &edits {
        let found = earlier.binary_search_by_key(&edit.span, |old| old.span);
        let is_settled = found.is_ok_and(|index| earlier[index] == *edit);
        if !is_settled {
            unsettled.insert(block_of(document, edit));
        }
    }
    edits.retain(|edit| !unsettled.contains(&block_of(document, edit)));
    edits
}

fn block_of(document: &Document, edit: &Edit) -> Span {
    if let Some(message) = document.message_at(edit.span.start) {
        return message.span;
    }
    match document.outline.block_at(edit.span.start) {
        Some(block) => block.span,
        None => edit.span,
    }
}
