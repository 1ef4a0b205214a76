use liacl_core::ide::completion::{self, Item, ItemKind, Request};
use liacl_core::schema::Kind;
use liacl_core::workspace::Node;
use tower_lsp_server::ls_types::*;

use crate::lsp::session::DocumentView;
use crate::lsp::wire::capabilities::ClientSupport;

pub fn at(
    view: DocumentView,
    offset: usize,
    context: Option<CompletionContext>,
) -> Option<CompletionResponse> {
    let request = Request {
        document: view.document(),
        workspace: &view.snapshot.workspace,
        offset,
        now: jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()),
        unasked: context
            .is_some_and(|it| it.trigger_kind == CompletionTriggerKind::TRIGGER_CHARACTER),
    };
    let found = request.complete()?;
    let range = view.map().range(found.span);
    let typed = view.document().slice(found.span);
    let ranked = found.items.into_iter().enumerate();
    let items = ranked.map(|(rank, item)| CompletionItem {
        sort_text: Some(format!("{rank:05}")),
        // Without this, Neovim takes the list as filtered already.
        filter_text: Some(item.filter_text(typed).into()),
        ..completion_item(item, range, view.support())
    });
    Some(CompletionResponse::Array(items.collect()))
}

fn completion_item(item: Item, range: Range, support: &ClientSupport) -> CompletionItem {
    let (text, format) = match item.kind {
        ItemKind::Snippet if support.snippets => (item.text, Some(InsertTextFormat::SNIPPET)),
        ItemKind::Snippet => (completion::without_tab_stops(&item.text), None),
        // Of any other item, Neovim inserts only the first word.
        _ if support.snippets && item.text.trim_end().contains(' ') => (
            completion::as_snippet(&item.text),
            Some(InsertTextFormat::SNIPPET),
        ),
        _ => (item.text, None),
    };
    let unless_empty = |text: String| (!text.is_empty()).then_some(text);
    CompletionItem {
        label: item.label,
        kind: Some(completion_kind(item.kind, support)),
        detail: unless_empty(item.meaning),
        documentation: unless_empty(item.detail).map(Documentation::String),
        insert_text_format: format,
        text_edit: Some(TextEdit::new(range, text).into()),
        ..CompletionItem::default()
    }
}

fn completion_kind(kind: ItemKind, support: &ClientSupport) -> CompletionItemKind {
    match kind {
        ItemKind::Code(Kind::Keyword) => CompletionItemKind::KEYWORD,
        ItemKind::Code(Kind::Field) => CompletionItemKind::FIELD,
        ItemKind::Path(Node::Folder) if support.all_kinds => CompletionItemKind::FOLDER,
        ItemKind::Code(Kind::File) | ItemKind::Path(_) => CompletionItemKind::FILE,
        ItemKind::Code(_) => CompletionItemKind::ENUM,
        ItemKind::Snippet => CompletionItemKind::SNIPPET,
        ItemKind::Time => CompletionItemKind::VALUE,
    }
}
