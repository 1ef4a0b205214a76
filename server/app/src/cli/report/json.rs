use liacl_core::lint::{Applicability, Finding};
use serde_json::json;

use super::{Checked, Place, Report, Totals, fixes};

pub fn item(file: &Checked, finding: &Finding) -> String {
    let Place {
        line,
        column,
        end_line,
        end_column,
    } = file.place(finding.span);
    let fixes: Vec<_> = fixes(finding)
        .map(|fix| json!({ "title": fix.title, "safe": fix.applicability == Applicability::Safe }))
        .collect();
    let item = json!({
        "path": file.name, "line": line, "column": column, "end_line": end_line, "end_column": end_column,
        "rule": finding.rule, "severity": finding.severity, "message": finding.message(), "fixes": fixes,
    });
    item.to_string()
}

/// One finding to a line.
pub fn report(report: &Report) -> String {
    let Totals {
        files,
        messages,
        fixed,
        ..
    } = report.totals;
    let list = |items: Vec<&str>| {
        if items.is_empty() {
            "[]".into()
        } else {
            format!("[\n{}\n]", items.join(",\n"))
        }
    };
    let (findings, notes) = (
        list(report.texts(|item| !item.is_note)),
        list(report.texts(|item| item.is_note)),
    );
    let counts = format!(r#""files":{files},"messages":{messages},"fixed":{fixed}"#);
    format!(
        r#"{{{counts},"findings":{findings},"notes":{notes},"failures":{}}}"#,
        json!(report.failures)
    ) + "\n"
}
