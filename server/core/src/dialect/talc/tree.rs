//! The tree of a TALC line. Its text keeps its escapes.

use crate::dialect::{TextRange, facts, is_digits};

#[derive(Debug)]
pub struct Tree {
    pub line: TextRange,
    /// `None` if the line starts with a key.
    pub version: Option<TextRange>,
    pub parts: Box<[Part]>,
}

impl facts::Tree for Tree {}

#[derive(Debug)]
pub enum Part {
    Field(Field),
    Results(Box<Results>),
    /// A placeholder or `...` in the place of a field.
    Omission(TextRange),
    Keyless(TextRange),
    /// It has a `[` that is never closed, and so runs to the end of the line.
    Unclosed(TextRange),
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub key: TextRange,
    pub value: TextRange,
}

/// `R:n[V:key@location|priority …]`
#[derive(Debug)]
pub struct Results {
    pub field: Field,
    pub count: TextRange,
    pub items: Box<[Item]>,
}

#[derive(Debug)]
pub struct Item {
    pub text: TextRange,
    /// The `V` of `V:`.
    pub label: Option<TextRange>,
    pub key: TextRange,
    pub location: Option<TextRange>,
    pub priority: Option<TextRange>,
}

impl Part {
    pub fn field(&self) -> Option<Field> {
        match self {
            Self::Field(field) => Some(*field),
            Self::Results(results) => Some(results.field),
            Self::Omission(_) | Self::Keyless(_) | Self::Unclosed(_) => None,
        }
    }

    pub fn range(&self) -> TextRange {
        match self {
            Self::Field(field) => field.key.to(field.value),
            Self::Results(results) => results.field.key.to(results.field.value),
            Self::Omission(range) | Self::Keyless(range) | Self::Unclosed(range) => *range,
        }
    }
}

/// The value of `D`: `+path:from-to`.
pub struct Diff<'a> {
    pub sign: Option<char>,
    pub path: &'a str,
    pub lines: Option<Lines<'a>>,
}

#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub text: &'a str,
    pub from: &'a str,
    pub to: &'a str,
}

impl<'a> Diff<'a> {
    pub fn of(value: &'a str) -> Self {
        let sign = value.chars().next().filter(|sign| "+-~".contains(*sign));
        let rest = &value[usize::from(sign.is_some())..];
        let with_lines = rest.rsplit_once(':').and_then(|(path, text)| {
            let (from, to) = text.split_once('-').unwrap_or((text, text));
            let is_range = is_digits(from) && is_digits(to);
            is_range.then_some((path, Some(Lines { text, from, to })))
        });
        let (path, lines) = with_lines.unwrap_or((rest, None));
        Self { sign, path, lines }
    }
}
