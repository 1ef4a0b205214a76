//! Lists in brackets: their stated counts, and the file of each item.

use super::codes::{acts_on_file, category, subjects, unless_known};
use super::head::Opening;
use super::token::{Is, Token};
use super::tree::Utterance;
use crate::base::text::is_capitals;
use crate::dialect::facts::{Place, SyntaxError};
use crate::dialect::{Lowering, is_digits, number};

struct List {
    open: usize,
    /// The first token of each item.
    items: Vec<usize>,
    closed: bool,
    /// An item stands for others, so there is nothing to count.
    partial: bool,
}

/// Marks in `files` the tokens that are an item's file.
pub fn lower(utterance: &Utterance, files: &mut [bool], out: &mut Lowering) {
    let tokens = &utterance.tokens;
    let is_feedback = matches!(utterance.head.as_ref().map(|head| &head.opening), Some(Opening::Status(status)) if status.meant == "theta");
    let (mut listed, mut stated, mut groups, mut exact) = (0, 0_u64, 0, !utterance.excerpt);
    for list in lists(tokens) {
        let before = match &tokens[..list.open] {
            [before @ .., last] if last.kind == Is::Break => before,
            before => before,
        };
        // `omega theta:2 [ … ]` lacks only the full stop that would make it a message of its own.
        let is_feedback = is_feedback || matches!(before, [.., word, _, _] if word.text == "theta");
        let (severity, count) = match before {
            [.., severity, colon, count] if severity.kind == Is::Severity && colon.is(':') => {
                (Some(severity), Some(count.text))
            }
            [.., colon, count] if is_feedback && colon.is(':') => (None, Some(count.text)),
            _ => (None, None),
        };
        if !list.closed && out.place == Place::Dedicated && !utterance.excerpt {
            out.syntax_error(tokens[list.open].text, SyntaxError::UnclosedBracket);
        }
        let count = count
            .filter(|count| is_digits(count) && list.closed && !list.partial && !utterance.excerpt);
        count.inspect(|count| out.stated_count(count, list.items.len(), "item"));
        if let Some(severity) = severity {
            unless_known(severity.text, out);
            exact &= count.is_some();
            (listed, stated, groups) = (
                listed + list.items.len(),
                stated.saturating_add(count.map_or(0, number)),
                groups + 1,
            );
        }
        for &first in &list.items {
            item(
                &tokens[first..],
                &mut files[first..],
                severity.is_some(),
                is_feedback,
                out,
            );
        }
    }
    for (index, _) in tokens
        .iter()
        .enumerate()
        .filter(|(_, token)| token.kind == Is::Break)
    {
        // `- P2 PY -loop`, in a list without brackets.
        if tokens
            .get(index + 1)
            .is_some_and(|token| token.kind == Is::Severity)
        {
            let names = subjects(tokens, index + 2);
            names
                .iter()
                .for_each(|&name| files[name] |= acts_on_file(tokens, names[names.len() - 1] + 1));
        }
    }
    let is_heading = |three: &&[Token]| {
        three[0].kind == Is::Severity && three[1].is(':') && three[2].text != "0"
    };
    let headings = tokens
        .windows(3)
        .filter(is_heading)
        .filter(|three| is_digits(three[2].text) || three[2].kind == Is::Placeholder);
    if let [batch, Token { kind: Is::Items(total), .. }, ..] = tokens.as_slice()
        && batch.text == "BATCH"
        && exact
        && groups >= headings.count().max(1)
        // A total that agrees with the groups' own counts is no second mistake.
        && number(total) != stated
    {
        out.stated_count(total, listed, "item");
    }
}

fn item(
    tokens: &[Token],
    files: &mut [bool],
    in_group: bool,
    is_feedback: bool,
    out: &mut Lowering,
) {
    let graded = match tokens {
        [word, colon, ..] if is_feedback && word.kind == Is::Word && colon.is(':') => {
            return category(word.text, out);
        }
        [severity, colon, ..] if severity.kind == Is::Severity && colon.is(':') => {
            unless_known(severity.text, out);
            true
        }
        _ if in_group => false,
        _ => return,
    };
    let names = subjects(tokens, if graded { 2 } else { 0 });
    let after = names.last().map_or(0, |last| last + 1);
    // In a group, `SQL injection in the form` names no file.
    let is_file = graded
        || acts_on_file(tokens, after)
        || tokens
            .get(after)
            .is_some_and(|token| token.is(',') || token.is(']'));
    names.into_iter().for_each(|name| files[name] = is_file);
}

/// The outermost lists. Commas inside parentheses or inner brackets split nothing.
fn lists(tokens: &[Token]) -> Vec<List> {
    let mut lists: Vec<List> = Vec::new();
    let (mut brackets, mut parentheses, mut expects_item) = (0_usize, 0_usize, false);
    for (index, token) in tokens.iter().enumerate() {
        let starts_group = matches!(&tokens[index.saturating_sub(3)..index], [severity, colon, count]
            if severity.kind == Is::Severity && colon.is(':') && is_digits(count.text));
        // A new group shows that the one before it was never closed.
        if token.is('[') && (brackets == 0 || starts_group) {
            lists.push(List {
                open: index,
                items: Vec::new(),
                closed: false,
                partial: false,
            });
            (brackets, parentheses, expects_item) = (1, 0, true);
            continue;
        }
        let Some(list) = lists.last_mut().filter(|_| brackets > 0) else {
            continue;
        };
        let next = tokens.get(index + 1);
        match token.kind {
            Is::Break => {}
            Is::Mark(']') => {
                brackets -= 1;
                list.closed = brackets == 0;
            }
            Is::Mark(',') => {
                expects_item |=
                    brackets == 1 && parentheses == 0 && !continues_item(&tokens[index - 1], next)
            }
            _ => {
                brackets += usize::from(token.is('['));
                parentheses = (parentheses + usize::from(token.is('(')))
                    .saturating_sub(usize::from(token.is(')')));
                let stands_alone = expects_item
                    && next
                        .is_none_or(|next| next.is(',') || next.is(']') || next.kind == Is::Break);
                list.partial |= (token.kind == Is::Placeholder && stands_alone)
                    || (token.kind == Is::Ellipsis && token.spaced | expects_item);
                list.items
                    .extend(std::mem::take(&mut expects_item).then_some(index));
            }
        }
    }
    lists
}

/// The comma of `L260, 262`, `1,000` or `VF,VS!leak`.
fn continues_item(before: &Token, after: Option<&Token>) -> bool {
    after.is_some_and(|after| match before.kind {
        Is::Lines(_) => is_digits(after.text),
        Is::Task(_) => !after.spaced && matches!(after.kind, Is::Task(_)),
        _ => {
            !after.spaced
                && ((is_digits(before.text) && is_digits(after.text))
                    || (is_capitals(before.text) && is_capitals(after.text)))
        }
    })
}
