//! What hints need to know of one agent's start. Finding it out reads many files, so an editor keeps
//! it, and counts only the open document again.

use std::hash::BuildHasher;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::base::tokens::Tokenizer;
use crate::document::Document;
use crate::schema::Agent;
use crate::workspace::agents::{Entry, Form, Item, Loading, Problem, When};
use crate::workspace::cost::{Costs, Meter};

#[derive(PartialEq)]
pub struct Start {
    pub agent: Agent,
    tokenizer: Tokenizer,
    is_exact: bool,
    total: usize,
    problems: Vec<Problem>,
    /// By identity.
    files: FxHashMap<Arc<Path>, Standing>,
}

/// How the agent treats one file.
pub struct Standing {
    pub when: When,
    pub reason: String,
    pub entry: Option<Entry>,
    form: Form,
    copies: usize,
    /// These two are what the file adds to the start.
    own_tokens: usize,
    imported_tokens: usize,
    /// A page may show any part of the text, so a new text makes a new start.
    text_hash: u64,
}

/// A file's part of a start, in that agent's tokens.
pub struct Share {
    /// With its imports.
    pub tokens: usize,
    pub has_imports: bool,
    pub total: usize,
    /// False if a file cannot be read, so that `total` is too low.
    pub is_whole: bool,
}

impl Start {
    pub fn new(loading: &Loading, meter: Meter) -> Self {
        let mut files = FxHashMap::default();
        let mut imported: FxHashMap<&Path, usize> = FxHashMap::default();
        // Backwards, since a file stands before all that it imports.
        for item in loading.items.iter().rev() {
            let imported_tokens = imported.remove(item.identity()).unwrap_or(0);
            let standing = Standing::new(item, imported_tokens, meter);
            if let Some(importer) = &item.importer {
                *imported.entry(importer).or_default() += standing.own_tokens + imported_tokens;
            }
            files.insert(Arc::clone(&item.document.identity), standing);
        }
        // A plugin's author wants to see what a description will cost its users.
        for item in loading.plugins.iter().flat_map(|plugin| &plugin.items) {
            if let Some(standing) = files
                .get_mut(item.identity())
                .filter(|it| it.when == When::Later)
            {
                standing.entry.clone_from(&item.entry);
            }
        }
        Self {
            agent: loading.agent,
            tokenizer: meter.costs.tokenizer,
            is_exact: meter.is_exact,
            total: files.values().map(|file| file.own_tokens).sum(),
            problems: loading.problems.clone(),
            files,
        }
    }

    pub fn standing(&self, document: &Document) -> Option<&Standing> {
        self.files.get(&document.identity)
    }

    /// `costs`, in this agent's tokens.
    pub fn meter<'a>(&self, costs: Costs<'a>) -> Meter<'a> {
        Meter {
            costs: Costs {
                tokenizer: self.tokenizer,
                ..costs
            },
            is_exact: self.is_exact,
        }
    }

    /// With the present text of `document`, and all other files as they were.
    pub fn share(&self, standing: &Standing, document: &Document, costs: Costs) -> Share {
        let costs = self.meter(costs).costs;
        let own_tokens = match &standing.entry {
            Some(entry) => costs.text(&entry.text(document)),
            None => costs.text(&standing.form.text(document)) * standing.copies,
        };
        Share {
            tokens: own_tokens + standing.imported_tokens,
            has_imports: standing.imported_tokens > 0,
            total: self.total - standing.own_tokens + own_tokens,
            is_whole: !self.problems.iter().any(Problem::hides_files),
        }
    }
}

impl Standing {
    fn new(item: &Item, imported_tokens: usize, meter: Meter) -> Self {
        let is_paid = item.when.is_in_start();
        Self {
            when: item.when,
            reason: item.reason.clone(),
            entry: item.entry.clone(),
            form: item.form,
            copies: item.copies,
            own_tokens: if is_paid { meter.tokens(item) } else { 0 },
            imported_tokens,
            text_hash: FxBuildHasher.hash_one(&item.document.text),
        }
    }
}

/// An entry holds a function, which cannot be compared. Its tokens stand for it.
impl PartialEq for Standing {
    fn eq(&self, other: &Self) -> bool {
        let figures = |it: &Self| (it.when, it.own_tokens, it.imported_tokens, it.text_hash);
        figures(self) == figures(other) && self.reason == other.reason
    }
}

impl Share {
    /// Rounded, but 100 only for the whole start.
    pub fn percent(&self) -> Option<usize> {
        if !self.is_whole {
            return None;
        }
        let rounded = (100 * self.tokens + self.total / 2).checked_div(self.total)?;
        let most = if self.tokens < self.total { 99 } else { 100 };
        Some(rounded.min(most))
    }
}
