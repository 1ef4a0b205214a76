//! Paragraphs that a model reads twice, because an imported file has them too.

use rustc_hash::FxHashMap;

use super::stretch::stretches;
use super::{Class, Cut, Level, Options, Source, prose};
use crate::markdown::BlockKind;

/// A shorter paragraph may be a label that means something else in each place.
const SHORTEST: usize = 60;

/// Each paragraph of `source` that stands word for word in one of `imported`, with the index of that one.
pub fn repeats(source: Source, imported: &[Source], options: Options) -> Vec<(Cut, usize)> {
    let mut known = FxHashMap::default();
    for (index, other) in imported.iter().enumerate() {
        for stretch in stretches(other.text, other.outline, other.messages) {
            known.entry(stretch.span.slice(other.text).trim_end()).or_insert(index);
        }
    }
    if known.is_empty() {
        return Vec::new();
    }
    let repeated = stretches(source.text, source.outline, source.messages).into_iter().filter_map(|stretch| {
        let paragraph = stretch.span.slice(source.text).trim_end();
        // A paragraph that introduces the next block belongs with it.
        let is_whole = paragraph.len() >= SHORTEST && !paragraph.ends_with(':') && !paragraph.starts_with('@');
        let is_text = stretch.blocks.iter().all(|block| block.kind == BlockKind::Text);
        let index = *known.get(paragraph).filter(|_| is_whole && is_text)?;
        let edit = prose::removal(source.text, &stretch)?;
        let saving = options.counter.saving(options.tokenizer, source.text, &edit).try_into().ok()?;
        Some((Cut { saving, ..Cut::new(stretch.span, Class::Repeat, Level::Terse, Some(edit)) }, index))
    });
    repeated.collect()
}
