//! What the messages of a conversation do to locks and tasks.

use super::lexer::{Is, Lock, Meaning, Token, ranges, tokens_of};
use super::tree::{Tree, task_id};
use crate::base::text::Span;
use crate::dialect::facts::{Event, TaskId};
use crate::dialect::template::has_placeholder;

/// A longer range of tasks is more likely a slip than a plan, and is not followed.
const MAX_IN_A_RANGE: usize = 32;

#[derive(Default)]
pub struct Conversation {
    /// Each with the offset at which it takes effect.
    events: Vec<(usize, Event)>,
    /// Until a task waits, finishing one changes nothing.
    has_waits: bool,
}

/// One message, as the events in it see it.
struct Speech<'a> {
    text: &'a str,
    sender: Option<&'a str>,
}

impl Speech<'_> {
    fn sender(&self) -> Option<String> {
        self.sender
            .filter(|sender| !has_placeholder(sender))
            .map(str::to_lowercase)
    }
}

impl Conversation {
    pub fn into_events(mut self) -> Vec<Event> {
        if !self.events.is_sorted_by_key(|(offset, _)| *offset) {
            self.events.sort_by_key(|(offset, _)| *offset);
        }
        self.events.into_iter().map(|(_, event)| event).collect()
    }

    pub fn omit(&mut self, span: Span) {
        self.events.push((span.start, Event::Omission));
    }

    /// A shutdown takes effect at `head_line_end`, so that its line may still release locks.
    pub fn add(&mut self, tree: &Tree, head_line_end: Option<usize>, text: &str) {
        let sender = tree.route.map(|route| route.sender.slice(text));
        let speech = Speech { text, sender };
        let lead = tree.lead();
        let status = |meaning| tree.status().filter(|status| status.meaning == meaning);
        let done = status(Meaning::Done).filter(|_| lead.qualifier_word(text) != Some("partial"));
        if let Some(done) = done.filter(|_| self.has_waits) {
            let finished = lead.task_ids(text).map(Event::Finish);
            self.events
                .extend(finished.map(|event| (done.word.start(), event)));
        }

        for line in &tree.preamble {
            self.add_tokens(
                &tokens_of(text, line.slice(text)),
                false,
                &[],
                false,
                &speech,
            );
        }
        let has_events = |token: &Token| matches!(token.kind.is, Is::Lock | Is::Depends);
        if tree.tokens.iter().any(has_events) {
            let tasks: Vec<TaskId> = lead.task_ids(text).take(MAX_IN_A_RANGE).collect();
            self.add_tokens(&tree.tokens, true, &tasks, done.is_some(), &speech);
        }

        if let Some((status, end)) = status(Meaning::Shutdown).zip(head_line_end) {
            let span = status.word.span();
            self.events.extend(
                speech
                    .sender()
                    .map(|sender| (end, Event::Shutdown { sender, span })),
            );
        }
    }

    /// `tasks` are those that the message is about.
    fn add_tokens(
        &mut self,
        tokens: &[Token],
        mut may_claim: bool,
        tasks: &[TaskId],
        is_done: bool,
        speech: &Speech,
    ) {
        let mut parentheses = 0_usize;
        for (index, token) in tokens.iter().enumerate() {
            match token.kind.is {
                // Agents mention locks in passing, so a claim counts only on the first line and outside parentheses.
                Is::Break => may_claim = false,
                Is::Mark(b'(') => parentheses += 1,
                Is::Mark(b')') => parentheses = parentheses.saturating_sub(1),
                Is::Lock => self.add_lock(token, may_claim && parentheses == 0, speech),
                Is::Depends => {
                    // In `T4 <<T1` the task before the arrow is the one that waits.
                    let before = tokens[..index]
                        .last()
                        .filter(|before| before.kind.is == Is::Task);
                    match before.map(|task| task_id(task, speech.text)) {
                        Some(task) if !tasks.contains(&task) => {
                            self.add_waits(token, &[task], speech.text)
                        }
                        _ if is_done => {}
                        _ => self.add_waits(token, tasks, speech.text),
                    }
                }
                _ => {}
            }
        }
    }

    fn add_lock(&mut self, token: &Token, may_claim: bool, speech: &Speech) {
        let Some(lock) = Lock::leading(token.range.slice(speech.text)) else {
            return;
        };
        let mut push = |event| self.events.push((token.range.start(), event));
        match (lock.verb, speech.sender()) {
            ("+lock", Some(sender)) if may_claim => {
                for file in lock.files.iter().filter(|file| !is_any_file(file.name)) {
                    push(Event::Claim {
                        sender: sender.clone(),
                        file: Span::of(speech.text, file.name),
                        shared: file.qualifier.is_some(),
                    });
                }
            }
            ("-lock", sender) => {
                let is_all =
                    lock.files.is_empty() || lock.files.iter().any(|file| is_any_file(file.name));
                let named = lock
                    .files
                    .iter()
                    .map(|file| Some(Span::of(speech.text, file.name)));
                for file in is_all.then_some(None).into_iter().chain(named) {
                    let sender = sender.clone();
                    push(Event::Release { sender, file });
                }
            }
            _ => {}
        }
    }

    fn add_waits(&mut self, token: &Token, own_tasks: &[TaskId], text: &str) {
        self.has_waits = true;
        let (arrow, others) = token.range.slice(text).split_at(2);
        let others = || ranges(others.trim_start(), 'T');
        let is_only = others().nth(1).is_none();
        for range in
            others().filter(|range| range.to.saturating_sub(range.from) < MAX_IN_A_RANGE as u64)
        {
            let span = if is_only {
                token.range.span()
            } else {
                Span::of(text, range.text)
            };
            for other in range.from..=range.to {
                for &own in own_tasks {
                    let (task, on) = if arrow == "<<" {
                        (own, other)
                    } else {
                        (other, own)
                    };
                    self.events
                        .push((token.range.start(), Event::Wait { task, on, span }));
                }
            }
        }
    }
}

fn is_any_file(name: &str) -> bool {
    has_placeholder(name) || name.starts_with('[') || name == "ALL"
}
