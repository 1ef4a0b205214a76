//! A file's total, and how it stands against its budget.

use super::costs::Costs;
use crate::base::tokens::Tokenizer;
use crate::document::Document;

/// A budget is in the tokens of the project's tokenizer, whichever the editor shows.
#[derive(Clone, Copy)]
pub struct Budget {
    pub limit: usize,
    /// The file as loaded.
    pub used: usize,
    pub tokenizer: Tokenizer,
    /// False if an import cannot be read, so that `used` is only a part.
    pub is_whole: bool,
}

impl Budget {
    pub fn is_exceeded(self) -> bool {
        self.used > self.limit
    }

    pub fn is_unchecked(self) -> bool {
        !self.is_whole && !self.is_exceeded()
    }

    /// A sentence to stand beside figures that were counted with `shown`.
    pub fn verdict(self, shown: Tokenizer) -> String {
        let tokenizer = self.tokenizer;
        let limit = tokenizer.exact().show(self.limit);
        if self.is_unchecked() {
            return format!("The budget of {limit} is not checked, because a file cannot be read.");
        }
        let difference = tokenizer.show(self.used.abs_diff(self.limit));
        let side = if self.is_exceeded() { "over" } else { "under" };
        let verdict = format!("{difference} {side} the budget of {limit}");
        if shown == tokenizer {
            return format!("{verdict}.");
        }
        let used = tokenizer.show(self.used);
        format!("{verdict}, which counts with {tokenizer}: {used} tokens.")
    }

    /// "budget 500", "over budget 500 (cl100k)".
    fn label(self, shown: Tokenizer) -> String {
        let limit = self.tokenizer.exact().show(self.limit);
        let label = if self.is_exceeded() {
            format!("over budget {limit}")
        } else if self.is_unchecked() {
            format!("budget {limit} not checked")
        } else {
            format!("budget {limit}")
        };
        if shown == self.tokenizer {
            return label;
        }
        format!("{label} ({})", self.tokenizer)
    }
}

/// The figures of a whole file, for its first line and for a status bar.
pub struct Total {
    pub saved: usize,
    pub loaded: usize,
    /// False if an import cannot be read.
    pub is_whole: bool,
    pub budget: Option<Budget>,
    pub label: String,
}

impl Total {
    pub fn is_over_budget(&self) -> bool {
        self.budget.is_some_and(Budget::is_exceeded)
    }

    /// Wordings for a place with little room, longest first. An exceeded budget leads, and is the last to go.
    pub fn short_labels(&self, costs: Costs) -> Vec<String> {
        let count = self.short_count(costs);
        let Some(budget) = self.budget else {
            return vec![self.label.clone(), count];
        };
        let limit = budget.label(costs.tokenizer);
        if !budget.is_exceeded() {
            return vec![self.label.clone(), format!("{count}, {limit}"), count];
        }
        vec![
            format!("{limit}: {}", self.long_count(costs)),
            format!("{limit}: {count}"),
            limit,
            "over budget".into(),
        ]
    }

    /// "120 tokens", "at least 120 tokens".
    fn short_count(&self, costs: Costs) -> String {
        let at_least = if self.is_whole { "" } else { "at least " };
        format!("{at_least}{}", costs.label(self.loaded))
    }

    /// The same, with "as loaded" where the saved file has another count.
    fn long_count(&self, costs: Costs) -> String {
        let mut count = self.short_count(costs);
        if self.loaded != self.saved {
            count += " as loaded";
        }
        count
    }

    fn long_label(&self, costs: Costs) -> String {
        let count = self.long_count(costs);
        match self.budget {
            Some(budget) => format!("{count}, {}", budget.label(costs.tokenizer)),
            None => count,
        }
    }
}

impl Costs<'_> {
    pub fn total(&self, document: &Document) -> Total {
        let saved = self.file(document);
        let loaded = self.loaded_otherwise(document).unwrap_or(saved);
        let is_whole = self.workspace.unread_imports(document).is_empty();
        let mut total = Total {
            saved,
            loaded,
            is_whole,
            budget: None,
            label: String::new(),
        };
        total.budget = self.budget(document, &total);
        total.label = total.long_label(*self);
        total
    }

    fn budget(&self, document: &Document, total: &Total) -> Option<Budget> {
        let limit = document.settings().budget(&document.path)?;
        let tokenizer = document.settings().tokenizer;
        // The file is counted again only if the project has another tokenizer.
        let used = if tokenizer == self.tokenizer {
            total.loaded
        } else {
            Costs { tokenizer, ..*self }.loaded(document)
        };
        Some(Budget {
            limit,
            used,
            tokenizer,
            is_whole: total.is_whole,
        })
    }
}
