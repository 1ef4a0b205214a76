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

/// Each candidate is tried on a copy of the mention's block.
const MAX_BLOCK_BYTES: usize = 8192;

/// The smallest change after which the agent's own parser finds the import.
pub fn repair(document: &Document, mention: Import, syntax: ImportSyntax) -> Option<Repair> {
    let block = document.outline.block_at(mention.span.start)?.span;
    if block.len() > MAX_BLOCK_BYTES {
        return None;
    }
    // A space inside the marks would end the emphasis.
    let (before, after) = (
        &document.text[..mention.span.start],
        &document.text[mention.span.end..],
    );
    let is_emphasised = before.ends_with(['*', '_']) || after.starts_with(['*', '_']);
    let is_harmless =
        |repair: &Repair| !is_emphasised || repair.edits.iter().all(|edit| edit.text != " ");
    let path = mention.path(&document.text);
    let in_block = |span: Span| Span::new(span.start - block.start, span.end - block.start);
    let works = |repair: &Repair| {
        let edits: Vec<Edit> = repair
            .edits
            .iter()
            .map(|edit| Edit::replace(in_block(edit.span), &edit.text))
            .collect();
        let repaired = document.with_text(text::apply(document.slice(block), &edits));
        let added: usize = edits.iter().map(|edit| edit.text.len()).sum();
        let place = in_block(Span::new(mention.span.start, mention.span.end + added));
        let mut imports = repaired
            .imports(syntax)
            .iter()
            .filter(|import| place.covers(import.span));
        imports.any(|import| is_same_path(&import.path(&repaired.text), &path))
    };
    candidates(&document.text, mention.span, block)
        .into_iter()
        .filter(is_harmless)
        .find(works)
}

fn is_same_path(a: &str, b: &str) -> bool {
    a.trim_start_matches("./") == b.trim_start_matches("./")
}

fn candidates(text: &str, span: Span, block: Span) -> [Repair; 6] {
    let insert = |offset, text: &str| Edit::replace(Span::empty(offset), text);
    let (space_before, space_after) = (insert(span.start, " "), insert(span.end, " "));
    let escaped = span.slice(text).replace("\\ ", " ").replace(' ', "\\ ");
    // The first line may start with a BOM, which is not in the block.
    let line = line_start(text, span.start).max(block.start);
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
