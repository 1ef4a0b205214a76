//! A file's total, and how it stands against its budget.

use crate::cost::Costs;
use crate::document::Document;
use crate::tokens::Tokenizer;

/// A budget is in the tokens of the project's tokenizer, whichever the editor shows.
#[derive(Clone, Copy)]
pub struct Budget {
    pub limit: usize,
    /// The file as loaded.
    pub used: usize,
    pub tokenizer: Tokenizer,
}

impl Budget {
    pub fn is_exceeded(self) -> bool {
        self.used > self.limit
    }

    /// A sentence to stand beside figures that were counted with `shown`.
    pub fn verdict(self, shown: Tokenizer) -> String {
        let distance = self.tokenizer.show(self.used.abs_diff(self.limit));
        let side = if self.is_exceeded() { "over" } else { "under" };
        let verdict = format!("{distance} {side} the budget of {}", self.tokenizer.exact().show(self.limit));
        if shown == self.tokenizer {
            return format!("{verdict}.");
        }
        format!("{verdict}, which counts with {}: {} tokens.", self.tokenizer, self.tokenizer.show(self.used))
    }

    /// "budget 500", "over budget 500 (cl100k)".
    fn label(self, shown: Tokenizer) -> String {
        let over = if self.is_exceeded() { "over " } else { "" };
        let label = format!("{over}budget {}", self.tokenizer.exact().show(self.limit));
        if shown == self.tokenizer { label } else { format!("{label} ({})", self.tokenizer) }
    }
}

/// The figures of a whole file, for its first line and for a status bar.
pub struct Total {
    pub saved: usize,
    pub loaded: usize,
    pub budget: Option<Budget>,
    pub label: String,
}

impl Total {
    pub fn is_over_budget(&self) -> bool {
        self.budget.is_some_and(Budget::is_exceeded)
    }

    /// Wordings for a place with little room, longest first. An exceeded budget leads, and is the last to go.
    pub fn short_labels(&self, costs: Costs) -> Vec<String> {
        let count = costs.label(self.loaded);
        let Some(budget) = self.budget else { return vec![self.label.clone(), count] };
        let limit = budget.label(costs.tokenizer);
        if !budget.is_exceeded() {
            return vec![self.label.clone(), format!("{count}, {limit}"), count];
        }
        let full_count = costs.loaded_label(self.saved, self.loaded);
        vec![format!("{limit}: {full_count}"), format!("{limit}: {count}"), limit, "over budget".into()]
    }
}

impl Costs<'_> {
    /// "1 token", "≈1,200 tokens".
    pub fn label(&self, tokens: usize) -> String {
        format!("{} token{}", self.tokenizer.show(tokens), if tokens == 1 { "" } else { "s" })
    }

    fn loaded_label(&self, saved: usize, loaded: usize) -> String {
        self.label(loaded) + if loaded == saved { "" } else { " as loaded" }
    }

    pub fn total(&self, document: &Document) -> Total {
        let saved = self.file(document);
        let loaded = self.loaded_otherwise(document).unwrap_or(saved);
        let budget = self.budget(document, loaded);
        let mut label = self.loaded_label(saved, loaded);
        if let Some(budget) = budget {
            label += &format!(", {}", budget.label(self.tokenizer));
        }
        Total { saved, loaded, budget, label }
    }

    /// `loaded` is the count with this tokenizer, which saves a second one if it is the project's.
    fn budget(&self, document: &Document, loaded: usize) -> Option<Budget> {
        let limit = document.settings().budget(&document.path)?;
        let tokenizer = document.settings().tokenizer;
        let used = if tokenizer == self.tokenizer { loaded } else { Costs { tokenizer, ..*self }.loaded(document) };
        Some(Budget { limit, used, tokenizer })
    }
}
