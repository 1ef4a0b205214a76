//! Hover, completion and inlay hints.

use liacl_core::ide::completion::{self, ItemKind, Request};
use liacl_core::ide::{hints, hover};
use liacl_core::schema::Kind;
use liacl_core::workspace::Node;
use tower_lsp_server::ls_types::*;

use crate::lsp::snapshot::Snapshot;

pub fn hover(snapshot: Snapshot, offset: usize) -> Option<Hover> {
    let found = hover::hover(snapshot.document(), offset, snapshot.costs())?;
    let (kind, value) = if snapshot.state.support.markdown_hover {
        (MarkupKind::Markdown, found.markdown())
    } else {
        (MarkupKind::PlainText, found.plain())
    };
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent { kind, value }),
        range: Some(snapshot.map().range(found.span)),
    })
}

pub fn completion(snapshot: Snapshot, offset: usize, unasked: bool) -> Option<CompletionResponse> {
    let now = jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now());
    let found = Request {
        document: snapshot.document(),
        workspace: &snapshot.state.workspace,
        offset,
        now,
        unasked,
    }
    .complete()?;
    let (range, support) = (snapshot.map().range(found.span), &snapshot.state.support);
    let items = found.items.into_iter().enumerate().map(|(rank, item)| {
        let is_snippet = item.kind == ItemKind::Snippet;
        let text = if is_snippet && !support.snippets {
            completion::without_tab_stops(&item.text)
        } else {
            item.text
        };
        CompletionItem {
            label: item.label,
            kind: Some(match item.kind {
                ItemKind::Code(Kind::Keyword) => CompletionItemKind::KEYWORD,
                ItemKind::Code(Kind::Field) => CompletionItemKind::FIELD,
                ItemKind::Path(Node::Folder) if support.all_kinds => CompletionItemKind::FOLDER,
                ItemKind::Code(Kind::File) | ItemKind::Path(_) => CompletionItemKind::FILE,
                ItemKind::Code(_) => CompletionItemKind::ENUM,
                ItemKind::Snippet => CompletionItemKind::SNIPPET,
                ItemKind::Time => CompletionItemKind::VALUE,
            }),
            detail: Some(item.meaning).filter(|meaning| !meaning.is_empty()),
            documentation: Some(item.detail)
                .filter(|detail| !detail.is_empty())
                .map(Documentation::String),
            sort_text: Some(format!("{rank:05}")),
            insert_text_format: (is_snippet && support.snippets)
                .then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(TextEdit::new(range, text).into()),
            ..CompletionItem::default()
        }
    });
    Some(CompletionResponse::Array(items.collect()))
}

pub fn hints(snapshot: Snapshot, range: Range) -> Vec<InlayHint> {
    let map = snapshot.map();
    let found = hints::hints(
        snapshot.document(),
        snapshot.findings(),
        map.span(range),
        snapshot.state.preferences.hints,
        snapshot.costs(),
    );
    let hint = |hint: hints::Hint| InlayHint {
        position: map.position(hint.offset),
        label: hint.label.into(),
        kind: None,
        text_edits: (!hint.edits.is_empty()).then(|| map.edits(&hint.edits)),
        tooltip: Some(hint.tooltip.into()),
        padding_left: Some(true),
        padding_right: None,
        data: None,
    };
    found.into_iter().map(hint).collect()
}
