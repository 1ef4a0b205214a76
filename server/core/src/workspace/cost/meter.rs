//! Counts what one agent loads, in that agent's tokens.

use std::sync::Arc;

use super::costs::Costs;
use super::map::Part;
use crate::base::text::grouped;
use crate::base::tokens::{Counter, Tokenizer};
use crate::schema::Agent;
use crate::schema::settings::Settings;
use crate::workspace::Workspace;
use crate::workspace::agents::{Item, When};

#[derive(Clone, Copy)]
pub struct Meter<'a> {
    pub costs: Costs<'a>,
    /// False also where an exact tokenizer stands in for the agent's own.
    pub is_exact: bool,
}

impl<'a> Meter<'a> {
    /// With the `chosen` tokenizer, or else the one in `settings`, or else the agent's own.
    pub fn new(
        workspace: &'a Workspace,
        counter: &'a Counter,
        agent: Agent,
        chosen: Option<Tokenizer>,
        settings: &Settings,
    ) -> Self {
        let named = chosen.or(settings.named_tokenizer);
        let tokenizer = named.unwrap_or(agent.tokenizer());
        Self {
            costs: Costs {
                workspace,
                counter,
                tokenizer,
            },
            is_exact: tokenizer.is_exact() && (named.is_some() || agent.has_own_tokenizer()),
        }
    }

    /// Its entry if it is listed, and else its text as it is sent.
    pub fn tokens(&self, item: &Item) -> usize {
        match &item.entry {
            Some(entry) => self.costs.text(&entry.text(&item.document)),
            None => self.text(item) * item.copies,
        }
    }

    /// What is loaded when a listed item is used.
    pub fn body(&self, item: &Item) -> Option<usize> {
        (item.when == When::Listed).then(|| self.text(item))
    }

    /// What every request holds of `items`.
    pub fn start(&self, items: &[Item]) -> usize {
        let paid = items.iter().filter(|item| item.when.is_in_start());
        paid.map(|item| self.tokens(item)).sum()
    }

    /// Its sections as they are sent. Its imports are items of their own.
    pub fn parts(&self, item: &Item) -> Part {
        Part {
            path: Arc::clone(&item.path),
            ..self.costs.map_alone(&item.document, item.form)
        }
    }

    /// `12,345`, or `≈12,345` for an estimate.
    pub fn show(&self, tokens: usize) -> String {
        let mark = if self.is_exact { "" } else { "≈" };
        format!("{mark}{}", grouped(tokens))
    }

    fn text(&self, item: &Item) -> usize {
        let Costs {
            counter, tokenizer, ..
        } = self.costs;
        counter.count_file(tokenizer, &item.form.text(&item.document))
    }
}
