//! Edits of one or several files, in the form that the editor takes.

use std::path::Path;

use liacl_core::base::text::{Edit, LineIndex};
use tower_lsp_server::ls_types::*;

use crate::lsp::session::DocumentView;
use crate::lsp::wire::capabilities::ClientSupport;
use crate::lsp::wire::text_map::TextMap;

pub struct FileEdit {
    uri: Uri,
    version: Option<i32>,
    edits: Vec<TextEdit>,
    is_new: bool,
}

/// Edits of the document itself.
pub fn in_document(view: DocumentView, edits: Vec<TextEdit>) -> WorkspaceEdit {
    let file = FileEdit {
        uri: view.buffer.uri.clone(),
        version: Some(view.buffer.version),
        edits,
        is_new: false,
    };
    in_files(vec![file], view.support())
}

/// `text` is what `edits` fit, or `None` for a file to create.
pub fn of_file(
    view: DocumentView,
    path: &Path,
    text: Option<&str>,
    edits: &[Edit],
) -> Option<FileEdit> {
    let is_new = text.is_none();
    let text = text.unwrap_or_default();
    let map = TextMap {
        text,
        lines: &LineIndex::new(text, view.support().unit),
    };
    let buffer = if path == view.buffer.path {
        Some(view.buffer)
    } else {
        view.snapshot.buffer_of(path)
    };
    Some(FileEdit {
        uri: view.uri_of(path)?,
        version: buffer.map(|buffer| buffer.version),
        edits: map.edits(edits),
        is_new,
    })
}

pub fn in_files(files: Vec<FileEdit>, support: &ClientSupport) -> WorkspaceEdit {
    let creates = support.creates_files && files.iter().any(|file| file.is_new);
    if !support.document_changes && !creates {
        return WorkspaceEdit::new(
            files
                .into_iter()
                .map(|file| (file.uri, file.edits))
                .collect(),
        );
    }
    let mut operations = Vec::new();
    for FileEdit {
        uri,
        version,
        edits,
        is_new,
    } in files
    {
        if is_new && creates {
            operations.push(creation(uri.clone()));
        }
        operations.push(DocumentChangeOperation::Edit(TextDocumentEdit {
            text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
            edits: edits.into_iter().map(OneOf::Left).collect(),
        }));
    }
    WorkspaceEdit {
        document_changes: Some(DocumentChanges::Operations(operations)),
        ..WorkspaceEdit::default()
    }
}

fn creation(uri: Uri) -> DocumentChangeOperation {
    let options = CreateFileOptions {
        overwrite: None,
        ignore_if_exists: Some(true),
    };
    DocumentChangeOperation::Op(ResourceOp::Create(CreateFile {
        uri,
        options: Some(options),
        annotation_id: None,
    }))
}
