//! The facts of one document, together.

use std::collections::BTreeMap;

use super::{
    Event, FormatFault, Link, Message, MissingPart, Occurrence, Rewrite, StatedCount, SyntaxError,
    Value,
};
use crate::base::text::Span;

/// Everything found in one document. `messages` and `occurrences` are in document order.
#[derive(Debug, Default)]
pub struct Facts {
    pub messages: Vec<Message>,
    /// Prose lines that read as a message. They get hovers, and are neither checked nor counted.
    pub asides: Vec<Message>,
    pub occurrences: Vec<Occurrence>,
    pub values: Vec<Value>,
    pub stated_counts: Vec<StatedCount>,
    pub syntax_errors: Vec<(Span, SyntaxError)>,
    pub missing_parts: Vec<(Span, MissingPart)>,
    pub format_faults: Vec<(Span, FormatFault)>,
    pub links: Vec<Link>,
    pub rewrites: Vec<Rewrite>,
    /// One list of events per message file or labelled fence.
    pub conversations: Vec<Vec<Event>>,
    /// `#` comments among messages.
    pub comments: Vec<Span>,
    /// Lines that stand where only messages are expected, and are none.
    pub other_text: Vec<Span>,
    /// For each memory fetch, by its start: the sum of the sizes that the index claims for its entries.
    pub fetched_sizes: BTreeMap<usize, u64>,
}
