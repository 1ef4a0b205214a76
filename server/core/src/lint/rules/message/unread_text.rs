use std::iter;

use crate::base::text::{Span, plural};
use crate::dialect::dress::{COLONS, is_divider, is_tag, unwrap};
use crate::dialect::facts::{Occurrence, Usage};
use crate::dialect::template::{control, is_omission};
use crate::document::{Document, FileKind, is_transcript};
use crate::lint::finding::{Finding, Findings};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "unread-text",
    severity: Severity::Note,
    scope: RuleScope::Message,
    tags: &[],
    summary: "Text in a message file that belongs to no message.",
    explanation: "Nothing checks it, and `convert` leaves it out. It may be a message that went wrong. Comments, titles, \
        definitions, tables, tags, dividers and template lines are not reported. A transcript or inbox of Claude Code gets \
        one such note, since `liacl audit` reads those.",
    example: Example {
        given: &[],
        file: "a.talc",
        bad: "T1|T:build|S:c\nthe deploy failed, so try again",
        good: "T1|T:build|S:c\nT1|T:deploy|S:e|NL:try again",
    },
    check: Check::InOrder(check),
};

const MAX_TITLE_WORDS: usize = 6;

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    if !matches!(document.kind, FileKind::Messages(_)) {
        return Box::new(transcript_note(document).into_iter());
    }
    let lines = document.facts.other_text.iter().copied();
    let mut unread = lines
        .filter(|line| !has_a_purpose(*line, document))
        .peekable();
    Box::new(iter::from_fn(move || {
        let first = unread.next()?;
        let (mut last, mut count) = (first, 1);
        while let Some(next) = unread.next_if(|next| is_next_line(last, *next, &document.text)) {
            (last, count) = (next, count + 1);
        }
        Some(finding(first.to(last), count))
    }))
}

fn transcript_note(document: &Document) -> Option<Finding> {
    let may_be_one = matches!(document.kind, FileKind::Json | FileKind::Snippet);
    if !may_be_one || !is_transcript(&document.text) {
        return None;
    }
    let problem = "this is a record of Claude Code, whose messages `check` does not read";
    Some(Finding::new(
        Span::default(),
        problem,
        "run `liacl audit` on it",
    ))
}

fn finding(span: Span, lines: usize) -> Finding {
    let problem = match lines {
        1 => "this text is no part of a message".into(),
        _ => format!("these {} are no part of a message", plural(lines, "line")),
    };
    Finding::new(
        span,
        problem,
        "make it a message, or a comment that starts with `#`",
    )
}

fn is_next_line(above: Span, below: Span, text: &str) -> bool {
    let gap = &text[above.end..below.start];
    gap.trim().is_empty() && line_breaks(gap) == 1
}

fn line_breaks(gap: &str) -> usize {
    gap.matches('\n').count().max(gap.matches('\r').count())
}

fn has_a_purpose(span: Span, document: &Document) -> bool {
    let line = document.slice(span);
    let is_markup = is_tag(line)
        || is_divider(line)
        || ["|", "```", "~~~", "<!--"]
            .iter()
            .any(|start| line.starts_with(start));
    let is_template = is_omission(line) || control(line).is_some();
    let mut codes = Occurrence::within(&document.facts.occurrences, span);
    is_markup
        || is_template
        || is_title(span, &document.text)
        || codes.any(|code| code.usage == Usage::Definition)
}

/// A few words that are in emphasis, end with a colon, or start a paragraph with a capital.
fn is_title(span: Span, text: &str) -> bool {
    let line = span.slice(text);
    let inside = unwrap(line).filter(|_| !line.starts_with('`'));
    let title = inside.unwrap_or(line);
    let words = title.strip_suffix(COLONS).unwrap_or(title);
    if words.contains(['@', '|', ':', '=']) {
        return false;
    }
    let is_name = starts_paragraph(span, text)
        && words.starts_with(char::is_uppercase)
        && !words.ends_with(['.', '!', '?']);
    let is_short = words.split_whitespace().nth(MAX_TITLE_WORDS).is_none();
    words.len() < title.len() || (is_short && (inside.is_some() || is_name))
}

fn starts_paragraph(line: Span, text: &str) -> bool {
    let above = text[..line.start].trim_end_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let line_above = above.rsplit(['\n', '\r']).next().unwrap_or_default();
    above.is_empty()
        || line_above.starts_with("# ")
        || line_breaks(&text[above.len()..line.start]) > 1
}
