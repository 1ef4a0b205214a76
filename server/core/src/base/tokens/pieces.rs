//! Splits text where tiktoken's patterns do. Their regex engine backtracks, and gives up on long runs.

use super::layout::{LETTER, LINE_END, LOWER, NUMBER, PAGE, SPACE, UPPER};

static INDEX: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/classes.index"));
static PAGES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/classes.pages"));

fn is(c: char, classes: u8) -> bool {
    PAGES[usize::from(INDEX[c as usize / PAGE]) * PAGE + c as usize % PAGE] & classes != 0
}

/// The text after its first cl100k piece.
pub fn skip_cl100k(text: &str) -> &str {
    let word = without_lead(text).unwrap_or(text);
    if let Some(rest) = skip_contraction(text) {
        rest
    } else if word.starts_with(|c| is(c, LETTER)) {
        word.trim_start_matches(|c| is(c, LETTER))
    } else if let Some(rest) = skip_digits(text) {
        rest
    } else if let Some(rest) = skip_symbols(text) {
        rest.trim_start_matches(['\r', '\n'])
    } else {
        skip_space(text, true)
    }
}

/// The text after its first o200k piece.
pub fn skip_o200k(text: &str) -> &str {
    let starts = || without_lead(text).into_iter().chain([text]);
    let capitals = || starts().find(|word| word.starts_with(|c| is(c, UPPER)));
    let word = starts()
        .find_map(skip_to_lower_end)
        .or_else(|| Some(capitals()?.trim_start_matches(|c| is(c, UPPER))));
    if let Some(rest) = word {
        skip_contraction(rest).unwrap_or(rest)
    } else if let Some(rest) = skip_digits(text) {
        rest
    } else if let Some(rest) = skip_symbols(text) {
        rest.trim_start_matches(['\r', '\n', '/'])
    } else {
        skip_space(text, false)
    }
}

/// True if both tokenizers end a piece between these characters, whatever stands around them.
pub fn always_parts(before: char, after: char) -> bool {
    if is(before, SPACE) {
        return is(before, LINE_END) && !is(after, SPACE) && after != '/';
    }
    (is(after, SPACE) && !is(after, LINE_END))
        || (is(before, LETTER) && !is(after, UPPER | LOWER) && after != '\'')
        || is(before, NUMBER) != is(after, NUMBER)
}

/// A word may take one space or symbol before it.
fn without_lead(text: &str) -> Option<&str> {
    text.strip_prefix(|c| !is(c, LETTER | NUMBER | LINE_END))
}

/// Any capitals, then at least one small letter. A letter without case serves as either.
fn skip_to_lower_end(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c| is(c, UPPER));
    if rest.starts_with(|c| is(c, LOWER)) {
        return Some(rest.trim_start_matches(|c| is(c, LOWER)));
    }
    let word = text[..text.len() - rest.len()].trim_end_matches(|c| !is(c, LOWER));
    (!word.is_empty()).then(|| &text[word.len()..])
}

fn skip_contraction(text: &str) -> Option<&str> {
    let mut rest = text.strip_prefix('\'')?.chars();
    let second = match rest.next()?.to_ascii_lowercase() {
        's' | 'ſ' | 'd' | 'm' | 't' => return Some(rest.as_str()),
        'l' => 'l',
        'v' | 'r' => 'e',
        _ => return None,
    };
    (rest.next()?.to_ascii_lowercase() == second).then_some(rest.as_str())
}

fn skip_digits(text: &str) -> Option<&str> {
    let length: usize = text
        .chars()
        .take(3)
        .take_while(|&c| is(c, NUMBER))
        .map(char::len_utf8)
        .sum();
    (length > 0).then(|| &text[length..])
}

fn skip_symbols(text: &str) -> Option<&str> {
    let symbols = text.strip_prefix(' ').unwrap_or(text);
    let rest = symbols.trim_start_matches(|c| !is(c, SPACE | LETTER | NUMBER));
    (rest.len() < symbols.len()).then_some(rest)
}

fn skip_space(text: &str, whole_at_end: bool) -> &str {
    let rest = text.trim_start_matches(|c| is(c, SPACE));
    let run = &text[..text.len() - rest.len()];
    match run.rfind(['\r', '\n']) {
        Some(line_end) if !(whole_at_end && rest.is_empty()) => &text[line_end + 1..],
        _ if rest.is_empty() => rest,
        // The last space belongs to what follows, unless it is the only one.
        _ => run
            .char_indices()
            .next_back()
            .filter(|&(last, _)| last > 0)
            .map_or(rest, |(last, _)| &text[last..]),
    }
}
