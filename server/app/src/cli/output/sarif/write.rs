//! Turns rules, findings and fixes into the objects of a SARIF log.

use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path};

use liacl_core::base::text::{Edit, Span};
use liacl_core::lint::{Applicability, Finding, Fix, Rule, rules};
use liacl_core::schema::settings::Severity;

use super::schema::{
    ArtifactChange, ArtifactLocation, FixProperties, Help, Location, Log, PhysicalLocation, Region,
    Replacement, ReportingConfiguration, ReportingDescriptor, Run, SarifFix, SarifResult, Text,
    Tool, ToolComponent,
};
use crate::cli::output::file_text::{FileText, RelatedPlace};
use crate::cli::output::rendered::Report;
use crate::{disk, json};

pub fn report(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let driver = ToolComponent {
        name: "liacl",
        version: env!("CARGO_PKG_VERSION"),
        rules: rules::ALL.iter().map(descriptor).collect(),
    };
    let run = Run {
        tool: Tool { driver },
        column_kind: "unicodeCodePoints",
        newline_sequences: &["\r\n", "\n", "\r"],
    };
    let log = Log {
        schema: "https://json.schemastore.org/sarif-2.1.0.json",
        version: "2.1.0",
        runs: [run],
    };
    // The results are streamed, as the last key of the run.
    let log = json::compact(&log);
    let (start, end) = log.split_at(log.len() - "}]}".len());
    write!(out, r#"{start},"results":"#)?;
    report.write_list(|_| true, out)?;
    writeln!(out, "{end}")
}

fn descriptor(rule: &Rule) -> ReportingDescriptor {
    let page = rule.page();
    ReportingDescriptor {
        id: rule.name,
        short_description: Text::new(rule.summary),
        full_description: Text::new(rule.explanation),
        help: Help {
            text: page.clone(),
            markdown: page,
        },
        default_configuration: ReportingConfiguration {
            level: level(rule.severity),
        },
    }
}

pub fn finding(file: &FileText, finding: &Finding, related: Option<RelatedPlace>) -> String {
    let mut fixes = Vec::new();
    for fix in &finding.fixes {
        if fix.applicability != Applicability::Manual {
            fixes.push(sarif_fix(file, fix));
        }
    }
    json::compact(&SarifResult {
        rule_id: finding.rule,
        rule_index: rules::ALL.iter().position(|rule| rule.name == finding.rule),
        level: level(finding.severity),
        message: message(&finding.message()),
        locations: [location(file, finding.span)],
        related_locations: related.map(|related| [related_location(related)]),
        fixes,
    })
}

fn sarif_fix(file: &FileText, fix: &Fix) -> SarifFix {
    // Replacements are made in order, so the last in the file goes first.
    let mut edits: Vec<&Edit> = fix.edits.iter().collect();
    edits.sort_by_key(|edit| edit.span);
    let replacements = edits.iter().rev().map(|edit| Replacement {
        deleted_region: region(file, edit.span),
        inserted_content: Text::new(&edit.text),
    });
    SarifFix {
        description: message(&fix.title),
        artifact_changes: [ArtifactChange {
            artifact_location: artifact(file),
            replacements: replacements.collect(),
        }],
        properties: FixProperties {
            safe: fix.applicability == Applicability::Safe,
        },
    }
}

fn level(severity: Severity) -> &'static str {
    match severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note | Severity::Hint => "note",
    }
}

/// In a SARIF message, braces make a placeholder and `[text](target)` a link. Brackets are escaped
/// only where they could make one, so that others stay readable.
fn message(text: &str) -> Text {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text
            .replace('\\', "\\\\")
            .replace('[', "\\[")
            .replace(']', "\\]");
    }
    Text { text }
}

fn location(file: &FileText, span: Span) -> Location {
    Location {
        physical_location: PhysicalLocation {
            artifact_location: artifact(file),
            region: region(file, span),
        },
        message: None,
    }
}

fn related_location(related: RelatedPlace) -> Location {
    Location {
        message: Some(message(related.note)),
        ..location(related.file, related.span)
    }
}

fn region(file: &FileText, span: Span) -> Region {
    let place = file.place(span);
    Region {
        start_line: place.line,
        start_column: place.column,
        end_line: place.end_line,
        end_column: place.end_column,
    }
}

fn artifact(file: &FileText) -> ArtifactLocation {
    ArtifactLocation {
        uri: uri(&file.name),
    }
}

fn uri(name: &str) -> String {
    let path = disk::percent_encoded(&name.replace(MAIN_SEPARATOR, "/"));
    if !Path::new(name).is_absolute() {
        return path.trim_start_matches("./").into();
    }
    if path.starts_with('/') {
        return format!("file://{path}");
    }
    // A Windows drive keeps its colon.
    format!("file:///{}", path.replacen("%3A", ":", 1))
}
