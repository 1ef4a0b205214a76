//! Code that is marked only by its indentation.

use std::sync::OnceLock;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use super::block::BlockKind;
use super::outline::Outline;
use crate::base::text::Span;

/// The indented code blocks of one text.
///
/// Whether four spaces make code depends on every list above, so CommonMark is asked, and only about a line that
/// has them.
#[derive(Debug, Default)]
pub struct IndentedCode(OnceLock<Vec<Span>>);

impl IndentedCode {
    /// The block that `line` stands in. `line` may have lost its prefixes.
    pub fn around(&self, text: &str, outline: &Outline, line: Span) -> Option<Span> {
        let start = line.trim(text).start;
        let lead = text[..start]
            .rsplit(['\n', '\r'])
            .next()
            .unwrap_or_default();
        if !lead.contains("    ") && !lead.contains('\t') {
            return None;
        }
        let blocks = self.0.get_or_init(|| blocks(text, outline));
        let index = blocks.partition_point(|block| block.end <= start);
        let block = *blocks.get(index)?;
        (block.start <= start).then_some(block)
    }
}

fn blocks(text: &str, outline: &Outline) -> Vec<Span> {
    let front_matter_end = match outline.blocks.first() {
        Some(block) if block.kind == BlockKind::FrontMatter => block.span.end,
        _ => 0,
    };
    let body = text[front_matter_end..].trim_start_matches('\u{feff}');
    let offset = text.len() - body.len();
    // The parser reads on past a lone CR. These replacements keep every offset.
    let body = body.replace("\r\n", " \n").replace('\r', "\n");
    let mut blocks = Vec::new();
    for (event, range) in Parser::new(&body).into_offset_iter() {
        if event == Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) {
            blocks.push(Span::new(offset + range.start, offset + range.end));
        }
    }
    blocks
}
