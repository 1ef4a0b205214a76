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
        let mark = line
            .chars()
            .next()
            .filter(|mark| matches!(mark, '`' | '~'))?;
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
            let Some(line) =
                (0..self.quotes).try_fold(span.slice(text), |line, _| strip_quote(line))
            else {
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

    fn is_closed_by(&self, line: &str) -> bool {
        let rest = line.trim_start().strip_prefix(self.marks);
        rest.is_some_and(|rest| {
            rest.trim_end().chars().all(|c| self.marks.starts_with(c)) && indentation(line) < 4
        })
    }
}
