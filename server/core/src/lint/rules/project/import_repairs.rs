//! Small changes that turn an `@path` which an agent overlooks into an import.

use std::slice;

use crate::base::text::{self, Edit, Span, line_break_at, line_start};
use crate::document::{Document, Import, ImportSyntax};

pub struct Repair {
    /// Why the agent overlooks it.
    pub cause: &'static str,
    pub title: &'static str,
    pub edits: Vec<Edit>,
}

/// The smallest change after which the agent's own parser finds the import.
pub fn repair(document: &Document, mention: Import, syntax: ImportSyntax) -> Option<Repair> {
    let path = mention.path(&document.text);
    let works = |repair: &Repair| {
        let repaired = document.with_text(text::apply(&document.text, &repair.edits));
        let added: usize = repair.edits.iter().map(|edit| edit.text.len()).sum();
        let place = Span::new(mention.span.start, mention.span.end + added);
        let mut imports = repaired.imports(syntax).iter();
        imports.any(|it| {
            place.covers(it.span)
                && it.path(&repaired.text).trim_start_matches("./") == path.trim_start_matches("./")
        })
    };
    candidates(&document.text, mention.span)
        .into_iter()
        .find(works)
}

fn candidates(text: &str, span: Span) -> [Repair; 6] {
    let insert = |offset, text: &str| Edit::replace(Span::empty(offset), text);
    let (space_before, space_after) = (insert(span.start, " "), insert(span.end, " "));
    let escaped = span.slice(text).replace("\\ ", " ").replace(' ', "\\ ");
    let line = line_start(text, span.start);
    let repair = |cause, title, edits: &[Edit]| Repair {
        cause,
        title,
        edits: edits.to_vec(),
    };
    [
        repair(
            "an import ends at the first space",
            "Escape the spaces",
            &[Edit::replace(span, &escaped)],
        ),
        repair(
            "the `@` must follow a space",
            "Put a space before it",
            slice::from_ref(&space_before),
        ),
        repair(
            "the mark after it is read as part of the path",
            "Put a space after it",
            slice::from_ref(&space_after),
        ),
        repair(
            "a path cannot start with this character",
            "Start the path with `./`",
            &[insert(span.start + 1, "./")],
        ),
        repair(
            "an import must stand between spaces",
            "Put spaces around it",
            &[space_before, space_after],
        ),
        repair(
            "it stands directly inside a tag",
            "Put a blank line before it",
            &[insert(line, &line_break_at(text, line))],
        ),
    ]
}
