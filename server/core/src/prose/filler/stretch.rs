//! Divides a document's prose into stretches that can be parsed alone, less what has to stay verbatim.

use super::lexicon::words;
use super::passage::bare;
use crate::base::markdown::{Block, BlockKind, Heading, Outline};
use crate::base::text::Span;
use crate::dialect::facts::Message;
use crate::document::Document;

/// A block that starts at the margin, and the indented blocks under it.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    pub span: Span,
    pub blocks: &'a [Block],
    pub above: Option<&'a Block>,
    pub below: Option<&'a Block>,
    /// That of its section.
    pub heading: Option<&'a Heading>,
}

pub fn stretches(document: &Document) -> Vec<Stretch<'_>> {
    let (text, outline, messages) = (
        document.text.as_str(),
        &document.outline,
        &document.facts.messages,
    );
    let mut verbatim = Verbatim::default();
    let mut stretches = Vec::new();
    let mut next = 0;
    for blocks in outline
        .blocks
        .chunk_by(|_, block| block.span.slice(text).starts_with([' ', '\t']))
    {
        let span = blocks[0].span.to(blocks[blocks.len() - 1].span);
        let above = outline.blocks[..next].last();
        next += blocks.len();
        let mut is_verbatim = verbatim.is_open() || document.in_card(Span::empty(span.start));
        for block in blocks {
            is_verbatim |= verbatim.read(text, outline, block);
        }
        // Markdown knows nothing of a message without a fence.
        let first = messages.partition_point(|message| message.span.end <= span.start);
        let mut inside = messages[first..]
            .iter()
            .take_while(|message| message.span.start < span.end);
        let is_unfenced = |message: &Message| {
            outline
                .block_at(message.span.start)
                .is_none_or(|block| !matches!(block.kind, BlockKind::Fence { .. }))
        };
        if !is_verbatim
            && blocks.iter().any(|block| block.kind.is_prose())
            && !inside.any(is_unfenced)
        {
            let headings = &outline.headings[..outline
                .headings
                .partition_point(|heading| heading.line.start <= span.start)];
            let heading = headings.last();
            stretches.push(Stretch {
                span,
                blocks,
                above,
                below: outline.blocks.get(next),
                heading,
            });
        }
    }
    stretches
}

/// Tracks the regions that run over blank lines: `<example>`, `"""`, a long quotation.
#[derive(Default)]
struct Verbatim {
    closer: Option<String>,
}

impl Verbatim {
    fn is_open(&self) -> bool {
        self.closer.is_some()
    }

    /// True if a region opens in `block`.
    fn read(&mut self, text: &str, outline: &Outline, block: &Block) -> bool {
        if block.kind != BlockKind::Text {
            return false;
        }
        let mut opened = false;
        for (index, line) in outline
            .lines_of(block)
            .iter()
            .map(|line| line.slice(text).trim_start())
            .enumerate()
        {
            if self.is_open() {
                self.closer.take_if(|closer| line.contains(closer.as_str()));
            } else if let Some(closer) =
                closer_of(line, (index == 0).then(|| block.span.slice(text)))
            {
                opened = true;
                self.closer = Some(closer)
                    .filter(|closer| !line[line.ceil_char_boundary(1)..].contains(closer));
            }
        }
        opened
    }
}

/// `block` is given if `line` is its first.
fn closer_of(line: &str, block: Option<&str>) -> Option<String> {
    let is_unclosed = |closer: char, alone: usize| {
        block.is_some_and(|block| block.matches(closer).count() == alone)
    };
    let closer = match line.chars().next()? {
        '<' if line.starts_with("<%") => "%>",
        '<' => {
            let name = line[1..]
                .split(['>', ' '])
                .next()
                .filter(|name| name.starts_with(char::is_alphabetic))?;
            let is_sample = name
                .split(['_', '-'])
                .next_back()
                .is_some_and(|part| part.len() > 1 && words().payload.has(bare(part)));
            return is_sample.then(|| format!("</{name}"));
        }
        '"' if line.starts_with("\"\"\"") => "\"\"\"",
        '\'' if line.starts_with("'''") => "'''",
        '"' if is_unclosed('"', 1) => "\"",
        '“' if is_unclosed('”', 0) => "”",
        '$' if line.starts_with("$$") => "$$",
        '{' if line.starts_with("{#") => "#}",
        '{' if line.starts_with("{%") && line.contains(" raw ") => "endraw",
        '{' if line.starts_with("{%") => "%}",
        '{' if line.starts_with("{{") => "}}",
        _ => return None,
    };
    Some(closer.to_owned())
}
