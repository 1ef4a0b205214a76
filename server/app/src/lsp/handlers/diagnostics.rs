use std::collections::BTreeMap;
use std::path::Path;

use liacl_core::base::text::{LineIndex, UnreadFile};
use liacl_core::lint::{Finding, Related, Tag};
use liacl_core::schema::settings::Severity;
use liacl_core::workspace::BrokenConfig;
use tower_lsp_server::ls_types::*;

use crate::lsp::buffer::Buffer;
use crate::lsp::snapshot::{Snapshot, TextMap};
use crate::lsp::state::State;

pub fn of_document(state: &mut State, uri: Uri) -> PublishDiagnosticsParams {
    let buffer = state.buffers.get(uri.as_str());
    let version = buffer.map(|buffer| buffer.version);
    let diagnostics = match buffer.and_then(|buffer| mistake_in_settings(state, buffer)) {
        Some(mistake) => vec![mistake],
        None => state
            .snapshot_of_any(&uri)
            .map(|snapshot| {
                snapshot
                    .findings()
                    .iter()
                    .map(|it| of_finding(snapshot, it))
                    .collect()
            })
            .unwrap_or_default(),
    };
    PublishDiagnosticsParams {
        uri,
        diagnostics,
        version,
    }
}

fn mistake_in_settings(state: &State, buffer: &Buffer) -> Option<Diagnostic> {
    if !buffer.is_config() || !buffer.is_file {
        return None;
    }
    let broken = state
        .workspace
        .broken_config(&buffer.path)
        .filter(|broken| broken.path == buffer.path)?;
    Some(of_config(state, &broken))
}

pub fn of_finding(snapshot: Snapshot, finding: &Finding) -> Diagnostic {
    let (map, support) = (snapshot.map(), &snapshot.state.support);
    let related = finding
        .related
        .clone()
        .filter(|_| support.related_information)
        .map(|Related { span, note, .. }| {
            vec![DiagnosticRelatedInformation {
                location: Location::new(snapshot.buffer.uri.clone(), map.range(span)),
                message: note.into(),
            }]
        });
    let is_spare = finding.has(Tag::Unnecessary);
    Diagnostic {
        range: map.range(finding.span),
        severity: Some(match finding.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
            Severity::Hint => DiagnosticSeverity::HINT,
        }),
        code: Some(NumberOrString::String(finding.rule.into())),
        source: Some("liacl".into()),
        message: finding.message(),
        related_information: related,
        tags: (is_spare && support.diagnostic_tags).then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Diagnostic::default()
    }
}

/// What has changed about the broken settings and unreadable protocol files that open documents depend on.
pub fn of_closed_configs(state: &mut State) -> Vec<PublishDiagnosticsParams> {
    let is_closed = |path: &Path| state.buffer_of(path).is_none();
    let mut now = BTreeMap::new();
    for buffer in state.buffers.values() {
        if let Some(broken) = state
            .workspace
            .broken_config(&buffer.path)
            .filter(|broken| is_closed(&broken.path))
        {
            now.entry(broken.path.clone())
                .or_insert_with(|| of_config(state, &broken));
        }
        for UnreadFile { path, cause } in &state.workspace.context(&buffer.path).unread_protocols {
            let message = format!(
                "{} cannot be read: {cause}",
                path.file_name().unwrap_or_default().display()
            );
            now.insert(path.clone(), syntax_error(Range::default(), message));
        }
    }
    let mended = state
        .broken_configs
        .keys()
        .filter(|path| !now.contains_key(*path) && is_closed(path));
    let new = now
        .iter()
        .filter(|(path, error)| state.broken_configs.get(*path) != Some(error));
    let changes = mended
        .map(|path| (path, Vec::new()))
        .chain(new.map(|(path, error)| (path, vec![error.clone()])));
    let published = changes
        .filter_map(|(path, diagnostics)| {
            Some(PublishDiagnosticsParams::new(
                state.uri_of(path)?,
                diagnostics,
                None,
            ))
        })
        .collect();
    state.broken_configs = now;
    published
}

fn of_config(state: &State, broken: &BrokenConfig) -> Diagnostic {
    let text = state.workspace.files.read(&broken.path).unwrap_or_default();
    let map = TextMap {
        text: &text,
        lines: &LineIndex::new(&text, state.support.unit),
    };
    syntax_error(map.range(broken.error.span), broken.error.to_string())
}

fn syntax_error(range: Range, message: String) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(DiagnosticSeverity::ERROR),
        code: Some(NumberOrString::String("syntax".into())),
        source: Some("liacl".into()),
        message,
        ..Diagnostic::default()
    }
}
