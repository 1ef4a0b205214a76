//! The kinds of tokens.

use super::keyword::Keyword;
use crate::dialect::liacl::keys::KnownField;
use crate::dialect::tokens;

pub type Tokens<'a> = tokens::Tokens<'a, Kind>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// The word that opens a message.
    Keyword(Keyword),
    Type,
    Priority,
    Time,
    Key(KeyInfo),
    /// What follows a key on its line. It may be empty.
    Value,
    /// A line that has no key of its own.
    Text,
    /// The brace that opens a block, after the line that holds it.
    OpenBrace,
    CloseBrace,
    /// `---`
    Rule,
    End,
    /// Where an excerpt stops without its `@END`.
    Cut,
    Query,
    Count,
    /// A line of a memory index. The tokens inside it follow.
    Entry,
    Rank,
    Column,
    /// All that follows `@MEM-FETCH`.
    Ranks,
    /// A line outside any message.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct KeyInfo {
    /// `None` for a team's own field.
    pub known: Option<KnownField>,
    pub in_header: bool,
    /// The template branch that it stands in; 0 outside any.
    pub branch: u32,
}

/// The grammar tells keys apart only by where they stand.
impl PartialEq for KeyInfo {
    fn eq(&self, other: &Self) -> bool {
        self.in_header == other.in_header
    }
}
