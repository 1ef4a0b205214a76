//! Finds a team's codes by name or by meaning, in every file.

use std::path::Path;
use std::sync::Arc;

use crate::base::Cancelled;
use crate::schema::Entry;
use crate::workspace::{LineSpan, Workspace};

const MAX_SYMBOLS: usize = 1000;

pub struct WorkspaceSymbol {
    pub entry: Arc<Entry>,
    pub path: Arc<Path>,
    pub identity: Arc<Path>,
    pub place: LineSpan,
}

/// The definitions under `folders` whose code or meaning holds `query`, in any letter case.
pub fn search(
    workspace: &Workspace,
    mut folders: Vec<&Path>,
    query: &str,
) -> Result<Vec<WorkspaceSymbol>, Cancelled> {
    folders.sort();
    folders.dedup_by(|inner, outer| inner.starts_with(outer));
    let query = query.to_lowercase();
    let holds_query = |text: &str| text.to_lowercase().contains(&query);

    let mut symbols = Vec::new();
    for summary in workspace.index(&folders)?.summaries() {
        for (entry, place) in &summary.definitions {
            if symbols.len() == MAX_SYMBOLS {
                return Ok(symbols);
            }
            if holds_query(&entry.code) || holds_query(&entry.meaning) {
                symbols.push(WorkspaceSymbol {
                    entry: Arc::clone(entry),
                    path: Arc::clone(&summary.path),
                    identity: Arc::clone(&summary.identity),
                    place: *place,
                });
            }
        }
    }
    Ok(symbols)
}
