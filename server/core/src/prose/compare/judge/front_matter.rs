//! Front matter sets how a tool treats its file, so every line of it has to stay.

use rustc_hash::{FxHashMap, FxHashSet};

use super::findings::Findings;
use super::literals;
use crate::base::markdown::BlockKind;
use crate::base::text::{Span, line_start};
use crate::document::Document;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::{Kind, Original, Place, Version};

/// A key is hashed with each line under it.
const MAX_KEY_BYTES: usize = 100;

pub fn judge(direction: Direction, originals: &[Original], found: &mut Findings) {
    let rewrites = direction.to.documents;
    // A file without a successor may have been renamed.
    let mut by_lines = FxHashMap::default();
    by_lines.extend(
        rewrites
            .iter()
            .enumerate()
            .map(|(file, it)| (written(it), file)),
    );
    for (file, original) in originals
        .iter()
        .enumerate()
        .filter(|(_, it)| it.must_be_kept)
    {
        let renamed = || by_lines.get(&written(original.document)).copied();
        let successor = original.successor.or_else(renamed);
        let kept = successor
            .map(|it| written(rewrites[it]))
            .unwrap_or_default();
        let lost = lines_not_in(original.document, &kept);
        let mut add = |direction: Direction, version, file, span| {
            let place = Place {
                version,
                file,
                span,
            };
            found
                .faults
                .push(literals::difference(direction, Kind::FrontMatter, place));
        };
        for span in &lost {
            add(direction, Version::Before, file, *span);
        }
        if let Some(successor) = successor.filter(|_| lost.is_empty()) {
            for span in lines_not_in(rewrites[successor], &written(original.document)) {
                add(direction.reversed(), Version::After, successor, span);
            }
        }
    }
}

/// A line, after the key that it is nested under.
type Line<'a> = (&'a str, &'a str);

/// Those that say something.
fn lines(document: &Document) -> impl Iterator<Item = (Span, Line<'_>)> {
    let block = document.outline.blocks.first();
    let block = block.filter(|it| it.kind == BlockKind::FrontMatter);
    let lines = block
        .into_iter()
        .flat_map(|it| document.outline.lines_of(it));
    let lines = lines.map(|line| line.trim(&document.text));
    let lines = lines.filter(|line| document.slice(*line).contains(char::is_alphanumeric));
    let mut key = "";
    lines.map(move |span| {
        let written = document.slice(span);
        if line_start(&document.text, span.start) < span.start {
            return (span, (key, written));
        }
        key = written
            .split(':')
            .next()
            .filter(|it| it.len() <= MAX_KEY_BYTES)
            .unwrap_or_default();
        (span, ("", written))
    })
}

fn written(document: &Document) -> Vec<Line<'_>> {
    lines(document).map(|(_, line)| line).collect()
}

fn lines_not_in(document: &Document, others: &[Line]) -> Vec<Span> {
    let others: FxHashSet<&Line> = others.iter().collect();
    let lost = lines(document).filter(|(_, line)| !others.contains(line));
    lost.map(|(span, _)| span).collect()
}
