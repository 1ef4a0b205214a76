//! The grammar of one line.

use chumsky::prelude::*;

use super::known_field;
use crate::base::text::{distance, is_capitals, is_word_char};
use crate::dialect::is_comment;
use crate::dialect::parts::{leading, run, spaces};
use crate::dialect::template::{self, Control, placeholder};
use crate::schema::{Dialect, Kind, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Message,
    Index,
    Fetch,
    End,
}

/// A line that starts with `@`.
pub struct KeywordLine<'a> {
    pub keyword: Keyword,
    pub word: &'a str,
    pub misspelt: bool,
    pub rest: &'a str,
}

pub fn keyword(line: &str) -> Option<KeywordLine<'_>> {
    const WORDS: [(&str, Keyword); 4] = [
        ("@MSG", Keyword::Message),
        ("@END", Keyword::End),
        ("@MEM-INDEX", Keyword::Index),
        ("@MEM-FETCH", Keyword::Fetch),
    ];
    if !line.starts_with('@') {
        return None;
    }
    let (word, rest) = leading(
        just('@')
            .then(run(is_word_char))
            .to_slice()
            .then_ignore(spaces()),
        line,
    )?;
    let exact = WORDS
        .into_iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(word));
    // Only capitals can be a misspelling: `@ed` and `@msk` are more likely agents.
    let near = || {
        WORDS
            .into_iter()
            .find(|(known, _)| is_capitals(&word[1..]) && distance(known, word) == 1)
    };
    let renamed = || (word == "@MESSAGE").then_some(WORDS[0]);
    let (_, keyword) = exact.or_else(near).or_else(renamed)?;
    Some(KeywordLine {
        keyword,
        word,
        misspelt: exact.is_none(),
        rest,
    })
}

/// What a line is, or a part of a line between slashes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape<'a> {
    Opening,
    /// `---`
    Rule,
    Comment,
    Control(Control),
    Omission,
    Field {
        key: &'a str,
        value: &'a str,
    },
    Text,
    End(&'a str),
}

pub fn shape(text: &str) -> Shape<'_> {
    if let Some((key, value)) = field(text) {
        return Shape::Field { key, value };
    }
    match keyword(text) {
        Some(line) if line.keyword == Keyword::End && (!line.misspelt || line.rest.is_empty()) => {
            Shape::End(line.word)
        }
        _ if text.len() >= 3 && text.bytes().all(|byte| byte == b'-') => Shape::Rule,
        _ if is_comment(text) => Shape::Comment,
        _ if template::control(text).is_none() && template::is_omission(text) => Shape::Omission,
        _ => template::control(text).map_or(Shape::Text, Shape::Control),
    }
}

/// `KEY:` and what follows it. A URL or a pointer is no key.
pub fn field(text: &str) -> Option<(&str, &str)> {
    if !text.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let key = run(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
    let (key, value) = leading(key.then_ignore(spaces()).then_ignore(just(':')), text)?;
    let tight = value.starts_with(|c: char| !c.is_whitespace());
    let is_pointer = tight
        && Vocabulary::of(Dialect::Liacl)
            .codes
            .exact(Kind::Prefix, key)
            .is_some();
    (!is_pointer && !value.starts_with("//")).then(|| (key, value.trim_start()))
}

/// `KEY:` in capitals, or a known key in any case: what may start a field in the middle of a line.
pub fn starts_field(text: &str) -> bool {
    field(text).is_some_and(|(key, _)| is_capitals(key) || known_field(key).is_some())
}

/// The words of a line. A placeholder stays in one piece, whatever spaces it holds.
pub fn words(line: &str) -> Vec<&str> {
    if !line.contains(['{', '$', '<']) {
        return line.split_whitespace().collect();
    }
    let letter = placeholder()
        .ignored()
        .or(any().filter(|c: &char| !c.is_whitespace()).ignored());
    let words = letter
        .repeated()
        .at_least(1)
        .to_slice()
        .padded_by(spaces())
        .repeated()
        .collect();
    words.parse(line).into_output().unwrap_or_default()
}

pub fn is_priority_shaped(word: &str) -> bool {
    word.strip_prefix(['P', 'p'])
        .is_some_and(crate::dialect::is_digits)
}
