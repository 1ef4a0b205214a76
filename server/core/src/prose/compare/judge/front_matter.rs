//! Front matter sets how a tool treats its file, so every line of it has to stay.

use rustc_hash::{FxHashMap, FxHashSet};

use super::findings::Findings;
use super::literals;
use crate::base::markdown::BlockKind;
use crate::base::text::Span;
use crate::document::Document;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::{Kind, Original, Place, Version};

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

/// Those that say something.
fn lines(document: &Document) -> impl Iterator<Item = Span> {
    let block = document.outline.blocks.first();
    let block = block.filter(|it| it.kind == BlockKind::FrontMatter);
    let lines = block
        .into_iter()
        .flat_map(|it| document.outline.lines_of(it));
    let lines = lines.map(|line| line.trim(&document.text));
    lines.filter(|line| document.slice(*line).contains(char::is_alphanumeric))
}

fn written(document: &Document) -> Vec<&str> {
    lines(document).map(|line| document.slice(line)).collect()
}

fn lines_not_in(document: &Document, others: &[&str]) -> Vec<Span> {
    let others: FxHashSet<&str> = others.iter().copied().collect();
    lines(document)
        .filter(|it| !others.contains(document.slice(*it)))
        .collect()
}
