//! SARIF 2.1.0.

use std::path::Path;

use liacl_core::base::text::Span;
use liacl_core::lint::rules;
use liacl_core::lint::{Applicability, Finding, Fix, Related, Rule};
use liacl_core::schema::settings::Severity;
use serde_json::{Value, json};

use super::{Checked, Report, fixes};

fn level(severity: Severity) -> &'static str {
    if severity == Severity::Hint {
        "note"
    } else {
        severity.name()
    }
}

/// In a SARIF message, braces make a placeholder and `[text](target)` a link. Other brackets stay readable.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    let without_links = || {
        text.replace('\\', "\\\\")
            .replace('[', "\\[")
            .replace(']', "\\]")
    };
    json!({ "text": if text.contains("](") { without_links() } else { text } })
}

fn uri(name: &str) -> String {
    let path = crate::disk::percent_encoded(&name.replace(std::path::MAIN_SEPARATOR, "/"));
    match Path::new(name).is_absolute() {
        true if path.starts_with('/') => format!("file://{path}"),
        true => format!("file:///{}", path.replacen("%3A", ":", 1)),
        false => path.trim_start_matches("./").into(),
    }
}

pub fn item(file: &Checked, finding: &Finding) -> String {
    let artifact = json!({ "uri": uri(file.name) });
    let region = |span: Span| {
        let place = file.place(span);
        json!({ "startLine": place.line, "startColumn": place.column, "endLine": place.end_line, "endColumn": place.end_column })
    };
    let location = |span: Span| json!({ "artifactLocation": artifact, "region": region(span) });
    let fix = |fix: &Fix| {
        // Replacements are made in order, so the last in the file goes first.
        let mut edits: Vec<_> = fix.edits.iter().collect();
        edits.sort_by_key(|edit| edit.span);
        let replacements = edits
            .iter()
            .rev()
            .map(|edit| json!({ "deletedRegion": region(edit.span), "insertedContent": { "text": edit.text } }));
        json!({
            "description": message(&fix.title),
            "artifactChanges": [{ "artifactLocation": artifact, "replacements": replacements.collect::<Vec<_>>() }],
            "properties": { "safe": fix.applicability == Applicability::Safe },
        })
    };
    let mut result = json!({
        "ruleId": finding.rule,
        "ruleIndex": rules::ALL.iter().position(|rule| rule.name == finding.rule),
        "level": level(finding.severity),
        "message": message(&finding.message()),
        "locations": [{ "physicalLocation": location(finding.span) }],
    });
    if let Some(Related {
        span,
        note,
        is_printed: true,
        ..
    }) = finding.related
    {
        result["relatedLocations"] =
            json!([{ "physicalLocation": location(span), "message": message(note) }]);
    }
    if fixes(finding).next().is_some() {
        result["fixes"] = fixes(finding).map(fix).collect();
    }
    result.to_string()
}

pub fn report(report: &Report) -> String {
    let rule = |rule: &Rule| {
        json!({
            "id": rule.name,
            "shortDescription": { "text": rule.summary },
            "fullDescription": { "text": rule.explanation },
            "help": { "text": rule.page(), "markdown": rule.page() },
            "defaultConfiguration": { "level": level(rule.severity) },
        })
    };
    let tool = json!({ "driver": { "name": "liacl", "version": env!("CARGO_PKG_VERSION"), "rules": rules::ALL.iter().map(rule).collect::<Vec<_>>() } });
    let head = r#""$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0""#;
    let places = r#""columnKind":"unicodeCodePoints","newlineSequences":["\r\n","\n","\r"]"#;
    let results = report.texts(|_| true).join(",\n");
    format!("{{{head},\"runs\":[{{\"tool\":{tool},{places},\"results\":[\n{results}\n]}}]}}\n")
}
