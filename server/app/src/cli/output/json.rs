//! One JSON object, with one finding to a line.

use std::io::{self, Write};

use liacl_core::lint::{Applicability, Finding};
use liacl_core::schema::settings::Severity;
use serde::Serialize;

use super::file_text::{FileText, Place};
use super::rendered::Report;
use super::totals::Totals;
use crate::json;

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

pub fn report(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let Totals {
        files,
        messages,
        fixed,
        ..
    } = report.totals;
    write!(
        out,
        r#"{{"files":{files},"messages":{messages},"fixed":{fixed},"findings":"#
    )?;
    report.write_list(|severity| severity != Severity::Note, out)?;
    write!(out, r#","notes":"#)?;
    report.write_list(|severity| severity == Severity::Note, out)?;
    write!(out, r#","unchecked":{}"#, json::compact(&report.unchecked))?;
    writeln!(out, r#","failures":{}}}"#, json::compact(&report.failures))
}
