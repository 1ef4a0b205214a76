//! The token counts of texts, messages and whole files.

use crate::base::tokens::{Counter, Tokenizer};
use crate::dialect::facts::Message;
use crate::document::Document;
use crate::workspace::Workspace;
use crate::workspace::agents::Form;

/// Counts with one tokenizer.
#[derive(Clone, Copy)]
pub struct Costs<'a> {
    pub workspace: &'a Workspace,
    pub counter: &'a Counter,
    pub tokenizer: Tokenizer,
}

impl Costs<'_> {
    pub fn text(&self, text: &str) -> usize {
        self.counter.count(self.tokenizer, text)
    }

    /// The text as saved, less a BOM.
    pub fn file(&self, document: &Document) -> usize {
        self.text(&Form::AsSaved.text(document))
    }

    pub fn message(&self, document: &Document, message: &Message) -> usize {
        self.text(&message.source(&document.text))
    }

    /// What an agent pays: also for the imports that it follows, and not for what it strips.
    pub fn loaded(&self, document: &Document) -> usize {
        self.loaded_otherwise(document)
            .unwrap_or_else(|| self.file(document))
    }

    /// "1 token", "≈1,200 tokens".
    pub fn label(&self, tokens: usize) -> String {
        let noun = if tokens == 1 { "token" } else { "tokens" };
        format!("{} {noun}", self.tokenizer.show(tokens))
    }

    /// `loaded`, or `None` for a file that loads as it is saved.
    pub(crate) fn loaded_otherwise(&self, document: &Document) -> Option<usize> {
        let form = self.workspace.form_of(document);
        let imports = self.workspace.imported(document);
        let text = form.text(document);
        if imports.is_empty() && text.len() == Form::AsSaved.text(document).len() {
            return None;
        }
        let mut tokens = self.text(&text);
        for import in imports {
            tokens += self.text(&form.text(&import.document)) * import.copies;
        }
        Some(tokens)
    }
}
