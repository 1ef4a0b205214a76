//! What the workspace keeps about a project's imports, so that file after file need not ask again.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::workspace::imports::ImportScope;

/// How the agents follow imports when they are started at a project's root.
pub struct Scopes {
    pub claude_code: Arc<ImportScope>,
    pub gemini: Arc<ImportScope>,
    /// The names of Gemini CLI's instruction files.
    pub gemini_names: Vec<String>,
}

/// One way in which a file is reached by an agent that follows its imports.
#[derive(Clone)]
pub struct Importer {
    /// The file that the agent loads for its name. It may be the file itself.
    pub top: Arc<Path>,
    pub hops: usize,
    pub scope: Arc<ImportScope>,
}

/// By identity: the files that are loaded with the instruction files of one folder, and those themselves.
pub type Importers = FxHashMap<Arc<Path>, Vec<Importer>>;
