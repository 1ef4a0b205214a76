//! One message as facts.

use std::ops::Range;

use super::codes::{acts_on_file, category, unless_known};
use super::lexer::{Is, Lock, Meaning, Token, Word, ranges};
use super::lists;
use super::tree::{Lead, Opening, Status, Tree, task_id};
use crate::base::text::Span;
use crate::dialect::facts::{MissingPart, Place, Target, Usage, ValueKind};
use crate::dialect::template::{has_placeholder, is_unfilled};
use crate::dialect::{Lowering, number};
use crate::schema::{Kind, is_greek_letter};

/// `has_own_route` is false under the route of an earlier message.
pub fn message(tree: &Tree, has_own_route: bool, is_excerpt: bool, out: &mut Lowering) {
    if let Some(route) = tree.route.filter(|_| has_own_route) {
        out.mentions(out.slice(route.sender), &[]);
        out.mentions(out.slice(route.receivers), &[]);
    }
    for line in &tree.preamble {
        out.mentions(out.slice(*line), &[]);
        out.free_text.push(line.span());
    }
    let Some(head) = tree.head else { return };
    if let Some(sign) = head.urgency {
        out.known(out.slice(sign), Kind::Action);
    }
    let lead = tree.lead();
    match head.opening {
        Opening::Status(status) => {
            lower_status(status, out);
            lower_lead(status, lead, out);
            let missing = missing_part(status, tree, out)
                .filter(|_| out.place == Place::Dedicated && !is_excerpt);
            let span = head.urgency.unwrap_or(status.word).to(status.word).span();
            out.facts
                .missing_parts
                .extend(missing.map(|part| (span, part)));
        }
        Opening::Address { sign, .. } => _ = out.known(out.slice(sign), Kind::Action),
        Opening::Bare(_) => {}
    }

    let mut files = Vec::new();
    if acts_on_file(tree.details(), out.text) {
        files.push(lead.len() - lead.subjects.len()..lead.len());
    }
    lists::lower(tree, is_excerpt, &mut files, out);
    files.sort_unstable_by_key(|run| run.start);
    lower_tokens(tree, &files, out);
    free_text(tree.details(), out);
}

fn lower_status(status: Status, out: &mut Lowering) {
    let word = out.slice(status.word);
    if out.scope.any_case(out.dialect, Kind::State, word).is_some() {
        out.loose_code(word, Kind::State, Usage::Closed);
    } else {
        let usage = if is_greek_letter(word) {
            Usage::Open
        } else {
            Usage::Closed
        };
        out.occurrence(word, Kind::State, None, usage);
    }
    match status.digits.map(|digits| out.slice(digits)) {
        Some(digits) if status.meaning == Meaning::Bug => {
            _ = out.exact_code(digits, Kind::Priority, Usage::Closed)
        }
        Some(digits) => out.value(digits, ValueKind::Percent(number(digits) as f64)),
        None => {}
    }
}

fn lower_lead(status: Status, lead: Lead, out: &mut Lowering) {
    if let [sign, word] = lead.qualifier {
        if sign.kind.is == Is::Action(b'!') {
            out.known(out.slice(sign.range.to(word.range)), Kind::Keyword);
        } else if status.meaning == Meaning::Feedback && !word.kind.is_number() {
            category(out.slice(word.range), out);
        }
    }
    if let Some(severity) = lead.severity() {
        // In `beta P99 latency` the P is a percentile.
        let word = out.slice(severity.range);
        if status.meaning == Meaning::Bug || !severity.kind.spaced || word.len() == 2 {
            unless_known(word, out);
        }
    }
    // They stand for a task, a severity or a file. `[auth]` may as well be a label.
    for placeholder in lead.all(Is::Placeholder) {
        let written = out.slice(placeholder.range);
        let slot = written.strip_prefix(['T', 'L', 'P']).unwrap_or(written);
        let goes_on = out.text[placeholder.range.end()..].starts_with(|c: char| c.is_ascii_digit());
        if is_unfilled(slot) || (slot == "#" && !goes_on) {
            out.placeholder(written);
        }
    }
}

/// A misspelt status is one mistake, so nothing is missing after it.
fn missing_part(status: Status, tree: &Tree, out: &Lowering) -> Option<MissingPart> {
    let (lead, mut kinds) = (tree.lead(), tree.tokens.iter().map(|token| token.kind));
    let part = match status.meaning {
        Meaning::Bug => {
            let is_graded = status.digits.is_some()
                || lead.is_batch_or_outcome()
                || lead.all(Is::Placeholder).next().is_some()
                || kinds.any(|kind| kind.is == Is::Severity);
            (!is_graded).then_some(MissingPart::Severity)
        }
        Meaning::Blocked => {
            let says_nothing = kinds.all(|kind| {
                kind.is_any_mark() || matches!(kind.is, Is::Task | Is::Severity | Is::Break)
            });
            says_nothing.then_some(MissingPart::Blocker)
        }
        _ => None,
    };
    part.filter(|_| Meaning::of(out.slice(status.word)) == status.meaning)
}

