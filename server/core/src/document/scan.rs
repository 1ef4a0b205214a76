//! Regions to facts: which dialect is looked for where.

use super::regions::{Content, Region};
use super::{FileKind, json};
use crate::base::text::{self, Span};
use crate::dialect::Lowering;
use crate::dialect::facts::{Facts, Place};
use crate::schema::{Dialect, Scope};

/// AgentSpeak comes last, since its messages run on over any line.
pub fn in_force(agentspeak: bool) -> &'static [Dialect] {
    if agentspeak {
        &[Dialect::Liacl, Dialect::Talc, Dialect::AgentSpeak]
    } else {
        &[Dialect::Liacl, Dialect::Talc]
    }
}

pub fn scan<'a>(
    text: &'a str,
    kind: FileKind,
    regions: &[Region<'a>],
    scope: &'a Scope,
    agentspeak: bool,
) -> Facts {
    let is_live = kind == FileKind::Answer;
    let mut facts = Facts::default();
    let mut out = Lowering::new(text, scope, &mut facts);
    out.is_live = is_live;
    let in_force = in_force(agentspeak);
    for region in regions {
        match region.content {
            Content::Dialect(dialect) => out.scan(dialect, Place::Dedicated, &region.lines),
            // A LIACL message has an `@`, and a TALC message a `|`.
            Content::Plain | Content::Prose if !agentspeak && !region.has_either(text, *b"@|") => {}
            Content::Plain => in_turn(in_force, Place::Plain, &region.lines, &mut out),
            Content::Prose => in_turn(in_force, Place::Prose, &region.lines, &mut out),
            Content::Json => {
                for part in json::talc_parts(text, &region.lines) {
                    let lines: Vec<&str> = text::lines(&part.text)
                        .map(|line| line.slice(&part.text))
                        .collect();
                    let mut inner = Lowering::new(&part.text, scope, out.facts);
                    inner.offsets = Some(&part.offsets);
                    inner.is_live = is_live;
                    inner.scan(Dialect::Talc, Place::Json, &lines);
                }
            }
        }
    }
    facts.messages.sort_by_key(|message| message.span);
    facts
}

/// Each dialect sees only the lines that those before it left.
fn in_turn<'a>(dialects: &[Dialect], place: Place, lines: &[&'a str], out: &mut Lowering<'a, '_>) {
    let Some((dialect, others)) = dialects.split_first().filter(|_| !lines.is_empty()) else {
        return;
    };
    let before = out.facts.messages.len();
    out.scan(*dialect, place, lines);
    let taken: Vec<Span> = out.facts.messages[before..]
        .iter()
        .map(|message| message.span)
        .collect();
    let mut rest = lines;
    for message in taken {
        let (free, _) =
            rest.split_at(rest.partition_point(|line| out.span(line).end < message.start));
        in_turn(others, place, free, out);
        rest = &rest[rest.partition_point(|line| out.span(line).start <= message.end)..];
    }
    in_turn(others, place, rest, out);
}
