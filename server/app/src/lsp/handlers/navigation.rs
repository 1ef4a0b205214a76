//! Definition, references, rename and links.

use liacl_core::base::text::{LineIndex, UnreadFile, list};
use liacl_core::dialect::facts::Usage;
use liacl_core::ide::references::pick;
use liacl_core::ide::{At, navigation};
use tower_lsp_server::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp_server::ls_types::*;

use crate::lsp::snapshot::{Snapshot, TextMap};

pub fn definition(snapshot: Snapshot, offset: usize) -> Option<GotoDefinitionResponse> {
    let workspace = snapshot.state.searcher();
    let found = navigation::definition(snapshot.document(), offset, &workspace)?;
    let text = if found.path == snapshot.buffer.path {
        snapshot.document().text.clone()
    } else {
        workspace.files.read(&found.path).unwrap_or_default()
    };
    let lines = LineIndex::new(&text, snapshot.state.support.unit);
    let range = match found.at {
        At::Span(span) => TextMap {
            text: &text,
            lines: &lines,
        }
        .range(span),
        At::Line(line) => {
            let start = Position::new(line.min(lines.line_of(text.len())) as u32, 0);
            Range::new(start, start)
        }
    };
    Some(GotoDefinitionResponse::Array(vec![Location::new(
        snapshot.uri_of(&found.path)?,
        range,
    )]))
}

pub fn references(
    snapshot: Snapshot,
    offset: usize,
    with_declaration: bool,
) -> Option<Vec<Location>> {
    let picked = pick(snapshot.document(), offset)?;
    let mut locations = Vec::new();
    picked.visit(&snapshot.state.searcher(), |document| {
        let Some(uri) = snapshot.uri_of(&document.path) else {
            return;
        };
        let map = TextMap {
            text: &document.text,
            lines: &document.line_index(snapshot.state.support.unit),
        };
        let wanted = picked
            .within(document)
            .into_iter()
            .filter(|code| with_declaration || code.usage != Usage::Definition);
        locations.extend(wanted.map(|code| Location::new(uri.clone(), map.range(code.span))));
    });
    Some(locations)
}

pub fn highlights(snapshot: Snapshot, offset: usize) -> Option<Vec<DocumentHighlight>> {
    let highlights = pick(snapshot.document(), offset)?
        .within(snapshot.document())
        .into_iter()
        .map(|code| DocumentHighlight {
            range: snapshot.map().range(code.span),
            kind: Some(if code.usage == Usage::Definition {
                DocumentHighlightKind::WRITE
            } else {
                DocumentHighlightKind::READ
            }),
        });
    Some(highlights.collect())
}

fn refusal(reason: String) -> Error {
    Error {
        code: ErrorCode::ServerError(error_codes::REQUEST_FAILED),
        message: reason.into(),
        data: None,
    }
}

pub fn prepare_rename(snapshot: Snapshot, offset: usize) -> Option<Result<PrepareRenameResponse>> {
    let picked = pick(snapshot.document(), offset)?;
    Some(
        picked
            .fixed()
            .map(|()| PrepareRenameResponse::Range(snapshot.map().range(picked.occurrence.span)))
            .map_err(refusal),
    )
}

pub struct Renamed {
    pub edit: WorkspaceEdit,
    /// Names the files that could not be read, and may still hold the old name.
    pub warning: Option<String>,
}

pub fn rename(snapshot: Snapshot, offset: usize, name: &str) -> Option<Result<Renamed>> {
    let mut files = Vec::new();
    let outcome = pick(snapshot.document(), offset)?.rename(
        &snapshot.state.searcher(),
        name,
        |document, edits| {
            files.extend(snapshot.edit_of(&document.path, Some(&document.text), &edits));
        },
    );
    let renamed = |unread: Vec<UnreadFile>| {
        let names = unread.iter().map(|file| {
            format!(
                "{} ({})",
                snapshot.document().name_of(&file.path),
                file.cause
            )
        });
        let warning = format!(
            "The rename left out what liacl cannot read: {}",
            list(names, "and")
        );
        Renamed {
            edit: snapshot.workspace_edit(files),
            warning: (!unread.is_empty()).then_some(warning),
        }
    };
    Some(outcome.map(renamed).map_err(refusal))
}

pub fn links(snapshot: Snapshot) -> Vec<DocumentLink> {
    let links = navigation::links(snapshot.document(), &snapshot.state.workspace).into_iter();
    links
        .map(|(span, path)| DocumentLink {
            range: snapshot.map().range(span),
            target: snapshot.state.uri_of(&path),
            tooltip: None,
            data: None,
        })
        .collect()
}
