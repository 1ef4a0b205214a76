//! What the messages of a conversation do to locks and tasks.

use super::head::Opening;
use super::lower::Lead;
use super::token::{Is, Token};
use super::tree::{Transcript, Utterance};
use crate::dialect::Lowering;
use crate::dialect::facts::Event;
use crate::dialect::template::has_placeholder;

/// A longer range of tasks is more likely a slip than a plan, and is not followed.
const MAX_IN_A_RANGE: u64 = 32;

pub fn of(transcript: &Transcript, out: &Lowering) -> Vec<Event> {
    let mut events: Vec<(usize, Event)> = transcript
        .omissions
        .iter()
        .map(|line| (out.span(line).start, Event::Omission))
        .collect();
    for utterance in &transcript.utterances {
        add(utterance, &mut events, out);
    }
    events.sort_by_key(|(offset, _)| *offset);
    events.into_iter().map(|(_, event)| event).collect()
}

fn add(utterance: &Utterance, events: &mut Vec<(usize, Event)>, out: &Lowering) {
    let sender = utterance
        .sender
        .filter(|sender| !has_placeholder(sender))
        .map(str::to_lowercase);
    let status = match utterance.head.as_ref().map(|head| &head.opening) {
        Some(Opening::Status(status)) => Some(status),
        _ => None,
    };
    let lead = status
        .map(|_| Lead::of(&utterance.tokens))
        .unwrap_or_default();
    let is = |code: &str| status.filter(|status| status.meant == code);
    let finishes = is("delta").filter(|_| lead.qualifier != Some("partial"));
    if let Some(status) = finishes {
        events.extend(
            lead.tasks
                .iter()
                .map(|task| (out.span(status.word).start, Event::Finish(*task))),
        );
    }
    if let (Some(status), Some(sender)) = (is("omega"), sender.clone()) {
        events.push((
            out.span(utterance.head_line).end,
            Event::Shutdown {
                sender,
                span: out.span(status.word),
            },
        ));
    }
    let mut preamble = Vec::new();
    utterance
        .preamble
        .iter()
        .for_each(|text| super::token::read(text, &mut preamble));
    // Agents mention locks in passing, so a claim counts only on the first line and outside parentheses.
    let (mut first_line, mut parentheses) = (true, 0_usize);
    let mut previous: Option<&Token> = None;
    for (index, token) in preamble.iter().chain(&utterance.tokens).enumerate() {
        let span = out.span(token.text);
        let mut push = |event| events.push((span.start, event));
        match (&token.kind, &sender) {
            (Is::Break, _) => first_line = false,
            (Is::Mark('('), _) => parentheses += 1,
            (Is::Mark(')'), _) => parentheses = parentheses.saturating_sub(1),
            (Is::Lock(lock), Some(sender))
                if lock.verb == "+lock"
                    && first_line
                    && parentheses == 0
                    && index >= preamble.len() =>
            {
                for (file, qualifier) in lock.files.iter().filter(|(file, _)| !is_any_file(file)) {
                    push(Event::Claim {
                        sender: sender.clone(),
                        file: out.span(file),
                        shared: qualifier.is_some(),
                    });
                }
            }
            (Is::Lock(lock), _) if lock.verb == "-lock" => {
                if lock.files.is_empty() || lock.files.iter().any(|(file, _)| is_any_file(file)) {
                    push(Event::Release {
                        sender: sender.clone(),
                        file: None,
                    });
                }
                lock.files.iter().for_each(|(file, _)| {
                    push(Event::Release {
                        sender: sender.clone(),
                        file: Some(out.span(file)),
                    })
                });
            }
            (Is::Depends { arrow, tasks }, _) => {
                // In `T4 <<T1` the task before the arrow is the one that waits.
                let own = match previous.map(|token| &token.kind) {
                    Some(Is::Task(id)) if !lead.tasks.contains(id) => std::slice::from_ref(id),
                    _ if finishes.is_some() => &[],
                    _ => &lead.tasks[..lead.tasks.len().min(MAX_IN_A_RANGE as usize)],
                };
                for range in tasks
                    .iter()
                    .filter(|range| range.to.saturating_sub(range.from) < MAX_IN_A_RANGE)
                {
                    let span = if tasks.len() == 1 {
                        span
                    } else {
                        out.span(range.text)
                    };
                    for (other, &own) in (range.from..=range.to)
                        .flat_map(|other| own.iter().map(move |own| (other, own)))
                    {
                        let (task, on) = if *arrow == "<<" {
                            (own, other)
                        } else {
                            (other, own)
                        };
                        push(Event::Wait { task, on, span });
                    }
                }
            }
            _ => {}
        }
        previous = Some(token);
    }
}

fn is_any_file(name: &str) -> bool {
    has_placeholder(name) || name.starts_with('[') || name == "ALL"
}
