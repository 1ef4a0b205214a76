//! The kinds of block that a text falls into.

use std::ops::Range;

use crate::base::text::Span;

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
