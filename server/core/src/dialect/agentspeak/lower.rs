//! One message as facts.

use super::codes::{acts_on_file, category, subjects, unless_known};
use super::head::{self, Expect, Opening, Status};
use super::lists;
use super::token::{Is, Token};
use super::tree::{self, Utterance};
use crate::base::text::Span;
use crate::dialect::facts::{Facts, Message, MissingPart, Place, Target, Usage, ValueKind};
use crate::dialect::template::{has_placeholder, is_unfilled};
use crate::dialect::{Lowering, is_digits, number};
use crate::schema::{Kind, is_greek_letter};

pub fn first_word(text: &str) -> &str {
    text.split_whitespace().next().unwrap_or(text)
}

/// The tokens that follow the status in their fixed order, before the free details.
#[derive(Default)]
pub struct Lead<'a> {
    pub tasks: Vec<u64>,
    pub severity: Option<usize>,
    pub subjects: Vec<usize>,
    /// `BATCH`, `!retry`, `:partial`, `?` and the like, fused to the status.
    pub qualifier: Option<&'a str>,
    /// The first token of the details.
    pub end: usize,
}

impl<'a> Lead<'a> {
    pub fn of(tokens: &[Token<'a>]) -> Self {
        let mut lead = Self::default();
        match tokens {
            [sign, word, ..]
                if !sign.spaced
                    && !word.spaced
                    && word.kind == Is::Word
                    && (sign.is(':')
                        || matches!((sign.text, word.text), ("!", "retry" | "fail"))) =>
            {
                (lead.qualifier, lead.end) = (Some(word.text), 2);
            }
            [word, ..] if word.text == "BATCH" || (word.is('?') && !word.spaced) => {
                (lead.qualifier, lead.end) = (Some(word.text), 1)
            }
            _ => {}
        }
        while let Some(token) = tokens.get(lead.end) {
            match token.kind {
                Is::Task(id) => lead.tasks.push(id),
                Is::Severity if lead.severity.is_none() && lead.qualifier != Some("BATCH") => {
                    lead.severity = Some(lead.end)
                }
                Is::Mark(',')
                    if matches!(
                        tokens.get(lead.end + 1),
                        Some(Token {
                            kind: Is::Task(_),
                            ..
                        })
                    ) => {}
                Is::Placeholder => {}
                _ => break,
            }
            lead.end += 1;
        }
        lead.subjects = subjects(tokens, lead.end);
        lead.end = lead.subjects.last().map_or(lead.end, |last| last + 1);
        lead
    }
}

pub fn message(utterance: &Utterance, out: &mut Lowering) {
    let mut message = out.message(&utterance.lines);
    message.sender = utterance.sender.map(|sender| out.span(sender));
    for text in &utterance.preamble {
        out.mentions(text, &[]);
        message.free_text.push(out.span(text));
    }
    if let Some(route) = utterance.route {
        out.mentions(route.sender, &[]);
        out.mentions(route.receivers, &[]);
    }
    if let Some(head) = &utterance.head {
        head.urgency.and_then(|sign| out.known(sign, Kind::Action));
        let tokens = &utterance.tokens;
        let mut files = vec![false; tokens.len()];
        let mut details = 0;
        match &head.opening {
            Opening::Status(status) => {
                let lead = Lead::of(tokens);
                lower_status(status, &lead, utterance, out);
                lower_placeholders(&tokens[..lead.end], out);
                lead.subjects
                    .iter()
                    .for_each(|&subject| files[subject] = acts_on_file(tokens, lead.end));
                details = lead.end;
            }
            Opening::Address { sign, .. } => drop(out.known(sign, Kind::Action)),
            Opening::Bare => {}
        }
        lists::lower(utterance, &mut files, out);
        lower_tokens(tokens, &files, out);
        free_text(&tokens[details..], &mut message, out);
    } else if !utterance.excerpt {
        let word = first_word(
            utterance
                .preamble
                .first()
                .or(utterance.lines.first())
                .unwrap_or(&utterance.head_line),
        );
        out.facts
            .missing_parts
            .push((out.span(word), MissingPart::Status));
    }
    out.facts.messages.push(message);
}

fn lower_status(status: &Status, lead: &Lead, utterance: &Utterance, out: &mut Lowering) {
    let tokens = &utterance.tokens;
    if out
        .scope
        .any_case(out.dialect, Kind::State, status.word)
        .is_some()
    {
        out.loose_code(status.word, Kind::State, Usage::Closed);
    } else {
        out.occurrence(
            status.word,
            Kind::State,
            None,
            if is_greek_letter(status.word) {
                Usage::Open
            } else {
                Usage::Closed
            },
        );
    }
    let is_bug = status.meant == "epsilon";
    match status.digits {
        Some(digits) if is_bug => drop(out.exact_code(digits, Kind::Priority, Usage::Closed)),
        Some(digits) => out.value(digits, ValueKind::Percent(number(digits) as f64)),
        None => {}
    }
    // In `beta P99 latency` the P is a percentile.
    let is_severity = |token: &&Token| is_bug || !token.spaced || token.text.len() == 2;
    if let Some(severity) = lead
        .severity
        .map(|index| &tokens[index])
        .filter(is_severity)
    {
        unless_known(severity.text, out);
    }
    match lead.qualifier {
        Some("retry" | "fail") if tokens[0].text == "!" => {
            let both = Span::of(out.text, tokens[0].text).to(Span::of(out.text, tokens[1].text));
            out.known(both.slice(out.text), Kind::Keyword);
        }
        Some(word) if status.meant == "theta" && tokens[0].is(':') && !is_digits(word) => {
            category(word, out)
        }
        _ => {}
    }
    let says = |kind: fn(&Is) -> bool| tokens.iter().any(|token| kind(&token.kind));
    let graded = status.digits.is_some()
        || matches!(lead.qualifier, Some("BATCH" | "retry" | "fail"))
        || says(|kind| matches!(kind, Is::Severity))
        || tokens
            .iter()
            .take(lead.end)
            .any(|token| token.kind == Is::Placeholder);
    let gap = match status.meant.as_str() {
        "epsilon" if !graded => Some(MissingPart::Severity),
        "gamma"
            if !says(|kind| {
                !matches!(kind, Is::Task(_) | Is::Severity | Is::Mark(_) | Is::Break)
            }) =>
        {
            Some(MissingPart::Blocker)
        }
        _ => None,
    };
    let spelled_right = status.word.eq_ignore_ascii_case(&status.meant);
    if let Some(gap) =
        gap.filter(|_| out.place == Place::Dedicated && !utterance.excerpt && spelled_right)
    {
        let first = utterance
            .head
            .as_ref()
            .and_then(|head| head.urgency)
            .unwrap_or(status.word);
        out.facts
            .missing_parts
            .push((out.span(first).to(out.span(status.word)), gap));
    }
}

/// Those that stand for a task, a severity or a file. `[auth]` may as well be a label.
fn lower_placeholders(lead: &[Token], out: &mut Lowering) {
    for token in lead.iter().filter(|token| token.kind == Is::Placeholder) {
        let slot = token
            .text
            .strip_prefix(['T', 'L', 'P'])
            .unwrap_or(token.text);
        let goes_on =
            out.text[Span::of(out.text, slot).end..].starts_with(|c: char| c.is_ascii_digit());
        if is_unfilled(slot) || (slot == "#" && !goes_on) {
            out.placeholder(token.text);
        }
    }
}

/// A word in a file's place. Short capitals there must be declared, once the team declares file codes.
fn file(word: &str, out: &mut Lowering) {
    let is_code =
        (2..=3).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_uppercase());
    match out.scope.team(word) {
        Some(entry) => out.occurrence(word, entry.kind, Some(entry), Usage::Open),
        None if is_code && out.scope.team_declares(Kind::File) => {
            out.occurrence(word, Kind::File, None, Usage::Open)
        }
        None => {}
    }
}

