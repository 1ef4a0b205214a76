//! What an agent loads with a `CLAUDE.md`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::import_path::{MAX_HOPS, import_path};
use super::snapshot::Workspace;
use crate::base::text::{DecodeError, ReadError, UnreadFile};
use crate::document::kind::has_imports;
use crate::document::{Document, FileKind, Import};

/// The files of a folder that Claude Code loads for the files below it.
const LOADED_IN_A_FOLDER: [&str; 3] = ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"];

pub struct Imported {
    pub document: Arc<Document>,
    /// The earlier entry that imports it, or `None` for the file at the top.
    pub parent: Option<usize>,
    pub hops: usize,
}

impl Workspace {
    /// Where an import leads, whether or not a file is there. `None` for one that is never followed.
    pub fn import_path(&self, document: &Document, import: Import) -> Option<PathBuf> {
        import_path(document, import, &self.files)
    }

    /// The files that are loaded with `top`, each once, nearest first. Only a `CLAUDE*.md` has any.
    pub fn imported(&self, top: &Document) -> Vec<Imported> {
        let mut found = Vec::new();
        if !has_imports(&top.path) || top.imports().is_empty() {
            return found;
        }
        let mut seen = FxHashSet::from_iter([Arc::clone(&top.identity)]);
        for document in self.new_imports(top, &mut seen) {
            found.push(Imported {
                document,
                parent: None,
                hops: 1,
            });
        }

        let mut next = 0;
        while let Some(importer) = found.get(next).filter(|entry| entry.hops < MAX_HOPS) {
            let hops = importer.hops + 1;
            for document in self.new_imports(&importer.document, &mut seen) {
                found.push(Imported {
                    document,
                    parent: Some(next),
                    hops,
                });
            }
            next += 1;
        }
        found
    }

    /// The files that `importer` names, unless their identity has been `seen`.
    fn new_imports(
        &self,
        importer: &Document,
        seen: &mut FxHashSet<Arc<Path>>,
    ) -> Vec<Arc<Document>> {
        let mut documents = Vec::new();
        for path in self.import_paths(importer) {
            if let Ok(document) = self.imported_document(&path)
                && seen.insert(Arc::clone(&document.identity))
            {
                documents.push(document);
            }
        }
        documents
    }

    fn import_paths<'a>(&'a self, importer: &'a Document) -> impl Iterator<Item = PathBuf> {
        importer
            .imports()
            .iter()
            .filter_map(|import| self.import_path(importer, *import))
    }

    /// The files that are loaded with `top` and cannot be read, so that what it costs is not known.
    pub fn unread_imports(&self, top: &Document) -> Vec<UnreadFile> {
        if !has_imports(&top.path) {
            return Vec::new();
        }
        let imported = self.imported(top);
        let importing = imported.iter().filter(|entry| entry.hops < MAX_HOPS);
        let importers = std::iter::once(top).chain(importing.map(|entry| entry.document.as_ref()));

        let mut seen = FxHashSet::default();
        let mut unread = Vec::new();
        for path in importers.flat_map(|importer| self.import_paths(importer)) {
            if let Some(cause) = self.why_unread(&path)
                && seen.insert(self.files.identity(&path))
            {
                unread.push(UnreadFile { path, cause });
            }
        }
        unread
    }

    /// Why the import at `path` cannot be read, if it is there. An image or the like is not loaded
    /// as text anyway.
    pub fn why_unread(&self, path: &Path) -> Option<ReadError> {
        let cause = self.imported_document(path).err()?;
        let is_no_text =
            cause == ReadError::Decode(DecodeError::Binary) && FileKind::walked(path).is_none();
        (!cause.is_missing() && !is_no_text).then_some(cause)
    }

    /// Whether the `@paths` in `document` are imports: it is a `CLAUDE*.md`, or one above it links
    /// to it or imports it.
    pub fn follows_imports(&self, document: &Document) -> bool {
        if has_imports(&document.path) {
            return true;
        }
        let root = document.context.root.as_deref();
        for folder in document.path.ancestors().skip(1) {
            if root.is_some_and(|root| !folder.starts_with(root)) {
                break;
            }
            if LOADED_IN_A_FOLDER
                .iter()
                .any(|name| self.follows_from(&folder.join(name), document))
            {
                return true;
            }
        }
        false
    }

    fn follows_from(&self, top: &Path, document: &Document) -> bool {
        let Ok(top) = self.imported_document(top) else {
            return false;
        };
        let is_it = |entry: &Imported| {
            entry.document.identity == document.identity && entry.hops < MAX_HOPS
        };
        top.identity == document.identity || self.imported(&top).iter().any(is_it)
    }

    fn imported_document(&self, path: &Path) -> Result<Arc<Document>, ReadError> {
        let cache = &self.neighbours.imported;
        cache
            .get(path)
            .unwrap_or_else(|| cache.put(path, self.read_document(path).map(Arc::new)))
    }
}
