//! One JSON object, with one finding to a line.

use liacl_core::lint::{Applicability, Finding};
use liacl_core::schema::settings::Severity;
use serde::Serialize;
use serde_json::value::RawValue;

use super::file_text::{FileText, Place};
use super::rendered::Report;
use crate::json;

#[derive(Serialize)]
struct ReportJson<'a> {
    files: usize,
    messages: usize,
    fixed: usize,
    findings: List,
    notes: List,
    failures: &'a [String],
}

#[derive(Serialize)]
#[serde(untagged)]
enum List {
    Empty([(); 0]),
    Lines(Box<RawValue>),
}

#[derive(Serialize)]
struct FindingJson<'a> {
    path: &'a str,
    #[serde(flatten)]
    place: Place,
    rule: &'a str,
    severity: Severity,
    message: String,
    fixes: Vec<FixJson<'a>>,
}

#[derive(Serialize)]
struct FixJson<'a> {
    title: &'a str,
    safe: bool,
}

pub fn finding(file: &FileText, finding: &Finding) -> String {
    let mut fixes = Vec::new();
    for fix in &finding.fixes {
        if fix.applicability != Applicability::Manual {
            fixes.push(FixJson {
                title: &fix.title,
                safe: fix.applicability == Applicability::Safe,
            });
        }
    }
    json::compact(&FindingJson {
        path: &file.name,
        place: file.place(finding.span),
        rule: finding.rule,
        severity: finding.severity,
        message: finding.message(),
        fixes,
    })
}

pub fn report(report: &Report) -> String {
    let mut findings = Vec::new();
    let mut notes = Vec::new();
    for finding in &report.findings {
        if finding.severity == Severity::Note {
            notes.push(finding.text.as_str());
        } else {
            findings.push(finding.text.as_str());
        }
    }
    let report = ReportJson {
        files: report.totals.files,
        messages: report.totals.messages,
        fixed: report.totals.fixed,
        findings: List::of(&findings),
        notes: List::of(&notes),
        failures: &report.failures,
    };
    json::compact(&report) + "\n"
}

impl List {
    fn of(items: &[&str]) -> Self {
        if items.is_empty() {
            Self::Empty([])
        } else {
            Self::Lines(json::one_to_a_line(items))
        }
    }
}
