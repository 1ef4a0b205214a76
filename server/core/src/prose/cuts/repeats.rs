//! Paragraphs that a model reads twice, because an imported file has them too.

use rustc_hash::FxHashMap;

use super::cut::Cut;
use super::delete;
use super::options::Options;
use crate::base::markdown::BlockKind;
use crate::document::Document;
use crate::prose::lexicon::{Class, Level};
use crate::prose::segment::{ProseBlock, prose_blocks};

/// A shorter paragraph may be a label that means something else in each place.
const MIN_BYTES: usize = 60;

/// Each paragraph of `document` that stands word for word in one of `imported`, with that one.
pub fn repeats<'a>(
    document: &Document,
    imported: &[&'a Document],
    options: Options,
) -> Vec<(Cut, &'a Document)> {
    let mut sources = FxHashMap::default();
    for &other in imported {
        for block in prose_blocks(other) {
            let paragraph = other.slice(block.span).trim_end();
            sources.entry(paragraph).or_insert(other);
        }
    }
    if sources.is_empty() {
        return Vec::new();
    }
    let mut repeats = Vec::new();
    for block in prose_blocks(document) {
        let paragraph = document.slice(block.span).trim_end();
        let Some(&source) = sources.get(paragraph) else {
            continue;
        };
        if !can_go(&block, paragraph) {
            continue;
        }
        let edit = delete::block(&document.text, &block);
        let mut cut = Cut::new(block.span, Class::Repeat, Level::Terse, edit);
        options.count_saving(&document.text, &mut cut);
        if cut.edit.is_some() {
            repeats.push((cut, source));
        }
    }
    repeats
}

/// A paragraph that introduces the next block belongs with it, and one with an import loads a file.
fn can_go(block: &ProseBlock, paragraph: &str) -> bool {
    let is_text = block.parts.iter().all(|part| part.kind == BlockKind::Text);
    is_text && paragraph.len() >= MIN_BYTES && !paragraph.ends_with(':') && !paragraph.contains('@')
}
