//! Compression, fix-all and formatting, which each read the whole file several times.
//!
//! In a small file that costs little, so a code action carries its edit and says what it saves. In a
//! large one the edit is made only when the user has chosen the action.

use liacl_core::base::text::{self, Edit, Span, plural};
use liacl_core::lint::{self, Tag};
use liacl_core::prose::compress::compress_range;
use liacl_core::prose::filler::{self, Options};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::*;

use super::workspace_edit;
use crate::lsp::ext::{APPLY_COMMAND, DeferredRewrite, Level, Rewrite};
use crate::lsp::scheduler::outdated;
use crate::lsp::session::DocumentView;
use crate::lsp::wire::capabilities::FIX_ALL;

const MAX_CHEAP_BYTES: usize = 32 << 10;
const FIX_ALL_TITLE: &str = "Apply the safe fixes that keep your words";

/// How much the editor wants a kind of code action.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// It asks for any actions, after every move.
    CursorMoved,
    /// It asks for any actions, to show them.
    MenuOpened,
    /// It asks for this kind.
    Named,
}

pub fn formatting(view: DocumentView) -> Vec<TextEdit> {
    match lint::format(view.document()) {
        Some(fixed) => view.map().edits_to(&fixed.document.text),
        None => Vec::new(),
    }
}

pub fn compress_selection(
    view: DocumentView,
    range: Range,
    demand: Demand,
) -> Result<Vec<CodeAction>> {
    let is_short = view.map().span(range).len() <= MAX_CHEAP_BYTES;
    if demand == Demand::CursorMoved && !is_short {
        return Ok(Vec::new());
    }
    // An editor that cannot defer the work has shown by the selection that it may want it.
    let is_wanted = is_short || demand == Demand::Named;
    if is_cheap_to_rewrite(view) || (is_wanted && !can_defer(view)) {
        return compressions(view, Some(range));
    }
    Ok(deferred_compressions(view, Some(range)))
}

pub fn compress_file(view: DocumentView, demand: Demand) -> Result<Vec<CodeAction>> {
    if demand == Demand::CursorMoved {
        return Ok(Vec::new());
    }
    if is_cheap_to_rewrite(view) || (demand == Demand::Named && !can_defer(view)) {
        return compressions(view, None);
    }
    Ok(deferred_compressions(view, None))
}

pub fn fix_all(view: DocumentView, demand: Demand) -> Option<CodeAction> {
    if demand == Demand::CursorMoved {
        return None;
    }
    // An editor names this kind when it saves, and then applies the edit unseen.
    if is_cheap_to_rewrite(view) || demand == Demand::Named {
        return Some(action(FIX_ALL_TITLE.into(), FIX_ALL, fix_all_edit(view)?));
    }
    if !view
        .findings()
        .iter()
        .any(|finding| finding.has(Tag::FixOnSave))
    {
        return None;
    }
    deferred(view, FIX_ALL_TITLE.into(), FIX_ALL, Rewrite::FixAll)
}

/// The edit of an action that was offered without one.
pub fn resolve(view: DocumentView, deferred: &DeferredRewrite) -> Result<Option<WorkspaceEdit>> {
    if deferred.version != view.buffer.version {
        return Err(Error::content_modified());
    }
    match deferred.rewrite {
        Rewrite::FixAll => Ok(fix_all_edit(view)),
        Rewrite::Compress { level, range } => {
            let edits = compress(view, level, span_or_whole(view, range))?;
            Ok(Some(workspace_edit::in_document(
                view,
                view.map().edits(&edits),
            )))
        }
    }
}

pub fn compress(view: DocumentView, level: Level, span: Span) -> Result<Vec<Edit>> {
    let level = match level {
        Level::Safe => filler::Level::Safe,
        Level::Terse => filler::Level::Terse,
    };
    let options = Options::new(view.document(), &view.snapshot.counter, level);
    compress_range(view.document(), options, span, &view.snapshot.cancel).map_err(outdated)
}

fn is_cheap_to_rewrite(view: DocumentView) -> bool {
    view.document().text.len() <= MAX_CHEAP_BYTES
}

fn can_defer(view: DocumentView) -> bool {
    view.support().defers_by_resolving() || view.support().defers_by_command()
}

fn span_or_whole(view: DocumentView, range: Option<Range>) -> Span {
    range.map_or(view.map().whole(), |range| view.map().span(range))
}

/// Ordinary Markdown is not offered any.
fn levels(view: DocumentView) -> &'static [Level] {
    let document = view.document();
    if document.is_prompt || !document.facts.messages.is_empty() {
        &[Level::Safe, Level::Terse]
    } else {
        &[]
    }
}

fn compression_title(level: Level, range: Option<Range>) -> String {
    let what = if range.is_some() { "selection" } else { "file" };
    match level {
        Level::Safe => format!("Compress the {what}, safe"),
        Level::Terse => format!("Compress the {what}, terse"),
    }
}

fn compressions(view: DocumentView, range: Option<Range>) -> Result<Vec<CodeAction>> {
    let text = &view.document().text;
    let tokenizer = view.costs().tokenizer.exact();
    let count = |text: &str| view.snapshot.counter.count(tokenizer, text);

    let mut actions = Vec::new();
    let mut previous = Vec::new();
    for &level in levels(view) {
        let edits = compress(view, level, span_or_whole(view, range))?;
        if edits.is_empty() || edits == previous {
            continue;
        }
        let saving = count(text).saturating_sub(count(&text::apply(text, &edits)));
        let title = format!(
            "{}: saves {} ({tokenizer})",
            compression_title(level, range),
            plural(saving, "token")
        );
        let edit = workspace_edit::in_document(view, view.map().edits(&edits));
        actions.push(action(title, CodeActionKind::REFACTOR_REWRITE, edit));
        previous = edits;
    }
    Ok(actions)
}

fn deferred_compressions(view: DocumentView, range: Option<Range>) -> Vec<CodeAction> {
    let offer = |&level: &Level| {
        let rewrite = Rewrite::Compress { level, range };
        deferred(
            view,
            compression_title(level, range),
            CodeActionKind::REFACTOR_REWRITE,
            rewrite,
        )
    };
    levels(view).iter().filter_map(offer).collect()
}

fn fix_all_edit(view: DocumentView) -> Option<WorkspaceEdit> {
    let fixed = view
        .checker(&view.snapshot.searcher())
        .fix_form(view.document())?;
    Some(workspace_edit::in_document(
        view,
        view.map().edits_to(&fixed.document.text),
    ))
}

fn action(title: String, kind: CodeActionKind, edit: WorkspaceEdit) -> CodeAction {
    CodeAction {
        title,
        kind: Some(kind),
        edit: Some(edit),
        ..CodeAction::default()
    }
}

/// `None` for an editor that cannot ask for the edit later.
fn deferred(
    view: DocumentView,
    title: String,
    kind: CodeActionKind,
    rewrite: Rewrite,
) -> Option<CodeAction> {
    let deferred = DeferredRewrite {
        uri: view.buffer.uri.clone(),
        version: view.buffer.version,
        rewrite,
    };
    let data = serde_json::to_value(deferred).ok()?;
    let mut action = CodeAction {
        title,
        kind: Some(kind),
        ..CodeAction::default()
    };
    if view.support().defers_by_resolving() {
        action.data = Some(data);
    } else if view.support().defers_by_command() {
        action.command = Some(Command::new(
            action.title.clone(),
            APPLY_COMMAND.into(),
            Some(vec![data]),
        ));
    } else {
        return None;
    }
    Some(action)
}