fn lower_tokens(tokens: &[Token], files: &[bool], out: &mut Lowering) {
    let mut last_file = None;
    for (index, token) in tokens.iter().enumerate() {
        match &token.kind {
            Is::Word if matches!(token.text, "BATCH" | "DONE") => {
                out.known(token.text, Kind::Keyword);
            }
            Is::Word => {
                if files[index] {
                    file(token.text, out)
                } else {
                    out.mentions(token.text, &[])
                }
                let is_declared = out
                    .scope
                    .team(token.text)
                    .is_some_and(|entry| entry.kind == Kind::File);
                if is_declared || files[index] || (last_file.is_none() && token.text.contains('.'))
                {
                    last_file = Some(out.span(token.text));
                }
            }
            Is::Lock(lock) => {
                out.known(lock.verb, Kind::Action);
                lock.files
                    .iter()
                    .filter(|(name, _)| !has_placeholder(name))
                    .for_each(|(name, _)| file(name, out));
            }
            Is::Depends { arrow, tasks } => {
                out.known(arrow, Kind::Action);
                tasks
                    .iter()
                    .for_each(|task| out.value(task.text, ValueKind::Task(task.from)));
            }
            Is::Lines(ranges) => {
                for range in ranges {
                    out.value(
                        range.text,
                        ValueKind::Lines {
                            from: range.from,
                            to: range.to,
                        },
                    );
                    last_file.into_iter().for_each(|file| {
                        out.link(
                            range.text,
                            Target::Line {
                                file,
                                line: range.from,
                            },
                        )
                    });
                }
            }
            Is::Attempt {
                fraction,
                number,
                of,
            } => {
                out.known(&token.text[.."attempt".len()], Kind::Keyword);
                out.value(
                    fraction,
                    ValueKind::Attempt {
                        number: *number,
                        of: *of,
                    },
                );
            }
            Is::Task(id) => out.value(token.text, ValueKind::Task(*id)),
            Is::Severity => drop(out.known(token.text, Kind::Priority)),
            Is::Keyword(word) => drop(out.known(word, Kind::Keyword)),
            Is::Action
                if index == 0
                    && !token.spaced
                    && matches!(
                        tokens.get(1),
                        Some(Token {
                            text: "retry" | "fail",
                            ..
                        })
                    ) => {}
            Is::Action | Is::Arrow => drop(out.known(token.text, Kind::Action)),
            Is::Agent => {
                out.known(&token.text[..1], Kind::Action);
                out.mentions(&token.text[1..], &[]);
            }
            _ => {}
        }
    }
}

