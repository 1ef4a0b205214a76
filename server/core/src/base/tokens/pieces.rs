//! Splits text where tiktoken's patterns do. Their regex engine backtracks, and gives up on long runs.

use super::layout::{LETTER, LINE_END, LOWER, NUMBER, PAGE, SPACE, UPPER};

static INDEX: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/classes.index"));
static PAGES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/classes.pages"));

fn is(c: char, classes: u8) -> bool {
    // The first page is that of ASCII, which spares one look.
    if c.is_ascii() {
        return PAGES[c as usize] & classes != 0;
    }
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
        // Space that ends the text is one piece, whatever line ends it holds.
        let (space, rest) = split_space(text);
        if rest.is_empty() {
            rest
        } else {
            &text[space_piece_length(space, rest)..]
        }
    }
}

/// The text after its first o200k piece.
pub fn skip_o200k(text: &str) -> &str {
    if let Some(rest) = skip_o200k_word(text) {
        skip_contraction(rest).unwrap_or(rest)
    } else if let Some(rest) = skip_digits(text) {
        rest
    } else if let Some(rest) = skip_symbols(text) {
        rest.trim_start_matches(['\r', '\n', '/'])
    } else {
        let (space, rest) = split_space(text);
        &text[space_piece_length(space, rest)..]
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

/// In the order in which the pattern tries them: a word that ends in small letters, then one of
/// capitals, each first with a lead and then without.
fn skip_o200k_word(text: &str) -> Option<&str> {
    let after_lead = without_lead(text);
    after_lead
        .and_then(skip_to_lower_end)
        .or_else(|| skip_to_lower_end(text))
        .or_else(|| after_lead.and_then(skip_capitals))
        .or_else(|| skip_capitals(text))
}

fn skip_capitals(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|c| is(c, UPPER));
    (rest.len() < text.len()).then_some(rest)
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

/// The space at the start of `text`, and the rest.
fn split_space(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(|c| is(c, SPACE));
    text.split_at(text.len() - rest.len())
}

/// How much of `space`, which `rest` follows, is one piece.
fn space_piece_length(space: &str, rest: &str) -> usize {
    if let Some(line_end) = space.rfind(['\r', '\n']) {
        return line_end + 1;
    }
    // The last space belongs to what follows, unless it is the only one.
    match space.char_indices().next_back() {
        Some((last, _)) if last > 0 && !rest.is_empty() => last,
        _ => space.len(),
    }
}
