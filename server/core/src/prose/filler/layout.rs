//! Lines that a writer set apart with spaces, such as a list of options. Markdown reads them as one paragraph,
//! but a model sees each line.

use crate::base::text::{self, Span};

/// How far from the start of its line a paragraph is looked for.
const DEEPEST: usize = 64;

/// How many bytes stand before `at` on its line.
pub fn column(text: &str, at: usize) -> usize {
    let before = &text[text.ceil_char_boundary(at.saturating_sub(DEEPEST))..at];
    let line = before.rsplit(['\n', '\r']).next().unwrap_or(before);
    line.trim_start_matches('\u{feff}').len()
}

/// The lines of `paragraph` that start to the right of `margin`, or that have columns.
pub fn lines_set_apart(text: &str, paragraph: Span, margin: usize) -> Vec<Span> {
    let written = paragraph.slice(text);
    let lines = text::lines(written).map(|line| Span::of(text, line.slice(written).trim()));
    let is_indented = |line: Span| {
        column(text, line.start) > margin + 1 || (margin == 0 && text[..line.start].ends_with('\t'))
    };
    lines
        .filter(|line| is_indented(*line) || has_columns(line.slice(text)))
        .collect()
}

/// Some people type two spaces after a sentence.
fn has_columns(line: &str) -> bool {
    line.contains('\t')
        || line
            .match_indices("  ")
            .any(|(at, _)| line[..at].ends_with(char::is_alphanumeric))
}
