//! Workflow commands, which GitHub Actions shows as annotations.

use liacl_core::lint::Finding;
use liacl_core::schema::settings::Severity;

use super::file_text::{FileText, Place};
use crate::cli::terminal::escaped;

pub fn finding(file: &FileText, finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note | Severity::Hint => "notice",
    };
    let name = escaped_property(&file.name);
    let place = properties_of(file.place(finding.span));
    let rule = finding.rule;
    let message = escaped_data(&finding.message());
    format!("::{level} file={name},{place},title=liacl ({rule})::{message}\n")
}

fn properties_of(place: Place) -> String {
    let lines = format!("line={},endLine={}", place.line, place.end_line);
    // GitHub takes columns only within one line.
    if place.line != place.end_line {
        return lines;
    }
    format!(
        "{lines},col={},endColumn={}",
        place.column, place.end_column
    )
}

/// A file's text must not end the command or start another.
fn escaped_data(text: &str) -> String {
    let one_line = text
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A");
    escaped(&one_line).into_owned()
}

fn escaped_property(text: &str) -> String {
    escaped_data(text).replace(':', "%3A").replace(',', "%2C")
}
