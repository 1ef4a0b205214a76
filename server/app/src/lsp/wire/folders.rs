//! The editor's workspace folders, and the files in them that we ask it to watch.

use std::path::PathBuf;

use liacl_core::schema::Dialect;
use tower_lsp_server::ls_types::*;

use super::uri;

pub fn paths_of(folders: &[WorkspaceFolder]) -> Vec<PathBuf> {
    folders
        .iter()
        .filter_map(|folder| uri::file(&folder.uri))
        .collect()
}

pub fn at_start(params: &InitializeParams) -> Vec<PathBuf> {
    let mut folders = paths_of(params.workspace_folders.as_deref().unwrap_or_default());
    #[expect(
        deprecated,
        reason = "an editor with no workspace folders sends only this"
    )]
    folders.extend(params.root_uri.as_ref().and_then(uri::file));
    folders.dedup();
    folders
}

pub fn file_watchers() -> Registration {
    let watcher = |glob: &str| FileSystemWatcher {
        glob_pattern: GlobPattern::String(glob.into()),
        kind: None,
    };
    let extensions = Dialect::ALL.map(Dialect::id).join(",");
    let watchers = vec![
        watcher(&format!("**/*.{{md,mdc,{extensions}}}")),
        watcher("**/liacl.toml"),
        watcher("**/{.claude,.codex,.gemini}/*.{json,toml}"),
        watcher("**/.cursorrules"),
    ];
    Registration {
        id: "files".into(),
        method: "workspace/didChangeWatchedFiles".into(),
        register_options: serde_json::to_value(DidChangeWatchedFilesRegistrationOptions {
            watchers,
        })
        .ok(),
    }
}
