//! Judges each message as the hook would, and adds up what each agent sent.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::sent::Sent;
use crate::base::Cancel;
use crate::base::text;
use crate::base::tokens::Tokenizer;
use crate::document::Document;
use crate::lint::Checker;
use crate::lint::sent::{Judged, Role};
use crate::prose::filler::{self, Level, Options};
use crate::schema::Dialect;

/// A longer message is counted, and not checked.
const MAX_CHECKED_BYTES: usize = 1 << 20;
const MAX_COSTLIEST: usize = 5;

/// What the messages are held to.
#[derive(Clone, Copy)]
pub struct Auditor<'a> {
    pub checker: Checker<'a>,
    /// The path whose settings, codes and formats apply.
    pub path: &'a Path,
    pub tokenizer: Tokenizer,
}

#[derive(Default)]
pub struct Tally {
    pub senders: BTreeMap<Arc<str>, Sender>,
    /// The costliest first.
    pub costliest: Vec<Costly>,
}

/// The messages of one agent. Each is valid, faulty, prose or unchecked.
#[derive(Default)]
pub struct Sender {
    pub messages: usize,
    pub tokens: usize,
    pub valid: usize,
    pub faulty: usize,
    pub prose: usize,
    /// Those of `prose` that had to be in a format.
    pub ignored_format: usize,
    pub unchecked: usize,
    /// The tokens that the safe cuts would save.
    pub filler: usize,
    /// For each rule, the messages in which it found an error.
    pub findings: BTreeMap<&'static str, usize>,
}

pub struct Costly {
    pub tokens: usize,
    pub sent: Sent,
}

impl Auditor<'_> {
    /// What one message adds to its sender.
    pub fn judge(&self, sent: &Sent) -> Sender {
        let mut count = Sender {
            messages: 1,
            tokens: self.tokenizer.count(&sent.text),
            ..Sender::default()
        };
        if sent.text.len() > MAX_CHECKED_BYTES {
            count.unchecked = 1;
            return count;
        }
        let formats = &self.checker.workspace.context(self.path).formats.all;
        let due = match (sent.role, &sent.to) {
            (Role::Answer, _) => formats.answers_of(&sent.from),
            (Role::Brief, Some(receiver)) => formats.briefs_for(receiver),
            _ => Vec::new(),
        };
        let judged = self.checker.judge(&sent.text, sent.role, &due, self.path);
        if judged.ignored_formats().is_some() {
            (count.prose, count.ignored_format) = (1, 1);
        } else if !judged.errors.is_empty() {
            count.faulty = 1;
        } else if !due.is_empty() || has_message(&judged, sent.role) {
            count.valid = 1;
        } else {
            count.prose = 1;
        }
        count.findings = judged.errors.iter().map(|error| (error.rule, 1)).collect();
        count.filler = self.filler(&judged.document, count.tokens);
        count
    }

    fn filler(&self, document: &Document, tokens: usize) -> usize {
        let options = Options::new(document, self.checker.counter, Level::Safe);
        let cuts = filler::cuts(document, options, &Cancel::default()).unwrap_or_default();
        if cuts.is_empty() {
            return 0;
        }
        let edits = cuts.iter().filter_map(|cut| cut.edit.as_ref());
        let shorter = text::apply(&document.text, edits);
        tokens.saturating_sub(self.tokenizer.count(&shorter))
    }
}

/// A brief that only shows the format of the answer is prose itself.
fn has_message(judged: &Judged, role: Role) -> bool {
    let mut messages = judged.document.facts.messages.iter();
    messages.any(|message| role != Role::Brief || message.dialect != Dialect::Team)
}

impl Tally {
    /// `count` is what `Auditor::judge` gave for `sent`.
    pub fn add(&mut self, sent: Sent, count: &Sender) {
        let sender = self.senders.entry(Arc::clone(&sent.from)).or_default();
        sender.add(count);

        let tokens = count.tokens;
        let rank = self.costliest.partition_point(|it| it.tokens >= tokens);
        if rank < MAX_COSTLIEST {
            self.costliest.insert(rank, Costly { tokens, sent });
            self.costliest.truncate(MAX_COSTLIEST);
        }
    }

    pub fn total(&self) -> Sender {
        let mut total = Sender::default();
        self.senders.values().for_each(|sender| total.add(sender));
        total
    }

    /// The costliest first.
    pub fn ranked(&self) -> Vec<(&Arc<str>, &Sender)> {
        let mut senders: Vec<_> = self.senders.iter().collect();
        senders.sort_by_key(|(_, sender)| Reverse(sender.tokens));
        senders
    }
}

impl Sender {
    fn add(&mut self, other: &Self) {
        self.messages += other.messages;
        self.tokens += other.tokens;
        self.valid += other.valid;
        self.faulty += other.faulty;
        self.prose += other.prose;
        self.ignored_format += other.ignored_format;
        self.unchecked += other.unchecked;
        self.filler += other.filler;
        for (rule, count) in &other.findings {
            *self.findings.entry(rule).or_default() += count;
        }
    }

    /// The commonest first.
    pub fn ranked_findings(&self) -> Vec<(&'static str, usize)> {
        let mut findings: Vec<_> = self.findings.clone().into_iter().collect();
        findings.sort_by_key(|(_, count)| Reverse(*count));
        findings
    }
}
