//! The words and signs of a message's details.

use super::lock::Lock;
use super::ranges::ranges;
use super::signs;
use super::token::{Is, Kind, Token, Word};
use super::words::{
    after_bracketed_word, after_digits, after_placeholder, after_word, before, is_letter,
};
use crate::base::text::{Span, is_capitals};
use crate::dialect::{TextRange, is_digits};

/// The tokens of one line of details, each with its text.
pub fn lex(text: &str) -> impl Iterator<Item = (Kind, &str)> {
    let mut rest = text;
    let mut last: Option<(Is, &str)> = None;
    std::iter::from_fn(move || {
        let start = rest.trim_start();
        let spaced = start.len() < rest.len();
        let first = start.chars().next()?;
        let is;
        (is, rest) = if is_letter(first) {
            lettered(start)
        } else {
            signed(start, first, last.filter(|_| !spaced))
        };
        let written = before(start, rest);
        last = Some((is, written));
        Some((Kind { is, spaced }, written))
    })
}

/// The same for `part`, a slice of `text`.
pub fn tokens_of(text: &str, part: &str) -> Vec<Token> {
    let token = |(kind, written)| Token {
        kind,
        range: TextRange::of(text, written),
    };
    lex(part).map(token).collect()
}

fn lettered(text: &str) -> (Is, &str) {
    if let Some(found) = numbered(text).or_else(|| keyword(text)) {
        return found;
    }
    let rest = after_word(text).unwrap_or_default();
    let word = match before(text, rest) {
        "BATCH" => Word::Batch,
        "DONE" => Word::Done,
        "retry" | "fail" => Word::Outcome,
        word if is_digits(word) => Word::Number,
        word if is_capitals(word) || word.contains(['.', '/']) => Word::Name,
        _ => Word::Plain,
    };
    (Is::Word(word), rest)
}

/// A task, a severity or lines.
fn numbered(text: &str) -> Option<(Is, &str)> {
    let number = text.strip_prefix(['T', 'L', 'P'])?;
    if let Some(rest) = number
        .strip_prefix('#')
        .or_else(|| after_placeholder(number))
    {
        return Some((Is::Placeholder, rest));
    }
    if text.starts_with('L') {
        return Some((Is::Lines, after_ranges(text, 'L')?));
    }
    // A code may be fused to a task or a severity: `deltaT3VF`.
    let goes_on = |c: char| is_letter(c) && !c.is_ascii_uppercase();
    let rest = after_digits(number).filter(|rest| !rest.starts_with(goes_on))?;
    Some((
        if text.starts_with('T') {
            Is::Task
        } else {
            Is::Severity
        },
        rest,
    ))
}

fn keyword(text: &str) -> Option<(Is, &str)> {
    if let Some(fraction) = text.strip_prefix("attempt:") {
        let limit = after_digits(fraction.trim_start())?.strip_prefix('/')?;
        return Some((Is::Attempt, after_digits(limit)?));
    }
    if let Some(value) = text.strip_prefix("PROTO:").or(text.strip_prefix("HOOK:")) {
        return Some((Is::Keyword, after_word(value).unwrap_or(value)));
    }
    let noun = after_digits(text)?;
    let plural = noun
        .strip_prefix(char::is_whitespace)
        .unwrap_or(noun)
        .strip_prefix("item")?;
    let rest = plural.strip_prefix('s').unwrap_or(plural);
    (!rest.starts_with(is_letter)).then_some((Is::Items, rest))
}

/// `fused_to` is the token that touches it on its left.
fn signed<'a>(text: &'a str, first: char, fused_to: Option<(Is, &str)>) -> (Is, &'a str) {
    let after_first = &text[first.len_utf8()..];
    let byte = u8::try_from(first).ok().filter(u8::is_ascii).unwrap_or(0);
    let tagged = |is: Is, rest: Option<&'a str>| rest.map(|rest| (is, rest));
    let found = match first {
        '>' | '<' if after_first.starts_with(first) => Some(dependency(&after_first[1..])),
        '[' => tagged(Is::Placeholder, after_bracketed_word(text)),
        '.' => tagged(Is::Ellipsis, text.strip_prefix("...")),
        '…' => Some((Is::Ellipsis, after_first)),
        '"' | '`' => tagged(Is::Quoted, after_quote(after_first, [first, first])),
        '“' => tagged(Is::Quoted, after_quote(after_first, ['“', '”'])),
        '→' => Some((Is::Arrow, after_first)),
        '+' | '-' | '~' | '!' | '?' => Some(action(text, byte, fused_to.map(|(is, _)| is))),
        // `ada@example.com` and `vite@6` address nobody.
        '@' if fused_to
            .is_some_and(|(is, word)| matches!(is, Is::Word(_)) && !is_capitals(word)) =>
        {
            None
        }
        '@' => tagged(Is::Agent, after_word(after_first)),
        _ => tagged(Is::Placeholder, after_placeholder(text)),
    };
    found.unwrap_or((Is::Mark(byte), after_first))
}

fn action(text: &str, sign: u8, fused_to: Option<Is>) -> (Is, &str) {
    if let Some(lock) = Lock::leading(text) {
        return (Is::Lock, &text[lock.text.len()..]);
    }
    if let Some(rest) = text.strip_prefix("?nextT") {
        return (Is::Keyword, rest);
    }
    match text.strip_prefix("->") {
        Some(rest) => (Is::Arrow, rest),
        None => (signs::classify(sign, fused_to, &text[1..]), &text[1..]),
    }
}

fn dependency(after_arrow: &str) -> (Is, &str) {
    let tasks = after_arrow
        .strip_prefix(char::is_whitespace)
        .unwrap_or(after_arrow);
    match after_ranges(tasks, 'T') {
        Some(rest) => (Is::Depends, rest),
        // `x >> 2`
        None if tasks.starts_with(|c: char| c.is_ascii_digit()) => (Is::Sign, after_arrow),
        None => (Is::Depends, after_arrow),
    }
}

fn after_ranges(text: &str, letter: char) -> Option<&str> {
    let last = ranges(text, letter).last()?;
    Some(&text[Span::of(text, last.text).end..])
}

fn after_quote(inside: &str, [open, close]: [char; 2]) -> Option<&str> {
    inside[inside.find([open, close])?..].strip_prefix(close)
}
