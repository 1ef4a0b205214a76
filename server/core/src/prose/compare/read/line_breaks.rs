//! Tells a line that was ended on purpose from one that was only wrapped.

use super::paragraphs::{Form, Paragraph};
use crate::base::markdown::indentation;
use crate::base::text::line_start;

/// A line that ends before this column was not wrapped.
const MIN_WRAPPED_BYTES: usize = 56;
/// No statement ends in one of these.
const OPEN_ENDS: [&str; 14] = [
    "a", "an", "the", "of", "to", "from", "with", "into", "and", "or", "if", "unless", "not",
    "never",
];

/// `paragraph` in parts, since many prompts have one rule on each line and no full stops.
pub fn split(text: &str, paragraph: Paragraph) -> Vec<Paragraph> {
    let mut parts = vec![Paragraph {
        lines: vec![paragraph.lines[0]],
        ..paragraph
    }];
    for pair in paragraph.lines.windows(2) {
        let (line, next) = (pair[0], pair[1]);
        if is_ended(line.slice(text), next.slice(text)) {
            parts.push(Paragraph {
                form: Form::Prose,
                lines: vec![next],
                indent: indentation(&text[line_start(text, next.start)..next.start]),
                is_quoted: paragraph.is_quoted,
            });
        } else if let Some(open) = parts.last_mut() {
            open.lines.push(next);
        }
    }
    parts
}

fn is_ended(line: &str, next: &str) -> bool {
    let has_open = |mark: char| line.matches(mark).count() % 2 == 1;
    let last_word = line.rsplit(' ').next().unwrap_or(line);
    let goes_on = next.starts_with(char::is_lowercase)
        || has_open('`')
        || has_open('"')
        || OPEN_ENDS.contains(&last_word);
    !goes_on && (line.len() < MIN_WRAPPED_BYTES || line.ends_with(':'))
}
