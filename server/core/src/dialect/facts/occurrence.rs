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

impl Occurrence {
    /// Those of `all`, which are in document order, that lie in `span`.
    pub fn within(all: &[Self], span: Span) -> impl Iterator<Item = &Self> {
        Self::slice_within(all, span).iter()
    }

    pub fn slice_within(all: &[Self], span: Span) -> &[Self] {
        let later = &all[all.partition_point(|code| code.span.start < span.start)..];
        let inside = later.iter().take_while(|code| code.span.end <= span.end);
        &later[..inside.count()]
    }

    pub fn any_overlaps(all: &[Self], span: Span) -> bool {
        let next = all.partition_point(|code| code.span.end <= span.start);
        all.get(next).is_some_and(|code| code.span.overlaps(span))
    }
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
