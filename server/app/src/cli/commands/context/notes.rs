//! The findings about loading in the files of a report.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use liacl_core::base::text::Unit;
use liacl_core::lint::Checker;
use liacl_core::schema::Agent;
use liacl_core::schema::settings::Severity;
use liacl_core::workspace::agents::{Item, Loading, When};
use serde::Serialize;

use crate::cli::past::Past;
use crate::cli::{Session, parallel};

#[derive(Serialize)]
pub struct Note {
    pub path: String,
    /// From 1.
    pub line: usize,
    pub rule: &'static str,
    pub severity: Severity,
    pub message: String,
    /// Whether every request pays for the text, and its tokens.
    #[serde(skip)]
    gain: Option<(bool, usize)>,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            path,
            line,
            rule,
            severity,
            message,
            ..
        } = self;
        write!(f, "{}[{rule}]: {path}:{line}: {message}", severity.name())
    }
}

pub struct Notes<'a> {
    pub session: &'a Session,
    /// It has the viewpoint of the report.
    pub checker: Checker<'a>,
    /// Notes about other agents are left out, unless this is empty.
    pub chosen: &'a [Agent],
    /// So are the notes that this had.
    pub past: Option<&'a Past>,
}

impl Notes<'_> {
    /// Those that `check` gives. Text that is not loaded comes first, and then what mending gains most.
    pub fn of(&self, loadings: &[Loading]) -> Vec<Note> {
        let mut files = BTreeMap::new();
        for loading in loadings {
            let of_plugins = loading.plugins.iter().flat_map(|plugin| &plugin.items);
            for item in loading.items.iter().chain(of_plugins) {
                let (_, when) = files.entry(&item.path).or_insert((item, item.when));
                *when = item.when.min(*when);
            }
        }
        let files = Vec::from_iter(files.into_values());
        let notes = parallel::map(&files, |(item, when)| self.of_file(item, *when));
        let mut notes: Vec<Note> = notes.into_iter().flatten().collect();
        notes.sort_by_key(|note| note.gain.map(Reverse));
        notes
    }

    fn of_file(&self, item: &Item, when: When) -> Vec<Note> {
        let document = &item.document;
        let mut findings = self.checker.loading(document);
        let is_chosen = |agent| self.chosen.is_empty() || self.chosen.contains(&agent);
        findings.retain(|finding| finding.agent.is_none_or(is_chosen));
        if let Some(past) = self.past {
            findings = past.only_new(document, findings, self.checker);
        }
        if findings.is_empty() {
            return Vec::new();
        }
        let lines = document.line_index(Unit::Byte);
        let mut notes = Vec::new();
        for finding in findings {
            notes.push(Note {
                path: self.session.name_of(&item.path),
                line: lines.line_of(finding.span.start) + 1,
                rule: finding.rule,
                severity: finding.severity,
                message: finding.message(),
                gain: (finding.gain > 0).then_some((when == When::Start, finding.gain)),
            });
        }
        notes
    }
}
