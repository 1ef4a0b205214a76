//! One thing that a rewrite has lost, changed or added.

use serde::{Serialize, Serializer};

use crate::base::text::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Number,
    Path,
    Identifier,
    Url,
    Code,
    FrontMatter,
    Quotation,
    Placeholder,
    Link,
    Negation,
    Must,
    Only,
    Always,
    Limit,
    Opposite,
    SwappedNumbers,
    Swapped,
    AddedNumber,
    Unit,
    Name,
    Order,
    Statement,
    Heading,
    Condition,
    Item,
    Clause,
    Wording,
    Copy,
    Added,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Path => "path",
            Self::Identifier => "identifier",
            Self::Url => "url",
            Self::Code => "code",
            Self::FrontMatter => "front-matter",
            Self::Quotation => "quotation",
            Self::Placeholder => "placeholder",
            Self::Link => "link",
            Self::Negation => "negation",
            Self::Must => "must",
            Self::Only => "only",
            Self::Always => "always",
            Self::Limit => "limit",
            Self::Opposite => "opposite",
            Self::SwappedNumbers => "swapped-numbers",
            Self::Swapped => "swapped",
            Self::AddedNumber => "added-number",
            Self::Unit => "unit",
            Self::Name => "name",
            Self::Order => "order",
            Self::Statement => "statement",
            Self::Heading => "heading",
            Self::Condition => "condition",
            Self::Item => "item",
            Self::Clause => "clause",
            Self::Wording => "wording",
            Self::Copy => "copy",
            Self::Added => "added",
        }
    }
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Version {
    Before,
    After,
}

/// Some text in one of the originals or rewrites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub version: Version,
    pub file: usize,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub kind: Kind,
    /// The words that are lost or changed, or in a rewrite those that are new.
    pub words: Place,
    /// What stands in their place on the other side.
    pub instead: Option<Place>,
    /// The statement that holds `words`, and the nearest one on the other side.
    pub statement: Option<Place>,
    pub nearest: Option<Place>,
}
