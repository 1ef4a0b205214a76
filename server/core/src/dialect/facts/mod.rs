//! What every dialect's tree is lowered to. Rules and editor features read only these facts.

mod event;
mod message;
mod value;

use std::sync::Arc;

pub use event::{Event, TaskId};
pub use message::{Field, Fields, Message, MissingPart, Place};
pub use value::{Link, StatedCount, SyntaxError, Target, TimeError, Value, ValueKind};

use crate::base::text::{Edit, Span};
use crate::schema::{Dialect, Entry, Kind};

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
    pub links: Vec<Link>,
    pub rewrites: Vec<Rewrite>,
    /// One list of events per message file or labelled fence.
    pub conversations: Vec<Vec<Event>>,
    /// `#` comments among messages.
    pub comments: Vec<Span>,
}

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

/// A step towards standard form. Each keeps the meaning, alone and with the others.
#[derive(Clone, Debug)]
pub struct Rewrite {
    pub span: Span,
    /// `None` for spacing, which `fmt` evens out without a hint.
    pub reason: Option<RewriteReason>,
    pub edits: Vec<Edit>,
}

/// How a message differs from standard form.
#[derive(Clone, Debug)]
pub enum RewriteReason {
    /// A code is in another letter case or spelled out. This is its standard spelling.
    Spelling(String),
    /// A time is in another format. This is the standard one.
    Time(String),
    SlashForm,
    MissingDividers,
    /// The type, priority and time are in another order.
    OpeningOrder,
}

/// What fits at a cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slot {
    /// How many bytes of the word stand before the cursor.
    pub typed: usize,
    pub fits: Vec<Expected>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    /// A code of this kind, and the text that follows it.
    Code(Kind, &'static str),
    /// A field that the message lacks.
    Field,
    HeaderField,
    /// A whole new message.
    Message,
    Timestamp,
    /// A file under this pointer prefix, in this folder of it.
    Path {
        prefix: String,
        folder: String,
    },
}
