//! Where a fenced block opens and closes.

use std::ops::Range;

use super::prefix::{Prefix, indentation, strip_quote, unindent};
use crate::base::text::Span;

/// The opening line of a fenced block.
pub struct Fence<'a> {
    marks: &'a str,
    pub label: &'a str,
    quotes: usize,
    indent: usize,
}

impl<'a> Fence<'a> {
    pub fn opened_by(prefix: &Prefix<'a>) -> Option<Self> {
        let line = prefix.content.trim_start();
        let mark = line.chars().next()?;
        if !matches!(mark, '`' | '~') {
            return None;
        }
        let (marks, info) = line.split_at(line.len() - line.trim_start_matches(mark).len());
        if marks.len() < 3 || (mark == '`' && info.contains('`')) {
            return None;
        }
        let info = info.trim_start_matches(|c: char| c.is_whitespace() || c == '{' || c == '.');
        let label = info
            .split(|c: char| c.is_whitespace() || matches!(c, ',' | ':' | '{' | '}'))
            .next()?;
        Some(Self {
            marks,
            label,
            quotes: prefix.quotes,
            indent: prefix.item_indent + indentation(prefix.content),
        })
    }

    /// Strips the prefixes of the lines from `first` on. Returns those inside, and the line after the fence.
    pub fn read(&self, text: &str, lines: &mut [Span], first: usize) -> (Range<usize>, usize) {
        for (index, span) in lines.iter_mut().enumerate().skip(first) {
            let Some(line) = self.unquote(span.slice(text)) else {
                return (first..index, index);
            };
            let line = unindent(line, self.indent);
            *span = Span::of(text, line);
            if self.is_closed_by(line) {
                return (first..index, index + 1);
            }
        }
        (first..lines.len(), lines.len())
    }

    /// `None` if `line` has left the quote that the fence stands in.
    fn unquote<'b>(&self, mut line: &'b str) -> Option<&'b str> {
        for _ in 0..self.quotes {
            line = strip_quote(line)?;
        }
        Some(line)
    }

    fn is_closed_by(&self, line: &str) -> bool {
        let Some(rest) = line.trim_start().strip_prefix(self.marks) else {
            return false;
        };
        let has_only_marks = rest.trim_end().chars().all(|c| self.marks.starts_with(c));
        has_only_marks && indentation(line) < 4
    }
}
