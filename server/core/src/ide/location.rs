use std::path::PathBuf;

use crate::base::text::Span;

/// A place in some file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub path: PathBuf,
    pub at: At,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum At {
    Span(Span),
    /// From 0. The file is not read, so the line may be past its end.
    Line(usize),
}
