//! Makes a document shorter by cutting filler until there is none left to cut.

mod compose;

use rustc_hash::FxHashSet;

use crate::filler::{self, Level, Options, Source};
use crate::markdown::Outline;
use crate::model::Message;
use crate::text::{self, Edit, Span};

/// One cut uncovers the next, but ordinary text settles in a few rounds.
const ROUNDS: usize = 16;

/// The edits that compress the part of `source` within `range`: in order, apart, and on the original text.
/// `read` parses the text again after each round.
pub fn compress(
    source: Source,
    options: Options,
    level: Level,
    range: Span,
    read: impl Fn(&str) -> (Outline, Vec<Message>),
) -> Vec<Edit> {
    let mut edits = round(source, options, level, range);
    let (mut earlier, mut latest) = (Vec::new(), edits.clone());
    let mut text = source.text.to_owned();
    for _ in 1..ROUNDS {
        if latest.is_empty() {
            return edits;
        }
        text = text::apply(&text, &latest);
        let (outline, messages) = read(&text);
        let range = Span::new(range.start, (range.end + text.len()).saturating_sub(source.text.len()));
        latest = round(Source { text: &text, outline: &outline, messages: &messages, ..source }, options, level, range);
        earlier = edits;
        edits = compose::compose(&text, &earlier, &latest);
    }
    // Leaving a block that does not settle as it was keeps compression idempotent.
    let is_new =
        |edit: &&Edit| !earlier.binary_search_by_key(&edit.span, |old| old.span).is_ok_and(|at| earlier[at] == **edit);
    let unsettled: FxHashSet<Span> = edits.iter().filter(is_new).map(|edit| block_of(source, edit)).collect();
    edits.retain(|edit| !unsettled.contains(&block_of(source, edit)));
    edits
}

fn block_of(source: Source, edit: &Edit) -> Span {
    let at = edit.span.start;
    let message = source.messages.get(source.messages.partition_point(|message| message.span.end < at));
    let message = message.map(|message| message.span).filter(|span| span.touches(at));
    message.or(source.outline.block_at(at).map(|block| block.span)).unwrap_or(edit.span)
}

/// The first of any cuts that meet. The others are judged again beside their new neighbours.
fn round(source: Source, options: Options, level: Level, range: Span) -> Vec<Edit> {
    let cuts = filler::cuts(source, options, level).into_iter();
    let mut edits: Vec<Edit> = cuts.filter(|cut| range.covers(cut.span)).filter_map(|cut| cut.edit).collect();
    edits.sort_by_key(|edit| edit.span);
    edits.dedup_by(|later, earlier| later.span.start <= earlier.span.end);
    edits
}
