//! Joins lines that were broken in the middle of a sentence only to keep them short.

use super::cut::Cut;
use crate::base::text::{Edit, Span};
use crate::prose::lexicon::word::{bare, is_dash, is_plain};
use crate::prose::lexicon::{Class, Level};
use crate::prose::segment::Passage;

/// A shorter line was probably ended on purpose.
const MIN_WRAPPED_BYTES: usize = 50;
/// No sentence ends in one of these.
const UNFINISHED: &[&str] = &[
    "a", "an", "the", "and", "or", "but", "of", "than", "as", "via", "into", "its", "their",
    "your", "our",
];

/// `wraps` are the line ends in `passage` that Markdown reads as a space.
pub fn cuts(passage: &Passage, wraps: &[Span]) -> Vec<Cut> {
    let written = passage.written();
    // Lines with neither a capital nor a full stop may be a list without markers.
    if written.starts_with(char::is_lowercase) && !written.ends_with(['.', ':']) {
        return Vec::new();
    }
    let mut cuts = Vec::new();
    let mut may_be_list = false;
    for wrap in wraps {
        let above = last_line(passage.before(wrap.start)).trim_end();
        let below = first_line(passage.after(wrap.end).trim_start_matches([' ', '\t']));
        // So may the lines after a colon.
        may_be_list |= above.trim_end_matches('*').ends_with(':');
        if above.len() < MIN_WRAPPED_BYTES || starts_with_label(below) {
            continue;
        }
        let (Some(last), Some(first)) = (
            above.split_whitespace().next_back(),
            below.split_whitespace().next(),
        ) else {
            continue;
        };
        let continues = if UNFINISHED.contains(&last) {
            starts_word(first)
        } else {
            !may_be_list && runs_on(last, first)
        };
        if continues && let Some(cut) = join(passage, last, first) {
            cuts.push(cut);
        }
    }
    cuts
}

fn first_line(text: &str) -> &str {
    text.split(['\n', '\r']).next().unwrap_or_default()
}

fn last_line(text: &str) -> &str {
    text.rsplit(['\n', '\r']).next().unwrap_or_default()
}

fn starts_word(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || "`([\"".contains(c))
}

/// One sentence runs from the `last` token of a line to the `first` of the next.
fn runs_on(last: &str, first: &str) -> bool {
    if last.ends_with(',') {
        return starts_word(first);
    }
    let is_open = last.ends_with(|c: char| c.is_alphanumeric() || "`;)".contains(c));
    is_open && first.starts_with(char::is_lowercase) && is_plain(&bare(first).replace('-', ""))
}

/// Puts one space between the `last` token of a line and the `first` of the next.
fn join(passage: &Passage, last: &str, first: &str) -> Option<Cut> {
    let last_span = Span::of(passage.text, last);
    let first_span = Span::of(passage.text, first);
    let joint = Span::new(last_span.end, first_span.start);
    // A line that is protected up to its end is a command, or part of a quotation.
    if passage.is_protected(joint)
        || (passage.is_protected(last_span) && !last.contains('`'))
        || (passage.is_protected(first_span) && !first.contains(['`', '[', '"']))
    {
        return None;
    }
    Some(Cut::of_edit(
        Class::Wrap,
        Level::Terse,
        Edit::replace(joint, " "),
    ))
}

/// "Split cache: …", "fast - …" or "b) …".
fn starts_with_label(line: &str) -> bool {
    let tokens = || line.split_whitespace();
    let first = tokens().next().unwrap_or_default();
    let is_marker = first.len() <= 3 && first.ends_with([')', '.']);
    let is_separator = |token: &str| is_dash(token) || matches!(token, "=" | "->" | "→");
    let ends_label = |token: &str| token.trim_end_matches('*').ends_with(':');
    is_marker
        || first.contains(':')
        || tokens().take(3).any(is_separator)
        || tokens().take(5).any(ends_label)
}
