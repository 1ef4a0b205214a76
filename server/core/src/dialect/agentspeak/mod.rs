//! AgentSpeak: a line starts a message by its `head`, and the loose text after that is read as `token`s.

mod english;
mod events;
mod head;
mod lists;
mod lower;
mod record;
mod slot;
mod token;
mod tree;

pub(crate) use record::{AgentSpeakRecord, route_at};

use super::{Grammar, Lowering, Snippet};
use crate::dialect::facts::{Message, MissingPart, Place, Slot};
use crate::schema::{Forms, Scope};

pub struct AgentSpeak;

impl Grammar for AgentSpeak {
    fn scan<'a>(&self, lines: &[&'a str], out: &mut Lowering<'a, '_>) {
        if out.place == Place::Prose {
            return lines.iter().for_each(|line| lower::aside(line, out));
        }
        let transcript = tree::read(lines, out.place, out.scope);
        transcript
            .comments
            .iter()
            .for_each(|comment| out.comment(comment));
        for utterance in &transcript.utterances {
            lower::message(utterance, out);
        }
        if out.place == Place::Dedicated {
            if let Some(text) = transcript
                .preface
                .filter(|_| transcript.utterances.is_empty() && transcript.omissions.is_empty())
            {
                out.facts
                    .missing_parts
                    .push((out.span(lower::first_word(text)), MissingPart::Status));
            }
            let events = events::of(&transcript, out);
            out.facts.conversations.push(events);
        }
    }

    fn english(&self, source: &str, scope: &Scope) -> String {
        english::read_out(source, scope)
    }

    fn slot(&self, before: &str, within: Option<&Message>) -> Slot {
        slot::at(before, within)
    }

    fn snippets(&self, _: &Scope, _: Forms, _: jiff::civil::DateTime) -> Vec<Snippet> {
        slot::snippets()
    }
}
