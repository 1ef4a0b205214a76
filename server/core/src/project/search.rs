//! Searches through files that may not be open. Nothing is indexed: only files that hold the word are parsed.

use std::path::{Path, PathBuf};

use aho_corasick::AhoCorasick;

use super::Project;
use crate::document::Document;
use crate::model::Usage;
use crate::vocabulary::Kind;

impl Project {
    /// The documents under `folder` whose text passes `wanted`, parsed one at a time.
    pub fn documents_under<'a>(
        &'a self,
        folder: &Path,
        wanted: impl Fn(&str) -> bool + 'a,
    ) -> impl Iterator<Item = Document> + 'a {
        self.files.walk(folder).into_iter().filter_map(move |path| {
            let kind = self.walked_kind(&path)?;
            let text = self.files.read(&path).filter(|text| wanted(text))?;
            Some(self.document(&path, kind, text))
        })
    }

    /// The folder whose files see the definitions of the protocol file at `path`.
    pub fn governed_folder(&self, path: &Path) -> Option<PathBuf> {
        let governs =
            |folder: &&Path| self.context(&folder.join("_")).protocols.iter().any(|protocol| *protocol.path == *path);
        path.ancestors().skip(1).take_while(governs).last().map(Path::to_path_buf)
    }

    /// The codes that `document` declares and that no file uses.
    pub fn unused_codes(&self, document: &Document) -> Vec<(Kind, String)> {
        let declared = document.definitions.entries().iter().filter(|entry| !entry.restates());
        let mut unused: rustc_hash::FxHashSet<(Kind, String)> =
            declared.clone().map(|entry| (entry.kind, entry.code.clone())).collect();
        let mut strike = |user: &Document| {
            for entry in
                user.all_codes().filter(|code| code.usage != Usage::Definition).filter_map(|code| code.entry.as_ref())
            {
                if entry.origin.as_ref().is_some_and(|origin| origin.path == document.path) {
                    unused.remove(&(entry.kind, entry.code.clone()));
                }
            }
            unused.is_empty()
        };
        if !strike(document)
            && let Some(folder) = self.governed_folder(&document.path)
            && let Ok(any_code) =
                AhoCorasick::builder().ascii_case_insensitive(true).build(declared.map(|entry| &entry.code))
        {
            let mut others = self.documents_under(&folder, move |text| any_code.is_match(text));
            others.any(|other| other.path != document.path && strike(&other));
        }
        let mut unused: Vec<_> = unused.into_iter().collect();
        unused.sort();
        unused
    }
}
