//! The rules that read history or all that an agent starts with. They run on a worker.

use std::sync::Arc;

use liacl_core::base::text::MAX_FILE_BYTES;
use liacl_core::document::FileKind;
use liacl_core::lint::{Carried, Checker};
use tower_lsp_server::ls_types::Uri;

use crate::git::NotTrusted;
use crate::lsp::session::Snapshot;

pub struct SlowFindings {
    pub by_buffer: Vec<(Uri, Option<Arc<Carried>>)>,
    /// Why some references were not checked.
    pub unchecked: Vec<String>,
}

pub fn of_open_files(snapshot: &Snapshot) -> SlowFindings {
    let workspace = match snapshot.git.clone() {
        Some(git) => snapshot.searcher().with_history(git),
        None => snapshot.searcher().with_history(NotTrusted),
    };
    let checker = Checker {
        workspace: &workspace,
        counter: &snapshot.counter,
        hints: true,
    };
    let mut by_buffer = Vec::new();
    for buffer in snapshot.buffers.values() {
        let is_read =
            buffer.kind == FileKind::Markdown && buffer.text.len_bytes() <= MAX_FILE_BYTES;
        if !buffer.is_file || !is_read {
            continue;
        }
        let document = buffer.parse(String::from(&buffer.text), &workspace);
        let findings = checker.check_slowly(&document);
        let text = document.text;
        let found = (!findings.is_empty()).then(|| Arc::new(Carried { text, findings }));
        by_buffer.push((buffer.uri.clone(), found));
    }
    SlowFindings {
        by_buffer,
        unchecked: workspace.gaps().iter().map(ToString::to_string).collect(),
    }
}
