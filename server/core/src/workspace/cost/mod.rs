//! What a document costs: as saved, as loaded, and part by part.

mod map;
mod price;

use std::borrow::Cow;

pub use map::{Part, PartKind, each_file_once};
pub use price::Price;

use crate::base::markdown::{Block, BlockKind};
use crate::base::text::Span;
use crate::base::tokens::{Counter, Tokenizer};
use crate::dialect::facts::Message;
use crate::document::Document;
use crate::document::kind::{has_imports, is_markdown};
use crate::workspace::Workspace;

#[derive(Clone, Copy)]
pub struct Costs<'a> {
    pub workspace: &'a Workspace,
    pub counter: &'a Counter,
    pub tokenizer: Tokenizer,
}

impl Costs<'_> {
    pub fn text(&self, text: &str) -> usize {
        self.counter.count(self.tokenizer, text)
    }

    /// The text as saved, less a BOM.
    pub fn file(&self, document: &Document) -> usize {
        self.text(
            document
                .text
                .strip_prefix('\u{feff}')
                .unwrap_or(&document.text),
        )
    }

    pub fn message(&self, document: &Document, message: &Message) -> usize {
        self.text(&message.source(&document.text))
    }

    /// What an agent pays: for a `CLAUDE.md` also its imports, and none of their block comments.
    pub fn loaded(&self, document: &Document) -> usize {
        self.loaded_otherwise(document)
            .unwrap_or_else(|| self.file(document))
    }

    /// `loaded`, or `None` for a file that loads as it is saved.
    pub(crate) fn loaded_otherwise(&self, document: &Document) -> Option<usize> {
        let imports = self.workspace.imported(document);
        let has_comments = || {
            document
                .outline
                .blocks
                .iter()
                .any(|block| block.kind == BlockKind::Comment)
        };
        let differs = has_imports(&document.path) && (!imports.is_empty() || has_comments());
        let files =
            std::iter::once(document).chain(imports.iter().map(|import| import.document.as_ref()));
        differs.then(|| {
            files
                .map(|file| self.text(&without_comments(file, Span::new(0, file.text.len()))))
                .sum()
        })
    }
}

/// The span of each heading's section: up to the next heading of its level or a higher one.
pub fn sections(document: &Document) -> Vec<Span> {
    let headings = &document.outline.headings;
    let mut next_start = [document.text.len(); 7];
    let mut spans: Vec<Span> = headings
        .iter()
        .rev()
        .map(|heading| {
            let span = Span::new(heading.line.start, next_start[heading.level]);
            next_start[heading.level..].fill(span.start);
            span
        })
        .collect();
    spans.reverse();
    spans
}

/// A part of a file as Claude Code loads it. A comment that has its lines to itself takes their end with it.
fn without_comments(document: &Document, span: Span) -> Cow<'_, str> {
    let text = document.text.as_str();
    let blocks = &document.outline.blocks;
    let inside = blocks[blocks.partition_point(|block| block.span.start < span.start)..]
        .iter()
        .take_while(|block| block.span.end <= span.end);
    let mut kept = String::new();
    let mut done = span
        .start
        .max(text.len() - text.trim_start_matches('\u{feff}').len());
    let is_code = |block: &Block| {
        document
            .indented_code
            .around(text, &document.outline, block.span)
            .is_some()
    };
    let is_stripped =
        |block: &&Block| block.kind == BlockKind::Comment && !block.nested && !is_code(block);
    for block in inside
        .filter(is_stripped)
        .filter(|_| is_markdown(&document.path))
    {
        kept += Span::new(done, block.span.start).slice(text);
        let after = block
            .span
            .slice(text)
            .split_once("-->")
            .map_or("", |(_, after)| after);
        done = if after.trim().is_empty() {
            let line_end = ["\r\n", "\n", "\r"]
                .into_iter()
                .find(|end| text[block.span.end..].starts_with(end));
            block.span.end + line_end.map_or(0, str::len)
        } else {
            Span::of(text, after).start
        };
    }
    let rest = Span::new(done, span.end).slice(text);
    if kept.is_empty() {
        rest.into()
    } else {
        (kept + rest).into()
    }
}
