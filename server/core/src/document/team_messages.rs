//! Where the messages of a team's formats are looked for.

use std::sync::Arc;

use super::context::Search;
use super::directives::{Card, Template, in_template};
use super::file::{in_card, message_at};
use super::lines::lines_after_bom;
use crate::base::markdown::{Block, BlockKind, Outline};
use crate::base::text::Span;
use crate::dialect::facts::{Facts, FormatFault};
use crate::dialect::team::{Finder, Found};
use crate::dialect::template::{has_placeholder, is_omission};
use crate::dialect::{Lowering, language};
use crate::schema::{Dialect, Format, Formats, Kind, Need, Scope};

/// A document whose built-in messages have been found.
pub struct Searched<'a> {
    pub text: &'a str,
    pub outline: &'a Outline,
    pub templates: &'a [Template],
    pub cards: &'a [Card],
    pub scope: &'a Scope,
    pub own_formats: Formats,
    /// The agent whose own file it is.
    pub owner: Option<&'a str>,
}

#[derive(Default)]
pub struct TeamMessages {
    found: Vec<Found>,
    /// Text that has to be a message, and has no part of one.
    prose: Vec<(Span, FormatFault)>,
}

impl Searched<'_> {
    pub fn find(&self, search: &Search, facts: &Facts) -> TeamMessages {
        let mut messages = TeamMessages::default();
        if matches!(search, Search::Examples) {
            for block in &self.outline.blocks {
                self.add_example(block, &mut messages);
            }
            return messages;
        }

        let lines = lines_after_bom(self.text);
        let lines: Vec<&str> = lines.iter().map(|line| line.slice(self.text)).collect();
        let finder = Finder::new(self.text, &lines).without(|line| self.is_taken(line, facts));
        match search {
            Search::Due(formats) if has_liacl_message(formats, facts) => {}
            Search::Due(formats) => {
                let found = Vec::from_iter(finder.due(formats));
                messages.add(found, &lines, formats, self.text);
            }
            _ => {
                let is_live = matches!(search, Search::Sent);
                messages.found = finder.anywhere(&self.scope.formats, is_live);
            }
        }
        messages
    }

    /// A message that runs on has only taken a line for want of an end.
    fn is_taken(&self, line: Span, facts: &Facts) -> bool {
        let message = message_at(&facts.messages, line.end);
        message.is_some_and(|message| !language(message.dialect).detection().runs_on)
            || in_template(self.templates, line)
            || in_card(self.cards, line)
    }

    fn add_example(&self, block: &Block, messages: &mut TeamMessages) {
        let BlockKind::Fence { label } = block.kind else {
            return;
        };
        let (text, formats) = (self.text, &self.scope.formats);
        let lines = self.outline.lines_of(block).iter();
        let lines: Vec<&str> = lines.map(|line| line.slice(text)).collect();
        let Some(first) = lines.iter().find(|line| !line.trim().is_empty()) else {
            return;
        };
        if in_template(self.templates, block.span) || in_card(self.cards, block.span) {
            return;
        }

        let label = label.slice(text);
        let named = self.nearest(|formats| formats.named(label));
        if !named.is_empty() {
            let found = Finder::new(text, &lines).examples(&named, formats);
            if !found.is_empty() || !is_omission(first.trim()) {
                messages.add(found, &lines, &named, text);
            }
        } else if Dialect::from_id(label).is_none() {
            let mut opened = self.nearest(|formats| Finder::opened_by(first, formats));
            opened.retain(|format| !self.is_another_agents_template(block, format));
            if !opened.is_empty() {
                let found = Finder::new(text, &lines).examples(&opened, formats);
                messages.found.extend(found);
            }
        }
    }

    /// The document's own formats in plain Markdown that `look_up` gives, or else the project's.
    fn nearest(&self, look_up: impl Fn(&Formats) -> &[Arc<Format>]) -> Vec<Arc<Format>> {
        let mut found = match look_up(&self.own_formats) {
            [] => look_up(&self.scope.formats).to_vec(),
            own => own.to_vec(),
        };
        found.retain(|format| format.dialect == Dialect::Team);
        found
    }

    /// Two agents may share a marker such as `## ISSUES FOUND`, each with its own fields.
    fn is_another_agents_template(&self, fence: &Block, format: &Format) -> bool {
        let is_other = |owner| !format.from.iter().any(|party| party.is(owner));
        !format.from.is_empty()
            && self.owner.is_some_and(is_other)
            && has_placeholder(fence.span.slice(self.text))
    }
}

impl TeamMessages {
    fn add(&mut self, found: Vec<Found>, lines: &[&str], formats: &[Arc<Format>], text: &str) {
        let needs_nothing = |format: &Arc<Format>| {
            let mut parts = format.parts.all().iter();
            format.dialect == Dialect::Team && parts.all(|part| part.need != Need::Always)
        };
        if !found.is_empty() || formats.iter().any(needs_nothing) {
            return self.found.extend(found);
        }
        let first = lines.iter().map(|it| it.trim()).find(|it| !it.is_empty());
        let span = first.map_or(Span::default(), |line| Span::of(text, line));
        self.prose.push((span, FormatFault::Prose(formats.into())));
    }

    pub fn is_empty(&self) -> bool {
        self.found.is_empty() && self.prose.is_empty()
    }

    /// In document order.
    pub fn spans(&self) -> Vec<Span> {
        self.found.iter().map(Found::span).collect()
    }

    /// Leaves the facts to be sorted.
    pub fn lower(self, text: &str, scope: &Scope, facts: &mut Facts) {
        facts.format_faults.extend(self.prose);
        let mut out = Lowering::new(text, scope, facts);
        for found in self.found {
            found.lower(&mut out);
        }
    }
}

fn has_liacl_message(formats: &[Arc<Format>], facts: &Facts) -> bool {
    let types = facts.occurrences.iter().filter(|it| it.kind == Kind::Type);
    types.filter_map(|code| code.entry.as_ref()).any(|entry| {
        let mut formats = formats.iter();
        formats.any(|format| format.dialect == Dialect::Liacl && format.name == entry.code)
    })
}
