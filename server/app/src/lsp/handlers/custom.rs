//! The requests behind the editors' commands. docs/language-server.md describes them.

use liacl_core::base::text::{self, Span, Unit};
use liacl_core::dialect::grammar;
use liacl_core::document::FileKind;
use liacl_core::ide::card::{self, Placement};
use liacl_core::prose::compress::compress_range;
use liacl_core::prose::filler::{Level, Options};
use liacl_core::workspace::card::Inventory;
use liacl_core::workspace::cost::{Part, PartKind};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::ls_types::{Position, Range, TextDocumentIdentifier, TextDocumentItem, Uri};

use crate::lsp::buffer::Buffer;
use crate::lsp::snapshot::{Analysis, Snapshot};
use crate::lsp::state::{Shared, State};
use crate::lsp::uri::{self, Place};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    text_document: TextDocumentIdentifier,
    /// A file that is not open is read from the disk.
    #[serde(default)]
    or_saved: bool,
    position: Option<Position>,
    range: Option<Range>,
    #[serde(default)]
    level: LevelName,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum LevelName {
    #[default]
    Safe,
    Terse,
}

type Handler = fn(Snapshot, &Params) -> Value;

pub const METHODS: [(&str, Handler); 5] = [
    ("liacl/tokens", tokens),
    ("liacl/tokenMap", token_map),
    ("liacl/compress", compress),
    ("liacl/english", english),
    ("liacl/card", card),
];

impl Params {
    fn selection(&self, snapshot: Snapshot) -> Option<Span> {
        self.range
            .map(|range| snapshot.map().span(range))
            .filter(|span| !span.is_empty())
    }
}

pub fn answer(shared: &Shared, params: &Params, handler: Handler) -> Option<Value> {
    let uri = &params.text_document.uri;
    if let Some(snapshot) = shared.lock().snapshot(uri) {
        return Some(handler(snapshot, params));
    }
    if !params.or_saved {
        return None;
    }
    // The editor may have seen a change on disk before the server has.
    shared.poll();
    let state = shared.lock();
    let buffer = saved_file(&state, uri)?;
    let analysis = Analysis::of(&buffer, &state.workspace, state.support.unit);
    Some(handler(
        Snapshot {
            state: &state,
            buffer: &buffer,
            analysis: &analysis,
        },
        params,
    ))
}

fn saved_file(state: &State, uri: &Uri) -> Option<Buffer> {
    let Place::File(path) = uri::place(uri) else {
        return None;
    };
    let text = state.workspace.read_document(&path)?.text;
    let buffer = Buffer::open(
        TextDocumentItem::new(uri.clone(), String::new(), 0, text),
        None,
    );
    (!buffer.is_config()).then_some(buffer)
}

fn tokens(snapshot: Snapshot, params: &Params) -> Value {
    let (document, costs) = (snapshot.document(), snapshot.costs());
    let total = costs.total(document);
    let selected = params
        .selection(snapshot)
        .map(|span| costs.text(document.slice(span)));
    json!({
        "tokenizer": costs.tokenizer,
        "exact": costs.tokenizer.is_exact(),
        "tokens": selected.unwrap_or(total.saved),
        "loaded": total.loaded,
        "budget": total.budget.map(|budget| budget.limit),
        "overBudget": total.is_over_budget(),
        "prompt": document.is_prompt || matches!(document.kind, FileKind::Messages(_)),
        "label": selected.map_or(total.label, |tokens| format!("{} selected", costs.label(tokens))),
    })
}

fn token_map(snapshot: Snapshot, _: &Params) -> Value {
    fn node(part: &Part, snapshot: Snapshot) -> Value {
        let children: Vec<Value> = part
            .children
            .iter()
            .map(|child| node(child, snapshot))
            .collect();
        let kind = if part.kind == PartKind::File {
            "file"
        } else {
            "section"
        };
        json!({ "kind": kind, "name": part.name, "uri": snapshot.uri_of(&part.path), "line": part.line, "tokens": part.tokens, "children": children })
    }
    let (document, costs) = (snapshot.document(), snapshot.costs());
    let root = costs.map(document);
    let budget = costs.total(document).budget;
    json!({
        "tokenizer": costs.tokenizer,
        "exact": costs.tokenizer.is_exact(),
        "budget": budget.map(|budget| budget.limit),
        "budgetUsed": budget.map(|budget| budget.used),
        "overBudget": budget.is_some_and(|budget| budget.is_exceeded()),
        "verdict": budget.map(|budget| budget.verdict(costs.tokenizer)),
        "root": node(&root, snapshot),
    })
}

