use std::collections::BTreeMap;

use liacl_core::config::Severity;
use liacl_core::project::BrokenConfig;
use liacl_core::rules::Finding;
use liacl_core::text::LineIndex;
use serde::Serialize;
use tower_lsp_server::ls_types::*;

use crate::lsp::snapshot::{Snapshot, TextMap};
use crate::lsp::state::State;
use crate::lsp::transport;

/// Written straight out, and not through the client's queue, where a later answer could overtake it.
pub fn publish(params: PublishDiagnosticsParams) {
    #[derive(Serialize)]
    struct Notification {
        jsonrpc: &'static str,
        method: &'static str,
        params: PublishDiagnosticsParams,
    }
    transport::send(&Notification { jsonrpc: "2.0", method: "textDocument/publishDiagnostics", params });
}

pub fn of_document(state: &mut State, uri: Uri) -> PublishDiagnosticsParams {
    let buffer = state.buffers.get(uri.as_str());
    let version = buffer.map(|buffer| buffer.version);
    let diagnostics = match buffer.filter(|buffer| buffer.is_config() && buffer.is_file) {
        Some(config) => {
            let broken = state.project.broken_config(&config.path).filter(|broken| broken.path == config.path);
            broken.iter().map(|broken| of_config(state, broken)).collect()
        }
        None => state
            .snapshot(&uri)
            .map(|snapshot| snapshot.findings().iter().map(|it| of_finding(snapshot, it)).collect())
            .unwrap_or_default(),
    };
    PublishDiagnosticsParams { uri, diagnostics, version }
}

pub fn of_finding(snapshot: Snapshot, finding: &Finding) -> Diagnostic {
    let (map, abilities) = (snapshot.map(), &snapshot.state.abilities);
    let related = finding.related.filter(|_| abilities.related_information).map(|(span, note)| {
        vec![DiagnosticRelatedInformation {
            location: Location::new(snapshot.buffer.uri.clone(), map.range(span)),
            message: note.into(),
        }]
    });
    let is_spare = matches!(finding.rule, "filler" | "unused-definition");
    Diagnostic {
        range: map.range(finding.span),
        severity: Some(match finding.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Hint => DiagnosticSeverity::HINT,
        }),
        code: Some(NumberOrString::String(finding.rule.into())),
        source: Some("liacl".into()),
        message: finding.message(),
        related_information: related,
        tags: (is_spare && abilities.diagnostic_tags).then(|| vec![DiagnosticTag::UNNECESSARY]),
        ..Diagnostic::default()
    }
}

/// What has changed about the broken settings that open documents depend on.
pub fn of_closed_configs(state: &mut State) -> Vec<PublishDiagnosticsParams> {
    let broken = state.buffers.values().filter_map(|buffer| state.project.broken_config(&buffer.path));
    let is_closed = |path: &std::path::Path| state.buffer_of(path).is_none();
    let now: BTreeMap<_, _> =
        broken.filter(|broken| is_closed(&broken.path)).map(|broken| (broken.path.clone(), broken)).collect();
    let mended = state
        .broken_configs
        .keys()
        .filter(|path| !now.contains_key(*path) && is_closed(path))
        .map(|path| (path, Vec::new()));
    let new = now.iter().filter(|(path, broken)| state.broken_configs.get(*path) != Some(broken));
    let changes = mended.chain(new.map(|(path, broken)| (path, vec![of_config(state, broken)])));
    let published = changes
        .filter_map(|(path, diagnostics)| Some(PublishDiagnosticsParams::new(state.uri_of(path)?, diagnostics, None)))
        .collect();
    state.broken_configs = now;
    published
}

fn of_config(state: &State, broken: &BrokenConfig) -> Diagnostic {
    let text = state.project.files.read(&broken.path).unwrap_or_default();
    Diagnostic {
        range: TextMap { text: &text, lines: &LineIndex::new(&text, state.abilities.unit) }.range(broken.error.span),
        severity: Some(DiagnosticSeverity::ERROR),
        code: Some(NumberOrString::String("syntax".into())),
        source: Some("liacl".into()),
        message: broken.error.to_string(),
        ..Diagnostic::default()
    }
}
