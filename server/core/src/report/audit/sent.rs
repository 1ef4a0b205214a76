//! One text that an agent sent to another.

use std::sync::Arc;

use crate::lint::sent::Role;

pub struct Sent {
    pub from: Arc<str>,
    /// `None` where the record does not say.
    pub to: Option<Arc<str>>,
    pub role: Role,
    pub text: String,
    pub place: Place,
}

#[derive(Clone)]
pub struct Place {
    /// The file as the user would write it.
    pub file: Arc<str>,
    /// From 1.
    pub line: usize,
}
