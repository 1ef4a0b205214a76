//! Where a line is cut: before a comment, and before a further message.

use super::head::{Expect, head};
use crate::schema::Scope;

/// Calls `visit` with each offset of `text` that is outside quotes, and its depth in brackets.
fn outside_quotes(text: &str, mut visit: impl FnMut(usize, usize)) {
    let (mut depth, mut quote) = (0_usize, None);
    let last = |mark| memchr::memrchr(mark, text.as_bytes());
    let (last_double, last_tick) = (last(b'"'), last(b'`'));
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            _ if quote.is_some() => quote = quote.filter(|mark| *mark != byte),
            b'"' | b'`' if Some(at) != last_double && Some(at) != last_tick => quote = Some(byte),
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            b'.' | b'#' => visit(at, depth),
            _ => {}
        }
    }
}

/// A comment is `#` with a space on both sides, so `task #3` is none.
pub fn split_comment(line: &str) -> (&str, Option<&str>) {
    if !line.contains('#') {
        return (line, None);
    }
    let mut start = None;
    outside_quotes(line, |at, _| {
        let spaced = line[..at].ends_with(char::is_whitespace)
            && !line[at + 1..].starts_with(|c: char| !c.is_whitespace());
        if spaced && line[at..].starts_with('#') {
            start.get_or_insert(at);
        }
    });
    start.map_or((line, None), |at| {
        (line[..at].trim_end(), Some(&line[at..]))
    })
}

/// `text` cut before each status that follows `. `.
pub fn sentences<'a>(text: &'a str, scope: &Scope) -> impl Iterator<Item = &'a str> + use<'a> {
    let (mut earlier, mut start) = (Vec::new(), 0);
    let mut stops = memchr::memchr_iter(b'.', text.as_bytes());
    let may_be_cut = stops.any(|at| text[at + 1..].starts_with(char::is_whitespace));
    let cut_at_stop = |at: usize, depth: usize| {
        let (before, after) = text.split_at(at + 1);
        let is_stop = depth == 0 && before.ends_with('.') && after.starts_with(char::is_whitespace);
        let goes_on = || {
            ["..", "e.g.", "i.e.", "vs."]
                .iter()
                .any(|end| before.ends_with(end))
        };
        let next = || after.trim_start();
        if is_stop && !goes_on() && head(next(), Expect::MidLine, scope).is_some() {
            earlier.push(&text[start..=at]);
            start = text.len() - next().len();
        }
    };
    if may_be_cut {
        outside_quotes(text, cut_at_stop);
    }
    earlier.into_iter().chain([&text[start..]])
}
