//! Chooses the file and the edit that declare a code.

use std::path::{Path, PathBuf};

use super::style::{self, NewCode};
use crate::base::text::{Edit, Span, apply};
use crate::dialect::facts::Occurrence;
use crate::document::Document;
use crate::document::definitions::is_code;
use crate::document::kind::{PROTOCOL_FILE, is_markdown};
use crate::workspace::Workspace;

pub struct Declaration {
    pub title: String,
    pub path: PathBuf,
    /// The text that `edit` fits. `None` if the file is still to be created.
    pub old_text: Option<String>,
    pub edit: Edit,
    /// Where the meaning is still to be written, in the text after the edit.
    pub placeholder: Span,
}

/// `None` if a team cannot declare such a code.
pub fn declare(
    document: &Document,
    unknown: &Occurrence,
    workspace: &Workspace,
) -> Option<Declaration> {
    let code = NewCode {
        spelling: document.slice(unknown.span),
        kind: unknown.kind,
        heading: unknown.kind.heading()?,
    };
    if unknown.entry.is_some() || !is_code(code.spelling, code.kind) {
        return None;
    }
    let path = protocol_path(document)?;
    let title = format!(
        "Declare {} `{}` in {}",
        code.kind.noun(unknown.dialect),
        code.spelling,
        path.file_name()?.display()
    );

    let protocol = read_protocol(&path, document, workspace);
    let (edit, placeholder) = match &protocol {
        Some(protocol) => add_to(protocol, code)?,
        // A file that is there but cannot be read must not be replaced.
        None if workspace.files.node(&path).is_some() => return None,
        None => style::new_file(code),
    };
    Some(Declaration {
        title,
        path,
        old_text: protocol.map(|protocol| protocol.text),
        edit,
        placeholder,
    })
}

/// The nearest protocol file in Markdown, or else the place for a new one.
fn protocol_path(document: &Document) -> Option<PathBuf> {
    let context = &document.context;
    let nearest = context.protocols.iter().find(|it| is_markdown(&it.path));
    match nearest {
        // The editor may hold another text of the same file, under another name.
        Some(protocol) if protocol.identity == document.identity => {
            Some(document.path.to_path_buf())
        }
        Some(protocol) => Some(protocol.path.to_path_buf()),
        None => {
            let folder = context.root.as_deref().or(document.path.parent())?;
            Some(folder.join(PROTOCOL_FILE))
        }
    }
}

fn read_protocol(path: &Path, document: &Document, workspace: &Workspace) -> Option<Document> {
    if *document.path == *path {
        return Some(document.with_text(document.text.clone()));
    }
    workspace.read_document(path).ok()
}

/// The edit and its placeholder: below the last code of the same kind, or else in a new section.
fn add_to(protocol: &Document, code: NewCode) -> Option<(Edit, Span)> {
    if let Some(model) = protocol.definitions.of_kind(code.kind).last()
        && let Some(edit) = style::line_below(protocol, model, code)
        && let Some(placeholder) = read_back(protocol, &edit, code)
    {
        return Some((edit, placeholder));
    }
    let edit = style::new_section(protocol, code);
    let placeholder = read_back(protocol, &edit, code)?;
    Some((edit, placeholder))
}

/// Where the code's meaning stands after `edit`. `None` if the file's own style would not give
/// the code the right kind.
fn read_back(protocol: &Document, edit: &Edit, code: NewCode) -> Option<Span> {
    let edited = protocol.with_text(apply(&protocol.text, [edit]));
    let entry = edited.definitions.exact(code.kind, code.spelling)?;
    Some(entry.origin.as_ref()?.meaning)
}
