//! One of the texts that a rewrite is compared with.

use crate::document::Document;

/// A text as it was.
pub struct Original<'a> {
    pub document: &'a Document,
    /// The rewrite that took its place.
    pub successor: Option<usize>,
    /// False for a text that only shows what is not new, such as a README that changed too.
    pub must_be_kept: bool,
}
