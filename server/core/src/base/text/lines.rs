//! Lines, which end in LF, CRLF or CR.

use std::iter;

use super::span::Span;

/// The lines of `text` without their ends. A final line end opens an empty last line.
pub fn lines(text: &str) -> impl Iterator<Item = Span> + '_ {
    let mut next_start = Some(0);
    iter::from_fn(move || {
        let start = next_start.take()?;
        let Some(end) = find_line_end(text, start) else {
            return Some(Span::new(start, text.len()));
        };
        next_start = Some(end + line_end_at(text, end).len());
        Some(Span::new(start, end))
    })
}

/// All the `lines` at once, in half the time.
pub fn line_spans(text: &str) -> Vec<Span> {
    let bytes = text.as_bytes();
    if memchr::memchr(b'\r', bytes).is_some() {
        return lines(text).collect();
    }
    let ends = memchr::memchr_iter(b'\n', bytes);
    let mut spans = Vec::with_capacity(ends.clone().count() + 1);
    let mut start = 0;
    for end in ends.chain([text.len()]) {
        spans.push(Span::new(start, end));
        start = end + 1;
    }
    spans
}

/// Where the line that holds `offset` starts.
pub fn line_start(text: &str, offset: usize) -> usize {
    let before = &text.as_bytes()[..offset];
    memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1)
}

/// The line end that starts at `offset`. Empty if there is none.
pub fn line_end_at(text: &str, offset: usize) -> &'static str {
    match text.as_bytes().get(offset..) {
        Some([b'\n', ..]) => "\n",
        Some([b'\r', b'\n', ..]) => "\r\n",
        Some([b'\r', ..]) => "\r",
        _ => "",
    }
}

/// What starts a new line below the content at `offset`: the file's line end, then the same
/// quote marks and indentation. A list marker becomes spaces, so the new line stays in its item.
pub fn line_break_at(text: &str, offset: usize) -> String {
    let offset = if text.is_char_boundary(offset) {
        offset
    } else {
        text.len()
    };
    let start = line_start(text, offset);
    let mut line_break = nearest_line_end(text, start).to_owned();
    for c in text[start..offset].trim_start_matches('\u{feff}').chars() {
        let is_kept = c == '>' || c.is_whitespace();
        line_break.push(if is_kept { c } else { ' ' });
    }
    line_break
}

/// The end of the line above, or for the first line its own. LF in a text of one line.
fn nearest_line_end(text: &str, line_start: usize) -> &'static str {
    match &text.as_bytes()[..line_start] {
        [] => find_line_end(text, 0).map_or("\n", |end| line_end_at(text, end)),
        [.., b'\r', b'\n'] => "\r\n",
        [.., b'\r'] => "\r",
        _ => "\n",
    }
}

fn find_line_end(text: &str, from: usize) -> Option<usize> {
    let length = memchr::memchr2(b'\n', b'\r', &text.as_bytes()[from..])?;
    Some(from + length)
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
