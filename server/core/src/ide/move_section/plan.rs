//! The move of one section: the new file, the line that is left, and the saving.

use std::path::PathBuf;

use super::destination::Destination;
use super::obstacles;
use crate::base::text::{self, Edit, Span};
use crate::document::{Document, FileKind};
use crate::workspace::cost::Costs;

/// Less does not pay for the call that reads the file.
const MIN_SAVING: usize = 20;

pub struct Move {
    pub title: String,
    /// No file is there yet.
    pub path: PathBuf,
    pub text: String,
    /// Puts one line in the place of the section.
    pub edit: Edit,
}

/// The move of the section that opens on the line of `offset`, if it keeps the meaning and saves.
pub fn plan(document: &Document, offset: usize, costs: Costs) -> Option<Move> {
    if !obstacles::may_give_sections(document) {
        return None;
    }
    let mut sections = document.sections().iter();
    let section = sections.find(|section| section.line.touches(offset))?;
    let workspace = costs.workspace;
    let destination = Destination::of(document, section, workspace)?;
    if obstacles::has_to_stay(document, section, &destination.path, workspace) {
        return None;
    }

    let span = section.span.trim(&document.text);
    let line_end = text::line_break_at(&document.text, section.line.start);
    let text = format!("{}{line_end}", document.slice(span));
    let pointer = destination.pointer(section.kind, document.slice(section.name));
    let edit = Edit::replace(span, as_paragraph(document, span, &pointer, &line_end));

    let rest = document.with_text(text::apply(&document.text, [&edit]));
    let moved = workspace.document(&destination.path, FileKind::Markdown, text);
    if !obstacles::codes_keep_their_meaning(document, &rest, &moved) {
        return None;
    }
    let saving = costs.loaded(document).checked_sub(costs.loaded(&rest))?;
    if saving < MIN_SAVING {
        return None;
    }
    Some(Move {
        title: format!(
            "Move this section to {}, to be read on demand (saves {})",
            destination.name,
            costs.label(saving)
        ),
        path: destination.path,
        text: moved.text,
        edit,
    })
}

/// `line` with the blank lines that keep it apart from the text on either side of `span`.
fn as_paragraph(document: &Document, span: Span, line: &str, line_end: &str) -> String {
    let above = document.text[..span.start].trim_start_matches('\u{feff}');
    let below = &document.text[span.end..];
    let gap_above = &above[above.trim_end().len()..];
    let gap_below = &below[..below.len() - below.trim_start().len()];
    let padding = |neighbour: &str, gap: &str| {
        let has_blank_line = text::lines(gap).count() > 2;
        if has_blank_line || neighbour == gap {
            ""
        } else {
            line_end
        }
    };
    format!(
        "{}{line}{}",
        padding(above, gap_above),
        padding(below, gap_below)
    )
}
