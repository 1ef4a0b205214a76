//! Editor features, in byte offsets and plain types. Nothing here knows one dialect from another.

pub mod budget;
pub mod card;
pub mod completion;
mod cursor;
pub mod declare;
pub mod hints;
pub mod hover;
pub mod navigation;
pub mod outline;
pub mod references;
pub mod semantic_tokens;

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
