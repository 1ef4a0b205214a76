//! The value of a field that a template declares, in plain Markdown and in LIACL alike.

use std::sync::Arc;

use super::Lowering;
use super::dress::{MARKS, unwrap};
use super::facts::{FormatFault, Usage};
use super::template::{has_placeholder, is_ellipsis, leading_placeholder};
use crate::base::text::{Span, is_word_char};
use crate::schema::{Content, Entry, Kind, Part, folded};

/// What the first line of a value holds. All text is a slice of that line.
#[derive(Debug)]
pub enum Reading<'a, 'p> {
    Empty,
    Placeholder,
    Text(&'a str),
    /// Values of the field's set: one, or several as in `A or B`.
    Members(Vec<(&'a str, &'p Arc<Entry>)>),
    Unknown(&'a str),
    Number(&'a str),
    NoNumber(&'a str),
}

/// A live value was really sent. In an example, anything that looks like a placeholder is one.
pub fn read<'a, 'p>(value: &'a str, field: &'p Part, is_live: bool) -> Reading<'a, 'p> {
    let value = value.trim();
    if value.trim_matches(MARKS).is_empty() {
        return Reading::Empty;
    }
    let closed = match &field.content {
        Content::OneOf(set) => members(value, set),
        Content::Number => number(value).map(Reading::Number),
        _ => None,
    };
    match closed {
        Some(Reading::Members(found)) if is_live && found.len() == field.values().len() => {
            Reading::Placeholder
        }
        Some(reading) => reading,
        None if is_placeholder(value, field, is_live) => Reading::Placeholder,
        None => match field.content {
            Content::OneOf(_) => Reading::Unknown(wrong_words(value)),
            Content::Number => Reading::NoNumber(value),
            _ => Reading::Text(value),
        },
    }
}

impl<'a> Reading<'a, 'a> {
    /// The value in standard spelling, without a note.
    pub fn standard(&self) -> Option<&'a str> {
        match self {
            Self::Members(found) if found.len() == 1 => Some(&found[0].1.code),
            Self::Number(text) => Some(text),
            Self::Text(text) => Some(text.trim_matches(|c: char| !c.is_alphanumeric())),
            _ => None,
        }
    }
}

impl<'a> Reading<'a, '_> {
    /// Whether the field counts as not given.
    pub fn is_missing(&self, is_live: bool) -> bool {
        matches!(self, Self::Empty) || (is_live && matches!(self, Self::Placeholder))
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self, Self::Unknown(_) | Self::NoNumber(_))
    }

    /// What follows a value of a set or a number in `value`, which this was read from.
    pub fn note(&self, value: &'a str) -> &'a str {
        let word = match self {
            Self::Members(found) => found.last().map_or(value, |(word, _)| word),
            Self::Number(word) => word,
            _ => value,
        };
        let after = &value[Span::of(value, word).end..];
        let is_filling = |c: char| c.is_whitespace() || "*_`\"']>}.,;:!-–—".contains(c);
        after.trim_start_matches(is_filling).trim_end()
    }
}

/// Makes facts of the values in one message, and remembers which each field has had.
#[derive(Default)]
pub struct Values(Vec<(Arc<Part>, Arc<Entry>, Span)>);

impl Values {
    pub fn lower(&mut self, reading: &Reading, field: &Arc<Part>, out: &mut Lowering) {
        match reading {
            Reading::Members(found) => {
                for (word, entry) in found {
                    out.occurrence(word, Kind::Value, Some(entry), Usage::Closed);
                    // An example may list the choices.
                    if out.is_live || found.len() == 1 {
                        self.compare_with_first(word, entry, field, out);
                    }
                }
            }
            Reading::Unknown(words) => {
                out.format_fault(words, FormatFault::UnknownValue(Arc::clone(field)));
            }
            Reading::NoNumber(text) => {
                out.format_fault(text, FormatFault::NoNumber(Arc::clone(field)));
            }
            Reading::Empty | Reading::Placeholder | Reading::Text(_) | Reading::Number(_) => {}
        }
    }

