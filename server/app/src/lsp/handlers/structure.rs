//! Symbols, folds and semantic tokens.
#![expect(
    deprecated,
    reason = "the symbol types have a deprecated field that must be filled"
)]

use std::path::Path;

use liacl_core::base::text::Span;
use liacl_core::ide::outline::{self, Symbol};
use liacl_core::ide::{semantic_tokens, workspace_symbols};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use crate::lsp::scheduler::outdated;
use crate::lsp::session::{DocumentView, Snapshot};
use crate::lsp::wire::text_map::{TextMap, range_of};

pub fn symbols(view: DocumentView) -> DocumentSymbolResponse {
    let symbols = outline::symbols(view.document()).into_iter();
    let map = view.map();
    if view.support().nested_symbols {
        return DocumentSymbolResponse::Nested(symbols.map(|symbol| nested(symbol, map)).collect());
    }
    let mut list = Vec::new();
    for symbol in symbols {
        let location = Location::new(view.buffer.uri.clone(), map.range(symbol.span));
        list.push(flat(symbol.name, symbol.detail, symbol.kind, location));
    }
    DocumentSymbolResponse::Flat(list)
}

/// The team's codes, in every folder and in the projects of open files.
pub fn workspace_symbols(snapshot: &Snapshot, query: &str) -> Result<Vec<SymbolInformation>> {
    let workspace = snapshot.searcher();
    let contexts: Vec<_> = snapshot
        .buffers
        .values()
        .map(|buffer| workspace.context(&buffer.path))
        .collect();
    let mut folders: Vec<&Path> = snapshot.folders.iter().map(AsRef::as_ref).collect();
    folders.extend(
        contexts
            .iter()
            .filter_map(|context| context.root.as_deref()),
    );

    let mut symbols = Vec::new();
    for symbol in workspace_symbols::search(&workspace, folders, query).map_err(outdated)? {
        let Some(uri) = snapshot.uri_with_identity(&symbol.path, &symbol.identity) else {
            continue;
        };
        let location = Location::new(uri, range_of(symbol.place));
        let entry = symbol.entry;
        symbols.push(flat(
            entry.code.clone(),
            entry.meaning.clone(),
            outline::SymbolKind::Definition,
            location,
        ));
    }
    Ok(symbols)
}

fn symbol_kind(kind: outline::SymbolKind) -> SymbolKind {
    match kind {
        outline::SymbolKind::Message => SymbolKind::FUNCTION,
        outline::SymbolKind::Field => SymbolKind::FIELD,
        outline::SymbolKind::Definition => SymbolKind::CONSTANT,
        outline::SymbolKind::Section => SymbolKind::NAMESPACE,
    }
}

fn flat(
    name: String,
    detail: String,
    kind: outline::SymbolKind,
    location: Location,
) -> SymbolInformation {
    SymbolInformation {
        kind: symbol_kind(kind),
        name,
        tags: None,
        deprecated: None,
        location,
        container_name: Some(detail),
    }
}

fn nested(symbol: Symbol, map: TextMap) -> DocumentSymbol {
    DocumentSymbol {
        kind: symbol_kind(symbol.kind),
        name: symbol.name,
        detail: Some(symbol.detail).filter(|detail| !detail.is_empty()),
        tags: None,
        deprecated: None,
        range: map.range(symbol.span),
        selection_range: map.range(symbol.focus),
        children: Some(
            symbol
                .children
                .into_iter()
                .map(|child| nested(child, map))
                .collect(),
        ),
    }
}

/// `None` where there are none, so that the editor keeps its own.
pub fn folds(view: DocumentView) -> Option<Vec<FoldingRange>> {
    let mut folds = outline::folds(view.document());
    folds.truncate(view.support().max_folds);
    if folds.is_empty() {
        return None;
    }
    let lines = view.map().lines;
    let fold = |span: Span| FoldingRange {
        start_line: lines.line_of(span.start) as u32,
        end_line: lines.line_of(span.end) as u32,
        ..FoldingRange::default()
    };
    Some(folds.into_iter().map(fold).collect())
}

pub fn semantic_tokens(view: DocumentView, range: Option<Range>) -> SemanticTokens {
    let map = view.map();
    let wanted = range.map_or(map.whole(), |range| map.span(range));
    let mut data = Vec::new();
    // LSP gives each token's place from the one before it.
    let mut previous = Position::default();
    for token in semantic_tokens::tokens(view.document()) {
        if !token.span.overlaps(wanted) {
            continue;
        }
        let Range { start, end } = map.range(token.span);
        let previous_column = if start.line == previous.line {
            previous.character
        } else {
            0
        };
        data.push(SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: start.character - previous_column,
            length: end.character.saturating_sub(start.character),
            token_type: token.token_type as u32,
            token_modifiers_bitset: u32::from(token.declaration) | u32::from(token.builtin) << 1,
        });
        previous = start;
    }
    SemanticTokens {
        result_id: None,
        data,
    }
}
