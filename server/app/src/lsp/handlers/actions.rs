//! Quick fixes, fix-all, compression and formatting.

use liacl_core::base::text::{self, LineIndex, Span, plural};
use liacl_core::ide::declare::{Declaration, declare};
use liacl_core::lint::{self, Checker};
use liacl_core::lint::{Applicability, Finding, Tag};
use liacl_core::prose::compress::compress_range;
use liacl_core::prose::filler::{Level, Options};
use serde_json::json;
use tower_lsp_server::ls_types::*;

use super::diagnostics::of_finding;
use crate::lsp::capabilities::{APPLY_COMMAND, SHOW_COMMAND};
use crate::lsp::snapshot::{Snapshot, TextMap};

const FIX_ALL: CodeActionKind = CodeActionKind::new("source.fixAll.liacl");
/// No menu shows more, and a selection may cover thousands of findings.
const MAX_FINDINGS: usize = 50;

pub fn offered(
    snapshot: Snapshot,
    range: Range,
    context: &CodeActionContext,
) -> Vec<CodeActionOrCommand> {
    let span = snapshot.map().span(range);
    let is_within = |kind: &CodeActionKind, asked: &CodeActionKind| {
        kind.as_str()
            .strip_prefix(asked.as_str())
            .is_some_and(|rest| {
                rest.is_empty() || rest.starts_with('.') || asked.as_str().is_empty()
            })
    };
    // An editor asks after every cursor move, which is too often to rewrite the whole file for.
    let wants = |kind: &CodeActionKind, is_cheap: bool| match context.only.as_deref() {
        Some(only @ [_, ..]) => only.iter().any(|asked| is_within(kind, asked)),
        _ => is_cheap || context.trigger_kind != Some(CodeActionTriggerKind::AUTOMATIC),
    };
    let mut actions = Vec::new();
    if wants(&CodeActionKind::QUICKFIX, true) {
        let here = snapshot.findings().iter().filter(|finding| {
            finding.span.meets(span)
                || finding
                    .related
                    .as_ref()
                    .is_some_and(|other| other.span.meets(span))
        });
        actions.extend(
            here.take(MAX_FINDINGS)
                .flat_map(|finding| quick_fixes(snapshot, finding)),
        );
    }
    if !span.is_empty() && wants(&CodeActionKind::REFACTOR_REWRITE, span.len() < 20_000) {
        actions.extend(compressions(snapshot, span, "selection"));
    }
    if wants(&CodeActionKind::REFACTOR_REWRITE, false) {
        actions.extend(compressions(
            snapshot,
            Span::new(0, snapshot.document().text.len()),
            "file",
        ));
    }
    if wants(&FIX_ALL, false) {
        actions.extend(fix_all(snapshot));
    }
    let as_editor_takes = |action: CodeAction| match snapshot.state.support.action_literals {
        true => action.into(),
        false => Command::new(
            action.title,
            APPLY_COMMAND.into(),
            Some(vec![json!(action.edit)]),
        )
        .into(),
    };
    actions.into_iter().map(as_editor_takes).collect()
}

fn action(title: String, kind: CodeActionKind, edit: WorkspaceEdit) -> CodeAction {
    CodeAction {
        title,
        kind: Some(kind),
        edit: Some(edit),
        ..CodeAction::default()
    }
}

fn quick_fixes(snapshot: Snapshot, finding: &Finding) -> Vec<CodeAction> {
    let fixes = finding.fixes.iter().map(|fix| {
        let edit = snapshot.edit_here(snapshot.map().edits(&fix.edits));
        CodeAction {
            is_preferred: (fix.applicability == Applicability::Safe).then_some(true),
            ..action(fix.title.clone(), CodeActionKind::QUICKFIX, edit)
        }
    });
    let for_finding = |action| CodeAction {
        diagnostics: Some(vec![of_finding(snapshot, finding)]),
        ..action
    };
    fixes
        .chain(declaration(snapshot, finding))
        .map(for_finding)
        .collect()
}

fn declaration(snapshot: Snapshot, finding: &Finding) -> Option<CodeAction> {
    if !finding.has(Tag::Declarable) {
        return None;
    }
    let document = snapshot.document();
    let code = document
        .facts
        .occurrences
        .iter()
        .find(|code| code.span == finding.span)?;
    let declaration = declare(document, code, &snapshot.state.workspace)?;
    let command = show_placeholder(snapshot, &declaration);
    let file = snapshot.edit_of(
        &declaration.path,
        declaration.old_text.as_deref(),
        &[declaration.edit],
    )?;
    let edit = snapshot.workspace_edit(vec![file]);
    Some(CodeAction {
        command,
        ..action(declaration.title, CodeActionKind::QUICKFIX, edit)
    })
}

/// The editor runs this after the edit, so that the next key replaces the placeholder.
fn show_placeholder(snapshot: Snapshot, declaration: &Declaration) -> Option<Command> {
    let support = &snapshot.state.support;
    if !support.shows_documents {
        return None;
    }
    let text = text::apply(
        declaration.old_text.as_deref().unwrap_or_default(),
        [&declaration.edit],
    );
    let map = TextMap {
        text: &text,
        lines: &LineIndex::new(&text, support.unit),
    };
    let place = ShowDocumentParams {
        uri: snapshot.uri_of(&declaration.path)?,
        external: None,
        take_focus: Some(true),
        selection: Some(map.range(declaration.placeholder)),
    };
    Some(Command::new(
        "Write the meaning".into(),
        SHOW_COMMAND.into(),
        Some(vec![json!(place)]),
    ))
}

fn fix_all(snapshot: Snapshot) -> Option<CodeAction> {
    let checker = Checker {
        workspace: &snapshot.state.searcher(),
        counter: &snapshot.state.counter,
        hints: true,
        survey: None,
    };
    let fixed = checker.fix_form(snapshot.document())?;
    Some(action(
        "Apply the safe fixes that keep your words".into(),
        FIX_ALL,
        snapshot.edit_here(snapshot.map().edits_to(&fixed.document.text)),
    ))
}

fn compressions(snapshot: Snapshot, span: Span, what: &str) -> Vec<CodeAction> {
    let (document, counter) = (snapshot.document(), &snapshot.state.counter);
    let tokenizer = snapshot.costs().tokenizer.exact();
    let levels = [(Level::Safe, "safe"), (Level::Terse, "terse")]
        .into_iter()
        .filter(|_| document.is_prompt || !document.facts.messages.is_empty());
    let mut results: Vec<_> = levels
        .map(|(level, name)| {
            (
                name,
                compress_range(
                    document,
                    Options::new(document, counter, level),
                    span,
                    &Default::default(),
                )
                .unwrap_or_default(),
            )
        })
        .collect();
    results.dedup_by(|a, b| a.1 == b.1);
    let offer = |(name, edits): (&str, Vec<text::Edit>)| {
        let saving = counter
            .count(tokenizer, &document.text)
            .saturating_sub(counter.count(tokenizer, &text::apply(&document.text, &edits)));
        let title = format!(
            "Compress the {what}, {name}: saves {} ({tokenizer})",
            plural(saving, "token")
        );
        action(
            title,
            CodeActionKind::REFACTOR_REWRITE,
            snapshot.edit_here(snapshot.map().edits(&edits)),
        )
    };
    results
        .into_iter()
        .filter(|(_, edits)| !edits.is_empty())
        .map(offer)
        .collect()
}

pub fn formatting(snapshot: Snapshot) -> Vec<TextEdit> {
    lint::format(snapshot.document())
        .map(|fixed| snapshot.map().edits_to(&fixed.document.text))
        .unwrap_or_default()
}
