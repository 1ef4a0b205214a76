//! Lines as facts.

use super::tree::{self, Transcript};
use super::{events, lower};
use crate::dialect::Lowering;
use crate::dialect::facts::{Facts, MissingPart, Place};
use crate::schema::{Dialect, Scope};

pub fn lines<'a>(lines: &[&'a str], out: &mut Lowering<'a, '_>) {
    if out.place == Place::Prose {
        for line in lines {
            lower::aside(line, out);
        }
        return;
    }
    let transcript = tree::read(lines, out.place, out.scope);
    for comment in &transcript.comments {
        out.comment(comment);
    }
    for utterance in &transcript.utterances {
        lower::message(utterance, out);
    }
    if out.place == Place::Dedicated {
        note_missing_status(&transcript, out);
        let events = events::of(&transcript, out);
        out.facts.conversations.push(events);
    }
}

/// The facts of one message on its own.
pub fn alone(source: &str, scope: &Scope) -> Facts {
    Lowering::alone(Dialect::AgentSpeak, source, scope, lines)
}

/// Text in which no line starts a message is taken for one message that lacks its status.
fn note_missing_status(transcript: &Transcript, out: &mut Lowering) {
    if let Some(text) = transcript.preface
        && transcript.utterances.is_empty()
        && transcript.omissions.is_empty()
    {
        let span = out.span(lower::first_word(text));
        out.facts.missing_parts.push((span, MissingPart::Status));
    }
}
