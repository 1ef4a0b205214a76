//! All that an audit has found, for its text and its JSON.

use liacl_core::base::tokens::Tokenizer;
use liacl_core::lint::sent::Role;
use liacl_core::report::audit::{Collector, Tally};

pub struct Report {
    pub tally: Tally,
    pub collector: Collector,
    pub files: usize,
    pub tokenizer: Tokenizer,
    /// Dollars for a million tokens.
    pub price: Option<f64>,
    pub shows_text: bool,
}

impl Report {
    pub fn dollars(&self, tokens: usize) -> Option<f64> {
        self.price.map(|price| tokens as f64 * price / 1e6)
    }
}

pub fn kind_of(role: Role) -> &'static str {
    match role {
        Role::Brief => "brief",
        Role::Answer => "answer",
        Role::Teammate => "message",
    }
}
