//! The names that files defined in their earlier texts.

use std::path::Path;
use std::sync::Arc;

use super::definers::{self, Definer};
use super::definitions::Definitions;
use crate::base::locked;
use crate::document::Named;
use crate::workspace::history::{FilesByName, Gap, Log, Page};
use crate::workspace::snapshot::Workspace;

/// So many old texts are read at a time.
pub const BATCH: usize = 64;

pub struct OldDefinitions<'a> {
    pub workspace: &'a Workspace,
    pub log: &'a Log,
    pub named: Named,
}

impl OldDefinitions<'_> {
    /// Those of each of the `blobs`, as the file at `path`. Each is read once in a run.
    pub fn of(&self, path: &str, blobs: &[impl AsRef<str>]) -> Result<Vec<Arc<Definitions>>, Gap> {
        let cache = &self.workspace.neighbours.definitions;
        let key = |blob: &str| Path::new(path).join(blob);
        let blobs = blobs.iter().map(AsRef::as_ref);
        let mut unread: Vec<&str> = blobs.clone().collect();
        unread.retain(|blob| cache.get(&key(blob)).is_none());
        unread.dedup();
        for (blob, text) in unread.iter().zip(self.log.repository.texts(&unread)?) {
            cache.put(
                &key(blob),
                Definitions::parse(self.named, path, &text).map(Arc::new),
            );
        }
        Ok(blobs
            .map(|blob| cache.get(&key(blob)).flatten().unwrap_or_default())
            .collect())
    }

    /// The files that may have defined each agent, skill or command in `page`. A file is known by its
    /// path, and by its last text if it was removed. An agent, whose name may be any,
    /// is known by its first text too.
    pub fn definers(&self, page: &Page) -> Result<Arc<FilesByName>, Gap> {
        let mut known = locked(&page.definers);
        if let Some(known) = &*known {
            return Ok(Arc::clone(known));
        }
        let mut names = Vec::new();
        let mut to_read = Vec::new();
        for change in page.changes() {
            let Some(definer) = Definer::at(&change.path) else {
                continue;
            };
            let path = &change.path;
            names.extend(
                definer
                    .path_names()
                    .iter()
                    .map(|it| (definers::key(it), path)),
            );
            let telling = match (change.before.first(), &change.after) {
                (Some(last), None) => last,
                (None, Some(first)) if definer.named == Named::Agent => first,
                _ => continue,
            };
            to_read.push((&**telling, definer, path));
        }
        for batch in to_read.chunks(BATCH) {
            let blobs: Vec<&str> = batch.iter().map(|(blob, ..)| *blob).collect();
            for ((_, definer, path), text) in batch.iter().zip(self.log.repository.texts(&blobs)?) {
                names.extend(
                    definer
                        .names(&text)
                        .iter()
                        .map(|it| (definers::key(it), *path)),
                );
            }
        }
        names.sort_unstable();
        names.dedup();

        let mut definers = FilesByName::default();
        for (key, path) in names {
            definers.entry(key.into()).or_default().push(path.clone());
        }
        Ok(Arc::clone(known.insert(Arc::new(definers))))
    }
}
