//! A file's total, and how it stands against its budget.

use crate::base::tokens::Tokenizer;
use crate::document::Document;
use crate::workspace::cost::Costs;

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
        if self.is_unchecked() {
            let limit = self.tokenizer.exact().show(self.limit);
            return format!(
                "The budget of {limit} is not checked, because an import cannot be read."
            );
        }
        let distance = self.tokenizer.show(self.used.abs_diff(self.limit));
        let side = if self.is_exceeded() { "over" } else { "under" };
        let verdict = format!(
            "{distance} {side} the budget of {}",
            self.tokenizer.exact().show(self.limit)
        );
        if shown == self.tokenizer {
            return format!("{verdict}.");
        }
        format!(
            "{verdict}, which counts with {}: {} tokens.",
            self.tokenizer,
            self.tokenizer.show(self.used)
        )
    }

    /// "budget 500", "over budget 500 (cl100k)".
    fn label(self, shown: Tokenizer) -> String {
        let over = if self.is_exceeded() { "over " } else { "" };
        let unchecked = if self.is_unchecked() {
            " not checked"
        } else {
            ""
        };
        let label = format!(
            "{over}budget {}{unchecked}",
            self.tokenizer.exact().show(self.limit)
        );
        if shown == self.tokenizer {
            label
        } else {
            format!("{label} ({})", self.tokenizer)
        }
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
        let count = at_least(self.is_whole) + &costs.label(self.loaded);
        let Some(budget) = self.budget else {
            return vec![self.label.clone(), count];
        };
        let limit = budget.label(costs.tokenizer);
        if !budget.is_exceeded() {
            return vec![self.label.clone(), format!("{count}, {limit}"), count];
        }
        let full_count = at_least(self.is_whole) + &costs.loaded_label(self.saved, self.loaded);
        vec![
            format!("{limit}: {full_count}"),
            format!("{limit}: {count}"),
            limit,
            "over budget".into(),
        ]
    }
}

fn at_least(is_whole: bool) -> String {
    if is_whole {
        String::new()
    } else {
        "at least ".into()
    }
}

impl Costs<'_> {
    /// "1 token", "≈1,200 tokens".
    pub fn label(&self, tokens: usize) -> String {
        format!(
            "{} token{}",
            self.tokenizer.show(tokens),
            if tokens == 1 { "" } else { "s" }
        )
    }

    fn loaded_label(&self, saved: usize, loaded: usize) -> String {
        self.label(loaded) + if loaded == saved { "" } else { " as loaded" }
    }

    pub fn total(&self, document: &Document) -> Total {
        let saved = self.file(document);
        let loaded = self.loaded_otherwise(document).unwrap_or(saved);
        let is_whole = self.workspace.unread_imports(document).is_empty();
        let budget = self.budget(document, loaded, is_whole);
        let mut label = at_least(is_whole) + &self.loaded_label(saved, loaded);
        if let Some(budget) = budget {
            label += &format!(", {}", budget.label(self.tokenizer));
        }
        Total {
            saved,
            loaded,
            is_whole,
            budget,
            label,
        }
    }

    /// `loaded` is the count with this tokenizer, which saves a second one if it is the project's.
    fn budget(&self, document: &Document, loaded: usize, is_whole: bool) -> Option<Budget> {
        let limit = document.settings().budget(&document.path)?;
        let tokenizer = document.settings().tokenizer;
        let used = if tokenizer == self.tokenizer {
            loaded
        } else {
            Costs { tokenizer, ..*self }.loaded(document)
        };
        Some(Budget {
            limit,
            used,
            tokenizer,
            is_whole,
        })
    }
}
