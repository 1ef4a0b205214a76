//! Go to definition, and links.

use std::path::{Path, PathBuf};

use super::cursor;
use crate::base::text::Span;
use crate::dialect::facts::{Link, Target, Usage};
use crate::document::Document;
use crate::document::definitions::looks_like_path;
use crate::schema::{Entry, Kind};
use crate::workspace::{Node, Workspace};

/// A place in some file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub path: PathBuf,
    pub at: At,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum At {
    Span(Span),
    /// From 0. The file is not read, so the line may be past its end.
    Line(usize),
}

impl Location {
    fn span(path: &Path, span: Span) -> Self {
        Self {
            path: path.into(),
            at: At::Span(span),
        }
    }

    fn top_of(path: PathBuf) -> Self {
        Self {
            path,
            at: At::Line(0),
        }
    }
}

pub fn definition(document: &Document, offset: usize, workspace: &Workspace) -> Option<Location> {
    let here = cursor::at(document, offset);
    if let Some(code) = here.code
        && let Some(entry) = &code.entry
        && let Some(origin) = &entry.origin
    {
        // From its definition, a file code leads on to its file.
        if code.usage == Usage::Definition {
            return file_of(entry, workspace).map(Location::top_of);
        }
        return Some(Location::span(&origin.path, origin.span));
    }
    if let Some(target) = here.link.and_then(|link| follow(document, link, workspace)) {
        return Some(target);
    }
    if let Some(import) = here.import {
        return workspace
            .followed_import(document, import)
            .map(Location::top_of);
    }
    let mut paths = workspace.referenced_paths(document).into_iter();
    let (_, path) = paths.find(|(span, _)| span.touches(offset))?;
    is_file(&path, workspace).then(|| Location::top_of(path))
}

/// The pointers and imports that lead to a file, and the paths that exist.
pub fn links(document: &Document, workspace: &Workspace) -> Vec<(Span, PathBuf)> {
    let mut links = Vec::new();
    for link in &document.facts.links {
        if let Some(file) = pointed_at(document, link, workspace) {
            links.push((link.span, file));
        }
    }
    for reference in workspace.import_references(document) {
        if reference.is_followed() {
            links.push((reference.mention.span, reference.file));
        }
    }
    links.extend(workspace.referenced_paths(document));
    links
}

fn follow(document: &Document, link: &Link, workspace: &Workspace) -> Option<Location> {
    match &link.target {
        Target::Pointer { .. } => pointed_at(document, link, workspace).map(Location::top_of),
        Target::Here(span) => Some(Location::span(&document.path, *span)),
        Target::Line { file, line } => {
            let path = file_named(document.slice(*file), document, workspace)?;
            let line = usize::try_from(*line).ok()?.saturating_sub(1);
            Some(Location {
                path,
                at: At::Line(line),
            })
        }
        Target::Reply => replied_to_here(document, link)
            .or_else(|| replied_to_elsewhere(document, link, workspace)),
        Target::Id => None,
    }
}

/// A pointer may name a note without its extension.
fn pointed_at(document: &Document, link: &Link, workspace: &Workspace) -> Option<PathBuf> {
    let Target::Pointer { prefix, path, .. } = &link.target else {
        return None;
    };
    let file = workspace.pointer_path(document, &prefix.code, document.slice(*path))?;
    let note = file.with_added_extension("md");
    [file, note]
        .into_iter()
        .find(|path| is_file(path, workspace))
}

fn is_file(path: &Path, workspace: &Workspace) -> bool {
    workspace.files.node(path) == Some(Node::File)
}

/// `name` is a team's code, or a file's own name.
fn file_named(name: &str, document: &Document, workspace: &Workspace) -> Option<PathBuf> {
    match document.scope.team(name) {
        Some(entry) => file_of(entry, workspace),
        None => workspace.find_file(&document.path, name),
    }
}

fn file_of(entry: &Entry, workspace: &Workspace) -> Option<PathBuf> {
    if entry.kind != Kind::File && !looks_like_path(&entry.meaning) {
        return None;
    }
    workspace.find_file(&entry.origin.as_ref()?.path, &entry.meaning)
}

/// The nearest message above with that id, or else the first below.
fn replied_to_here(document: &Document, reply: &Link) -> Option<Location> {
    let id = document.slice(reply.span);
    let has_id =
        |link: &&Link| matches!(link.target, Target::Id) && document.slice(link.span) == id;
    let mut candidates = document.facts.links.iter().filter(has_id);
    let above = candidates
        .clone()
        .rfind(|link| link.span.start < reply.span.start);
    let found = above.or_else(|| candidates.next())?;
    Some(Location::span(&document.path, found.span))
}

fn replied_to_elsewhere(
    document: &Document,
    reply: &Link,
    workspace: &Workspace,
) -> Option<Location> {
    let id = document.slice(reply.span);
    let index = workspace.index(document.context.root.as_slice()).ok()?;
    for summary in index.summaries() {
        if let Some((_, span)) = summary.message_ids.iter().find(|(other, _)| **other == *id) {
            return Some(Location::span(&summary.path, *span));
        }
    }
    None
}
