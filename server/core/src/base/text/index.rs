use std::sync::OnceLock;

use super::{Span, lines};

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Byte,
    Char,
    Utf16,
}

impl Unit {
    fn count(self, bytes: &[u8]) -> usize {
        let chars = || bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        match self {
            Self::Byte => bytes.len(),
            _ if bytes.is_ascii() => bytes.len(),
            Self::Char => chars(),
            Self::Utf16 => chars() + bytes.iter().filter(|&&byte| byte >= 0xf0).count(),
        }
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
    before: OnceLock<Vec<usize>>,
}

const STRIDE: usize = 1024;

impl LineIndex {
    pub fn new(text: &str, unit: Unit) -> Self {
        Self {
            unit,
            lines: lines(text).collect(),
            before: OnceLock::new(),
        }
    }

    /// The same, where the end of every line is known already.
    pub(crate) fn from_ends(text: &str, ends: impl Iterator<Item = usize>, unit: Unit) -> Self {
        let mut next = 0;
        let line = |end: usize| {
            let is_crlf = text.as_bytes().get(end..end + 2) == Some(b"\r\n");
            Span::new(
                std::mem::replace(&mut next, end + 1 + usize::from(is_crlf)),
                end,
            )
        };
        Self {
            unit,
            lines: ends.map(line).collect(),
            before: OnceLock::new(),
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
        let (start, end) = (self.lines[line].start, offset.min(self.lines[line].end));
        let column = if end - start <= STRIDE {
            self.unit.count(&text.as_bytes()[start..end])
        } else {
            self.units_before(text, end) - self.units_before(text, start)
        };
        Position { line, column }
    }

    fn units_before(&self, text: &str, offset: usize) -> usize {
        let before = self.before.get_or_init(|| {
            let sums = text.as_bytes().chunks(STRIDE).scan(0, |sum, chunk| {
                *sum += self.unit.count(chunk);
                Some(*sum)
            });
            std::iter::once(0).chain(sums).collect()
        });
        let stride = offset / STRIDE;
        before[stride] + self.unit.count(&text.as_bytes()[stride * STRIDE..offset])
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
                let (index, position) = (
                    LineIndex::new(&text, unit),
                    Position {
                        line: 1,
                        column: width * times,
                    },
                );
                assert_eq!(index.position(&text, x), position);
                assert_eq!(index.offset(&text, position), x);
            }
        }
    }
}
