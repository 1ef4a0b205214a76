//! Tells a sign that is an action from one that belongs to the text.

use super::token::{Is, Word};
use super::words::{after_digits, after_word, is_letter};

const UNITS: [&str; 24] = [
    "ms", "s", "sec", "secs", "m", "min", "mins", "h", "hr", "hrs", "d", "k", "kb", "mb", "gb",
    "x", "px", "pt", "tok", "tokens", "am", "pm", "dB", "C",
];

/// What `+`, `-`, `~`, `!` or `?` is. `fused_to` is the token that touches it on its left.
pub fn classify(sign: u8, fused_to: Option<Is>, after: &str) -> Is {
    if !after.starts_with(|c| is_letter(c) || "._{$<[\"`/".contains(c)) {
        return Is::Mark(sign);
    }
    let is_text = match (sign, fused_to) {
        // `--force`, `x=-y`, `f(x)+y`
        (_, Some(Is::Mark(b'-' | b'+' | b'=' | b'*' | b'/' | b'%'))) => true,
        (b'+' | b'-', Some(Is::Mark(b')') | Is::Word(Word::Plain | Word::Number))) => true,
        // A query in a URL.
        (b'?', Some(_)) => after_word(after).is_some_and(|rest| rest.starts_with('=')),
        (b'!' | b'?', _) => false,
        (b'~', _) if after.starts_with('/') => true,
        (b'-', _) if is_flag(after) => true,
        _ => is_quantity(after),
    };
    if is_text { Is::Sign } else { Is::Action(sign) }
}

/// The `v` of `-v`.
fn is_flag(text: &str) -> bool {
    let after_letter = text.strip_prefix(|c: char| c.is_ascii_alphabetic());
    after_letter.is_some() && after_letter.map(str::len) == after_word(text).map(str::len)
}

/// A number, alone or with a unit. In `-2log` it counts what is removed, and in `~3->5` it changes.
fn is_quantity(text: &str) -> bool {
    let Some(rest) = after_digits(text) else {
        return false;
    };
    let rest = rest
        .strip_prefix(['.', '-'])
        .and_then(after_digits)
        .unwrap_or(rest);
    let (unit, rest) = rest.split_at(rest.find(|c| !is_letter(c)).unwrap_or(rest.len()));
    let changes = rest.starts_with("->") || rest.starts_with('→');
    !changes && (unit.is_empty() || UNITS.iter().any(|known| known.eq_ignore_ascii_case(unit)))
}
