//! Which code actions are offered, and the quick fixes among them.

use liacl_core::base::text::{self, Edit, Span};
use liacl_core::ide::declare::{Declaration, declare};
use liacl_core::ide::move_section;
use liacl_core::lint::{Applicability, Finding, Tag};
use liacl_core::workspace::cost::Costs;
use serde::Serialize;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use super::diagnostics::Converter;
use super::rewrites::{self, Demand};
use super::workspace_edit;
use crate::lsp::ext::{APPLY_COMMAND, SHOW_COMMAND};
use crate::lsp::session::DocumentView;
use crate::lsp::wire::capabilities::FIX_ALL;
use crate::lsp::wire::text_map::IndexedText;

/// No menu shows more, and a selection may cover thousands of findings.
const MAX_FINDINGS: usize = 50;

pub fn offered(
    view: DocumentView,
    range: Range,
    context: &CodeActionContext,
) -> Result<CodeActionResponse> {
    let span = view.map().span(range);
    let mut actions = Vec::new();
    if demand(&CodeActionKind::QUICKFIX, context).is_some() {
        actions.extend(quick_fixes(view, span));
    }
    if let Some(demand) = demand(&CodeActionKind::REFACTOR_REWRITE, context) {
        if !span.is_empty() {
            actions.extend(rewrites::compress_selection(view, range, demand)?);
        }
        actions.extend(format_declaration(view, span.start));
        actions.extend(rewrites::compress_file(view, demand)?);
    }
    if let Some(demand) = demand(&CodeActionKind::REFACTOR_EXTRACT, context) {
        actions.extend(section_move(view, span.start, demand));
    }
    if let Some(demand) = demand(&FIX_ALL, context) {
        actions.extend(rewrites::fix_all(view, demand));
    }

    if view.support().action_literals {
        return Ok(actions.into_iter().map(Into::into).collect());
    }
    Ok(actions
        .into_iter()
        .filter_map(as_command)
        .map(Into::into)
        .collect())
}

/// `None` if the editor asks only for other kinds.
fn demand(kind: &CodeActionKind, context: &CodeActionContext) -> Option<Demand> {
    match context.only.as_deref() {
        Some(only @ [_, ..]) => only
            .iter()
            .any(|asked| includes(asked, kind))
            .then_some(Demand::Named),
        _ if context.trigger_kind == Some(CodeActionTriggerKind::AUTOMATIC) => {
            Some(Demand::CursorMoved)
        }
        _ => Some(Demand::MenuOpened),
    }
}

/// `source` includes `source.fixAll.liacl`.
fn includes(general: &CodeActionKind, kind: &CodeActionKind) -> bool {
    let Some(rest) = kind.as_str().strip_prefix(general.as_str()) else {
        return false;
    };
    general.as_str().is_empty() || rest.is_empty() || rest.starts_with('.')
}

fn as_command(action: CodeAction) -> Option<Command> {
    match &action.edit {
        Some(edit) => command(action.title.clone(), APPLY_COMMAND, edit),
        None => action.command,
    }
}

fn command(title: String, name: &str, argument: &impl Serialize) -> Option<Command> {
    let argument = serde_json::to_value(argument).ok()?;
    Some(Command::new(title, name.into(), Some(vec![argument])))
}

fn section_move(view: DocumentView, offset: usize, demand: Demand) -> Option<CodeAction> {
    let is_too_slow = demand == Demand::CursorMoved && !view.buffer.is_small();
    if is_too_slow || !view.buffer.is_file || !view.support().creates_files {
        return None;
    }
    let costs = Costs {
        // The names that are tried for the new file need not be watched.
        workspace: &view.snapshot.workspace.detached(),
        ..view.costs()
    };
    let document = view.document();
    let plan = move_section::plan(document, offset, costs)?;
    // The new file comes first, so that an edit which fails halfway loses no text.
    let files = vec![
        workspace_edit::of_file(view, &plan.path, None, &[Edit::insert(0, plan.text)])?,
        workspace_edit::of_file(view, &document.path, Some(&document.text), &[plan.edit])?,
    ];
    Some(CodeAction {
        title: plan.title,
        kind: Some(CodeActionKind::REFACTOR_EXTRACT),
        edit: Some(workspace_edit::in_files(files, view.support())),
        ..CodeAction::default()
    })
}

fn format_declaration(view: DocumentView, offset: usize) -> Option<CodeAction> {
    let document = view.document();
    if !document.is_for_agents() {
        return None;
    }
    let template = document.undeclared_template_at(offset)?;
    let edits = view.map().edits(&[template.edit(&document.text)]);
    Some(CodeAction {
        title: format!("Declare this template as the format `{}`", template.name),
        kind: Some(CodeActionKind::REFACTOR_REWRITE),
        edit: Some(workspace_edit::in_document(view, edits)),
        ..CodeAction::default()
    })
}

fn quick_fixes(view: DocumentView, span: Span) -> Vec<CodeAction> {
    let findings = view.findings();
    let mut converter = Converter::new(view);
    let mut actions = Vec::new();
    for finding in findings
        .iter()
        .filter(|finding| is_at(finding, span))
        .take(MAX_FINDINGS)
    {
        let diagnostic = converter.diagnostic(finding);
        for fix in &finding.fixes {
            let edit = workspace_edit::in_document(view, view.map().edits(&fix.edits));
            let mut action = quick_fix(fix.title.clone(), edit, &diagnostic);
            action.is_preferred = (fix.applicability == Applicability::Safe).then_some(true);
            actions.push(action);
        }
        if finding.has(Tag::Declarable) {
            actions.extend(declaration(view, finding, &diagnostic));
        }
    }
    actions
}

/// Its fixes are also offered at the other place in this file that it points at.
fn is_at(finding: &Finding, span: Span) -> bool {
    let related = finding.related.as_ref();
    finding.span.meets(span) || related.is_some_and(|it| it.file.is_none() && it.span.meets(span))
}

fn quick_fix(title: String, edit: WorkspaceEdit, diagnostic: &Diagnostic) -> CodeAction {
    CodeAction {
        title,
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![diagnostic.clone()]),
        edit: Some(edit),
        ..CodeAction::default()
    }
}

fn declaration(
    view: DocumentView,
    finding: &Finding,
    diagnostic: &Diagnostic,
) -> Option<CodeAction> {
    let document = view.document();
    let code = document
        .facts
        .occurrences
        .iter()
        .find(|code| code.span == finding.span)?;
    let declaration = declare(document, code, &view.snapshot.workspace)?;
    let command = show_placeholder(view, &declaration);
    let file = workspace_edit::of_file(
        view,
        &declaration.path,
        declaration.old_text.as_deref(),
        &[declaration.edit],
    )?;
    let edit = workspace_edit::in_files(vec![file], view.support());
    Some(CodeAction {
        command,
        ..quick_fix(declaration.title, edit, diagnostic)
    })
}

/// The editor runs this after the edit, so that the next key replaces the placeholder.
fn show_placeholder(view: DocumentView, declaration: &Declaration) -> Option<Command> {
    if !view.support().shows_documents {
        return None;
    }
    let old_text = declaration.old_text.as_deref().unwrap_or_default();
    let new_text = IndexedText::new(
        text::apply(old_text, [&declaration.edit]),
        view.support().unit,
    );
    let place = ShowDocumentParams {
        uri: view.uri_of(&declaration.path)?,
        external: None,
        take_focus: Some(true),
        selection: Some(new_text.map().range(declaration.placeholder)),
    };
    command("Write the meaning".into(), SHOW_COMMAND, &place)
}
