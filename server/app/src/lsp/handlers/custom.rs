//! Our own requests, which stand behind the editors' commands. Their types are in `ext`.

use liacl_core::base::text::{self, Edit, Span, Unit};
use liacl_core::document::{Document, FileKind};
use liacl_core::ide::card::{self, Placement};
use liacl_core::workspace::card::cards_around;
use liacl_core::workspace::cost::{Costs, Part, PartKind};
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::{TextDocumentItem, Uri};

use super::rewrites;
use crate::lsp::ext::{
    Card, Compression, English, EnglishMessage, MapNode, MapNodeKind, Params, TokenMap, Tokens,
};
use crate::lsp::scheduler::outdated;
use crate::lsp::session::{Buffer, DocumentView, Snapshot};
use crate::lsp::wire::uri;

/// `None` if the document is not open, and `params` do not ask for the saved one or there is none.
pub fn answer<T>(
    snapshot: &Snapshot,
    params: &Params,
    handler: fn(DocumentView, &Params) -> Result<T>,
) -> Result<Option<T>> {
    let uri = &params.text_document.uri;
    if let Some(view) = snapshot.document(uri) {
        return handler(view, params).map(Some);
    }
    if params.or_saved
        && let Some(buffer) = saved_file(snapshot, uri)
    {
        return handler(snapshot.view(&buffer), params).map(Some);
    }
    Ok(None)
}

fn saved_file(snapshot: &Snapshot, uri: &Uri) -> Option<Buffer> {
    let text = snapshot.workspace.files.read(&uri::file(uri)?).ok()?;
    let buffer = Buffer::open(
        TextDocumentItem::new(uri.clone(), String::new(), 0, text),
        None,
    );
    (!buffer.is_config()).then_some(buffer)
}

fn selection(view: DocumentView, params: &Params) -> Option<Span> {
    let span = view.map().span(params.range?);
    (!span.is_empty()).then_some(span)
}

pub fn tokens(view: DocumentView, params: &Params) -> Result<Tokens> {
    let document = view.document();
    let costs = view.costs();
    let total = costs.total(document);
    let selected = selection(view, params).map(|span| costs.text(document.slice(span)));
    Ok(Tokens {
        tokenizer: costs.tokenizer,
        exact: costs.tokenizer.is_exact(),
        tokens: selected.unwrap_or(total.saved),
        loaded: total.loaded,
        budget: total.budget.map(|budget| budget.limit),
        over_budget: total.is_over_budget(),
        prompt: document.is_prompt || matches!(document.kind, FileKind::Messages(_)),
        label: match selected {
            Some(tokens) => format!("{} selected", costs.label(tokens)),
            None => total.label,
        },
    })
}

pub fn token_map(view: DocumentView, _: &Params) -> Result<TokenMap> {
    let costs = view.costs();
    let budget = costs.total(view.document()).budget;
    Ok(TokenMap {
        tokenizer: costs.tokenizer,
        exact: costs.tokenizer.is_exact(),
        budget: budget.map(|budget| budget.limit),
        budget_used: budget.map(|budget| budget.used),
        over_budget: budget.is_some_and(|budget| budget.is_exceeded()),
        verdict: budget.map(|budget| budget.verdict(costs.tokenizer)),
        root: map_node(view, costs.map(view.document())),
    })
}

fn map_node(view: DocumentView, part: Part) -> MapNode {
    MapNode {
        kind: match part.kind {
            PartKind::File => MapNodeKind::File,
            PartKind::Section => MapNodeKind::Section,
        },
        name: part.name,
        uri: view.uri_of(&part.path),
        line: part.line,
        tokens: part.tokens,
        children: part
            .children
            .into_iter()
            .map(|child| map_node(view, child))
            .collect(),
    }
}

pub fn compress(view: DocumentView, params: &Params) -> Result<Compression> {
    let span = selection(view, params).unwrap_or(view.map().whole());
    let edits = rewrites::compress(view, params.level, span)?;
    let text = text::apply(&view.document().text, &edits);
    let costs = view.costs();
    let before = costs.text(&view.document().text);
    let after = costs.text(&text);
    let summary = if edits.is_empty() {
        "Nothing to cut".into()
    } else {
        saving(before, after, costs)
    };
    Ok(Compression {
        version: view.buffer.version,
        edits: view.map().edits(&edits),
        text,
        before,
        after,
        summary,
    })
}

fn saving(before: usize, after: usize, costs: Costs) -> String {
    let saved = before.saturating_sub(after);
    let percent = 100.0 * saved as f64 / before.max(1) as f64;
    let tokenizer = costs.tokenizer;
    format!(
        "Saves {} of {} ({percent:.1}%, {tokenizer})",
        tokenizer.show(saved),
        costs.label(before)
    )
}

pub fn english(view: DocumentView, _: &Params) -> Result<English> {
    let document = view.document();
    let mut messages = Vec::new();
    for message in &document.facts.messages {
        view.snapshot.cancel.check().map_err(outdated)?;
        messages.push(EnglishMessage {
            range: view.map().range(message.span),
            dialect: message.dialect,
            english: document.view(message).english(),
        });
    }
    Ok(English { messages })
}

pub fn card(view: DocumentView, params: &Params) -> Result<Card> {
    let document = view.document();
    let costs = view.costs();
    let cursor = params
        .position
        .map_or(document.text.len(), |position| view.map().offset(position));
    let around = cards_around(document, &view.snapshot.searcher()).map_err(outdated)?;
    let cards = (*around)
        .as_ref()
        .map(card::current_cards)
        .unwrap_or_default();
    let placement = match &*around {
        Ok(_) => card::place(document, cursor, &cards),
        Err(unread) => Placement::Incomplete(unread.clone()),
    };

    let default = cards.first().map_or("", String::as_str);
    let tokens = costs.text(&format!("{default}\n"));
    let summary = card_summary(&placement, document, &costs.label(tokens));
    let edits = placement.into_edits();
    Ok(Card {
        text: format!("{}\n", card::with_markers(default)),
        tokens,
        exact: costs.tokenizer.is_exact(),
        version: view.buffer.version,
        edits: view.map().edits(&edits),
        line: line_of_card(document, &edits),
        summary,
    })
}

fn card_summary(placement: &Placement, document: &Document, size: &str) -> String {
    match placement {
        Placement::Insert(_) => format!("Inserted the reference card, {size}"),
        Placement::Update(edits) if edits.is_empty() => "The reference card is up to date".into(),
        Placement::Update(_) => "Updated the reference card".into(),
        Placement::WrongKindOfFile => "The card belongs in a prompt, such as CLAUDE.md".into(),
        Placement::NoSafePlace => "This file has no safe place for the card".into(),
        Placement::Incomplete(file) => {
            format!(
                "The card would lack codes: cannot read {}: {}",
                document.name_of(&file.path),
                file.cause
            )
        }
    }
}

fn line_of_card(document: &Document, edits: &[Edit]) -> Option<usize> {
    let result = document.with_text(text::apply(&document.text, edits));
    let card = result.cards.first()?;
    Some(result.line_index(Unit::Byte).line_of(card.marker.start))
}
