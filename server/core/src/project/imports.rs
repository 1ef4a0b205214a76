//! What an agent loads with a `CLAUDE.md`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Project, normalize};
use crate::document::kind::has_imports;
use crate::document::{Document, Import};

/// How many imports deep a file is still loaded.
pub const MAX_HOPS: usize = 4;

pub struct Imported {
    pub document: Arc<Document>,
    /// The earlier entry that imports it, or `None` for the file at the top.
    pub parent: Option<usize>,
    pub hops: usize,
}

impl Project {
    /// Where an import leads, whether or not a file is there.
    pub fn import_path(&self, document: &Document, import: Import) -> Option<PathBuf> {
        let written = import.path(&document.text);
        let path = match written.strip_prefix("~/") {
            Some(rest) => self.files.home()?.join(rest),
            None => document.path.parent()?.join(written),
        };
        Some(normalize(&path))
    }

    /// The files that are loaded with `top`, each once, nearest first. Only a `CLAUDE*.md` has any.
    pub fn imported(&self, top: &Document) -> Vec<Imported> {
        let mut found: Vec<Imported> = Vec::new();
        if !has_imports(&top.path) || top.imports().is_empty() {
            return found;
        }
        let mut seen = FxHashSet::from_iter([self.files.identity(&top.path)]);
        let mut follow = |from: &Document, parent: Option<usize>, hops: usize| -> Vec<Imported> {
            let paths = from.imports().iter().filter_map(|import| self.import_path(from, *import));
            let documents = paths
                .filter_map(|path| self.imported_document(&path))
                .filter(|next| seen.insert(self.files.identity(&next.path)));
            documents.map(|document| Imported { document, parent, hops }).collect()
        };
        found = follow(top, None, 1);
        let mut next = 0;
        while let Some(entry) = found.get(next).filter(|entry| entry.hops < MAX_HOPS) {
            let more = follow(&entry.document, Some(next), entry.hops + 1);
            found.extend(more);
            next += 1;
        }
        found
    }

    /// Whether the `@paths` in `document` are imports: it is a `CLAUDE*.md`, or one above it imports it.
    pub fn follows_imports(&self, document: &Document) -> bool {
        let root = document.context.root.as_deref();
        let folders =
            document.path.ancestors().skip(1).take_while(|folder| root.is_none_or(|root| folder.starts_with(root)));
        let mut tops = folders
            .flat_map(|folder| ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"].map(|name| folder.join(name)));
        let loads_it = |top: Arc<Document>| {
            self.imported(&top).iter().any(|entry| entry.document.path == document.path && entry.hops < MAX_HOPS)
        };
        has_imports(&document.path) || tops.any(|top| self.imported_document(&top).is_some_and(loads_it))
    }

    fn imported_document(&self, path: &Path) -> Option<Arc<Document>> {
        self.imported.get(path).unwrap_or_else(|| self.imported.put(path, self.read_document(path).map(Arc::new)))
    }
}