/// Runs of ordinary words outside brackets. The word that an action is fused to is part of the action.
fn free_text(details: &[Token], message: &mut Message, out: &Lowering) {
    let (mut depth, mut fused, mut running) = (0_usize, false, false);
    for token in details {
        depth += usize::from(token.is('['));
        fused = matches!(token.kind, Is::Action | Is::Arrow | Is::Depends { .. })
            || (fused && !token.spaced);
        let is_plain = matches!(
            token.kind,
            Is::Word | Is::Quoted | Is::Placeholder | Is::Ellipsis | Is::Mark(_)
        );
        let is_free =
            is_plain && depth == 0 && !fused && (running || !matches!(token.kind, Is::Mark(_)));
        match message.free_text.last_mut() {
            Some(run) if is_free && running => run.end = out.span(token.text).end,
            _ => message
                .free_text
                .extend(is_free.then(|| out.span(token.text))),
        }
        running = is_free;
        depth = depth.saturating_sub(usize::from(token.is(']')));
    }
}

/// A line of prose that starts with a status and then a task, a severity or a team's code: hover only.
pub fn aside<'a>(line: &'a str, out: &mut Lowering<'a, '_>) {
    let line = line.trim();
    if !matches!(
        head::head(line, Expect::Maybe, out.scope),
        Some(head::Head {
            opening: Opening::Status(_),
            ..
        })
    ) {
        return;
    }
    let transcript = tree::read(&[line], Place::Prose, out.scope);
    let is_marked = transcript.utterances.first().is_some_and(|utterance| {
        let lead = Lead::of(&utterance.tokens);
        let names_code = lead
            .subjects
            .iter()
            .any(|&subject| out.scope.team(utterance.tokens[subject].text).is_some());
        !lead.tasks.is_empty() || lead.severity.is_some() || names_code
    });
    if is_marked {
        let mut facts = Facts::default();
        let mut scratch = Lowering::new(out.text, out.scope, &mut facts);
        (scratch.dialect, scratch.place) = (out.dialect, out.place);
        transcript
            .utterances
            .iter()
            .for_each(|utterance| message(utterance, &mut scratch));
        out.facts.occurrences.extend(
            facts
                .occurrences
                .into_iter()
                .filter(|code| code.entry.is_some()),
        );
        out.facts.links.append(&mut facts.links);
        out.facts.asides.append(&mut facts.messages);
    }
}
