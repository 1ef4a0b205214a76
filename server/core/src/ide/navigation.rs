//! Go to definition, and links.

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::cursor::{self, UnderCursor};
use super::{At, Location};
use crate::base::text::Span;
use crate::dialect::facts::{Link, Target, Usage};
use crate::document::{Document, Import};
use crate::schema::{Entry, Kind};
use crate::workspace::{Node, Workspace};

pub fn definition(document: &Document, offset: usize, workspace: &Workspace) -> Option<Location> {
    let UnderCursor {
        code, link, import, ..
    } = cursor::at(document, offset);
    let declared = code.and_then(|code| {
        Some((
            code.usage,
            code.entry.as_ref()?,
            code.entry.as_ref()?.origin.as_ref()?,
        ))
    });
    match declared {
        // From its definition, a file code leads on to its file.
        Some((Usage::Definition, entry, _)) => file_of(entry, workspace).map(top_of),
        Some((_, _, origin)) => Some(Location {
            path: origin.path.to_path_buf(),
            at: At::Span(origin.span),
        }),
        None => link
            .and_then(|link| follow(document, link, workspace))
            .or_else(|| imported(document, import?, workspace).map(top_of)),
    }
}

/// The pointers and imports that lead to a file.
pub fn links(document: &Document, workspace: &Workspace) -> Vec<(Span, PathBuf)> {
    let pointers = document
        .facts
        .links
        .iter()
        .filter_map(|link| Some((link.span, pointed_at(document, link, workspace)?)));
    let imports = document
        .imports()
        .iter()
        .filter_map(|import| Some((import.span, imported(document, *import, workspace)?)));
    pointers.chain(imports).collect()
}

fn top_of(path: PathBuf) -> Location {
    Location {
        path,
        at: At::Line(0),
    }
}

fn imported(document: &Document, import: Import, workspace: &Workspace) -> Option<PathBuf> {
    workspace.import_path(document, import).filter(|path| {
        workspace.files.node(path) == Some(Node::File) && workspace.follows_imports(document)
    })
}

fn pointed_at(document: &Document, link: &Link, workspace: &Workspace) -> Option<PathBuf> {
    let Target::Pointer { prefix, path, .. } = &link.target else {
        return None;
    };
    let file = workspace.pointer_path(document, prefix, document.slice(*path))?;
    [file.clone(), file.with_added_extension("md")]
        .into_iter()
        .find(|file| workspace.files.node(file) == Some(Node::File))
}

fn file_of(entry: &Entry, workspace: &Workspace) -> Option<PathBuf> {
    let names_file =
        entry.kind == Kind::File || crate::document::definitions::looks_like_path(&entry.meaning);
    workspace.find_file(
        &entry.origin.as_ref().filter(|_| names_file)?.path,
        &entry.meaning,
    )
}

fn follow(document: &Document, link: &Link, workspace: &Workspace) -> Option<Location> {
    match &link.target {
        Target::Pointer { .. } => pointed_at(document, link, workspace).map(top_of),
        Target::Here(span) => Some(Location {
            path: document.path.to_path_buf(),
            at: At::Span(*span),
        }),
        Target::Line { file, line } => {
            let name = document.slice(*file);
            let path = document.scope.team(name).map_or_else(
                || workspace.find_file(&document.path, name),
                |entry| file_of(entry, workspace),
            )?;
            Some(Location {
                path,
                at: At::Line(usize::try_from(*line).ok()?.saturating_sub(1)),
            })
        }
        Target::Reply => {
            let id = document.slice(link.span);
            let find = |other: &Document, before: usize| {
                let ids =
                    || {
                        other.facts.links.iter().filter(|link| {
                            link.target == Target::Id && other.slice(link.span) == id
                        })
                    };
                let found = ids()
                    .rfind(|link| link.span.start < before)
                    .or_else(|| ids().next())?;
                Some(Location {
                    path: other.path.to_path_buf(),
                    at: At::Span(found.span),
                })
            };
            let elsewhere = || {
                let mut found = None;
                let files = workspace.shared_files(document.context.root.as_slice());
                workspace.search(
                    files,
                    |text| text.contains(id),
                    |other| {
                        found = find(&other, 0);
                        if found.is_some() {
                            ControlFlow::Break(())
                        } else {
                            ControlFlow::Continue(())
                        }
                    },
                );
                found
            };
            find(document, link.span.start).or_else(elsewhere)
        }
        Target::Id => None,
    }
}
