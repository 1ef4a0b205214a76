//! Regions to facts: which dialect is looked for where.

use super::regions::{Content, Region};
use super::{FileKind, json};
use crate::base::text::{self, Span};
use crate::dialect::facts::{Facts, Place};
use crate::dialect::{self, Lowering};
use crate::schema::{Dialect, Scope};

/// The dialects that are looked for outside labelled fences, in the order of the search.
pub fn in_force(agentspeak: bool) -> &'static [Dialect] {
    if agentspeak {
        dialect::in_search_order()
    } else {
        dialect::marked()
    }
}

pub fn scan<'a>(
    text: &'a str,
    kind: FileKind,
    regions: &[Region<'a>],
    scope: &'a Scope,
    agentspeak: bool,
) -> Facts {
    let mut facts = Facts::default();
    let mut out = Lowering::new(text, scope, &mut facts);
    out.is_live = kind == FileKind::Answer;
    let dialects = in_force(agentspeak);
    for region in regions {
        let lines = &region.lines;
        match region.content {
            Content::Dialect(dialect) => dialect::scan(dialect, Place::Dedicated, lines, &mut out),
            Content::Json => scan_json(lines, &mut out),
            Content::Plain | Content::Prose if !agentspeak && !has_mark(region, text) => {}
            Content::Plain => scan_in_turn(dialects, Place::Plain, lines, &mut out),
            Content::Prose => scan_in_turn(dialects, Place::Prose, lines, &mut out),
        }
    }
    sort(&mut facts);
    facts
}

/// Rules give their findings in the order of the facts. The codes are sorted when the definitions join them.
pub fn sort(facts: &mut Facts) {
    sort_by(&mut facts.messages, |message| message.span);
    sort_by(&mut facts.asides, |aside| aside.span.start);
    sort_by(&mut facts.values, |value| value.span.start);
    sort_by(&mut facts.stated_counts, |count| count.span.start);
    sort_by(&mut facts.syntax_errors, |(span, _)| span.start);
    sort_by(&mut facts.missing_parts, |(span, _)| span.start);
    sort_by(&mut facts.format_faults, |(span, _)| span.start);
    sort_by(&mut facts.links, |link| link.span.start);
    sort_by(&mut facts.rewrites, |rewrite| rewrite.span.start);
    sort_by(&mut facts.other_text, |text| text.start);
    sort_by(&mut facts.comments, |comment| comment.start);
}

/// Most lists are in order already, and a stable sort would still take memory for them.
pub fn sort_by<T, K: Ord>(list: &mut [T], key: impl Fn(&T) -> K) {
    if !list.is_sorted_by_key(&key) {
        list.sort_by_key(key);
    }
}

/// One pass over the text finds either of two marks.
fn has_mark(region: &Region, text: &str) -> bool {
    let mut pairs = dialect::marks().chunks(2);
    pairs.any(|pair| region.has_either(text, [pair[0], pair[pair.len() - 1]]))
}

fn scan_json<'a>(lines: &[&'a str], out: &mut Lowering<'a, '_>) {
    for payload in json::payloads(out.text, lines) {
        let text = payload.text.as_str();
        // Line by line, since each message keeps the text that it was read from.
        for span in text::lines(text) {
            let line = span.slice(text);
            let mut inner = Lowering::new(line, out.scope, out.facts);
            inner.offsets = Some(&payload.offsets[span.start..=span.end]);
            inner.is_live = out.is_live;
            dialect::scan(payload.dialect, Place::Json, &[line], &mut inner);
        }
    }
}

/// Each dialect sees only the lines that those before it left.
fn scan_in_turn<'a>(
    dialects: &[Dialect],
    place: Place,
    lines: &[&'a str],
    out: &mut Lowering<'a, '_>,
) {
    let [first, others @ ..] = dialects else {
        return;
    };
    if lines.is_empty() {
        return;
    }
    let known = out.facts.messages.len();
    dialect::scan(*first, place, lines, out);
    let found = &out.facts.messages[known..];
    let taken: Vec<Span> = found.iter().map(|message| message.span).collect();

    let mut rest = lines;
    for message in taken {
        let first_line = rest.partition_point(|line| out.span(line).end < message.start);
        let next_line = rest.partition_point(|line| out.span(line).start <= message.end);
        scan_in_turn(others, place, &rest[..first_line], out);
        rest = &rest[next_line..];
    }
    scan_in_turn(others, place, rest, out);
}
