//! What a dialect tells completion.

use crate::schema::Kind;

/// What fits at a cursor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
