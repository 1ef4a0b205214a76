//! The free text of a message, as passages.

use super::locks::Locks;
use super::passage::{Passage, Setting, starts_with_payload_label};
use super::{Cut, pleasantry, prescribed};
use crate::base::text::{Edit, Span, code_spans};
use crate::dialect::facts::{Message, Place};
use crate::document::Document;
use crate::schema::Kind;

/// The cuts that `find` makes in each passage of `message`.
pub fn cuts(
    document: &Document,
    message: &Message,
    find: impl Fn(&Passage) -> Vec<Cut>,
) -> Vec<Cut> {
    let settled = |passage: &Passage| {
        let mut cuts = find(passage);
        if !cuts.is_empty() {
            let wording = prescribed::within(passage.text, passage.span);
            cuts.retain(|cut| !wording.iter().any(|span| span.overlaps(cut.span)));
            settle(passage, message, &mut cuts);
        }
        cuts
    };
    passages(document, message)
        .iter()
        .flat_map(settled)
        .collect()
}

/// One passage for each part of `message` that is written in ordinary words.
fn passages<'a>(document: &'a Document, message: &Message) -> Vec<Passage<'a>> {
    let text = document.text.as_str();
    if message.place == Place::Json {
        return Vec::new();
    }
    let mut locks = Locks::none(message.span);
    for line in &message.lines {
        for code in code_spans(line.slice(text)) {
            locks.lock(Span::new(line.start + code.start, line.start + code.end));
        }
    }
    locks.lock_enclosed(text);
    locks.lock_allowed(text, &document.settings().filler.allow);
    let mut passages: Vec<Passage> = Vec::new();
    let mut in_payload = false;
    for span in message
        .free_text
        .iter()
        .map(|span| span.trim(text))
        .filter(|span| !span.is_empty())
    {
        let line = line_of(message, span);
        let (before, after) = (
            Span::new(line.start, span.start).slice(text),
            Span::new(span.end, line.end).slice(text),
        );
        let (before, after) = (before.trim_end(), after.trim_start());
        locks.lock_if_code(text, span);
        let mut passage = Passage::new(text, span, locks.part(span), Setting::Message);
        let previous = passages.last_mut();
        let is_first_on_line = previous
            .as_ref()
            .is_none_or(|previous| previous.span.end <= line.start);
        passage.starts_sentence = is_first_on_line || before.ends_with([':', '.', '!']);
        passage.ends_sentence = after.is_empty() || after.starts_with(['|', '/', ')']);
        if !before.is_empty() {
            let label = before[before.floor_char_boundary(before.len().saturating_sub(24))..]
                .rsplit([' ', '|'])
                .next();
            // Without its "the", the value of `OUT: the report` would be a code.
            let field = label.and_then(|label| {
                document
                    .scope
                    .any_case(message.dialect, Kind::Field, label.strip_suffix(':')?)
            });
            let takes_code = field.is_some_and(|field| field.takes.is_some())
                && span.slice(text).split(' ').nth(3).is_none();
            in_payload = takes_code
                || label.is_some_and(starts_with_payload_label)
                || (in_payload && !is_first_on_line);
        } else if let Some(above) = previous {
            let ending = above.span.slice(text);
            in_payload |= ending.ends_with(':');
            passage.starts_sentence = ending.ends_with(['.', '!', '?'])
                || span.slice(text).starts_with(char::is_uppercase);
            above.ends_sentence &= passage.starts_sentence;
        }
        if in_payload {
            passage.locks.lock(span);
        }
        passages.push(passage);
    }
    passages
}

fn line_of(message: &Message, span: Span) -> Span {
    message
        .lines
        .get(message.lines.partition_point(|line| line.end < span.end))
        .copied()
        .unwrap_or(span)
}

/// Adjusts the cuts of one passage so that the message stays well formed.
fn settle(passage: &Passage, message: &Message, cuts: &mut [Cut]) {
    let (text, line) = (passage.text, line_of(message, passage.span));
    let prefix = text[..line.start].trim_end_matches([' ', '\t']);
    let is_quoted = prefix.ends_with('>');
    if !is_quoted && !pleasantry::fill(passage, cuts) {
        return;
    }
    cuts.iter_mut().for_each(|cut| cut.edit = None);
    // A field may not be left empty, but a note or a continuation can go with its line.
    let key = Span::new(line.start, passage.span.start).slice(text).trim();
    let index = message.lines.partition_point(|other| other.end < line.end);
    let is_continued = message.lines.get(index + 1).is_some_and(|below| {
        let first = message.free_text.get(
            message
                .free_text
                .partition_point(|span| span.start < below.start),
        );
        first.is_some_and(|first| first.trim(text).start == below.trim(text).start)
    });
    let above = index.checked_sub(1).map(|index| message.lines[index]);
    let is_spare = match key {
        "NOTE:" => !is_continued,
        "" => above.is_some_and(|above| !above.slice(text).trim_end().ends_with(':')),
        _ => false,
    };
    if let (Some(above), Some(first)) = (above, cuts.first_mut())
        && is_spare
        && !is_quoted
        && line.trim(text).end == passage.span.end
    {
        first.edit = Some(Edit::replace(Span::new(above.end, line.end), ""));
    }
}