/// A word in a file's place. Short capitals there must be declared, once the team declares file codes.
fn file(word: &str, out: &mut Lowering) {
    let is_code =
        (2..=3).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_uppercase());
    match out.scope.team(word) {
        Some(entry) => out.occurrence(word, entry.kind, Some(entry), Usage::Open),
        None if is_code && out.scope.team_declares(Kind::File) => {
            out.occurrence(word, Kind::File, None, Usage::Open);
        }
        None => {}
    }
}

/// `files` are sorted runs of tokens in a file's place.
fn lower_tokens(tree: &Tree, mut files: &[Range<usize>], out: &mut Lowering) {
    // The sign of `!retry` is part of that keyword.
    let first = usize::from(tree.lead().qualifier.len() == 2);
    let mut last_file = None;
    for (index, token) in tree.tokens.iter().enumerate().skip(first) {
        let word = out.slice(token.range);
        match token.kind.is {
            Is::Word(Word::Batch | Word::Done) => _ = out.known(word, Kind::Keyword),
            Is::Word(_) => {
                files = &files[files.iter().take_while(|run| run.end <= index).count()..];
                let is_file = files.first().is_some_and(|run| run.contains(&index));
                if is_file {
                    file(word, out)
                } else {
                    out.mentions(word, &[])
                }
                let is_declared = || {
                    out.scope
                        .team(word)
                        .is_some_and(|entry| entry.kind == Kind::File)
                };
                if is_file || (last_file.is_none() && word.contains('.')) || is_declared() {
                    last_file = Some(token.range.span());
                }
            }
            Is::Lines => lower_lines(word, last_file, out),
            _ => lower_sign(token, out),
        }
    }
}

fn lower_lines(lines: &str, file: Option<Span>, out: &mut Lowering) {
    for range in ranges(lines, 'L') {
        let (from, to) = (range.from, range.to);
        out.value(range.text, ValueKind::Lines { from, to });
        if let Some(file) = file {
            out.link(range.text, Target::Line { file, line: from });
        }
    }
}

/// A token that means the same wherever it stands.
fn lower_sign(token: &Token, out: &mut Lowering) {
    let text = out.slice(token.range);
    match token.kind.is {
        Is::Lock => {
            let Some(lock) = Lock::leading(text) else {
                return;
            };
            out.known(lock.verb, Kind::Action);
            let names = lock.files.iter().map(|file| file.name);
            names
                .filter(|name| !has_placeholder(name))
                .for_each(|name| file(name, out));
        }
        Is::Depends => {
            let (arrow, tasks) = text.split_at(2);
            out.known(arrow, Kind::Action);
            for task in ranges(tasks.trim_start(), 'T') {
                out.value(task.text, ValueKind::Task(task.from));
            }
        }
        Is::Attempt => {
            let (keyword, fraction) = text.split_once(':').unwrap_or_default();
            let (this, of) = fraction.trim_start().split_once('/').unwrap_or_default();
            let (number, of) = (number(this), number(of));
            out.known(keyword, Kind::Keyword);
            out.value(fraction.trim_start(), ValueKind::Attempt { number, of });
        }
        Is::Task => out.value(text, ValueKind::Task(task_id(token, out.text))),
        Is::Severity => _ = out.known(text, Kind::Priority),
        Is::Keyword => _ = out.known(text.split(':').next().unwrap_or(text), Kind::Keyword),
        Is::Action(_) | Is::Arrow => _ = out.known(text, Kind::Action),
        Is::Agent => {
            out.known(&text[..1], Kind::Action);
            out.mentions(&text[1..], &[]);
        }
        _ => {}
    }
}

/// Runs of ordinary words outside brackets. The word that a sign is fused to belongs to the sign.
fn free_text(details: &[Token], out: &mut Lowering) {
    let (mut depth, mut is_fused, mut is_running) = (0_usize, false, false);
    for Token { kind, range } in details {
        depth += usize::from(kind.is_mark(b'['));
        let is_sign = matches!(kind.is, Is::Action(_) | Is::Sign | Is::Arrow | Is::Depends);
        is_fused = is_sign || (is_fused && !kind.spaced);
        let is_words = matches!(
            kind.is,
            Is::Word(_) | Is::Quoted | Is::Placeholder | Is::Ellipsis
        );
        let is_free = depth == 0 && !is_fused && (is_words || (is_running && kind.is_any_mark()));
        match out.free_text.last_mut() {
            Some(run) if is_free && is_running => run.end = range.end(),
            _ => out.free_text.extend(is_free.then(|| range.span())),
        }
        is_running = is_free;
        depth = depth.saturating_sub(usize::from(kind.is_mark(b']')));
    }
}
