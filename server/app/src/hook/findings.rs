//! The findings of error severity in what an agent wrote, each as a line of the complaint.

use std::sync::Arc;

use liacl_core::base::text::{MAX_FILE_BYTES, Unit};
use liacl_core::document::Document;
use liacl_core::lint::Finding;
use liacl_core::lint::sent::Role;
use liacl_core::schema::Format;

use crate::cli::Session;

#[derive(Default)]
pub struct Faults {
    pub findings: Vec<String>,
    /// Those whose templates the agent should see.
    pub formats: Vec<Arc<Format>>,
    /// The text has nothing of the format that it had to be in.
    pub is_prose: bool,
}

pub fn in_file(document: &Document, session: &Session) -> Vec<String> {
    as_lines(document, &session.checker().errors(document))
}

/// `texts` are the strings of one message. A format may stand in any of them.
pub fn in_texts(texts: &[&str], role: Role, due: &[Arc<Format>], session: &Session) -> Faults {
    let joined;
    let texts = if due.is_empty() {
        texts
    } else {
        joined = texts.join("\n\n");
        &[joined.as_str()][..]
    };
    let mut faults = Faults::default();
    for text in texts.iter().filter(|text| text.len() <= MAX_FILE_BYTES) {
        let judged = session
            .checker()
            .judge(text, role, due, &session.snippet_path());
        faults
            .findings
            .extend(as_lines(&judged.document, &judged.errors));
        faults.formats.extend(judged.faulty_formats());
        faults.is_prose |= judged.ignored_formats().is_some();
    }
    faults
}

fn as_lines(document: &Document, findings: &[Finding]) -> Vec<String> {
    let lines = document.line_index(Unit::Byte);
    let as_line = |finding: &Finding| {
        let number = lines.line_of(finding.span.start) + 1;
        format!("line {number}: {}", finding.message())
    };
    findings.iter().map(as_line).collect()
}
