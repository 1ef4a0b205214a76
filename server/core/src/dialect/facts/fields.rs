//! The keys of a message. They are read from its tree when a rule or an editor asks.

use std::borrow::Cow;
use std::sync::Arc;

use crate::base::text::Span;
use crate::schema::Format;

/// What the message's type asks for is in `schema::Form`.
#[derive(Debug, Default)]
pub struct Fields<'a> {
    /// Where a finding about the whole stands: the type, or the first word if there is none.
    pub anchor: Span,
    /// The type in standard spelling, if it is known.
    pub message_type: Option<&'a str>,
    /// The template that declares that type.
    pub format: Option<&'a Arc<Format>>,
    /// Parts of the first line that are absent, by name.
    pub absent: Vec<&'static str>,
    /// False for a message that has no keys by its nature, such as a memory fetch.
    pub has_form: bool,
    pub given: Vec<Field<'a>>,
    /// Lines are left out on purpose, so nothing is missing.
    pub excerpt: bool,
    /// Where a new header key and a new body key go.
    pub insert_at: Option<(usize, usize)>,
}

impl<'a> Fields<'a> {
    pub fn value_of(&self, key: &str) -> Option<&'a str> {
        let mut given = self.given.iter().filter(|field| field.name == key);
        given.find_map(|field| field.value)
    }
}

#[derive(Debug)]
pub struct Field<'a> {
    pub key: Span,
    /// The key in standard spelling.
    pub name: Cow<'a, str>,
    pub empty: bool,
    /// What a format's condition compares: the value in standard spelling, without a note.
    pub value: Option<&'a str>,
    /// It may stand only once. Ask this only of a message that `may_repeat_key`.
    pub single: bool,
    /// The template branch that it stands in; 0 outside any.
    pub branch: u32,
}
