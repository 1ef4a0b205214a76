//! The spaces and dashes that only line up the columns of a table.

use super::cut::Cut;
use crate::base::text::{self, Edit, Span, code_spans};
use crate::prose::lexicon::{Class, Level};

/// The row of dashes under the header.
const DELIMITER_ROW: usize = 1;

/// One cut for the whole table, shown on its header. It is safe if it takes spaces, and terse if it
/// takes only dashes.
pub fn padding(text: &str, table: Span) -> Option<Cut> {
    let written = table.slice(text);
    let mut edits = Vec::new();
    let mut level = Level::Terse;
    for (index, line) in text::lines(written).enumerate() {
        let row = line.slice(written).trim_start();
        // In a template, a bar may be a filter.
        if row.contains('{') {
            continue;
        }
        for cell in cells(row) {
            let mut content = cell.trim_matches(' ');
            let left = if cell.starts_with(' ') { " " } else { "" };
            let right = if cell.ends_with(' ') && !content.is_empty() {
                " "
            } else {
                ""
            };
            if left.len() + content.len() + right.len() < cell.len() {
                level = Level::Safe;
            }
            if index == DELIMITER_ROW {
                content = shorten_delimiter(content);
            }
            let trimmed = [left, content, right].concat();
            if trimmed != cell {
                edits.push(Edit::replace(Span::of(written, cell), trimmed));
            }
        }
    }
    let header = text::lines(written).next()?;
    let shown = Span::new(table.start, table.start + header.end);
    let edit = Edit::replace(table, text::apply(written, &edits));
    Some(Cut::new(shown, Class::Padding, level, Some(edit)))
}

/// What stands between the bars of `row`. A bar in code or after a backslash parts nothing.
fn cells(row: &str) -> Vec<&str> {
    let mut code = code_spans(row).into_iter().peekable();
    let mut cells = Vec::new();
    let mut start = 0;
    for (bar, _) in row.match_indices('|') {
        while code.next_if(|code| code.end <= bar).is_some() {}
        let is_in_code = code.peek().is_some_and(|code| code.start < bar);
        if !is_in_code && !row[..bar].ends_with('\\') {
            cells.push(&row[start..bar]);
            start = bar + 1;
        }
    }
    cells.push(&row[start..]);
    cells
}

/// At most three dashes, with the colons that align the column.
fn shorten_delimiter(delimiter: &str) -> &str {
    let short = match (delimiter.starts_with(':'), delimiter.ends_with(':')) {
        (false, false) => "---",
        (true, false) => ":---",
        (false, true) => "---:",
        (true, true) => ":---:",
    };
    if short.len() < delimiter.len() {
        short
    } else {
        delimiter
    }
}
