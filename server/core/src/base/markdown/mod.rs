//! The block structure of a Markdown file, read line by line.
//!
//! This follows what a model reads, not CommonMark: a fence counts directly under `<example>` and at
//! any indentation, where CommonMark sees HTML or indented code.

mod fence;
mod indented;
mod prefix;

use std::ops::Range;

pub use indented::IndentedCode;
pub use prefix::{indentation, is_quoted, strip_list_marker};

use crate::base::text::Span;
use fence::Fence;
use prefix::Prefix;

/// A text as blocks of lines.
#[derive(Debug, Default)]
pub struct Outline {
    /// Every line, without its quote marks and the marker or indentation of its list item.
    pub lines: Vec<Span>,
    pub blocks: Vec<Block>,
    pub headings: Vec<Heading>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: BlockKind,
    /// From the start of its first line to the end of its last, with all prefixes and fence marks.
    pub span: Span,
    /// Its part of `Outline::lines`. For a fence, the lines between the marks.
    pub lines: Range<usize>,
    /// It starts inside a list or a quote.
    pub nested: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    FrontMatter,
    /// A `#` heading.
    Heading,
    Fence {
        label: Span,
    },
    /// An HTML comment that starts its line.
    Comment,
    /// Lines with no blank one between them: a paragraph, a list, a table.
    Text,
}

impl BlockKind {
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Text | Self::Heading)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Heading {
    pub level: usize,
    pub title: Span,
    /// The line that holds the title.
    pub line: Span,
}

impl Outline {
    /// Reads `lines`, which are spans of `text`: a whole file's, or those inside a `markdown` fence.
    pub fn read(text: &str, lines: Vec<Span>) -> Self {
        let mut reader = Reader {
            text,
            outline: Self {
                lines,
                ..Self::default()
            },
            item_indent: 0,
            comments_close: true,
        };
        let mut next = reader.front_matter();
        while next < reader.outline.lines.len() {
            next = reader.block_at(next);
        }
        reader.outline
    }

    pub fn lines_of(&self, block: &Block) -> &[Span] {
        &self.lines[block.lines.clone()]
    }

    pub fn block_at(&self, offset: usize) -> Option<&Block> {
        self.blocks
            .get(self.blocks.partition_point(|block| block.span.end < offset))
            .filter(|b| b.span.touches(offset))
    }
}

struct Reader<'a> {
    text: &'a str,
    outline: Outline,
    /// Where the content of the open list item starts; 0 outside lists.
    item_indent: usize,
    /// False once a search for `-->` has reached the end, so that it is not repeated.
    comments_close: bool,
}

