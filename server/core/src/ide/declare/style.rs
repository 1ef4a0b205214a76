//! Writes a definition that looks like those around it.

use crate::base::markdown::{BlockKind, strip_list_marker};
use crate::base::text::{Edit, Span, line_break_at, line_start, lines};
use crate::document::Document;
use crate::document::definitions::cells;
use crate::schema::{Entry, Kind, Origin};

/// Stands for the meaning, which a person has to write.
const PLACEHOLDER: &str = "TODO";

#[derive(Clone, Copy)]
pub struct NewCode<'a> {
    pub spelling: &'a str,
    pub kind: Kind,
    /// The title of a section for its kind.
    pub heading: &'static str,
}

/// The text of a new protocol file, and where its placeholder stands.
pub fn new_file(code: NewCode) -> (Edit, Span) {
    let NewCode {
        spelling, heading, ..
    } = code;
    let start = format!("# Team protocol\n\n## {heading}\n\n- {spelling} = ");
    let placeholder = Span::new(start.len(), start.len() + PLACEHOLDER.len());
    let edit = Edit::insert(0, format!("{start}{PLACEHOLDER}\n"));
    (edit, placeholder)
}

/// A line like that of `model`, directly below it.
pub fn line_below(protocol: &Document, model: &Entry, code: NewCode) -> Option<Edit> {
    let text = protocol.text.as_str();
    let origin = model.origin.as_ref()?;
    let content = content_of_line(protocol, origin);
    let new_content = if is_table_row(protocol, origin) {
        row_like(text, content, origin, code)
    } else {
        assignment_like(text, content, origin, code)
    };

    let start = line_start(text, content.start);
    let line_break = line_break_at(text, start);
    let prefix = text[start..content.start].trim_start_matches('\u{feff}');
    let end = match text[content.end..].find(['\n', '\r']) {
        Some(length) => content.end + length,
        None => text.len(),
    };
    let line = format!("{line_break}{prefix}{new_content}");
    Some(Edit::insert(end, line))
}

/// A section at the end of the file.
pub fn new_section(protocol: &Document, code: NewCode) -> Edit {
    let text = &protocol.text;
    let gap = gap_before_section(text);
    let definition = definition_like_first(protocol, code);
    let section = format!("{gap}## {}\n\n{definition}\n", code.heading);
    Edit::insert(text.len(), section.replace('\n', &line_break_at(text, 0)))
}

/// The model's row with the new code and a placeholder, and its other cells empty.
fn row_like(text: &str, row: Span, model: &Origin, code: NewCode) -> String {
    let mut new_cells = Vec::new();
    for cell in cells(row.slice(text)) {
        let span = Span::of(text, cell);
        let new_cell = if span.covers(model.span) {
            cell.replacen(model.span.slice(text), code.spelling, 1)
        } else if span.covers(model.meaning) {
            PLACEHOLDER.into()
        } else {
            String::new()
        };
        new_cells.push(new_cell);
    }
    format!("| {} |", new_cells.join(" | "))
}

/// `CODE = TODO`, with the model's list marker, markup and spacing.
fn assignment_like(text: &str, line: Span, model: &Origin, code: NewCode) -> String {
    let marker = match strip_list_marker(line.slice(text)) {
        Some(item) => &text[line.start..Span::of(text, item).start],
        None => "",
    };
    let before_code = &text[line.start..model.span.start];
    let opening = &before_code[before_code.trim_end_matches(['`', '*']).len()..];
    let between = Span::new(model.span.end, model.meaning.start).slice(text);
    let backticks = opening.matches('`').count() + between.matches('`').count();
    let closing = if backticks % 2 == 1 { "`" } else { "" };
    let spelling = code.spelling;
    format!("{marker}{opening}{spelling}{between}{PLACEHOLDER}{closing}")
}

/// A table, a fence, a plain line or a list item, like the file's first definition.
fn definition_like_first(protocol: &Document, code: NewCode) -> String {
    let mut written = code.spelling.to_owned();
    if code.kind == Kind::Prefix {
        written.push(':');
    }
    let first = protocol.definitions.entries().first();
    let Some(model) = first.and_then(|entry| entry.origin.as_ref()) else {
        return format!("- {written} = {PLACEHOLDER}");
    };
    if protocol.text[..model.span.start].ends_with('`') {
        written = format!("`{written}`");
    }
    if is_table_row(protocol, model) {
        return format!("| Code | Meaning |\n|---|---|\n| {written} | {PLACEHOLDER} |");
    }
    let assignment = format!("{written} = {PLACEHOLDER}");
    match protocol.outline.block_at(model.span.start) {
        Some(block) if matches!(block.kind, BlockKind::Fence { .. }) => {
            format!("```\n{assignment}\n```")
        }
        Some(block) if !block.nested => assignment,
        _ => format!("- {assignment}"),
    }
}

/// The line ends that are missing for one blank line after `text`.
fn gap_before_section(text: &str) -> String {
    let content = text.trim_end();
    if content.is_empty() {
        return String::new();
    }
    let line_ends = lines(&text[content.len()..]).count() - 1;
    "\n".repeat(2_usize.saturating_sub(line_ends))
}

/// The line that holds a definition, without its prefixes and outer spaces.
fn content_of_line(protocol: &Document, origin: &Origin) -> Span {
    let lines = &protocol.outline.lines;
    let index = lines.partition_point(|line| line.end < origin.span.start);
    lines[index].trim(&protocol.text)
}

fn is_table_row(protocol: &Document, origin: &Origin) -> bool {
    let first = origin.span.min(origin.meaning);
    let last = origin.span.max(origin.meaning);
    let between = protocol.slice(Span::new(first.end, last.start));
    between.contains('|')
}
