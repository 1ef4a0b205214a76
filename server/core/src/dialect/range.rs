//! Where a token or a part of a tree stands.

use std::fmt;

use crate::base::text::Span;

/// A `Span` in half the bytes, since the trees of a log hold millions.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TextRange {
    start: u32,
    end: u32,
}

impl TextRange {
    /// Where `part`, a slice of `text`, stands in it.
    pub fn of(text: &str, part: &str) -> Self {
        Span::of(text, part).into()
    }

    /// From the start of this one to the end of `last`.
    #[must_use]
    pub fn to(self, last: Self) -> Self {
        Self {
            start: self.start,
            end: last.end,
        }
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn span(self) -> Span {
        Span::new(self.start(), self.end())
    }

    pub fn slice(self, text: &str) -> &str {
        &text[self.start()..self.end()]
    }
}

/// Input is limited to far less than the 4 GiB that fit.
impl From<Span> for TextRange {
    fn from(span: Span) -> Self {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Self {
            start: narrow(span.start),
            end: narrow(span.end),
        }
    }
}

impl fmt::Debug for TextRange {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "@{}..{}", self.start, self.end)
    }
}
