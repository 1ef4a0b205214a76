//! Definition, references, rename and links.

use liacl_core::base::text::{UnreadFile, list};
use liacl_core::dialect::facts::Usage;
use liacl_core::document::Document;
use liacl_core::ide::navigation::{self, At};
use liacl_core::ide::references::code_at;
use liacl_core::ide::rename::RenameError;
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp_server::ls_types::*;

use super::workspace_edit;
use crate::lsp::scheduler::outdated;
use crate::lsp::session::DocumentView;
use crate::lsp::wire::text_map::{TextMap, range_of};

pub struct Renamed {
    pub edit: WorkspaceEdit,
    /// Names the files that could not be read, and may still hold the old name.
    pub warning: Option<String>,
}

pub fn definition(view: DocumentView, offset: usize) -> Option<GotoDefinitionResponse> {
    let found = navigation::definition(view.document(), offset, &view.snapshot.searcher())?;
    let range = if found.path == view.buffer.path {
        range_at(found.at, view.map())
    } else {
        range_at(found.at, view.snapshot.text_of(&found.path).map())
    };
    Some(GotoDefinitionResponse::Array(vec![Location::new(
        view.uri_of(&found.path)?,
        range,
    )]))
}

fn range_at(at: At, map: TextMap) -> Range {
    match at {
        At::Span(span) => map.range(span),
        At::Line(line) => {
            let last_line = map.lines.line_of(map.text.len());
            let start = Position::new(line.min(last_line) as u32, 0);
            Range::new(start, start)
        }
    }
}

pub fn references(
    view: DocumentView,
    offset: usize,
    context: ReferenceContext,
) -> Result<Option<Vec<Location>>> {
    let Some(code) = code_at(view.document(), offset) else {
        return Ok(None);
    };
    let references = code
        .references(&view.snapshot.searcher())
        .map_err(outdated)?;
    let mut locations = Vec::new();
    for file in references.files {
        let uri = if *file.path == view.buffer.path {
            Some(view.buffer.uri.clone())
        } else {
            view.snapshot.uri_with_identity(&file.path, &file.identity)
        };
        let Some(uri) = uri else { continue };
        for reference in file.places {
            if context.include_declaration || !reference.is_definition {
                locations.push(Location::new(uri.clone(), range_of(reference.place)));
            }
        }
    }
    Ok(Some(locations))
}

pub fn highlights(view: DocumentView, offset: usize) -> Option<Vec<DocumentHighlight>> {
    let mut highlights = Vec::new();
    for code in code_at(view.document(), offset)?.within(view.document()) {
        let kind = match code.usage {
            Usage::Definition => DocumentHighlightKind::WRITE,
            _ => DocumentHighlightKind::READ,
        };
        highlights.push(DocumentHighlight {
            range: view.map().range(code.span),
            kind: Some(kind),
        });
    }
    Some(highlights)
}

pub fn prepare_rename(view: DocumentView, offset: usize) -> Option<Result<PrepareRenameResponse>> {
    let code = code_at(view.document(), offset)?;
    let range = PrepareRenameResponse::Range(view.map().range(code.occurrence.span));
    Some(code.verify_renamable().map(|()| range).map_err(refusal))
}

pub fn rename(view: DocumentView, offset: usize, name: &str) -> Result<Option<Renamed>> {
    let Some(code) = code_at(view.document(), offset) else {
        return Ok(None);
    };
    // A file that is missed would keep the old name, so a rename trusts no earlier walk.
    let workspace = view.snapshot.searcher().rewalked();
    let mut files = Vec::new();
    let outcome = code.rename(&workspace, name, |document, edits| {
        files.extend(workspace_edit::of_file(
            view,
            &document.path,
            Some(&document.text),
            &edits,
        ));
    });
    let unread = outcome.map_err(refusal)?;
    Ok(Some(Renamed {
        edit: workspace_edit::in_files(files, view.support()),
        warning: left_out(&unread, view.document()),
    }))
}

fn left_out(unread: &[UnreadFile], document: &Document) -> Option<String> {
    if unread.is_empty() {
        return None;
    }
    let names = unread
        .iter()
        .map(|file| format!("{} ({})", document.name_of(&file.path), file.cause));
    Some(format!(
        "The rename left out what liacl cannot read: {}",
        list(names, "and")
    ))
}

fn refusal(error: RenameError) -> Error {
    Error {
        code: ErrorCode::ServerError(error_codes::REQUEST_FAILED),
        message: error.to_string().into(),
        data: None,
    }
}

pub fn links(view: DocumentView) -> Vec<DocumentLink> {
    let mut links = Vec::new();
    for (span, path) in navigation::links(view.document(), &view.snapshot.workspace) {
        let target = view.snapshot.uri_of(&path);
        links.push(DocumentLink {
            range: view.map().range(span),
            target,
            tooltip: None,
            data: None,
        });
    }
    links
}
