//! `JR = Jira`, one or several to a line.

use super::candidate::{Candidate, MARKUP};
use super::kinds;
use crate::base::markdown::strip_list_marker;
use crate::base::text::{Span, is_capitals, is_word_char};
use crate::schema::{Kind, is_greek_letter};

const MAX_LABEL_WORDS: usize = 4;

/// A code and the `=` after it, as offsets in their line.
struct Assignment {
    code: Span,
    equals: usize,
}

pub fn candidates(line: &str) -> Vec<Candidate<'_>> {
    if memchr::memchr(b'=', line.as_bytes()).is_none() {
        return Vec::new();
    }
    let line = before_comment(strip_list_marker(line).unwrap_or(line));
    let assignments = assignments(line);
    let Some(first) = assignments.first() else {
        return Vec::new();
    };

    // Only a label may come first. Otherwise this is a sentence about a setting.
    let label = line[..first.code.start].trim_matches(is_markup_or_space);
    if !label.is_empty() && !is_label(label) {
        return Vec::new();
    }
    let label_kind = kinds::named_in(label);

    let mut candidates = Vec::with_capacity(assignments.len());
    let (mut backticks, mut counted) = (0, 0);
    for (index, assignment) in assignments.iter().enumerate() {
        backticks += line[counted..assignment.equals].matches('`').count();
        counted = assignment.equals;
        let next = assignments.get(index + 1);
        let end = next.map_or(line.len(), |next| next.code.start);
        let is_prefix = line[assignment.code.end..].starts_with(':');
        candidates.push(Candidate {
            code: assignment.code.slice(line),
            meaning: meaning(&line[assignment.equals + 1..end], backticks % 2 == 1),
            kind: if is_prefix {
                Some(Kind::Prefix)
            } else {
                label_kind
            },
        });
    }
    candidates
}

/// The first `=` of `line`, and each later one that is no part of a meaning.
fn assignments(line: &str) -> Vec<Assignment> {
    let mut found: Vec<Assignment> = Vec::new();
    let mut start = 0;
    for (equals, _) in line.match_indices('=') {
        let left = LeftSide::parse(&line[start..equals]);
        let counts = match found.first() {
            Some(first) => left.starts_another_definition(first.code.slice(line)),
            None => true,
        };
        if counts {
            let code = Span::of(line, left.code);
            found.push(Assignment { code, equals });
        }
        start = equals + 1;
    }
    found
}

/// The text before an `=`, back to the previous one.
struct LeftSide<'a> {
    before_code: &'a str,
    code: &'a str,
    /// The code ends in a colon, as a pointer prefix does.
    is_prefix: bool,
}

impl<'a> LeftSide<'a> {
    fn parse(text: &'a str) -> Self {
        let text = text.trim_end().trim_end_matches(MARKUP);
        let is_prefix = text.ends_with(':');
        let text = text.strip_suffix(':').unwrap_or(text);
        let before_code = text.trim_end_matches(is_word_char);
        Self {
            before_code,
            code: &text[before_code.len()..],
            is_prefix,
        }
    }

    fn starts_another_definition(&self, first_code: &str) -> bool {
        let before = self.before_code;
        if !before.trim_end_matches(MARKUP).ends_with(is_separator) {
            return false;
        }
        let looks_like_code =
            is_capitals(self.code) || is_greek_letter(self.code) || self.is_prefix;
        let is_lower_case_like_first =
            !is_capitals(first_code) && !self.code.contains(char::is_uppercase);
        let gap = &before[before.trim_end().len()..];
        let starts_column = gap.ends_with('\t') || gap.chars().count() >= 2;
        looks_like_code || is_lower_case_like_first || starts_column
    }
}

/// A few words that announce codes, as in `Files: CT = cart.ts`.
fn is_label(text: &str) -> bool {
    text.ends_with(':')
        && text.split_whitespace().count() <= MAX_LABEL_WORDS
        && (kinds::named_in(text).is_some() || text.to_lowercase().contains("code"))
}

/// `text` runs from an `=` to the next definition. One in a code span ends with that.
fn meaning(text: &str, is_in_code_span: bool) -> &str {
    let inside = text.split_once('`').filter(|_| is_in_code_span);
    let meaning = inside.map_or(text, |(inside, _)| inside);
    meaning.trim_matches(|c| is_separator(c) || MARKUP.contains(&c))
}

/// `line` up to a `#` that has a space on both sides.
fn before_comment(line: &str) -> &str {
    for at in memchr::memchr_iter(b'#', line.as_bytes()) {
        let (before, after) = (&line[..at], &line[at + 1..]);
        if before.ends_with(char::is_whitespace) && after.starts_with(char::is_whitespace) {
            return before.trim_end();
        }
    }
    line
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|')
}

fn is_markup_or_space(c: char) -> bool {
    c.is_whitespace() || MARKUP.contains(&c)
}
