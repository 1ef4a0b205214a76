//! Compares each statement of a start with those before it.

use std::cmp::Reverse;
use std::path::Path;
use std::ptr;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::repeat::{Repeat, Repeats};
use crate::base::Cancelled;
use crate::base::text::Span;
use crate::base::tokens::Tokenizer;
use crate::document::{Fences, Statement};
use crate::schema::Agent;
use crate::workspace::agents::{Extent, Form, Item, Launch, When};
use crate::workspace::snapshot::Workspace;

/// A passage has about 30 tokens or more. One tokenizer decides that for all agents.
const MIN_TOKENS: usize = 28;
/// With fewer, it is the head of a table, a drawing or one long address.
const MIN_WORDS: usize = 12;

impl Workspace {
    /// It is made once for each folder.
    pub fn repeats(&self, root: &Path) -> Result<Arc<Repeats>, Cancelled> {
        let folder = self.viewpoint.as_ref().map_or(root, |it| &it.folder);
        if let Some(known) = self.neighbours.repeats.get(folder) {
            return Ok(known);
        }
        let launch = Launch {
            extent: Extent::Instructions,
            ..Launch::at(folder)
        };
        let agents = match &self.viewpoint {
            Some(viewpoint) => viewpoint.agents.clone(),
            None => self.agents_in_use(folder),
        };
        let mut finder = Finder::default();
        for agent in agents {
            finder.add_start(agent, &self.loading(agent, &launch)?.items);
        }
        Ok(self
            .neighbours
            .repeats
            .put(folder, Arc::new(finder.repeats)))
    }
}

#[derive(Default)]
struct Finder {
    repeats: Repeats,
    /// Agents load files in different orders, so each may take another copy for the later one.
    /// This has the statements that were reported for earlier agents.
    reported: FxHashSet<u64>,
}

impl Finder {
    fn add_start(&mut self, agent: Agent, items: &[Item]) {
        let mut firsts: FxHashMap<u64, (&Item, Span)> = FxHashMap::default();
        let mut reported = Vec::new();
        for item in items.iter().filter(|item| item.when == When::Start) {
            let statements = sent_statements(item);
            for statement in &statements {
                firsts
                    .entry(statement.hash)
                    .or_insert((item, statement.span));
            }
            let is_repeated = |statement: &Statement| {
                let (file, span) = firsts[&statement.hash];
                let is_first = ptr::eq(file, item) && span == statement.span;
                !is_first || item.copies > 1
            };

            let mut repeats = Vec::new();
            for passage in statements.split(|statement| !is_repeated(statement)) {
                let Some((span, longest)) = self.worth_reporting(passage, item) else {
                    continue;
                };
                let (file, longest) = firsts[&longest.hash];
                let places = passage.iter().map(|statement| firsts[&statement.hash]);
                let mut places = places.filter(|(other, _)| ptr::eq(*other, file));
                let place = places.next().map_or(longest, |(_, place)| place);
                let first = (file.clone(), place);
                repeats.push(Repeat { agent, span, first });
                reported.extend(passage.iter().map(|statement| statement.hash));
            }
            let known = self.repeats.0.entry(Arc::clone(&item.document.identity));
            known
                .or_insert_with(|| (item.clone(), Vec::new()))
                .1
                .extend(repeats);
        }
        self.reported.extend(reported);
    }

    /// The whole passage, and its longest statement.
    fn worth_reporting(&self, passage: &[Statement], item: &Item) -> Option<(Span, Statement)> {
        let span = passage.first()?.span.to(passage.last()?.span);
        let longest = passage.iter().min_by_key(|it| Reverse(it.words))?;
        let words: usize = passage.iter().map(|statement| statement.words).sum();
        let tokens = || {
            Tokenizer::O200k
                .exact()
                .count(&item.form.part(&item.document, span))
        };
        let is_long = || words >= MIN_TOKENS || (words >= MIN_WORDS && tokens() >= MIN_TOKENS);
        let is_worth_it = !self.reported.contains(&longest.hash) && is_long();
        is_worth_it.then_some((span, *longest))
    }
}

fn sent_statements(item: &Item) -> Vec<Statement> {
    let mut statements = item.document.statements(Fences::Whole);
    if let Form::CutAt(end) = item.form {
        statements.retain(|statement| statement.span.end <= end);
    }
    statements
}