fn compress(snapshot: Snapshot, params: &Params) -> Value {
    let (document, costs) = (snapshot.document(), snapshot.costs());
    let level = if params.level == LevelName::Terse {
        Level::Terse
    } else {
        Level::Safe
    };
    let span = params
        .selection(snapshot)
        .unwrap_or(Span::new(0, document.text.len()));
    let edits = compress_range(
        document,
        Options::new(document, costs.counter, level),
        span,
        &Default::default(),
    )
    .unwrap_or_default();
    let text = text::apply(&document.text, &edits);
    let (before, after) = (costs.text(&document.text), costs.text(&text));
    let saved = before.saturating_sub(after);
    let summary = match edits.is_empty() {
        true => "Nothing to cut".into(),
        false => format!(
            "Saves {} of {} ({:.1}%, {})",
            costs.tokenizer.show(saved),
            costs.label(before),
            100.0 * saved as f64 / before.max(1) as f64,
            costs.tokenizer
        ),
    };
    json!({ "version": snapshot.buffer.version, "edits": snapshot.map().edits(&edits), "text": text, "before": before, "after": after, "summary": summary })
}

fn english(snapshot: Snapshot, _: &Params) -> Value {
    let document = snapshot.document();
    let messages = document.facts.messages.iter().map(|message| {
        let english = grammar(message.dialect).english(&message.source(&document.text), &document.scope);
        json!({ "range": snapshot.map().range(message.span), "dialect": message.dialect, "english": english })
    });
    json!({ "messages": messages.collect::<Vec<_>>() })
}

fn card(snapshot: Snapshot, params: &Params) -> Value {
    let (document, costs) = (snapshot.document(), snapshot.costs());
    let mut inventory = Inventory::around(&snapshot.state.searcher(), document);
    let gap = inventory.gap.take();
    let cards = if gap.is_some() {
        Vec::new()
    } else {
        card::current_cards(inventory)
    };
    let default = cards.first().map_or("", String::as_str);
    let tokens = costs.text(&format!("{default}\n"));

    let cursor = params.position.map_or(document.text.len(), |position| {
        snapshot.map().offset(position)
    });
    let (edits, summary) = match gap.map_or_else(
        || card::place(document, cursor, &cards),
        Placement::Incomplete,
    ) {
        Placement::Incomplete(file) => (
            Vec::new(),
            format!(
                "The card would lack codes: cannot read {}: {}",
                document.name_of(&file.path),
                file.cause
            ),
        ),
        Placement::Insert(edit) => (
            vec![edit],
            format!("Inserted the reference card, {}", costs.label(tokens)),
        ),
        Placement::Update(edits) if edits.is_empty() => {
            (edits, "The reference card is up to date".into())
        }
        Placement::Update(edits) => (edits, "Updated the reference card".into()),
        Placement::WrongKindOfFile => (
            Vec::new(),
            "The card belongs in a prompt, such as CLAUDE.md".into(),
        ),
        Placement::NoSafePlace => (
            Vec::new(),
            "This file has no safe place for the card".into(),
        ),
    };
    let result = document.with_text(text::apply(&document.text, &edits));
    let line = result
        .cards
        .first()
        .map(|card| result.line_index(Unit::Byte).line_of(card.marker.start));
    json!({
        "text": format!("{}\n", card::with_markers(default)),
        "tokens": tokens,
        "exact": costs.tokenizer.is_exact(),
        "version": snapshot.buffer.version,
        "edits": snapshot.map().edits(&edits),
        "line": line,
        "summary": summary,
    })
}