impl<'a> Reader<'a> {
    fn line(&self, index: usize) -> &'a str {
        self.outline.lines[index].slice(self.text)
    }

    fn push(&mut self, kind: BlockKind, span: Span, lines: Range<usize>, nested: bool) {
        self.outline.blocks.push(Block {
            kind,
            span,
            lines,
            nested,
        });
    }

    /// Returns the first line after the front matter.
    fn front_matter(&mut self) -> usize {
        let count = self.outline.lines.len();
        let Some(first) = (0..count).find(|&index| !self.line(index).trim().is_empty()) else {
            return 0;
        };
        if self.line(first).trim() != "---" {
            return 0;
        }
        // A rule at the top of a file must not swallow the text up to the `---` of a message.
        let is_body = |line: &str| {
            line.strip_prefix("@MSG")
                .is_some_and(|rest| rest.starts_with(char::is_whitespace))
                || line.starts_with("```")
        };
        let mut inside = (first + 1..count).take_while(|&index| !is_body(self.line(index)));
        let Some(last) = inside.find(|&index| self.line(index).trim() == "---") else {
            return 0;
        };
        self.push(
            BlockKind::FrontMatter,
            self.outline.lines[first].to(self.outline.lines[last]),
            first + 1..last,
            false,
        );
        last + 1
    }

    /// Reads the block or text line at `index`, and returns the line after it.
    fn block_at(&mut self, index: usize) -> usize {
        let whole = self.outline.lines[index];
        let prefix = Prefix::of(self.line(index), self.item_indent);
        let content = prefix.content.trim();
        self.outline.lines[index] = Span::of(self.text, prefix.content);
        if content.is_empty() {
            return index + 1;
        }
        self.item_indent = prefix.item_indent;
        let nested = prefix.quotes > 0 || prefix.item_indent > 0;
        if let Some(fence) = content
            .starts_with(['`', '~'])
            .then(|| Fence::opened_by(&prefix))
            .flatten()
        {
            let (inside, next) = fence.read(self.text, &mut self.outline.lines, index + 1);
            let label = Span::of(self.text, fence.label);
            self.push(
                BlockKind::Fence { label },
                whole.to(self.outline.lines[next - 1]),
                inside,
                nested,
            );
            return next;
        }
        if let Some(last) = self.comment_end(index, content) {
            self.push(
                BlockKind::Comment,
                whole.to(self.outline.lines[last]),
                index..last + 1,
                nested,
            );
            return last + 1;
        }
        if let Some((level, title)) =
            atx_heading(content).filter(|_| indentation(prefix.content) < 4)
        {
            self.outline.headings.push(Heading {
                level,
                title: Span::of(self.text, title),
                line: whole,
            });
            self.push(BlockKind::Heading, whole, index..index + 1, nested);
            return index + 1;
        }
        match self.outline.blocks.last_mut() {
            Some(open) if open.kind == BlockKind::Text && open.lines.end == index => {
                if let Some(level) =
                    underline(content).filter(|_| open.lines.len() == 1 && !open.nested)
                {
                    self.outline.headings.push(Heading {
                        level,
                        title: open.span.trim(self.text),
                        line: open.span,
                    });
                }
                open.lines.end += 1;
                open.span.end = whole.end;
            }
            _ => self.push(BlockKind::Text, whole, index..index + 1, nested),
        }
        index + 1
    }

    fn comment_end(&mut self, index: usize, content: &str) -> Option<usize> {
        if !content.starts_with("<!--") || !self.comments_close {
            return None;
        }
        let last = (index..self.outline.lines.len()).find(|&line| self.line(line).contains("-->"));
        self.comments_close = last.is_some();
        last
    }
}

/// A heading's title as it reads, without emphasis marks, link targets and escapes.
pub fn plain_text(title: &str) -> String {
    use pulldown_cmark::Event::{Code, InlineHtml, Text};
    let heading = format!("# {title}");
    let parts = pulldown_cmark::Parser::new(&heading).filter_map(|event| match event {
        Text(text) | Code(text) | InlineHtml(text) => Some(text.into_string()),
        _ => None,
    });
    parts.collect()
}

fn atx_heading(line: &str) -> Option<(usize, &str)> {
    let rest = line.trim_start_matches('#');
    let level = line.len() - rest.len();
    if !(1..=6).contains(&level) || rest.starts_with(|c: char| !c.is_whitespace()) {
        return None;
    }
    let bare = rest.trim_end_matches('#');
    Some((
        level,
        if bare.ends_with(char::is_whitespace) {
            bare
        } else {
            rest
        }
        .trim(),
    ))
}

fn underline(line: &str) -> Option<usize> {
    let is_run_of = |mark: u8| line.len() >= 3 && line.bytes().all(|byte| byte == mark);
    if is_run_of(b'=') {
        Some(1)
    } else {
        is_run_of(b'-').then_some(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fences(text: &str) -> Vec<(&str, Vec<&str>)> {
        let outline = Outline::read(text, crate::base::text::lines(text).collect());
        let fence = |block: &Block| match block.kind {
            BlockKind::Fence { label } => Some((
                label.slice(text),
                outline
                    .lines_of(block)
                    .iter()
                    .map(|line| line.slice(text))
                    .collect(),
            )),
            _ => None,
        };
        outline.blocks.iter().filter_map(fence).collect()
    }

    #[test]
    fn fences_lose_their_prefixes() {
        assert_eq!(
            fences("> 1. ```a title\n>    x\n>      y\n>    ```"),
            [("a", vec!["x", "  y"])]
        );
        assert_eq!(
            fences("<example>\n      ~~~b\n      x\n      ~~~\n</example>"),
            [("b", vec!["x"])]
        );
    }

    #[test]
    fn a_fence_ends_with_its_quote_and_holds_shorter_marks() {
        assert_eq!(fences("> ```\n> x\nafter"), [("", vec!["x"])]);
        assert_eq!(
            fences("````md\n```a\n```\n````"),
            [("md", vec!["```a", "```"])]
        );
    }

    #[test]
    fn inline_code_and_comments_open_no_fence() {
        assert_eq!(fences("```a``` b\n<!--\n```\n-->"), []);
    }
}
