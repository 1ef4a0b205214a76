use super::Span;

/// Letters and digits, and the `-` and `_` that join them in codes such as `E-DEPS`.
pub fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || c == '-' || c == '_'
}

/// The words of `text`, as slices of it.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c| !is_word_char(c))
        .map(|word| word.trim_matches('-'))
        .filter(|word| !word.is_empty())
}

/// The words of `text` that are no part of a file name or path, as `RT` is of `RT.md` and `src/RT`.
pub fn free_words(text: &str) -> impl Iterator<Item = &str> {
    words(text).filter(move |word| {
        let Span { start, end } = Span::of(text, word);
        let goes_on = text[end..]
            .strip_prefix(['.', '/'])
            .is_some_and(|rest| rest.starts_with(char::is_lowercase));
        !goes_on
            && !text[..start]
                .strip_suffix(['.', '/'])
                .is_some_and(|lead| lead.ends_with(char::is_lowercase))
    })
}

/// Shaped like a code: it starts with a capital and has only capitals, digits, `-` and `_`.
pub fn is_capitals(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_uppercase())
        && word
            .bytes()
            .all(|byte| matches!(byte, b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_'))
}

/// Edits and transpositions between two words, ignoring case. Past two it may be any larger number, and long
/// words are never near.
pub fn distance(a: &str, b: &str) -> usize {
    let letters = |word: &str| {
        word.bytes()
            .filter(u8::is_ascii)
            .fold(0_u32, |set, byte| set | 1 << (byte % 32))
    };
    // One edit brings in at most one new letter, which rules out most pairs at little cost.
    let brings_many = |from, to| (letters(to) & !letters(from)).count_ones() > 2;
    if a.len().max(b.len()) > 64
        || a.len().abs_diff(b.len()) > 4
        || brings_many(a, b)
        || brings_many(b, a)
    {
        return usize::MAX;
    }
    strsim::osa_distance(&a.to_lowercase(), &b.to_lowercase())
}

/// The code spans of one line of Markdown, backticks included.
pub fn code_spans(line: &str) -> Vec<Span> {
    let runs: Vec<Span> = line
        .split(|c| c != '`')
        .filter(|run| !run.is_empty())
        .map(|run| Span::of(line, run))
        .collect();
    let last_of_length: rustc_hash::FxHashMap<usize, Span> =
        runs.iter().map(|run| (run.len(), *run)).collect();
    let mut spans = Vec::new();
    let mut rest = runs.iter();
    while let Some(open) = rest.next() {
        if last_of_length.get(&open.len()) != Some(open) {
            spans.extend(
                rest.find(|close| close.len() == open.len())
                    .map(|close| open.to(*close)),
            );
        }
    }
    spans
}

/// A user's text for a message: in backticks, and cut if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("`{}…`", &text[..cut]),
        None => format!("`{text}`"),
    }
}

/// "a, b and c", or with another last word.
pub fn list<T: AsRef<str>>(items: impl IntoIterator<Item = T>, last_word: &str) -> String {
    let items: Vec<T> = items.into_iter().collect();
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "1 file", "2 files".
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
