//! Symbols, folds and semantic tokens.
#![expect(
    deprecated,
    reason = "the symbol types have a deprecated field that must be filled"
)]

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::path::Path;

use liacl_core::base::text::Span;
use liacl_core::document::definitions;
use liacl_core::ide::outline::{self, Symbol};
use liacl_core::ide::semantic_tokens;
use tower_lsp_server::ls_types::*;

use crate::lsp::snapshot::{Snapshot, TextMap};
use crate::lsp::state::State;

const MAX_WORKSPACE_SYMBOLS: usize = 1000;

fn kind(symbol: &Symbol) -> SymbolKind {
    match symbol.kind {
        outline::SymbolKind::Message => SymbolKind::FUNCTION,
        outline::SymbolKind::Field => SymbolKind::FIELD,
        outline::SymbolKind::Definition => SymbolKind::CONSTANT,
    }
}

fn flat(symbol: Symbol, uri: &Uri, map: TextMap) -> SymbolInformation {
    let location = Location::new(uri.clone(), map.range(symbol.span));
    SymbolInformation {
        kind: kind(&symbol),
        name: symbol.name,
        tags: None,
        deprecated: None,
        location,
        container_name: Some(symbol.detail),
    }
}

fn nested(symbol: Symbol, map: TextMap) -> DocumentSymbol {
    DocumentSymbol {
        kind: kind(&symbol),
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

pub fn symbols(snapshot: Snapshot) -> DocumentSymbolResponse {
    let (symbols, map) = (
        outline::symbols(snapshot.document()).into_iter(),
        snapshot.map(),
    );
    if snapshot.state.support.nested_symbols {
        DocumentSymbolResponse::Nested(symbols.map(|symbol| nested(symbol, map)).collect())
    } else {
        DocumentSymbolResponse::Flat(
            symbols
                .map(|symbol| flat(symbol, &snapshot.buffer.uri, map))
                .collect(),
        )
    }
}

/// The team's codes whose name or meaning holds `query`, in every folder and in the projects of open files.
pub fn workspace_symbols(state: &State, query: &str) -> Vec<SymbolInformation> {
    let (workspace, query) = (state.searcher(), query.to_lowercase());
    let contexts: Vec<_> = state
        .buffers
        .values()
        .map(|buffer| workspace.context(&buffer.path))
        .collect();
    let roots = contexts
        .iter()
        .filter_map(|context| context.root.as_deref());
    let mut folders = Vec::from_iter(
        state
            .folders
            .iter()
            .map(AsRef::as_ref)
            .chain(roots)
            .collect::<BTreeSet<&Path>>(),
    );
    folders.dedup_by(|inner, outer| inner.starts_with(outer));
    let is_match = |symbol: &Symbol| {
        [&symbol.name, &symbol.detail]
            .iter()
            .any(|it| it.to_lowercase().contains(&query))
    };
    let mut symbols = Vec::new();
    workspace.search(
        workspace.shared_files(&folders),
        definitions::may_be_in,
        |document| {
            let matching: Vec<Symbol> = outline::definitions(&document).filter(is_match).collect();
            if !matching.is_empty()
                && let Some(uri) = state.uri_of(&document.path)
            {
                let map = TextMap {
                    text: &document.text,
                    lines: &document.line_index(state.support.unit),
                };
                symbols.extend(matching.into_iter().map(|symbol| flat(symbol, &uri, map)));
            }
            if symbols.len() < MAX_WORKSPACE_SYMBOLS {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        },
    );
    symbols.truncate(MAX_WORKSPACE_SYMBOLS);
    symbols
}

/// `None` where there are none, so that the editor keeps its own.
pub fn folds(snapshot: Snapshot) -> Option<Vec<FoldingRange>> {
    let lines = snapshot.map().lines;
    let fold = |span: Span| FoldingRange {
        start_line: lines.line_of(span.start) as u32,
        end_line: lines.line_of(span.end) as u32,
        ..FoldingRange::default()
    };
    let folds: Vec<_> = outline::folds(snapshot.document())
        .into_iter()
        .map(fold)
        .take(snapshot.state.support.most_folds)
        .collect();
    (!folds.is_empty()).then_some(folds)
}

pub fn semantic_tokens(snapshot: Snapshot, range: Option<Range>) -> SemanticTokens {
    let map = snapshot.map();
    let wanted = range.map_or(Span::new(0, map.text.len()), |range| map.span(range));
    let mut previous = Position::default();
    let tokens = semantic_tokens::tokens(snapshot.document())
        .into_iter()
        .filter(|token| token.span.overlaps(wanted))
        .map(|token| {
            let Range { start, end } = map.range(token.span);
            let before = std::mem::replace(&mut previous, start);
            SemanticToken {
                delta_line: start.line - before.line,
                delta_start: start.character
                    - if start.line == before.line {
                        before.character
                    } else {
                        0
                    },
                length: end.character.saturating_sub(start.character),
                token_type: token.colour as u32,
                token_modifiers_bitset: u32::from(token.declaration)
                    | u32::from(token.builtin) << 1,
            }
        });
    SemanticTokens {
        result_id: None,
        data: tokens.collect(),
    }
}