    fn compare_with_first(
        &mut self,
        word: &str,
        entry: &Arc<Entry>,
        field: &Arc<Part>,
        out: &mut Lowering,
    ) {
        let field = Arc::clone(field);
        match self.0.iter().find(|(it, ..)| Arc::ptr_eq(it, &field)) {
            None => self.0.push((field, Arc::clone(entry), out.span(word))),
            Some((_, earlier, _)) if Arc::ptr_eq(earlier, entry) => {}
            Some(&(_, _, first)) => {
                out.format_fault(word, FormatFault::SecondValue { field, first });
            }
        }
    }
}

fn is_placeholder(value: &str, field: &Part, is_live: bool) -> bool {
    let is_code = value.starts_with('`');
    let value = unwrap(value).unwrap_or(value);
    let is_the_templates = |it: &String| it.len() <= value.len() && folded(value) == folded(it);
    if is_ellipsis(value) || field.placeholder.as_ref().is_some_and(is_the_templates) {
        return true;
    }
    if field.is_closed() && !is_live {
        return has_placeholder(value) || value.starts_with('[') || matches!(value, "N" | "X");
    }
    // `$HOME`, `{retries: 3}`, `<https://…>` and a tag in a code span say something.
    !is_code
        && value.starts_with(['<', '{'])
        && leading_placeholder(value) == Some(value)
        && !value.contains([':', '=', '/', '.'])
}

/// `value` from its first word on, without marks, brackets, quotation marks or a pictogram before that.
fn from_first_word(value: &str) -> &str {
    let is_dress = |c: char| {
        c.is_whitespace() || "*_`\"'[<{(".contains(c) || !(c.is_ascii() || c.is_alphanumeric())
    };
    value.trim_start_matches(is_dress)
}

fn members<'a, 'p>(value: &'a str, set: &'p [Arc<Entry>]) -> Option<Reading<'a, 'p>> {
    let (word, entry) = leading_member(value, set)?;
    let start = &value[Span::of(value, word).start..];
    // `DONE WITH DOUBTS` is a misspelt `DONE_WITH_DOUBTS`, and no `DONE` with a note.
    for longer in set.iter().filter(|it| it.code.len() > word.len()) {
        if let Some(written) = start.get(..longer.code.len())
            && folded(written) == folded(&longer.code)
        {
            return Some(Reading::Unknown(written));
        }
    }

    let mut found = vec![(word, entry)];
    let mut rest = &start[word.len()..];
    while let Some(next) = after_separator(rest) {
        let Some((word, entry)) = leading_member(next, set) else {
            break;
        };
        rest = &next[Span::of(next, word).end..];
        // In `PASS, fail count 0` the second word starts a note.
        if rest.starts_with(char::is_whitespace)
            && after_separator(rest).is_none()
            && !has_no_words(rest)
        {
            break;
        }
        found.push((word, entry));
    }
    if found.len() == 1 && runs_on(word, &start[word.len()..]) {
        return Some(Reading::Unknown(wrong_words(value)));
    }
    Some(Reading::Members(found))
}

/// Whether the next word makes another value of `word`, as in `DONE WITH CONCERNS` or `No blockers`.
/// Ordinary words after capitals are a note.
fn runs_on(word: &str, after: &str) -> bool {
    let next = after.split_whitespace().next().unwrap_or_default();
    let is_note = !word.contains(char::is_lowercase) && next.contains(char::is_lowercase);
    after.starts_with(char::is_whitespace) && next.starts_with(char::is_alphabetic) && !is_note
}

fn has_no_words(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with('(') || !text.contains(char::is_alphanumeric)
}

/// The text after the `|`, `/`, `,` or `or` that `text` starts with.
fn after_separator(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || "*_`\"']\\".contains(c));
    text.strip_prefix(['|', '/', ','])
        .or_else(|| text.strip_prefix("or")?.strip_prefix(char::is_whitespace))
}

/// The longest value of `set` that `text` starts with.
fn leading_member<'a, 'p>(
    text: &'a str,
    set: &'p [Arc<Entry>],
) -> Option<(&'a str, &'p Arc<Entry>)> {
    // A value may be a pictogram itself.
    let starts = [from_first_word(text), text.trim_start()];
    starts.into_iter().find_map(|start| {
        let spelled = |entry: &'p Arc<Entry>| Some((spelled_at(start, &entry.code)?, entry));
        set.iter()
            .filter_map(spelled)
            .max_by_key(|(word, _)| word.len())
    })
}

/// The start of `text`, if it is `code` in any letter case, perhaps with Markdown's escapes.
fn spelled_at<'a>(text: &'a str, code: &str) -> Option<&'a str> {
    let mut rest = text;
    for wanted in code.chars() {
        let mut characters = rest.strip_prefix('\\').unwrap_or(rest).chars();
        let found = characters.next()?;
        let is_same_space = found.is_whitespace() && wanted.is_whitespace();
        if !is_same_space && !found.to_lowercase().eq(wanted.to_lowercase()) {
            return None;
        }
        rest = characters.as_str();
    }
    let after_joiner = rest.trim_start_matches('\\');
    let after_joiner = after_joiner.strip_prefix(['_', '-']).unwrap_or(rest);
    let has_fraction = rest.strip_prefix('.').is_some_and(starts_with_digit);
    let goes_on =
        after_joiner.starts_with(char::is_alphanumeric) || rest.starts_with('+') || has_fraction;
    (!goes_on).then(|| &text[..text.len() - rest.len()])
}

/// The words that stand where a value should, up to the first sign that starts a note.
fn wrong_words(value: &str) -> &str {
    let start = from_first_word(value);
    if starts_with_digit(start) {
        return start.split_whitespace().next().unwrap_or(start);
    }
    let is_in_words = |c: char| is_word_char(c) || c.is_whitespace() || "/'+".contains(c);
    let words = start.split(|c| !is_in_words(c)).next().unwrap_or(start);
    let words = words.split(" - ").next().unwrap_or(words);
    match words.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '+') {
        "" => value,
        words => words,
    }
}

/// The number that starts `value`: `3`, `-2.5` or `1,200`. A unit may follow it, but `3fa9` and a date are none.
fn number(value: &str) -> Option<&str> {
    let start = from_first_word(value).trim_start_matches(['~', '#', '$']);
    let digits = start.strip_prefix(['-', '+']).unwrap_or(start);
    if !starts_with_digit(digits) {
        return None;
    }
    let after = digits.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
    let number = start[..start.len() - after.len()].trim_end_matches(['.', ',']);
    let mut unit = after.chars().take_while(|c| c.is_alphanumeric());
    let goes_on =
        after.strip_prefix('-').is_some_and(starts_with_digit) || unit.any(|c| c.is_ascii_digit());
    (!goes_on).then_some(number)
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}
