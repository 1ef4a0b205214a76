//! The tree of a LIACL message.

use crate::dialect::template::{has_placeholder, is_ellipsis};
use crate::dialect::{TextRange, facts};
use crate::schema::Entry;

#[derive(Debug)]
pub enum Tree {
    Message(Message),
    Index(Index),
    Fetch(Fetch),
}

impl facts::Tree for Tree {}

/// `@MSG`
#[derive(Debug)]
pub struct Message {
    pub keyword: TextRange,
    pub opening: Opening,
    pub fields: Box<[Field]>,
    /// Lines that belong to no field.
    pub loose_text: Box<[TextRange]>,
    pub end: Option<TextRange>,
    /// Lines are left out on purpose.
    pub is_excerpt: bool,
    /// The pieces after which a new header key and a new body key go.
    pub insert_after: Option<[TextRange; 2]>,
}

#[derive(Debug)]
pub struct Opening {
    pub message_type: Option<TextRange>,
    pub priority: Option<TextRange>,
    pub time: Option<TextRange>,
}

pub struct Field {
    pub key: TextRange,
    /// `None` for a team's own field.
    pub known: Option<&'static Entry>,
    /// The text after the colon, which may be empty.
    pub value: TextRange,
    pub later_lines: Box<[TextRange]>,
    pub block: Option<Block>,
    pub in_header: bool,
    /// The template branch that it stands in; 0 outside any.
    pub branch: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Closed,
    Unclosed,
}

/// `@MEM-INDEX`
#[derive(Debug)]
pub struct Index {
    pub keyword: TextRange,
    pub query: Option<TextRange>,
    pub count: Option<TextRange>,
    pub entries: Box<[IndexEntry]>,
    pub end: Option<TextRange>,
}

#[derive(Debug)]
pub struct IndexEntry {
    pub line: TextRange,
    pub rank: TextRange,
    pub file: TextRange,
    pub size: Option<TextRange>,
    pub summary: Option<TextRange>,
}

/// `@MEM-FETCH`
#[derive(Debug)]
pub struct Fetch {
    pub keyword: TextRange,
    pub ranks: TextRange,
}

impl Message {
    /// Its type is left open, so nothing in it is checked.
    pub fn is_template(&self, text: &str) -> bool {
        let word = self.opening.message_type.map(|word| word.slice(text));
        word.is_some_and(|word| has_placeholder(word) || is_ellipsis(word))
    }

    /// The first `FROM` and the first `TO`.
    pub fn route(&self) -> [Option<&Field>; 2] {
        ["FROM", "TO"].map(|key| self.fields.iter().find(|field| field.is(key)))
    }

    pub fn fields_after_route(&self) -> impl Iterator<Item = &Field> {
        let route = self.route().map(|field| field.map(|field| field.key));
        let fields = self.fields.iter();
        fields.filter(move |field| !route.contains(&Some(field.key)))
    }
}

impl Field {
    /// The lines of the value that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = TextRange> {
        let first = Some(self.value).filter(|value| !value.is_empty());
        first.into_iter().chain(self.later_lines.iter().copied())
    }

    pub fn is(&self, code: &str) -> bool {
        self.known.is_some_and(|known| known.code == code)
    }
}

/// It gives the code of a known key, and not its whole entry.
impl std::fmt::Debug for Field {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut field = formatter.debug_struct("Field");
        field.field("key", &self.key);
        field.field("known", &self.known.map(|known| &known.code));
        field.field("value", &self.value);
        field.field("later_lines", &self.later_lines);
        field.field("block", &self.block);
        field.field("in_header", &self.in_header);
        field.field("branch", &self.branch);
        field.finish()
    }
}
