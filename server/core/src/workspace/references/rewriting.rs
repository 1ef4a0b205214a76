//! A new path or name, written in the manner of the old one. `None` where that is not sure to work.

use std::path::Path;

use super::site::Site;
use crate::base::text::relative;
use crate::document::{Document, Named, Reference, ReferenceKind, is_own_command, is_path_char};

/// `old_base` is the folder that the reference started at. `None` if it was only the end of a path.
pub fn path(
    site: &Site,
    reference: &Reference,
    old_base: Option<&Path>,
    file: &Path,
) -> Option<String> {
    let Site { document, root, .. } = site;
    let old = document.slice(reference.span);
    let bases = site.bases(reference, &document.identity);
    let follows_variable = document.text[..reference.span.start].ends_with('/');
    let base = match old_base {
        Some(base) if file.starts_with(base) && bases.iter().any(|it| it == base) => base,
        _ if follows_variable || reference.folder.is_some() => return None,
        _ if reference.starts_at_prompt(&document.text) => bases.first()?,
        None if !old.trim_end_matches('/').contains('/') => file.parent()?,
        _ => root,
    };

    let new = relative(file, base);
    if !new
        .chars()
        .all(|c| is_path_char(c) || (old.contains(c) && c != '%'))
    {
        return None;
    }
    let start = ["./", "/"]
        .into_iter()
        .find(|it| old.starts_with(it) && !new.starts_with(".."));
    let end = if old.ends_with('/') { "/" } else { "" };
    Some(format!("{}{new}{end}", start.unwrap_or_default()))
}

pub fn name(document: &Document, reference: &Reference, new: &str) -> Option<String> {
    let needs_run = lacks_run(document, reference)
        && (word_before(document, reference) == "npm" || is_own_command(new));
    let run = if needs_run { "run " } else { "" };
    let is_word = new.chars().all(|c| is_path_char(c) || c == ':');
    is_word.then(|| format!("{run}{new}"))
}

/// `npm test` and `pnpm lint`, unlike `npm run lint`.
pub fn lacks_run(document: &Document, reference: &Reference) -> bool {
    reference.kind == ReferenceKind::Name(Named::Script)
        && !word_before(document, reference).starts_with("run")
}

/// It passes over options.
fn word_before<'a>(document: &'a Document, reference: &Reference) -> &'a str {
    let before = &document.text[reference.line.start..reference.span.start];
    let mut words = before.rsplit([' ', '\t', '`', '"', '\'']);
    words
        .find(|word| !word.is_empty() && !word.starts_with('-'))
        .unwrap_or_default()
}
