//! Workflow commands, which GitHub Actions shows as annotations.

use liacl_core::lint::Finding;
use liacl_core::schema::settings::Severity;

use super::{Checked, Place};
use crate::cli::terminal::escaped;

pub fn item(file: &Checked, finding: &Finding) -> String {
    let level = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note | Severity::Hint => "notice",
    };
    let Place {
        line,
        column,
        end_line,
        end_column,
    } = file.place(finding.span);
    // GitHub takes columns only within one line.
    let columns = if line == end_line {
        format!(",col={column},endColumn={end_column}")
    } else {
        String::new()
    };
    let (name, message) = (
        data(file.name).replace(':', "%3A").replace(',', "%2C"),
        data(&finding.message()),
    );
    format!(
        "::{level} file={name},line={line},endLine={end_line}{columns},title=liacl ({})::{message}\n",
        finding.rule
    )
}

/// A file's text must not end the command or start another.
fn data(text: &str) -> String {
    escaped(
        &text
            .replace('%', "%25")
            .replace('\r', "%0D")
            .replace('\n', "%0A"),
    )
    .into_owned()
}
