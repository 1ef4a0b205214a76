//! What a caller chooses about a search for filler.

use super::cut::Cut;
use crate::base::tokens::{Counter, Tokenizer};
use crate::document::Document;
use crate::prose::lexicon::Level;

/// What to cut, and what to count with.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub counter: &'a Counter,
    pub tokenizer: Tokenizer,
    pub level: Level,
    /// The prose is a memory snippet, whose readers know the team's codes.
    pub snippet: bool,
}

impl<'a> Options<'a> {
    /// With the tokenizer of the document's settings.
    pub fn new(document: &Document, counter: &'a Counter, level: Level) -> Self {
        Self {
            counter,
            tokenizer: document.settings().tokenizer,
            level,
            snippet: false,
        }
    }

    /// Counts what `cut` saves, and takes its edit away if that is nothing.
    pub(super) fn count_saving(self, text: &str, cut: &mut Cut) {
        let saving = match &cut.edit {
            Some(edit) => self.counter.saving(self.tokenizer, text, edit),
            None => 0,
        };
        cut.saving = saving.try_into().unwrap_or(0);
        if cut.saving == 0 {
            cut.edit = None;
        }
    }
}
