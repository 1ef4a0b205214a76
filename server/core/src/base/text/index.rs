//! Byte offsets as lines and columns, and back.

use std::sync::OnceLock;

use super::lines::{line_end_at, lines};
use super::span::Span;

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Byte,
    Char,
    Utf16,
}

impl Unit {
    fn count(self, bytes: &[u8]) -> usize {
        if self == Self::Byte || bytes.is_ascii() {
            return bytes.len();
        }
        let starts_char = |byte: &&u8| **byte & 0xc0 != 0x80;
        let chars = bytes.iter().filter(starts_char).count();
        if self == Self::Char {
            return chars;
        }
        // A character of four bytes takes two UTF-16 units.
        chars + bytes.iter().filter(|&&byte| byte >= 0xf0).count()
    }

    pub fn width(self, c: char) -> usize {
        match self {
            Self::Byte => c.len_utf8(),
            Self::Char => 1,
            Self::Utf16 => c.len_utf16(),
        }
    }
}

/// A line and a column, both from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Converts between byte offsets and positions in one text.
#[derive(Debug)]
pub struct LineIndex {
    unit: Unit,
    lines: Vec<Span>,
    /// Units before each stride, so that many findings on one long line cost linear time.
    units_before_stride: OnceLock<Vec<usize>>,
}

const STRIDE: usize = 1024;

impl LineIndex {
    pub fn new(text: &str, unit: Unit) -> Self {
        Self {
            unit,
            lines: lines(text).collect(),
            units_before_stride: OnceLock::new(),
        }
    }

    /// The same, where the end of every line is known already.
    pub(crate) fn from_ends(text: &str, ends: impl Iterator<Item = usize>, unit: Unit) -> Self {
        let mut lines = Vec::with_capacity(ends.size_hint().0);
        let mut start = 0;
        for end in ends {
            lines.push(Span::new(start, end));
            start = end + line_end_at(text, end).len();
        }
        Self {
            unit,
            lines,
            units_before_stride: OnceLock::new(),
        }
    }

    pub fn line_of(&self, offset: usize) -> usize {
        self.lines
            .partition_point(|line| line.start <= offset)
            .saturating_sub(1)
    }

    pub fn line(&self, line: usize) -> Option<Span> {
        self.lines.get(line).copied()
    }

    pub fn position(&self, text: &str, offset: usize) -> Position {
        let line = self.line_of(offset);
        let start = self.lines[line].start;
        let end = offset.min(self.lines[line].end);
        let column = if end - start <= STRIDE {
            self.unit.count(&text.as_bytes()[start..end])
        } else {
            self.units_before(text, end) - self.units_before(text, start)
        };
        Position { line, column }
    }

    fn units_before(&self, text: &str, offset: usize) -> usize {
        let sums = self
            .units_before_stride
            .get_or_init(|| self.sum_strides(text));
        let stride = offset / STRIDE;
        sums[stride] + self.unit.count(&text.as_bytes()[stride * STRIDE..offset])
    }

    fn sum_strides(&self, text: &str) -> Vec<usize> {
        let mut sum = 0;
        let mut sums = vec![sum];
        for stride in text.as_bytes().chunks(STRIDE) {
            sum += self.unit.count(stride);
            sums.push(sum);
        }
        sums
    }

    /// A position past the end of its line or of the text is moved back to that end.
    pub fn offset(&self, text: &str, position: Position) -> usize {
        let Some(line) = self.line(position.line) else {
            return text.len();
        };
        let mut column = 0;
        for (at, c) in line.slice(text).char_indices() {
            column += self.unit.width(c);
            if column > position.column {
                return line.start + at;
            }
        }
        line.end
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_the_chosen_unit() {
        for times in [1, STRIDE] {
            let text = format!("{}\r\n{}x", "é".repeat(STRIDE), "🚀é ".repeat(times));
            let x = text.len() - 1;
            for (unit, width) in [(Unit::Byte, 7), (Unit::Char, 3), (Unit::Utf16, 4)] {
                let index = LineIndex::new(&text, unit);
                let column = width * times;
                let position = Position { line: 1, column };
                assert_eq!(index.position(&text, x), position);
                assert_eq!(index.offset(&text, position), x);
            }
        }
    }
}
