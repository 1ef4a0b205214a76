//! Findings as diagnostics.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use liacl_core::base::text::UnreadFile;
use liacl_core::lint::{Finding, Related, Tag};
use liacl_core::schema::settings::Severity;
use liacl_core::workspace::BrokenConfig;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::*;

use crate::lsp::scheduler::outdated;
use crate::lsp::session::{Buffer, DocumentView, Snapshot};
use crate::lsp::wire::text_map::IndexedText;

#[derive(Default)]
pub struct OwnDiagnostics {
    pub diagnostics: Vec<Diagnostic>,
    pub needs_search: bool,
}

/// What can be said without a search of the project. A closed document has none.
pub fn own(snapshot: &Snapshot, uri: &Uri) -> OwnDiagnostics {
    let Some(buffer) = snapshot.buffer(uri) else {
        return OwnDiagnostics::default();
    };
    if let Some(mistake) = mistake_in_settings(snapshot, buffer) {
        return OwnDiagnostics {
            diagnostics: vec![mistake],
            needs_search: false,
        };
    }
    let view = snapshot.view(buffer);
    let own = view.own_findings();
    OwnDiagnostics {
        diagnostics: Converter::new(view).all(&view.with_slow_findings(Arc::clone(&own.findings))),
        needs_search: own.needs_search,
    }
}

/// All the diagnostics, after the searches of the project rules.
pub fn searched(snapshot: &Snapshot, uri: &Uri) -> Result<Vec<Diagnostic>> {
    let Some(buffer) = snapshot.buffer(uri) else {
        return Ok(Vec::new());
    };
    let view = snapshot.view(buffer);
    let findings = view.search_for_findings().map_err(outdated)?;
    Ok(Converter::new(view).all(&view.with_slow_findings(findings)))
}

pub struct Converter<'a> {
    view: DocumentView<'a>,
    /// The files that findings point at. Many may point at one.
    other_files: BTreeMap<Arc<Path>, (Option<Uri>, IndexedText)>,
}

impl<'a> Converter<'a> {
    pub fn new(view: DocumentView<'a>) -> Self {
        Self {
            view,
            other_files: BTreeMap::new(),
        }
    }

    fn all(mut self, findings: &[Finding]) -> Vec<Diagnostic> {
        findings
            .iter()
            .map(|finding| self.diagnostic(finding))
            .collect()
    }

    pub fn diagnostic(&mut self, finding: &Finding) -> Diagnostic {
        let support = self.view.support();
        let range = self.view.map().range(finding.span);
        let mut diagnostic = diagnostic(range, finding.severity, finding.rule, finding.message());
        if support.diagnostic_tags && finding.has(Tag::Unnecessary) {
            diagnostic.tags = Some(vec![DiagnosticTag::UNNECESSARY]);
        }
        if support.related_information
            && let Some(related) = &finding.related
            && let Some(location) = self.location(related)
        {
            let information = DiagnosticRelatedInformation {
                location,
                message: related.note.into(),
            };
            diagnostic.related_information = Some(vec![information]);
        }
        diagnostic
    }

    fn location(&mut self, related: &Related) -> Option<Location> {
        let view = self.view;
        let Some(path) = &related.file else {
            return Some(Location::new(
                view.buffer.uri.clone(),
                view.map().range(related.span),
            ));
        };
        let read = || (view.uri_of(path), view.snapshot.text_of(path));
        let (uri, text) = self
            .other_files
            .entry(Arc::clone(path))
            .or_insert_with(read);
        Some(Location::new(uri.clone()?, text.map().range(related.span)))
    }
}

/// The broken settings and unreadable protocol files that open documents depend on, by their path.
pub fn of_closed_configs(snapshot: &Snapshot) -> BTreeMap<PathBuf, Diagnostic> {
    let mut errors = BTreeMap::new();
    for buffer in snapshot.buffers.values() {
        if let Some(broken) = snapshot.workspace.broken_config(&buffer.path)
            && !errors.contains_key(&broken.path)
            && snapshot.buffer_of(&broken.path).is_none()
        {
            errors.insert(broken.path.clone(), of_config(snapshot, &broken));
        }
        for UnreadFile { path, cause } in &snapshot.workspace.context(&buffer.path).unread_protocols
        {
            let name = path.file_name().unwrap_or_default().display();
            errors.insert(
                path.clone(),
                syntax_error(Range::default(), format!("{name} cannot be read: {cause}")),
            );
        }
    }
    errors
}

fn mistake_in_settings(snapshot: &Snapshot, buffer: &Buffer) -> Option<Diagnostic> {
    if !buffer.is_config() || !buffer.is_file {
        return None;
    }
    let broken = snapshot.workspace.broken_config(&buffer.path)?;
    (broken.path == buffer.path).then(|| of_config(snapshot, &broken))
}

fn of_config(snapshot: &Snapshot, broken: &BrokenConfig) -> Diagnostic {
    let range = snapshot
        .text_of(&broken.path)
        .map()
        .range(broken.error.span);
    syntax_error(range, broken.error.to_string())
}

fn syntax_error(range: Range, message: String) -> Diagnostic {
    diagnostic(range, Severity::Error, "syntax", message)
}

fn diagnostic(range: Range, severity: Severity, rule: &str, message: String) -> Diagnostic {
    let severity = match severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Note => DiagnosticSeverity::INFORMATION,
        Severity::Hint => DiagnosticSeverity::HINT,
    };
    Diagnostic {
        range,
        severity: Some(severity),
        code: Some(NumberOrString::String(rule.into())),
        source: Some("liacl".into()),
        message,
        ..Diagnostic::default()
    }
}
