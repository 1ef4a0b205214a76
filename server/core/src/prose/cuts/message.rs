//! The cuts in the free text of one message.

use super::cut::Cut;
use super::options::Options;
use super::pleasantry::is_all_pleasantry;
use super::search::Search;
use super::{phrase, shorthand, small_talk};
use crate::base::Cancelled;
use crate::base::text::{Edit, Span};
use crate::dialect::facts::Message;
use crate::document::Document;
use crate::prose::guards::prescribed;
use crate::prose::guards::small_talk::may_hold_small_talk;
use crate::prose::lexicon::finder::{PLEASANTRIES, may_hold_pleasantry};
use crate::prose::segment::Passage;
use crate::prose::segment::message::{line_of, passages};

/// A search for hints leaves out pleasantries, which have a rule of their own.
pub fn cuts(search: &Search, message: &Message) -> Result<Vec<Cut>, Cancelled> {
    let may_have_cuts =
        |span: &Span| search.has_any_hits(*span) || may_hold_small_talk(span.slice(search.text()));
    if !search.is_thorough() && !message.free_text.iter().any(may_have_cuts) {
        return Ok(Vec::new());
    }
    let mut cuts = Vec::new();
    for passage in passages(search.document, message) {
        search.cancel.check()?;
        let mut found = phrase::cuts(&passage, search.all_hits(passage.span));
        if search.is_thorough() {
            found.extend(search.code_cuts(&passage, message.dialect));
            found.extend(shorthand::cuts(&passage));
        }
        let found = fit_to_message(message, &passage, found);
        let talk = small_talk_cuts(search, message, &passage, &found);
        cuts.extend(small_talk::with_others(search, talk, found));
    }
    if !search.is_thorough() {
        cuts.retain(|cut| !cut.class.is_pleasantry());
    }
    search.worthwhile(cuts)
}

fn small_talk_cuts(
    search: &Search,
    message: &Message,
    passage: &Passage,
    others: &[Cut],
) -> Vec<Cut> {
    let line = line_of(message, passage.span);
    if !may_hold_small_talk(passage.written()) || is_quoted(passage.text, line) {
        return Vec::new();
    }
    let wording = prescribed::within(passage.text, passage.span);
    let place = small_talk::Place {
        may_go: &|span| !wording.iter().any(|it| it.overlaps(span)),
        delete_passage: &|| delete_line(message, passage, line),
    };
    small_talk::cuts(search, passage, &place, others)
}

/// Also those that cannot be cut.
pub fn pleasantries(document: &Document, message: &Message, options: Options) -> Vec<Cut> {
    let text = document.text.as_str();
    if !message
        .free_text
        .iter()
        .any(|span| may_hold_pleasantry(span.slice(text)))
    {
        return Vec::new();
    }
    let mut cuts = Vec::new();
    for passage in passages(document, message) {
        let found = phrase::cuts(&passage, PLEASANTRIES.hits(text, passage.span));
        cuts.extend(fit_to_message(message, &passage, found));
    }
    for cut in &mut cuts {
        options.count_saving(text, cut);
    }
    cuts
}

/// Adjusts the cuts of one passage so that the message stays well formed, and keeps any wording
/// that it prescribes.
fn fit_to_message(message: &Message, passage: &Passage, mut cuts: Vec<Cut>) -> Vec<Cut> {
    if cuts.is_empty() {
        return cuts;
    }
    let wording = prescribed::within(passage.text, passage.span);
    cuts.retain(|cut| !wording.iter().any(|span| span.overlaps(cut.span)));

    let line = line_of(message, passage.span);
    let is_quoted = is_quoted(passage.text, line);
    if !is_quoted && !is_all_pleasantry(passage, &cuts) {
        return cuts;
    }
    for cut in &mut cuts {
        cut.edit = None;
    }
    if !is_quoted && let Some(first) = cuts.first_mut() {
        first.edit = delete_line(message, passage, line);
    }
    cuts
}

fn is_quoted(text: &str, line: Span) -> bool {
    let prefix = text[..line.start].trim_end_matches([' ', '\t']);
    prefix.ends_with('>')
}

/// A field may not be left empty, but a note or a continuation can go with its `line`.
fn delete_line(message: &Message, passage: &Passage, line: Span) -> Option<Edit> {
    let text = passage.text;
    let index = message
        .lines()
        .partition_point(|other| other.end < line.end);
    let above = message.lines()[..index].last()?;
    let key = Span::new(line.start, passage.span.start).slice(text).trim();
    let can_go = match key {
        "NOTE:" => !is_continuation(text, message, index + 1),
        "" => !above.slice(text).trim_end().ends_with(':'),
        _ => false,
    };
    if !can_go || line.trim(text).end != passage.span.end {
        return None;
    }
    Some(Edit::replace(Span::new(above.end, line.end), ""))
}

/// The line at `index` starts with free text, and so with no key.
fn is_continuation(text: &str, message: &Message, index: usize) -> bool {
    let Some(line) = message.lines().get(index) else {
        return false;
    };
    let first = message
        .free_text
        .partition_point(|span| span.start < line.start);
    let first = message.free_text.get(first);
    first.is_some_and(|first| first.trim(text).start == line.trim(text).start)
}
