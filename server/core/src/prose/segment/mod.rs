//! Divides a document into the parts that filler is looked for in.
//!
//! Prose falls into [`ProseBlock`]s, and those into paragraphs. The words of a paragraph, or of a
//! message's free text, are a [`Passage`], which knows its sentences and clauses, and which of its
//! bytes are code or quotation.

mod block;
pub mod clause;
pub mod inline;
mod layout;
pub mod message;
mod nesting;
mod passage;
mod payload;
mod protected;
pub mod sentence;
pub mod talk;
mod verbatim;

pub use block::{ProseBlock, prose_blocks};
pub use clause::Clause;
pub use inline::{Inline, Paragraph};
pub use passage::{Opening, Passage, PassageKind};
pub use verbatim::VerbatimRegions;
