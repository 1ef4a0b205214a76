//! Where sentences end.

use super::lexicon::words;
use crate::base::text::Span;

/// The sentences of `text`, as slices of it.
pub fn all(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let sentence = first(text);
        text = &text[sentence.len()..];
        Some(sentence.trim()).filter(|sentence| !sentence.is_empty())
    })
}

/// `text` up to the end of its first sentence.
pub fn first(text: &str) -> &str {
    let last = text.split_whitespace().find(|token| ends(token));
    last.map_or(text, |last| &text[..Span::of(text, last).end])
}

/// `text` from the end of the last sentence that it finishes.
pub fn unfinished(text: &str) -> &str {
    let last = text.split_whitespace().rfind(|token| ends(token));
    last.map_or(text, |last| &text[Span::of(text, last).end..])
}

/// The last sentence of `text`, finished or not.
pub fn last(text: &str) -> &str {
    let text = text.trim_end();
    let start = Span::of(
        text,
        unfinished(text.trim_end_matches(|c: char| !c.is_whitespace())),
    )
    .start;
    text[start..].trim_start()
}

fn ends(token: &str) -> bool {
    token
        .trim_end_matches(['*', ')'])
        .ends_with(['.', '!', '?'])
        && !words().abbreviations.has(token.trim_start_matches('('))
}
