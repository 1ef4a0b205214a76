//! Inlay hints.

use liacl_core::ide::hints::{self, Hint};
use tower_lsp_server::ls_types::*;

use crate::lsp::session::DocumentView;
use crate::lsp::wire::text_map::TextMap;

/// An editor asks for hints as soon as it has the diagnostics of an edit. Counting the file while it
/// reads those leaves the counter with every paragraph ready.
pub fn prepare(view: DocumentView) {
    if view.snapshot.preferences.hints.total && view.document().is_prompt {
        view.costs().loaded(view.document());
    }
}

pub fn within(view: DocumentView, range: Range) -> Vec<InlayHint> {
    let map = view.map();
    let settings = view.snapshot.preferences.hints;
    let found = hints::hints(
        view.document(),
        &view.findings(),
        map.span(range),
        settings,
        view.costs(),
        view.starts(),
    );
    found
        .into_iter()
        .map(|hint| inlay_hint(hint, map))
        .collect()
}

fn inlay_hint(hint: Hint, map: TextMap) -> InlayHint {
    InlayHint {
        position: map.position(hint.offset),
        label: hint.label.into(),
        kind: None,
        text_edits: (!hint.edits.is_empty()).then(|| map.edits(&hint.edits)),
        tooltip: Some(hint.tooltip.into()),
        padding_left: Some(true),
        padding_right: None,
        data: None,
    }
}
