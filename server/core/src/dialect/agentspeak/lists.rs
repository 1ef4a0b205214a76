//! Lists in brackets: their stated counts, and the file of each item.

use std::ops::Range;

use super::codes::{acts_on_file, category, subjects_length, unless_known};
use super::lexer::{Is, Meaning, Token, Word};
use super::tree::{List, Tree};
use crate::dialect::{Lowering, number};

/// What stands before a list: `P1:2`, or `:2` in feedback.
#[derive(Default)]
struct Heading<'a> {
    severity: Option<&'a str>,
    count: Option<&'a str>,
    is_feedback: bool,
}

/// The lists under a severity, added up.
#[derive(Default)]
struct Groups {
    count: usize,
    listed: usize,
    stated: u64,
    has_uncounted: bool,
}

/// Adds to `files` the runs of tokens that are an item's files.
pub fn lower(tree: &Tree, is_excerpt: bool, files: &mut Vec<Range<usize>>, out: &mut Lowering) {
    let tokens = &tree.tokens;
    let mut groups = Groups::default();
    for list in &tree.lists {
        let heading = heading(tree, list, out.text);
        let is_whole = list.is_closed && !is_excerpt && !is_partial(list, tokens);
        let count = heading.count.filter(|_| is_whole);
        if let Some(count) = count {
            out.stated_count(count, list.items.len(), "item");
        }
        if let Some(severity) = heading.severity {
            unless_known(severity, out);
            groups.count += 1;
            groups.listed += list.items.len();
            groups.stated = groups.stated.saturating_add(count.map_or(0, number));
            groups.has_uncounted |= count.is_none();
        }
        for item in &list.items {
            files.extend(lower_item(tokens, item.start, &heading, out));
        }
    }
    files.extend(files_of_unbracketed_items(tokens, out.text));
    if !is_excerpt && !groups.has_uncounted {
        lower_total(tokens, &groups, out);
    }
}

fn heading<'a>(tree: &Tree, list: &List, text: &'a str) -> Heading<'a> {
    let before = match &tree.tokens[..list.open] {
        [before @ .., last] if last.kind.is == Is::Break => before,
        before => before,
    };
    // `omega theta:2 [ … ]` lacks only the full stop that would make it a message of its own.
    let is_feedback = tree
        .status()
        .is_some_and(|status| status.meaning == Meaning::Feedback)
        || matches!(before, [.., word, _, _] if word.range.slice(text) == "theta");
    let mut heading = Heading {
        is_feedback,
        ..Heading::default()
    };
    if let [earlier @ .., colon, count] = before
        && colon.kind.is_mark(b':')
    {
        let severity = earlier.last().filter(|token| token.kind.is == Is::Severity);
        heading.severity = severity.map(|severity| severity.range.slice(text));
        let is_count = count.kind.is_number() && (is_feedback || severity.is_some());
        heading.count = is_count.then(|| count.range.slice(text));
    }
    heading
}

/// Whether an item stands for others, so that there is nothing to count.
fn is_partial(list: &List, tokens: &[Token]) -> bool {
    list.items.iter().any(|item| {
        let ends = |next: &Token| {
            next.kind.is_mark(b',') || next.kind.is_mark(b']') || next.kind.is == Is::Break
        };
        let first = tokens[item.start].kind.is;
        let is_alone = tokens.get(item.start + 1).is_none_or(ends);
        let trails_off = |token: &Token| token.kind.is == Is::Ellipsis && token.kind.spaced;
        (first == Is::Placeholder && is_alone)
            || first == Is::Ellipsis
            || tokens[item.clone()].iter().any(trails_off)
    })
}

/// Returns the tokens that are its files.
fn lower_item(
    tokens: &[Token],
    first: usize,
    heading: &Heading,
    out: &mut Lowering,
) -> Option<Range<usize>> {
    let label = match &tokens[first..] {
        [label, colon, ..] if colon.kind.is_mark(b':') => Some(label),
        _ => None,
    };
    let start = match label {
        Some(label) if heading.is_feedback && label.kind.is_word() => {
            category(out.slice(label.range), out);
            return None;
        }
        Some(label) if label.kind.is == Is::Severity => {
            unless_known(out.slice(label.range), out);
            first + 2
        }
        _ if heading.severity.is_some() => first,
        _ => return None,
    };
    let end = start + subjects_length(&tokens[start..]);
    // In a group, `SQL injection in the form` names no file.
    let ends_item = tokens
        .get(end)
        .is_some_and(|next| next.kind.is_mark(b',') || next.kind.is_mark(b']'));
    (start > first || ends_item || acts_on_file(&tokens[end..], out.text)).then_some(start..end)
}

/// `- P2 PY -loop`
fn files_of_unbracketed_items(tokens: &[Token], text: &str) -> impl Iterator<Item = Range<usize>> {
    let pairs = tokens.windows(2).enumerate();
    let items =
        pairs.filter(|(_, pair)| pair[0].kind.is == Is::Break && pair[1].kind.is == Is::Severity);
    items.filter_map(move |(index, _)| {
        let start = index + 2;
        let end = start + subjects_length(&tokens[start..]);
        acts_on_file(&tokens[end..], text).then_some(start..end)
    })
}

/// The `3items` of a batch.
fn lower_total(tokens: &[Token], groups: &Groups, out: &mut Lowering) {
    let [batch, total, ..] = tokens else { return };
    if batch.kind.is != Is::Word(Word::Batch) || total.kind.is != Is::Items {
        return;
    }
    let is_heading = |three: &&[Token]| {
        let has_items = three[2].kind.is_number() && out.slice(three[2].range) != "0";
        three[0].kind.is == Is::Severity
            && three[1].kind.is_mark(b':')
            && (has_items || three[2].kind.is == Is::Placeholder)
    };
    let headings = tokens.windows(3).filter(is_heading).count();
    let total = out
        .slice(total.range)
        .trim_end_matches(|c: char| !c.is_ascii_digit());
    // A total that agrees with the groups' own counts is no second mistake.
    if groups.count >= headings.max(1) && number(total) != groups.stated {
        out.stated_count(total, groups.listed, "item");
    }
}
