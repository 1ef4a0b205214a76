/// A range of bytes in a document. The end is exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self {
            start,
            end: end.max(start),
        }
    }

    pub fn empty(at: usize) -> Self {
        Self::new(at, at)
    }

    /// Where `part`, a slice of `text`, lies in it. This lets syntax trees hold plain slices.
    pub fn of(text: &str, part: &str) -> Self {
        let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
        debug_assert!(start <= text.len(), "{part:?} is no slice of the text");
        let start = start.min(text.len());
        Self::new(start, (start + part.len()).min(text.len()))
    }

    pub fn slice(self, text: &str) -> &str {
        text.get(self.start..self.end)
            .unwrap_or(&text[text.len()..])
    }

    pub fn trim(self, text: &str) -> Self {
        Self::of(text, self.slice(text).trim())
    }

    pub fn len(self) -> usize {
        self.end - self.start
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    /// True also at the end, where a cursor stands after typing a word.
    pub fn touches(self, offset: usize) -> bool {
        self.start <= offset && offset <= self.end
    }

    pub fn covers(self, other: Self) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// Overlapping or adjacent, as a cursor at the edge of a word is.
    pub fn meets(self, other: Self) -> bool {
        self.start <= other.end && other.start <= self.end
    }
}
