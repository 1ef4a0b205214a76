//! Lines that a writer set apart with spaces, such as a list of options. Markdown reads them as one paragraph,
//! but a model sees each line.

use crate::base::text::Span;

/// How far from the start of its line a paragraph is looked for.
const MAX_COLUMN: usize = 64;

/// How many bytes stand before `at` on its line.
pub fn column(text: &str, at: usize) -> usize {
    let before = &text[text.ceil_char_boundary(at.saturating_sub(MAX_COLUMN))..at];
    let line = before.rsplit(['\n', '\r']).next().unwrap_or(before);
    line.trim_start_matches('\u{feff}').len()
}

/// `line`, which is trimmed, starts to the right of `margin` or has columns.
pub fn is_set_apart(text: &str, line: Span, margin: usize) -> bool {
    let starts_with_tab = margin == 0 && text[..line.start].ends_with('\t');
    starts_with_tab || column(text, line.start) > margin + 1 || has_columns(line.slice(text))
}

/// Some people type two spaces after a sentence.
fn has_columns(line: &str) -> bool {
    line.contains('\t')
        || line
            .match_indices("  ")
            .any(|(at, _)| line[..at].ends_with(char::is_alphanumeric))
}
