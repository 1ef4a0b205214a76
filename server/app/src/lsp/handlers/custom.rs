//! The requests behind the editors' commands. docs/language-server.md describes them.

use liacl_core::card::{self, Choice, Inventory};
use liacl_core::compress::compress_range;
use liacl_core::cost::{Part, PartKind};
use liacl_core::dialect::grammar;
use liacl_core::document::{CARD_END, CARD_START, FileKind};
use liacl_core::filler::{Level, Options};
use liacl_core::text::{self, Span};
use serde::Deserialize;
use serde_json::{Value, json};
use tower_lsp_server::ls_types::{Range, TextDocumentIdentifier};

use crate::lsp::snapshot::Snapshot;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    pub text_document: TextDocumentIdentifier,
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
        self.range.map(|range| snapshot.map().span(range)).filter(|span| !span.is_empty())
    }
}

fn tokens(snapshot: Snapshot, params: &Params) -> Value {
    let (document, costs) = (snapshot.document(), snapshot.costs());
    let total = costs.total(document);
    let selected = params.selection(snapshot).map(|span| costs.text(document.slice(span)));
    json!({
        "tokenizer": costs.tokenizer,
        "exact": costs.tokenizer.is_exact(),
        "tokens": selected.unwrap_or(total.saved),
        "loaded": total.loaded,
        "budget": total.budget,
        "overBudget": total.over_budget,
        "prompt": document.is_prompt || matches!(document.kind, FileKind::Messages(_)),
        "label": selected.map_or(total.label, |tokens| format!("{} selected", costs.label(tokens))),
    })
}

fn token_map(snapshot: Snapshot, _: &Params) -> Value {
    fn node(part: &Part, snapshot: Snapshot) -> Value {
        let children: Vec<Value> = part.children.iter().map(|child| node(child, snapshot)).collect();
        let kind = if part.kind == PartKind::File { "file" } else { "section" };
        json!({ "kind": kind, "name": part.name, "uri": snapshot.uri_of(&part.path), "line": part.line, "tokens": part.tokens, "children": children })
    }
    let (document, costs) = (snapshot.document(), snapshot.costs());
    let budget = document.settings().budget(&document.path);
    json!({ "tokenizer": costs.tokenizer, "exact": costs.tokenizer.is_exact(), "budget": budget, "root": node(&costs.map(document), snapshot) })
}

fn compress(snapshot: Snapshot, params: &Params) -> Value {
    let (document, costs) = (snapshot.document(), snapshot.costs());
    let level = if params.level == LevelName::Terse { Level::Terse } else { Level::Safe };
    let span = params.selection(snapshot).unwrap_or(Span::new(0, document.text.len()));
    let edits = compress_range(document, Options::new(document, costs.counter, level), span);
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

fn card(snapshot: Snapshot, _: &Params) -> Value {
    let inventory = Inventory::around(&snapshot.state.searcher(), snapshot.document());
    // With no codes in use yet, all of them are the only useful card.
    let cards = [false, true].map(|all| card::render(&inventory, Choice { all, dialect: None }));
    let card = cards.iter().find(|card| !card.is_empty()).map_or("", String::as_str);
    let costs = snapshot.costs();
    json!({ "text": format!("{CARD_START}\n{card}\n{CARD_END}\n"), "tokens": costs.text(&format!("{card}\n")), "exact": costs.tokenizer.is_exact() })
}
