//! Joins lines that were broken in the middle of a sentence only to keep them short.

use super::inline::Run;
use super::passage::{Passage, bare, is_plain};
use super::{Class, Cut, Level};
use crate::base::text::{Edit, Span};

/// A shorter line was probably ended on purpose.
const WRAPPED_LINE: usize = 50;
/// No sentence ends in one of these.
const UNFINISHED: &[&str] = &[
    "a", "an", "the", "and", "or", "but", "of", "than", "as", "via", "into", "its", "their",
    "your", "our",
];

pub fn cuts(run: &Run) -> Vec<Cut> {
    let passage = &run.passage;
    let written = passage.span.slice(passage.text);
    // Lines with neither a capital nor a full stop may be a list without markers.
    if written.starts_with(char::is_lowercase) && !written.ends_with(['.', ':']) {
        return Vec::new();
    }
    let mut cuts = Vec::new();
    let mut in_list = false;
    for wrap in &run.wraps {
        let above = passage
            .before(wrap.start)
            .rsplit(['\n', '\r'])
            .next()
            .unwrap_or_default()
            .trim_end();
        let below = passage
            .after(wrap.end)
            .trim_start_matches([' ', '\t'])
            .split(['\n', '\r'])
            .next()
            .unwrap_or_default();
        // So may the lines after a colon.
        in_list |= above.trim_end_matches('*').ends_with(':');
        if let Some(joint) = joint(passage, above, below, in_list) {
            cuts.push(Cut::new(
                joint,
                Class::Wrap,
                Level::Terse,
                Some(Edit::replace(joint, " ")),
            ));
        }
    }
    cuts
}

/// The space between two lines, if one sentence runs over it.
fn joint(passage: &Passage, above: &str, below: &str, in_list: bool) -> Option<Span> {
    let (last, first) = (
        above.split_whitespace().next_back()?,
        below.split_whitespace().next()?,
    );
    if above.len() < WRAPPED_LINE || starts_with_label(below) {
        return None;
    }
    let continues = if UNFINISHED.contains(&last) || (last.ends_with(',') && !in_list) {
        first.starts_with(|c: char| c.is_alphabetic() || "`([\"".contains(c))
    } else {
        let is_open = last.ends_with(|c: char| c.is_alphanumeric() || "`;)".contains(c));
        is_open
            && !in_list
            && first.starts_with(char::is_lowercase)
            && is_plain(&bare(first).replace('-', ""))
    };
    let joint = Span::new(
        Span::of(passage.text, above).end,
        Span::of(passage.text, first).start,
    );
    // A line that is locked up to its end is a command, or part of a quotation.
    let is_locked = passage.locks.touch(joint)
        || (passage.locks.touch(Span::of(passage.text, last)) && !last.contains('`'))
        || (passage.locks.touch(Span::of(passage.text, first)) && !first.contains(['`', '[', '"']));
    (continues && !is_locked).then_some(joint)
}

/// "Split cache: …", "fast - …" or "b) …".
fn starts_with_label(line: &str) -> bool {
    let is_marker = |token: &str| token.len() <= 3 && token.ends_with([')', '.']);
    let is_separator = |token: &str| matches!(token, "-" | "--" | "–" | "—" | "=" | "->" | "→");
    let mut tokens = line.split_whitespace();
    tokens
        .clone()
        .next()
        .is_some_and(|first| is_marker(first) || first.contains(':'))
        || tokens.clone().take(3).any(is_separator)
        || tokens
            .by_ref()
            .take(5)
            .any(|token| token.trim_end_matches('*').ends_with(':'))
}
