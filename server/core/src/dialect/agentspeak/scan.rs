//! Lines as facts.

use super::events::Conversation;
use super::lexer::{self, Draft, Found, Token};
use super::tree::Tree;
use super::{grammar, lower};
use crate::dialect::facts::{Facts, Place};
use crate::dialect::parse::Expected;
use crate::dialect::{Lowering, TextRange};

pub fn lines<'a>(lines: &[&'a str], out: &mut Lowering<'a, '_>) {
    if out.place == Place::Prose {
        return lines.iter().for_each(|line| aside(line.trim(), out));
    }
    let is_dedicated = out.place == Place::Dedicated;
    let first_message = out.facts.messages.len();
    let mut conversation = is_dedicated.then(Conversation::default);
    let mut other_lines = Vec::new();
    let mut has_omission = false;
    lexer::read(out.text, lines, out.place, out.scope, |found| match found {
        Found::Message(draft) => message(draft, conversation.as_mut(), out),
        Found::Comment(comment) => out.comment(comment),
        Found::Other(line) => other_lines.extend(is_dedicated.then_some(line)),
        Found::Omission(span) => {
            has_omission = true;
            conversation
                .iter_mut()
                .for_each(|conversation| conversation.omit(span));
        }
    });
    let is_all_other = out.facts.messages.len() == first_message && !has_omission;
    report_other_lines(&other_lines, is_all_other, out);
    out.facts
        .conversations
        .extend(conversation.map(Conversation::into_events));
}

fn message(draft: &mut Draft, mut conversation: Option<&mut Conversation>, out: &mut Lowering) {
    out.dress.append(&mut draft.dress);
    grammar::parse(&draft.tokens, |item| {
        // An excerpt may leave anything out, and outside a message file a bracket may be prose.
        let is_checked = out.place == Place::Dedicated && !draft.is_excerpt;
        for (expected, range) in item.errors().filter(|_| is_checked) {
            let range = if expected == Expected::Status {
                first_word(range, out)
            } else {
                range
            };
            out.report_at(expected, range);
        }
        let Some(tree) = item.tree else { return };
        let head = draft.lines.first().copied().unwrap_or_default();
        let has_own_route = tree
            .route
            .is_some_and(|route| head.covers(route.sender.span()));
        lower::message(&tree, has_own_route, draft.is_excerpt, out);
        if let Some(conversation) = &mut conversation {
            conversation.add(&tree, draft.head_line_end, out.text);
        }
        out.add_message(draft.lines.as_slice(), head, tree);
    });
}

/// Text in which no line starts a message is taken for one message that lacks its status.
fn report_other_lines(lines: &[Token], is_all: bool, out: &mut Lowering) {
    match lines.first() {
        Some(first) if is_all => out.report_at(Expected::Status, first_word(first.range, out)),
        _ => lines
            .chunks(1)
            .for_each(|line| grammar::parse(line, |item| out.report(&item))),
    }
}

fn first_word(range: TextRange, out: &Lowering) -> TextRange {
    let word = out.slice(range).split_whitespace().next();
    word.map_or(range, |word| TextRange::of(out.text, word))
}

/// A line of prose that starts with a status and then a task, a severity or a team's code: hover only.
fn aside<'a>(line: &'a str, out: &mut Lowering<'a, '_>) {
    if !lexer::starts_with_status(line, out.scope) {
        return;
    }
    let mut facts = Facts::default();
    let mut scratch = Lowering::new(out.text, out.scope, &mut facts);
    (scratch.dialect, scratch.place) = (out.dialect, out.place);
    lexer::read(out.text, &[line], out.place, out.scope, |found| {
        if let Found::Message(draft) = found {
            message(draft, None, &mut scratch);
        }
    });
    if facts
        .messages
        .first()
        .is_some_and(|first| is_marked(first.tree(), out))
    {
        facts.occurrences.retain(|code| code.entry.is_some());
        out.facts.occurrences.append(&mut facts.occurrences);
        out.facts.links.append(&mut facts.links);
        out.facts.asides.append(&mut facts.messages);
    }
}

fn is_marked(tree: &Tree, out: &Lowering) -> bool {
    let lead = tree.lead();
    let names_code = lead
        .names()
        .any(|name| out.scope.team(out.slice(name)).is_some());
    lead.task_ids(out.text).next().is_some() || lead.severity().is_some() || names_code
}
