//! Codes where they are used or defined.

use std::sync::Arc;

use crate::base::text::Span;
use crate::schema::{Dialect, Entry, Kind};

/// A word in the place of a code.
#[derive(Clone, Debug)]
pub struct Occurrence {
    pub span: Span,
    /// `None` in prose and in definitions.
    pub dialect: Option<Dialect>,
    pub kind: Kind,
    /// `None` if the scope has no such code.
    pub entry: Option<Arc<Entry>>,
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// The protocol fixes what may stand here, so any other word is an error.
    Closed,
    /// Teams bring their own words here, so another word only lacks a definition.
    Open,
    /// A known code in free text.
    Mention,
    Definition,
}
