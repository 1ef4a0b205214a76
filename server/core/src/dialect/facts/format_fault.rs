//! How a message departs from the format that a team has declared for it.

use std::sync::Arc;

use crate::base::text::Span;
use crate::schema::{Format, Part};

#[derive(Clone, Debug)]
pub enum FormatFault {
    /// A word outside the field's set.
    UnknownValue(Arc<Part>),
    NoNumber(Arc<Part>),
    /// The field has another of its values at `first`.
    SecondValue {
        field: Arc<Part>,
        first: Span,
    },
    /// A role that may not send this type.
    WrongSender(Arc<Format>),
    /// The text has to be in one of these formats, and has nothing of any.
    Prose(Arc<[Arc<Format>]>),
}
