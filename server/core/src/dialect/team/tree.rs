//! The tree of a message in a team's format.

use std::sync::Arc;

use crate::base::markdown::strip_list_marker;
use crate::dialect::field_value::{self, Reading};
use crate::dialect::{TextRange, facts};
use crate::schema::{Content, Format, Part};

#[derive(Debug)]
pub struct Tree {
    pub format: Arc<Format>,
    pub items: Box<[Item]>,
    pub standing: Standing,
}

impl facts::Tree for Tree {}

/// How strictly a message is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It was really sent, so a placeholder excuses nothing.
    Live,
    Example,
    /// An example from which nothing is missing.
    Excerpt,
}

#[derive(Debug)]
pub enum Item {
    /// With the position of its part in the format.
    Marker(usize, TextRange),
    Field(Field),
    Omission,
    /// A line that belongs to no field.
    Text(TextRange),
}

#[derive(Debug)]
pub struct Field {
    /// That of its part. `None` for a field that the format does not have.
    pub position: Option<usize>,
    pub key: TextRange,
    /// The text after the key, which may be empty.
    pub value: TextRange,
    /// With their indentation.
    pub later_lines: Box<[TextRange]>,
}

impl Tree {
    pub fn is_live(&self) -> bool {
        self.standing == Standing::Live
    }

    pub fn part(&self, position: usize) -> &Arc<Part> {
        &self.format.parts.all()[position]
    }

    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.items.iter().filter_map(|item| match item {
            Item::Field(field) => Some(field),
            _ => None,
        })
    }

    /// The fields that the format has, each with its part and what its value is.
    pub fn readings<'a>(
        &'a self,
        text: &'a str,
    ) -> impl Iterator<Item = (&'a Field, &'a Arc<Part>, Reading<'a, 'a>)> {
        self.fields().filter_map(move |field| {
            let part = self.part(field.position?);
            Some((field, part, field.read(text, part, self.is_live())))
        })
    }

    /// Whether the format's last part is a marker, and the message ends with it.
    pub fn is_closed(&self) -> bool {
        let last = self.format.parts.all().len() - 1;
        matches!(self.items.last(), Some(Item::Marker(position, _)) if *position == last)
    }
}

impl Field {
    /// The lines of the value that are not empty.
    pub fn lines(&self) -> impl Iterator<Item = TextRange> {
        let first = Some(self.value).filter(|value| !value.is_empty());
        first.into_iter().chain(self.later_lines.iter().copied())
    }

    pub fn end(&self) -> usize {
        self.later_lines.last().unwrap_or(&self.value).end()
    }

    /// The first line of the value, without a bullet.
    pub fn first_line<'a>(&self, text: &'a str) -> &'a str {
        without_bullet(self.lines().next().unwrap_or(self.value).slice(text))
    }

    /// Of several lines of text, the first that says something stands for all.
    fn read<'a>(&self, text: &'a str, part: &'a Part, is_live: bool) -> Reading<'a, 'a> {
        let read = |line: &'a str| match part.content {
            Content::List if says_none(line) || is_title(line) => Reading::Empty,
            _ => field_value::read(line, part, is_live),
        };
        let first = read(self.first_line(text));
        if part.is_closed() || !first.is_missing(is_live) {
            return first;
        }
        let mut readings = self.lines().map(|it| read(without_bullet(it.slice(text))));
        let filled = readings.find(|reading| !reading.is_missing(is_live));
        filled.unwrap_or(first)
    }
}

pub fn without_bullet(line: &str) -> &str {
    match line.trim() {
        bullet @ ("-" | "*") => &bullet[1..],
        line => strip_list_marker(line).unwrap_or(line),
    }
}

/// It heads some items, and is none.
fn is_title(line: &str) -> bool {
    line.trim_end_matches(['*', '_']).ends_with(':') && line.starts_with(['*', '_'])
}

fn says_none(item: &str) -> bool {
    let word = item.trim_matches(|c: char| !c.is_alphanumeric());
    item == "[]" || word.eq_ignore_ascii_case("none") || word.eq_ignore_ascii_case("n/a")
}
