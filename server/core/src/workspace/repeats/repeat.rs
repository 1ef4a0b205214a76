//! What is searched, and what is found.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::base::text::Span;
use crate::base::tokens::Tokenizer;
use crate::schema::Agent;
use crate::workspace::agents::Item;

/// The start that a report is about, where that is not the usual one at the project's root.
pub struct Viewpoint {
    pub folder: PathBuf,
    pub agents: Vec<Agent>,
    pub tokenizer: Option<Tokenizer>,
}

/// By the identity of each file in the start.
#[derive(Default)]
pub struct Repeats(pub FxHashMap<Arc<Path>, (Item, Vec<Repeat>)>);

pub struct Repeat {
    pub agent: Agent,
    pub span: Span,
    /// The file that has it first, and a place in that copy.
    pub first: (Item, Span),
}
