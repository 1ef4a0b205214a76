//! Divides a sentence into the clauses that small talk is looked for in, and reads their words.

use super::clause::ends_clause;
use super::sentence;
use crate::base::text::Span;
use crate::prose::lexicon::small_talk::{self, is_mood, spelled_out};
use crate::prose::lexicon::traits::Traits;
use crate::prose::lexicon::word::{is_dash, is_plain};
use crate::prose::lexicon::words;

/// What may stand after the last word of a clause.
pub const MARKS: [char; 11] = [' ', '.', '!', '?', ',', ';', ':', '…', '-', '–', '—'];

/// The sentences of `text`, each with the emoji that follow it.
pub fn sentences(text: &str) -> Vec<&str> {
    let mut spans: Vec<Span> = Vec::new();
    for written in sentence::all(text) {
        let mut span = Span::of(text, written);
        if let Some(previous) = spans.last_mut() {
            let moods = written.split_whitespace().take_while(|it| is_mood(it));
            previous.end = moods
                .last()
                .map_or(previous.end, |it| Span::of(text, it).end);
            span = Span::new(previous.end, span.end).trim(text);
        }
        if !span.is_empty() {
            spans.push(span);
        }
    }
    spans.into_iter().map(|span| span.slice(text)).collect()
}

/// The clauses of `sentence`, each with the marks and emoji that end it.
pub fn clauses(sentence: &str) -> Vec<&str> {
    let mut spans: Vec<Span> = Vec::new();
    let mut is_open = false;
    let tokens = sentence.split_whitespace();
    for token in tokens.flat_map(|token| token.split_inclusive('—')) {
        let span = Span::of(sentence, token);
        let is_mark = is_dash(token) || is_mood(token);
        match spans.last_mut() {
            Some(clause) if is_open || is_mark => clause.end = span.end,
            _ => spans.push(span),
        }
        is_open = !is_mark && !ends_clause(token) && !token.ends_with(['—', '…']);
    }
    spans.into_iter().map(|it| it.slice(sentence)).collect()
}

/// `clause` without the marks and emoji that end it.
pub fn words_of(clause: &str) -> &str {
    let mut tokens = clause.split_whitespace().filter(|token| !is_mood(token));
    let last = tokens
        .rfind(|token| !is_dash(token))
        .unwrap_or(&clause[..0]);
    clause[..Span::of(clause, last).end].trim_end_matches(MARKS)
}

/// `None` unless `clause` is small talk. A name, a number or any markup rules that out.
pub fn traits(clause: &str) -> Option<Traits> {
    let mut plain = Vec::new();
    let tokens = words_of(clause).split_whitespace();
    for (index, token) in tokens.filter(|token| !is_mood(token)).enumerate() {
        // In "Happy Friday", the day is no date.
        let is_wished = index == 1 && plain == ["happy"] && token.ends_with("day");
        plain.push(in_small_letters(token, index == 0 || is_wished)?);
    }
    let spelled = plain.iter().map(|word| spelled_out(word).unwrap_or(word));
    let words: Vec<&str> = spelled.flat_map(|it| it.split(' ')).collect();
    small_talk::traits(&words, clause.contains('?'), may_be_topic)
}

/// Only the first word of a clause and "I" may have a capital.
fn in_small_letters(token: &str, is_first: bool) -> Option<String> {
    let may_have_capital =
        is_first || token == "I" || token.starts_with("I'") || token.starts_with("I’");
    let mut word = token.replace('’', "'");
    if may_have_capital && let Some(first) = word.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    if word == "oK" {
        return Some("ok".into());
    }
    word.split('-').all(is_plain).then_some(word)
}

/// A word that may name what somebody is thanked for. It starts no clause, and is no name.
pub fn may_be_topic(word: &str) -> bool {
    let lists = words();
    is_plain(word)
        && !lists.function.has(word)
        && !lists.negates(word)
        && !lists.constraints.has(word)
}
