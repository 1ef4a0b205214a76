//! Edits of one or several files, in the form that the editor takes.

use std::path::Path;

use liacl_core::base::text::{Edit, LineIndex};
use tower_lsp_server::ls_types::*;

use crate::lsp::snapshot::{Snapshot, TextMap};

pub struct FileEdit {
    uri: Uri,
    version: Option<i32>,
    edits: Vec<TextEdit>,
    is_new: bool,
}

impl Snapshot<'_> {
    /// The URI of any file. An unsaved buffer has one that its path does not give.
    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        if path == self.buffer.path {
            Some(self.buffer.uri.clone())
        } else {
            self.state.uri_of(path)
        }
    }

    pub fn edit_here(&self, edits: Vec<TextEdit>) -> WorkspaceEdit {
        self.workspace_edit(vec![FileEdit {
            uri: self.buffer.uri.clone(),
            version: Some(self.buffer.version),
            edits,
            is_new: false,
        }])
    }

    /// `text` is what `edits` fit, or `None` for a file to create.
    pub fn edit_of(&self, path: &Path, text: Option<&str>, edits: &[Edit]) -> Option<FileEdit> {
        let (is_new, text) = (text.is_none(), text.unwrap_or_default());
        let edits = TextMap {
            text,
            lines: &LineIndex::new(text, self.state.support.unit),
        }
        .edits(edits);
        let buffer = if path == self.buffer.path {
            Some(self.buffer)
        } else {
            self.state.buffer_of(path)
        };
        Some(FileEdit {
            uri: self.uri_of(path)?,
            version: buffer.map(|buffer| buffer.version),
            edits,
            is_new,
        })
    }

    pub fn workspace_edit(&self, files: Vec<FileEdit>) -> WorkspaceEdit {
        let support = &self.state.support;
        let creates = support.creates_files && files.iter().any(|file| file.is_new);
        if !support.document_changes && !creates {
            return WorkspaceEdit::new(
                files
                    .into_iter()
                    .map(|file| (file.uri, file.edits))
                    .collect(),
            );
        }
        let operations = files.into_iter().flat_map(
            |FileEdit {
                 uri,
                 version,
                 edits,
                 is_new,
             }| {
                let options = Some(CreateFileOptions {
                    overwrite: None,
                    ignore_if_exists: Some(true),
                });
                let create = (is_new && creates).then(|| {
                    ResourceOp::Create(CreateFile {
                        uri: uri.clone(),
                        options,
                        annotation_id: None,
                    })
                });
                let edit = TextDocumentEdit {
                    text_document: OptionalVersionedTextDocumentIdentifier { uri, version },
                    edits: edits.into_iter().map(OneOf::Left).collect(),
                };
                create
                    .map(DocumentChangeOperation::Op)
                    .into_iter()
                    .chain([DocumentChangeOperation::Edit(edit)])
            },
        );
        WorkspaceEdit {
            document_changes: Some(DocumentChanges::Operations(operations.collect())),
            ..WorkspaceEdit::default()
        }
    }
}
