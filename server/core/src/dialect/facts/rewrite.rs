//! What `fmt` would change in a message.

use crate::base::text::{Edit, Span};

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
    /// Markup or punctuation that carries no value. See `dress`.
    Dress,
}

impl RewriteReason {
    /// Whether it changes the text of values, and not only where they stand.
    pub fn respells(&self) -> bool {
        matches!(self, Self::Spelling(_) | Self::Time(_) | Self::Dress)
    }
}
