//! The shape of a line, whatever dress it wears. Templates and messages are read from these.

use crate::base::markdown::{indentation, is_quoted, strip_list_marker};
use crate::base::text::Span;
use crate::dialect::dress::{COLONS, MARKS, is_blank, is_divider, strip_closer};

const MAX_KEY_BYTES: usize = 80;
const MAX_KEY_WORDS: usize = 6;
/// After so many tags, the rest of a line is text.
const MAX_TAGS_ON_A_LINE: usize = 200;

/// A line that is not blank, or one of the pieces that tags cut it into.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Its position among the lines that were read.
    pub number: usize,
    /// Trimmed.
    pub written: &'a str,
    /// Without a bullet or a heading's `#`.
    pub content: &'a str,
    pub shape: Shape<'a>,
    pub lead: Lead,
    pub indent: u16,
    pub follows_blank: bool,
    pub setting: Setting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lead {
    None,
    Bullet,
    Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape<'a> {
    Text,
    Key { name: &'a str, value: &'a str },
    OpenTag { name: &'a str, value: &'a str },
    CloseTag { name: &'a str },
}

/// What surrounds a line, which decides whether it can be a part of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Open,
    /// In a block quote or a fence of code, where it can only continue a value.
    Verbatim,
    /// It is no part of the message and ends a value, as the marks of a fence around the message do.
    Border,
}

pub fn lines<'a>(written: &[&'a str]) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    let mut follows_blank = false;
    for (number, whole) in written.iter().enumerate() {
        let trimmed = whole.trim().trim_start_matches('\u{feff}');
        if is_blank(trimmed) {
            follows_blank = true;
            continue;
        }
        let (lead, content) = split_lead(trimmed);
        let line = Line {
            number,
            written: trimmed,
            content,
            shape: Shape::Text,
            lead,
            indent: indentation(whole).try_into().unwrap_or(u16::MAX),
            follows_blank,
            setting: if is_quoted(trimmed) {
                Setting::Verbatim
            } else {
                Setting::Open
            },
        };
        add_pieces(line, &mut lines);
        follows_blank = false;
    }
    lines
}

impl<'a> Line<'a> {
    /// Its words without emphasis and pictograms, which is how a marker is spelled.
    pub fn title(&self) -> &'a str {
        match self.shape {
            Shape::OpenTag { value, .. } => {
                self.content[..Span::of(self.content, value).start].trim_end()
            }
            _ if self.lead == Lead::Heading => bare(self.content.trim_end_matches('#')),
            _ => bare(self.content),
        }
    }

    pub fn is_emphasised(&self) -> bool {
        self.content.starts_with(MARKS)
    }

    pub fn stands_out(&self) -> bool {
        self.lead == Lead::Heading || self.is_emphasised()
    }

    /// The number of its `#`, or 0.
    pub fn level(&self) -> usize {
        match self.lead {
            Lead::Heading => self.written.bytes().take_while(|it| *it == b'#').count(),
            _ => 0,
        }
    }

    pub fn is_divider(&self) -> bool {
        is_divider(self.written)
    }

    /// The remark in `Key (remark): value`.
    pub fn remark(&self) -> Option<&'a str> {
        let Shape::Key { name, value } = self.shape else {
            return None;
        };
        let (name, value) = (Span::of(self.content, name), Span::of(self.content, value));
        let (_, inside) = self.content[name.end..value.start].split_once('(')?;
        Some(inside.rsplit_once(')')?.0)
    }

    /// The same line from `rest` on, which is a slice of it.
    pub fn from(&self, rest: &'a str) -> Self {
        Self {
            written: rest,
            content: rest,
            shape: Shape::Text,
            lead: Lead::None,
            follows_blank: false,
            ..*self
        }
    }
}

/// `text` without the emphasis and pictograms around it.
pub fn bare(text: &str) -> &str {
    text.trim_matches(is_dress)
}

/// `text` up to the first of `signs` that follows a space.
pub fn before_spaced<'a>(text: &'a str, signs: &[&str]) -> &'a str {
    let mut spaces = text.match_indices(char::is_whitespace);
    let note = spaces.find(|(at, space)| {
        let after = &text[at + space.len()..];
        signs.iter().any(|sign| after.starts_with(sign))
    });
    note.map_or(text, |(at, _)| &text[..at])
}

fn is_dress(c: char) -> bool {
    c.is_whitespace() || MARKS.contains(&c) || !(c.is_ascii() || c.is_alphanumeric())
}

fn split_lead(line: &str) -> (Lead, &str) {
    if let Some(item) = strip_list_marker(line).filter(|_| !is_divider(line)) {
        return (Lead::Bullet, item);
    }
    let title = line.trim_start_matches('#');
    if title.len() < line.len() && title.starts_with(char::is_whitespace) {
        return (Lead::Heading, title.trim_start());
    }
    (Lead::None, line)
}

/// `<a><b>text</b></a>` is four pieces, as if each tag stood on a line of its own.
pub fn add_pieces<'a>(mut line: Line<'a>, lines: &mut Vec<Line<'a>>) {
    for _ in 0..MAX_TAGS_ON_A_LINE {
        let (shape, end) = first_piece(line.content);
        let (content, rest) = line.content.split_at(end);
        lines.push(Line {
            written: line.written[..line.written.len() - rest.len()].trim_end(),
            content: content.trim_end(),
            shape,
            ..line
        });
        if rest.trim().is_empty() {
            return;
        }
        line = line.from(rest.trim_start());
    }
    lines.push(line);
}

