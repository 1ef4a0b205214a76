//! `L140-166,170` and `T4-6,T9`: ranges after a letter, which later ones may repeat.

use super::words::{after_digits, before, is_letter};
use crate::dialect::number;

#[derive(Clone, Copy)]
pub struct Range<'a> {
    pub text: &'a str,
    pub from: u64,
    pub to: u64,
}

/// The ranges that start `text`.
pub fn ranges(text: &str, letter: char) -> impl Iterator<Item = Range<'_>> {
    let mut next = text.starts_with(letter).then_some(text);
    std::iter::from_fn(move || {
        let start = next.take()?;
        let (from, after_from) = bound(start, letter)?;
        let last = after_from
            .strip_prefix(['-', '–'])
            .and_then(|rest| bound(rest, letter));
        let (to, rest) = last.unwrap_or((from, after_from));
        if rest.starts_with(is_letter) {
            return None;
        }
        next = rest.strip_prefix(',').map(|after| {
            let spaced = after
                .strip_prefix(char::is_whitespace)
                .filter(|word| word.starts_with(letter));
            spaced.unwrap_or(after)
        });
        let text = before(start, rest);
        Some(Range { text, from, to })
    })
}

fn bound(text: &str, letter: char) -> Option<(u64, &str)> {
    let digits = text.strip_prefix(letter).unwrap_or(text);
    let rest = after_digits(digits)?;
    Some((number(before(digits, rest)), rest))
}
