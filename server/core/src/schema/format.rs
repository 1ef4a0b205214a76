//! A message format that a team has declared with a template.

use std::sync::Arc;

use super::dialect::Dialect;
use super::entry::{Entry, Origin};
use super::kind::Kind;
use super::party::Party;
use super::spellings::{Spellings, folded};
use crate::base::text::{list, quoted};

#[derive(Debug)]
pub struct Format {
    pub name: String,
    /// Where its comment gives the name.
    pub origin: Origin,
    /// `Team` for plain Markdown, or `Liacl`.
    pub dialect: Dialect,
    /// Who has to answer in it.
    pub from: Vec<Party>,
    /// Who has to be briefed in it.
    pub to: Vec<Party>,
    /// As the team wrote it, with `\n` line ends.
    pub template: String,
    pub parts: Parts,
}

/// The markers and fields of a template, in its order.
#[derive(Debug, Default)]
pub struct Parts {
    list: Vec<Arc<Part>>,
    keys: Spellings<usize>,
    markers: Spellings<usize>,
}

#[derive(Debug)]
pub struct Part {
    /// The key, or the marker without a heading's `#` and emphasis.
    pub entry: Arc<Entry>,
    pub content: Content,
    pub need: Need,
    /// What the template has before and after the value: `- **Status:** ` and nothing, or two tags.
    pub around: (String, String),
    /// What the template has in place of the value, unless that is ordinary words.
    pub placeholder: Option<String>,
}

#[derive(Debug)]
pub enum Content {
    Marker,
    Text,
    Number,
    List,
    OneOf(Vec<Arc<Entry>>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Need {
    Always,
    Optional,
    /// If the field with this key has one of these values.
    If {
        key: String,
        values: Vec<String>,
    },
}

impl Format {
    /// The first marker, which shows a message to be of this format wherever it stands. One ordinary
    /// word, such as `Summary`, shows nothing.
    pub fn opening_marker(&self) -> Option<&Arc<Part>> {
        let first = self.parts.all().iter().find(|part| part.is_marker())?;
        let code = &first.entry.code;
        let is_ordinary =
            code.chars().all(char::is_alphabetic) && code.contains(char::is_lowercase);
        (!is_ordinary).then_some(first)
    }

    /// Whether messages read the same with both. The place in the file may differ.
    pub fn is_like(&self, other: &Self) -> bool {
        let has_same_names =
            |a: &[Party], b: &[Party]| a.iter().map(Party::name).eq(b.iter().map(Party::name));
        self.origin.identity == other.origin.identity
            && (&self.name, &self.template) == (&other.name, &other.template)
            && has_same_names(&self.from, &other.from)
            && has_same_names(&self.to, &other.to)
    }

    /// `is_like`, and in the same place.
    pub fn is_same(&self, other: &Self) -> bool {
        let end = |format: &Self| Some(format.parts.all().last()?.entry.origin.as_ref()?.span);
        self.is_like(other) && self.origin.span == other.origin.span && end(self) == end(other)
    }
}

impl Parts {
    pub fn all(&self) -> &[Arc<Part>] {
        &self.list
    }

    pub fn push(&mut self, part: Part) {
        let index = if part.is_marker() {
            &mut self.markers
        } else {
            &mut self.keys
        };
        *index.entry(&part.entry.code) = self.list.len();
        self.list.push(Arc::new(part));
    }

    /// `key` is spelled in any way.
    pub fn key_position(&self, key: &str) -> Option<usize> {
        self.keys.get(key).copied()
    }

    /// `written` is spelled in any way.
    pub fn marker_position(&self, written: &str) -> Option<usize> {
        self.markers.get(written).copied()
    }

    pub fn has_markers(&self) -> bool {
        !self.markers.is_empty()
    }

    /// The field with this key, however that is spelled.
    pub fn field(&self, key: &str) -> Option<&Arc<Part>> {
        Some(&self.list[self.key_position(key)?])
    }

    /// The part with exactly this key or marker.
    pub fn named(&self, code: &str) -> Option<&Arc<Part>> {
        self.list.iter().find(|part| part.entry.code == code)
    }
}

impl Part {
    pub fn is_marker(&self) -> bool {
        self.entry.kind == Kind::Marker
    }

    /// Its only values. Empty if it has no such set.
    pub fn values(&self) -> &[Arc<Entry>] {
        match &self.content {
            Content::OneOf(values) => values,
            _ => &[],
        }
    }

    /// Whether its value is one word or number, which can be wrong.
    pub fn is_closed(&self) -> bool {
        matches!(self.content, Content::OneOf(_) | Content::Number)
    }

    /// A marker's whole line, or a field's key.
    pub fn title(&self) -> &str {
        if self.is_marker() {
            &self.around.0
        } else {
            &self.entry.code
        }
    }
}

impl Content {
    /// "a number". `None` where anything will do.
    pub fn description(&self) -> Option<String> {
        match self {
            Self::Marker | Self::Text => None,
            Self::Number => Some("a number".into()),
            Self::List => Some("a list of at least one item".into()),
            Self::OneOf(values) => Some(list(values.iter().map(|it| quoted(&it.code)), "or")),
        }
    }
}

impl Need {
    /// `value_of` gives what a message has under a key.
    pub fn applies<'v>(&self, value_of: impl Fn(&str) -> Option<&'v str>) -> bool {
        match self {
            Self::Always => true,
            Self::Optional => false,
            Self::If { key, values } => value_of(key)
                .is_some_and(|given| values.iter().any(|value| folded(value) == folded(given))),
        }
    }

    /// "if Status is BLOCKED".
    pub fn condition(&self) -> Option<String> {
        match self {
            Self::If { key, values } => Some(format!("if {key} is {}", list(values, "or"))),
            _ => None,
        }
    }
}
