//! The names that files defined in their earlier texts.

use std::path::Path;
use std::sync::Arc;

use super::definers::{self, Definer};
use super::tasks::{self, Definition};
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
    /// Those of `text`, as the file at `path`. `None` if it is not valid.
    pub fn parse(&self, path: &str, text: &str) -> Option<Vec<Definition>> {
        if !self.named.is_prompt() {
            return tasks::definitions(self.named, text);
        }
        let names = Definer::at(path).map(|definer| definer.names(text));
        Some(
            names
                .iter()
                .flatten()
                .map(|it| Definition::named(it))
                .collect(),
        )
    }

    /// Those of all the `blobs` together. Each is read once in a run.
    pub fn of(&self, path: &str, blobs: &[impl AsRef<str>]) -> Result<Vec<Arc<[Definition]>>, Gap> {
        let cache = &self.workspace.neighbours.old_definitions;
        let key = |blob: &str| Path::new(path).join(blob);
        let blobs = blobs.iter().map(AsRef::as_ref);
        let mut unread: Vec<&str> = blobs.clone().collect();
        unread.retain(|blob| cache.get(&key(blob)).is_none());
        unread.dedup();
        for (blob, text) in unread.iter().zip(self.log.repository.texts(&unread)?) {
            cache.put(
                &key(blob),
                self.parse(path, &text).unwrap_or_default().into(),
            );
        }
        Ok(blobs.filter_map(|blob| cache.get(&key(blob))).collect())
    }

    pub fn find<'d>(&self, definitions: &'d [Definition], name: &str) -> Option<&'d Definition> {
        if self.named.is_prompt() {
            let key = definers::key(name);
            return definitions.iter().find(|it| definers::key(&it.name) == key);
        }
        definitions.iter().find(|it| it.name == name)
    }

    /// The files that may have defined each agent, skill or command in `page`. A file is known by its
    /// path, and one that was removed also by its last text.
    pub fn definers(&self, page: &Page) -> Result<Arc<FilesByName>, Gap> {
        let mut known = locked(&page.definers);
        if let Some(known) = &*known {
            return Ok(Arc::clone(known));
        }
        let mut names = Vec::new();
        let mut removed = Vec::new();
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
            if let (Some(blob), None) = (change.before.first(), &change.after) {
                removed.push((&**blob, definer, path));
            }
        }
        for batch in removed.chunks(BATCH) {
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
