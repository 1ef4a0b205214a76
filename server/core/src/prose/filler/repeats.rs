//! Paragraphs that a model reads twice, because an imported file has them too.

use rustc_hash::FxHashMap;

use super::stretch::stretches;
use super::{Class, Cut, Level, Options, prose};
use crate::base::markdown::BlockKind;
use crate::document::Document;

/// A shorter paragraph may be a label that means something else in each place.
const SHORTEST: usize = 60;

/// Each paragraph of `document` that stands word for word in one of `imported`, with that one.
pub fn repeats<'a>(
    document: &Document,
    imported: &[&'a Document],
    options: Options,
) -> Vec<(Cut, &'a Document)> {
    let mut known = FxHashMap::default();
    for &other in imported {
        for stretch in stretches(other) {
            known
                .entry(other.slice(stretch.span).trim_end())
                .or_insert(other);
        }
    }
    if known.is_empty() {
        return Vec::new();
    }
    let repeated = stretches(document).into_iter().filter_map(|stretch| {
        let paragraph = document.slice(stretch.span).trim_end();
        // A paragraph that introduces the next block belongs with it, and one with an import loads a file.
        let is_whole = paragraph.len() >= SHORTEST && !paragraph.ends_with(':');
        let is_text = stretch
            .blocks
            .iter()
            .all(|block| block.kind == BlockKind::Text);
        let other = *known
            .get(paragraph)
            .filter(|_| is_whole && is_text && !paragraph.contains('@'))?;
        let cut = Cut::new(
            stretch.span,
            Class::Repeat,
            Level::Terse,
            prose::removal(&document.text, &stretch),
        );
        Some((options.weigh(&document.text, cut), other))
    });
    repeated.filter(|(cut, _)| cut.edit.is_some()).collect()
}
