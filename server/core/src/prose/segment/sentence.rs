//! Where sentences end.

use crate::base::text::Span;
use crate::prose::lexicon::words;

/// The sentences of `text`, as slices of it.
pub fn all(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let sentence = first(text);
        text = &text[sentence.len()..];
        let sentence = sentence.trim();
        (!sentence.is_empty()).then_some(sentence)
    })
}

/// `text` up to the end of its first sentence.
pub fn first(text: &str) -> &str {
    let last = text.split_whitespace().find(|token| ends_sentence(token));
    last.map_or(text, |last| &text[..Span::of(text, last).end])
}

/// `text` from the end of the last sentence that it finishes.
pub fn unfinished(text: &str) -> &str {
    let last = text.split_whitespace().rfind(|token| ends_sentence(token));
    last.map_or(text, |last| &text[Span::of(text, last).end..])
}

/// The last sentence of `text`, finished or not.
pub fn last(text: &str) -> &str {
    let text = text.trim_end();
    let before_last_token = text.trim_end_matches(|c: char| !c.is_whitespace());
    let start = Span::of(text, unfinished(before_last_token)).start;
    text[start..].trim_start()
}

fn ends_sentence(token: &str) -> bool {
    token
        .trim_end_matches(['*', ')'])
        .ends_with(['.', '!', '?'])
        && !words().abbreviations.has(token.trim_start_matches('('))
}
