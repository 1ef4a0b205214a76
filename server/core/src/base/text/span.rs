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

/// The lines of `text` without their ends (LF, CRLF or CR). A final line end opens an empty last line.
pub fn lines(text: &str) -> impl Iterator<Item = Span> + '_ {
    let bytes = text.as_bytes();
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map(|length| start + length);
        next = end.map(|end| {
            end + if bytes[end..].starts_with(b"\r\n") {
                2
            } else {
                1
            }
        });
        Some(Span::new(start, end.unwrap_or(bytes.len())))
    })
}

/// What starts a new line below the content at `offset`: the file's line end, then the same
/// quote marks and indentation. A list marker becomes spaces, so the new line stays in its item.
pub fn line_break_at(text: &str, offset: usize) -> String {
    let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
    let line_start = memchr::memrchr2(b'\n', b'\r', before.as_bytes()).map_or(0, |at| at + 1);
    let above = &before[..line_start];
    let line_end = if above.is_empty() {
        let rest = after.find(['\n', '\r']).map_or("\n", |at| &after[at..]);
        ["\r\n", "\r"].into_iter().find(|end| rest.starts_with(end))
    } else {
        ["\r\n", "\r"].into_iter().find(|end| above.ends_with(end))
    };
    let prefix = before[line_start..].trim_start_matches('\u{feff}').chars();
    line_end
        .unwrap_or("\n")
        .chars()
        .chain(prefix.map(|c| {
            if c == '>' || c.is_whitespace() {
                c
            } else {
                ' '
            }
        }))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_end_ends_one_line() {
        let text = "a\r\nb\rc\n\u{c}d\n";
        assert_eq!(
            lines(text).map(|line| line.slice(text)).collect::<Vec<_>>(),
            ["a", "b", "c", "\u{c}d", ""]
        );
    }

    #[test]
    fn a_new_line_stays_in_its_quote_and_list_item() {
        assert_eq!(line_break_at("x\r\n> - y", 7), "\r\n>   ");
        assert_eq!(line_break_at("  y\rz", 2), "\r  ");
    }
}
