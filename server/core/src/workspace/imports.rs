//! What an agent loads with a `CLAUDE.md`.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Workspace;
use crate::base::text::resolve;
use crate::base::text::{DecodeError, ReadError, UnreadFile};
use crate::document::kind::has_imports;
use crate::document::{Document, FileKind, Import};

/// How many imports deep a file is still loaded.
pub const MAX_HOPS: usize = 4;

pub struct Imported {
    pub document: Arc<Document>,
    /// The earlier entry that imports it, or `None` for the file at the top.
    pub parent: Option<usize>,
    pub hops: usize,
}

impl Workspace {
    /// Where an import leads, whether or not a file is there. `None` for one that is never followed.
    pub fn import_path(&self, document: &Document, import: Import) -> Option<PathBuf> {
        let written = import.path(&document.text);
        match written.strip_prefix("~/") {
            Some(rest) => resolve(&self.files.home()?, rest),
            None => resolve(self.real_path(document).parent()?, &written),
        }
    }

    /// Where `document` really is, if it was reached through a link. The project's root keeps the user's spelling.
    fn real_path<'a>(&self, document: &'a Document) -> Cow<'a, Path> {
        let Some(root) = document
            .context
            .root
            .as_deref()
            .filter(|_| document.identity != document.path)
        else {
            return Cow::Borrowed(&document.identity);
        };
        match document.identity.strip_prefix(self.files.identity(root)) {
            Ok(inside) => root.join(inside).into(),
            Err(_) => Cow::Borrowed(&document.identity),
        }
    }

    /// The files that are loaded with `top`, each once, nearest first. Only a `CLAUDE*.md` has any.
    pub fn imported(&self, top: &Document) -> Vec<Imported> {
        let mut found: Vec<Imported> = Vec::new();
        if !has_imports(&top.path) || top.imports().is_empty() {
            return found;
        }
        let mut seen = FxHashSet::from_iter([Arc::clone(&top.identity)]);
        let mut follow = |from: &Document, parent: Option<usize>, hops: usize| -> Vec<Imported> {
            let paths = from
                .imports()
                .iter()
                .filter_map(|import| self.import_path(from, *import));
            let documents = paths
                .filter_map(|path| self.imported_document(&path).ok())
                .filter(|next| seen.insert(Arc::clone(&next.identity)));
            documents
                .map(|document| Imported {
                    document,
                    parent,
                    hops,
                })
                .collect()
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

    /// The files that are loaded with `top` and that cannot be read, so that what it costs is not known.
    pub fn unread_imports(&self, top: &Document) -> Vec<UnreadFile> {
        if !has_imports(&top.path) {
            return Vec::new();
        }
        let imported = self.imported(top);
        let importing = imported
            .iter()
            .filter(|entry| entry.hops < MAX_HOPS)
            .map(|entry| entry.document.as_ref());
        let mut seen = FxHashSet::default();
        let mut unread = Vec::new();
        for document in std::iter::once(top).chain(importing) {
            for path in document
                .imports()
                .iter()
                .filter_map(|import| self.import_path(document, *import))
            {
                if let Some(cause) = self
                    .why_unread(&path)
                    .filter(|_| seen.insert(self.files.identity(&path)))
                {
                    unread.push(UnreadFile { path, cause });
                }
            }
        }
        unread
    }

    /// Why the import at `path` cannot be read, if it is there. An image or the like is not loaded as text anyway.
    pub fn why_unread(&self, path: &Path) -> Option<ReadError> {
        let cause = self.imported_document(path).err()?;
        let is_no_text =
            cause == ReadError::Decode(DecodeError::Binary) && FileKind::walked(path).is_none();
        (!cause.is_missing() && !is_no_text).then_some(cause)
    }

    /// Whether the `@paths` in `document` are imports: it is a `CLAUDE*.md`, or one above it links to it or imports it.
    pub fn follows_imports(&self, document: &Document) -> bool {
        let root = document.context.root.as_deref();
        let folders = document
            .path
            .ancestors()
            .skip(1)
            .take_while(|folder| root.is_none_or(|root| folder.starts_with(root)));
        let mut tops = folders.flat_map(|folder| {
            ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"].map(|name| folder.join(name))
        });
        let loads_it = |top: Arc<Document>| {
            let is_it = |entry: &Imported| {
                entry.document.identity == document.identity && entry.hops < MAX_HOPS
            };
            top.identity == document.identity || self.imported(&top).iter().any(is_it)
        };
        has_imports(&document.path)
            || tops.any(|top| self.imported_document(&top).is_ok_and(loads_it))
    }

    fn imported_document(&self, path: &Path) -> Result<Arc<Document>, ReadError> {
        let read = || {
            Ok(Arc::new(self.document(
                path,
                FileKind::named(path),
                self.files.read(path)?,
            )))
        };
        self.imported
            .get(path)
            .unwrap_or_else(|| self.imported.put(path, read()))
    }
}
