//! A piece is a line, or a part of a line between slashes or header fields.

use super::keyword::closing;
use crate::base::text::{after_alphanumerics, is_capitals, trim_start};
use crate::dialect::dress::{Key, Line, Marker, is_divider};
use crate::dialect::liacl::keys::KnownField;
use crate::dialect::template::{self, Control, leading_placeholder};
use crate::dialect::{TextRange, is_comment};
use crate::schema::{Dialect, Kind, Vocabulary};

#[derive(Clone, Copy)]
pub struct Piece {
    pub written: TextRange,
    /// Without a bullet, and without marks around all of it.
    pub content: TextRange,
    pub shape: Shape,
    /// The built-in field that it starts.
    pub known: Option<KnownField>,
    /// An index into `Frame::lines`.
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Opening,
    /// `---`
    Rule,
    /// `—` or `***`, which is a rule only where one is due.
    Divider,
    Comment,
    Control(Control),
    Omission,
    Field,
    Text,
    End,
}

/// What a text is by itself, before the lines around it are known.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub shape: Shape,
    /// Without a bullet, and without marks around all of it.
    pub content: &'a str,
    /// These two are for a field.
    pub known: Option<KnownField>,
    pub value: Option<&'a str>,
}

impl<'a> Part<'a> {
    pub fn new(shape: Shape, content: &'a str) -> Self {
        Self {
            shape,
            content,
            known: None,
            value: None,
        }
    }

    pub fn field(content: &'a str, key: &Key<'a>) -> Self {
        Self {
            shape: Shape::Field,
            content,
            known: KnownField::of(key.name),
            value: Some(key.rest),
        }
    }
}

/// `text` is trimmed.
pub fn classify(text: &str) -> Part<'_> {
    if let Some(key) = field(text) {
        return Part::field(text, &key);
    }
    if is_rule(text) {
        return Part::new(Shape::Rule, text);
    }
    if text.contains('@') && closing(text).is_some() {
        return Part::new(Shape::End, text);
    }
    if is_comment(text) {
        return Part::new(Shape::Comment, text);
    }
    if let Some(control) = template::control(text) {
        return Part::new(Shape::Control(control), text);
    }
    if template::is_omission(text) {
        return Part::new(Shape::Omission, text);
    }
    let line = Line::undress(text);
    let content = if line.is_wrapped() {
        line.content
    } else {
        line.marked
    };
    if is_divider(text) || (line.is_wrapped() && is_divider(content)) {
        return Part::new(Shape::Divider, text);
    }
    let is_heading = matches!(line.marker, Some(Marker::Heading(_)));
    match field(content) {
        Some(key) if is_sure_key(key.name) && !is_heading => Part::field(content, &key),
        _ => Part::new(Shape::Text, text),
    }
}

pub fn is_rule(text: &str) -> bool {
    text.len() >= 3 && text.bytes().all(|byte| byte == b'-')
}

/// `KEY:` and what follows it. A URL or a pointer is no key.
pub fn field(text: &str) -> Option<Key<'_>> {
    // Nearly every key is bare and in capitals, and so needs none of the other tests.
    if let Some(key) = Key::bare(text, |byte| byte.is_ascii_uppercase()) {
        return (!key.rest.starts_with("//")).then_some(key);
    }
    if text.starts_with(['-', '@']) {
        return None;
    }
    let in_key = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-';
    let key = Key::leading(text, in_key)?;
    let has_dress = !key.opening.is_empty() || !key.closing.ends_with(':');
    if !key.name.starts_with(|c: char| c.is_ascii_alphabetic()) || key.rest.starts_with("//") {
        return None;
    }
    let codes = || &Vocabulary::of(Dialect::Liacl).codes;
    let is_pointer = key.name.starts_with(|c: char| c.is_ascii_lowercase())
        && key.rest.starts_with(|c: char| !c.is_whitespace())
        && codes().exact(Kind::Prefix, key.name).is_some();
    (!is_pointer && (!has_dress || is_sure_key(key.name))).then_some(key)
}

/// What may start a field in the middle of a line.
pub fn starts_field(text: &str) -> bool {
    field(text).is_some_and(|key| is_sure_key(key.name))
}

/// In capitals, or known in any letter case.
fn is_sure_key(key: &str) -> bool {
    is_capitals(key) || KnownField::of(key).is_some()
}

/// The words of a line. A placeholder stays in one piece, whatever spaces it holds.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let start = trim_start(rest);
        rest = start;
        loop {
            rest = after_alphanumerics(rest);
            let Some(next) = rest.chars().next().filter(|c| !c.is_whitespace()) else {
                break;
            };
            let step = leading_placeholder(rest).map_or(next.len_utf8(), str::len);
            rest = &rest[step..];
        }
        (!start.is_empty()).then(|| &start[..start.len() - rest.len()])
    })
}