/// The shape of what starts `text`, and where that ends.
fn first_piece(text: &str) -> (Shape<'_>, usize) {
    if let Some((name, rest)) = tag(text, "</") {
        return (Shape::CloseTag { name }, text.len() - rest.len());
    }
    if let Some((name, rest)) = tag(text, "<") {
        let value = tag_value(name, rest);
        let end = Span::of(text, value).end;
        let value = value.trim_end().trim_start();
        return (Shape::OpenTag { name, value }, end);
    }
    match key_and_value(text).or_else(|| key_before_dash(text)) {
        Some((name, value)) => (Shape::Key { name, value }, text.len()),
        None => (Shape::Text, before_closing_tag(text).len()),
    }
}

/// What belongs to the tag `name` of the text after it. Nothing does if another tag follows at once.
fn tag_value<'a>(name: &str, rest: &'a str) -> &'a str {
    let own_end = rest.match_indices("</").find(|(at, _)| {
        tag(&rest[*at..], "</").is_some_and(|(closed, _)| closed.eq_ignore_ascii_case(name))
    });
    let value = own_end.map_or(rest, |(at, _)| &rest[..at]);
    let wraps_tag = tag(value.trim_start(), "<").is_some() && value.contains("</");
    if wraps_tag { &rest[..0] } else { value }
}

fn before_closing_tag(text: &str) -> &str {
    if !text.ends_with('>') {
        return text;
    }
    match text.rfind("</") {
        Some(at) if tag(&text[at..], "</").is_some_and(|(_, rest)| rest.is_empty()) => &text[..at],
        _ => text,
    }
}

/// The name of the tag that starts `text`, and the text after the tag.
fn tag<'a>(text: &'a str, opening: &str) -> Option<(&'a str, &'a str)> {
    let inside = text.strip_prefix(opening)?;
    let after = inside.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '-');
    let name = &inside[..inside.len() - after.len()];
    let near = &after[..after.floor_char_boundary(MAX_KEY_BYTES)];
    let (attributes, _) = near.split_once('>')?;
    let is_tag = attributes.is_empty() || (attributes.starts_with(' ') && attributes.contains('='));
    (is_tag && name.starts_with(char::is_alphabetic))
        .then(|| (name, &after[attributes.len() + 1..]))
}

/// The key that starts `text`, in any emphasis, and the value after its colon.
pub fn key_and_value(text: &str) -> Option<(&str, &str)> {
    let text = strip_list_marker(text).unwrap_or(text);
    let near = &text[..text.floor_char_boundary(MAX_KEY_BYTES)];
    let (at, colon) = near.match_indices(COLONS).next()?;
    let (dressed, rest) = (&text[..at], &text[at + colon.len()..]);
    let name = bare(dressed.split('(').next().unwrap_or(dressed));
    let has_words_after_remark = dressed.contains('(') && !bare(dressed).ends_with(')');
    if !is_key(name) || has_words_after_remark || rest.starts_with("//") {
        return None;
    }

    let before = &dressed[..Span::of(dressed, name).start];
    let opening = before.trim_matches(|c| !MARKS.contains(&c));
    let is_closed = opening.is_empty() || dressed[Span::of(dressed, name).end..].contains(MARKS);
    let value = if is_closed {
        rest
    } else if rest.starts_with(MARKS) {
        let marks = rest.len() - rest.trim_start_matches(MARKS).len();
        &rest[marks.min(opening.len())..]
    } else {
        strip_closer(rest, opening).unwrap_or(rest)
    };
    Some((name, value.trim_start().trim_end()))
}

/// `**Key** — value`
fn key_before_dash(text: &str) -> Option<(&str, &str)> {
    let (name, after) = text.strip_prefix("**")?.split_once("**")?;
    let value = after.trim_start().strip_prefix(['—', '–', '-'])?;
    let is_field =
        name.len() <= MAX_KEY_BYTES && is_key(name) && value.starts_with(char::is_whitespace);
    is_field.then(|| (name, value.trim()))
}

fn is_key(name: &str) -> bool {
    let fits = |c: char| c.is_alphanumeric() || c.is_whitespace() || "_-/'&#?\\".contains(c);
    name.starts_with(char::is_alphanumeric)
        && name.contains(char::is_alphabetic)
        && name.chars().all(fits)
        && name.split_whitespace().nth(MAX_KEY_WORDS).is_none()
}

/// The ways to read a line as a marker: whole, and up to a note such as ` (3 files)` or `: all good`.
pub fn marker_spellings<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> {
    let title = line.title();
    let near = &title[..title.floor_char_boundary(MAX_KEY_BYTES)];
    let whole = (near.len() == title.len()).then_some(title);
    let note_start = near.char_indices().find(|&(at, c)| {
        if !c.is_whitespace() {
            return ":.!,*`".contains(c) || (is_dress(c) && !c.is_ascii());
        }
        let after = &near[at + c.len_utf8()..];
        near[..at].ends_with([']', '>', '-', '=']) || after.starts_with(['(', '-', '|'])
    });
    let start = note_start.map(|(at, _)| bare(&near[..at]));
    // "Review passed, but…" is a sentence.
    let stands_out = |start: &&str| {
        line.stands_out()
            || !start.contains(char::is_lowercase)
            || !title[start.len()..].contains(char::is_alphanumeric)
    };
    whole.into_iter().chain(start.filter(stands_out))
}
