//! Finds the blocks and headings of a text in one pass over its lines.

use std::ops::Range;

use super::block::{Block, BlockKind};
use super::fence::Fence;
use super::heading::{Heading, atx_heading, underline_level};
use super::prefix::{Prefix, indentation};
use crate::base::text::Span;

/// Room is made at once for the blocks of this many lines, at a usual three lines each.
const MAX_EXPECTED_LINES: usize = 3000;

pub struct BlockScanner<'a> {
    text: &'a str,
    /// Each loses its prefixes as it is scanned.
    lines: &'a mut [Span],
    blocks: Vec<Block>,
    headings: Vec<Heading>,
    /// Where the content of the open list item starts; 0 outside lists.
    item_indent: usize,
    /// False once a search for `-->` has reached the end, so that it is not repeated.
    comments_close: bool,
}

/// A line that starts or continues a block.
#[derive(Clone, Copy)]
struct Line<'a> {
    index: usize,
    /// With its prefixes.
    span: Span,
    /// Without its prefixes, and trimmed.
    content: &'a str,
    nested: bool,
}

impl<'a> BlockScanner<'a> {
    pub fn new(text: &'a str, lines: &'a mut [Span]) -> Self {
        Self {
            text,
            blocks: Vec::with_capacity(lines.len().min(MAX_EXPECTED_LINES) / 3),
            lines,
            headings: Vec::new(),
            item_indent: 0,
            comments_close: true,
        }
    }

    pub fn scan(mut self) -> (Vec<Block>, Vec<Heading>) {
        let mut next = self.scan_front_matter().unwrap_or(0);
        while next < self.lines.len() {
            next = self.scan_from(next);
        }
        (self.blocks, self.headings)
    }

    fn line(&self, index: usize) -> &'a str {
        self.lines[index].slice(self.text)
    }

    /// Returns the first line after the front matter, if there is any.
    fn scan_front_matter(&mut self) -> Option<usize> {
        let first = (0..self.lines.len()).find(|&index| !self.line(index).trim().is_empty())?;
        if self.line(first).trim() != "---" {
            return None;
        }
        for index in first + 1..self.lines.len() {
            let line = self.line(index);
            // A rule at the top of a file must not swallow the text up to the `---` of a message.
            if opens_message_or_fence(line) {
                break;
            }
            if line.trim() == "---" {
                self.blocks.push(Block {
                    kind: BlockKind::FrontMatter,
                    span: self.lines[first].to(self.lines[index]),
                    lines: first + 1..index,
                    nested: false,
                });
                return Some(index + 1);
            }
        }
        None
    }

    /// Scans the block or text line at `index`, and returns the line after it.
    fn scan_from(&mut self, index: usize) -> usize {
        if self.lines[index].is_empty() {
            return index + 1;
        }
        let prefix = Prefix::of(self.line(index), self.item_indent);
        let line = Line {
            index,
            span: self.lines[index],
            content: trimmed(prefix.content),
            nested: prefix.quotes > 0 || prefix.item_indent > 0,
        };
        self.lines[index] = Span::of(self.text, prefix.content);
        if line.content.is_empty() {
            return index + 1;
        }
        self.item_indent = prefix.item_indent;

        if line.content.starts_with(['`', '~'])
            && let Some(fence) = Fence::opened_by(&prefix)
        {
            return self.scan_fence(line, &fence);
        }
        if let Some(last) = self.comment_end(line) {
            self.push(BlockKind::Comment, line, self.lines[last], index..last + 1);
            return last + 1;
        }
        if let Some((level, title)) = atx_heading(line.content)
            && indentation(prefix.content) < 4
        {
            self.headings.push(Heading {
                level,
                title: Span::of(self.text, title),
                line: line.span,
            });
            self.push(BlockKind::Heading, line, line.span, index..index + 1);
        } else {
            self.add_text(line);
        }
        index + 1
    }

    /// Returns the line after the fence.
    fn scan_fence(&mut self, line: Line, fence: &Fence) -> usize {
        let (inside, next) = fence.read(self.text, self.lines, line.index + 1);
        let label = Span::of(self.text, fence.label);
        self.push(
            BlockKind::Fence { label },
            line,
            self.lines[next - 1],
            inside,
        );
        next
    }

    /// The last line of the comment that `line` opens.
    fn comment_end(&mut self, line: Line) -> Option<usize> {
        if !line.content.starts_with("<!--") || !self.comments_close {
            return None;
        }
        let last = (line.index..self.lines.len()).find(|&index| self.line(index).contains("-->"));
        self.comments_close = last.is_some();
        last
    }

    /// Adds `line` to the text block right above it, or starts one.
    fn add_text(&mut self, line: Line) {
        let open = match self.blocks.last_mut() {
            Some(open) if open.kind == BlockKind::Text && open.lines.end == line.index => open,
            _ => return self.push(BlockKind::Text, line, line.span, line.index..line.index + 1),
        };
        let may_be_title = open.lines.len() == 1 && !open.nested;
        if may_be_title && let Some(level) = underline_level(line.content) {
            self.headings.push(Heading {
                level,
                title: open.span.trim(self.text),
                line: open.span,
            });
        }
        open.lines.end += 1;
        open.span.end = line.span.end;
    }

    fn push(&mut self, kind: BlockKind, first: Line, last: Span, lines: Range<usize>) {
        self.blocks.push(Block {
            kind,
            span: first.span.to(last),
            lines,
            nested: first.nested,
        });
    }
}

/// `trim`, which is slow to find that there is nothing to do.
fn trimmed(line: &str) -> &str {
    match line.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => line,
        _ => line.trim(),
    }
}

fn opens_message_or_fence(line: &str) -> bool {
    match line.strip_prefix("@MSG") {
        Some(rest) => rest.starts_with(char::is_whitespace),
        None => line.starts_with("```"),
    }
}
