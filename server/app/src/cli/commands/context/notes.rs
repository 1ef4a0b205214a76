//! The findings about loading in the files of a report.

use std::collections::BTreeMap;
use std::fmt;

use liacl_core::base::text::Unit;
use liacl_core::document::Document;
use liacl_core::schema::Agent;
use liacl_core::schema::settings::Severity;
use liacl_core::workspace::agents::Loading;
use serde::Serialize;

use crate::cli::{Session, parallel};

#[derive(Serialize)]
pub struct Note {
    pub path: String,
    /// From 1.
    pub line: usize,
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            path,
            line,
            rule,
            severity,
            message,
        } = self;
        write!(f, "{}[{rule}]: {path}:{line}: {message}", severity.name())
    }
}

/// Those that `check` gives, less any about another agent than the `chosen` ones, if some were chosen.
pub fn notes(loadings: &[Loading], chosen: &[Agent], session: &Session) -> Vec<Note> {
    let mut documents = BTreeMap::new();
    for item in loadings.iter().flat_map(|loading| &loading.items) {
        documents.entry(&item.path).or_insert(&*item.document);
    }
    let documents: Vec<_> = documents.into_iter().collect();
    let agents = if chosen.is_empty() {
        &Agent::ALL[..]
    } else {
        chosen
    };
    let notes = parallel::map(&documents, |(path, document)| {
        of_file(&session.name_of(path), document, agents, session)
    });
    notes.into_iter().flatten().collect()
}

fn of_file(name: &str, document: &Document, agents: &[Agent], session: &Session) -> Vec<Note> {
    let mut findings = session.checker().loading(document);
    findings.retain(|finding| finding.agent.is_none_or(|agent| agents.contains(&agent)));
    if findings.is_empty() {
        return Vec::new();
    }
    let lines = document.line_index(Unit::Byte);
    let mut notes = Vec::new();
    for finding in findings {
        notes.push(Note {
            path: name.into(),
            line: lines.line_of(finding.span.start) + 1,
            rule: finding.rule,
            severity: finding.severity,
            message: finding.message(),
        });
    }
    notes
}
