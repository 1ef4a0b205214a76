//! What a search gives: the summaries of some folders' files.

use std::any::{Any, TypeId};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::record::Record;
use crate::base::locked;
use crate::base::text::UnreadFile;
use crate::document::Context;
use crate::workspace::summary::Summary;

/// Each file once, however many names it has. Those that agents read come first, and each group is
/// sorted by path.
#[derive(Default)]
pub struct Index {
    pub(super) entries: Vec<IndexEntry>,
    /// The folders and files that could not be read.
    pub unread: Vec<UnreadFile>,
    /// The first of those that agents read. While there is one, finding nothing proves nothing.
    pub unread_for_agents: Option<UnreadFile>,
    memos: Mutex<FxHashMap<TypeId, Arc<dyn Any + Send + Sync>>>,
}

#[derive(Clone)]
pub(super) struct IndexEntry {
    pub record: Arc<Record>,
    /// It may be newer than the record, if what changed does not concern the file.
    pub context: Arc<Context>,
}

#[derive(Clone, Copy)]
pub struct IndexedFile<'a> {
    pub summary: &'a Summary,
    pub context: &'a Arc<Context>,
}

/// The position of each file, by its identity.
struct Positions(FxHashMap<Arc<Path>, usize>);

impl Index {
    /// `unread_folders` each say whether they hold files for agents.
    pub(super) fn new(
        mut entries: Vec<IndexEntry>,
        unread_folders: Vec<(UnreadFile, bool)>,
    ) -> Self {
        let mut index = Self::default();
        for (folder, is_for_agents) in unread_folders {
            index.add_unread(folder, is_for_agents);
        }

        // A file is read by the name that makes it a prompt, since only a prompt's prose holds codes.
        entries.sort_by_key(|entry| !entry.record.is_for_agents);
        let mut seen = FxHashSet::default();
        for entry in entries {
            let record = &entry.record;
            let is_missing = record
                .summary
                .as_ref()
                .is_err_and(|cause| cause.is_missing());
            if is_missing || !seen.insert(Arc::clone(&record.identity)) {
                continue;
            }
            match &record.summary {
                Ok(_) => index.entries.push(entry),
                Err(cause) => {
                    let file = UnreadFile {
                        path: record.path.to_path_buf(),
                        cause: cause.clone(),
                    };
                    index.add_unread(file, record.is_for_agents);
                }
            }
        }
        index
    }

    /// The same files with newer summaries.
    pub(super) fn with_entries(&self, entries: Vec<IndexEntry>) -> Self {
        Self {
            entries,
            unread: self.unread.clone(),
            unread_for_agents: self.unread_for_agents.clone(),
            memos: Mutex::default(),
        }
    }

    fn add_unread(&mut self, file: UnreadFile, is_for_agents: bool) {
        if is_for_agents && self.unread_for_agents.is_none() {
            self.unread_for_agents = Some(file.clone());
        }
        self.unread.push(file);
    }

    pub fn files(&self) -> impl Iterator<Item = IndexedFile<'_>> {
        self.entries.iter().filter_map(IndexEntry::file)
    }

    pub fn summaries(&self) -> impl Iterator<Item = &Summary> {
        self.files().map(|file| file.summary)
    }

    pub fn summary_of(&self, identity: &Path) -> Option<&Summary> {
        let positions = self.memo(|| {
            let identities = self
                .entries
                .iter()
                .map(|entry| Arc::clone(&entry.record.identity));
            Positions(identities.zip(0..).collect())
        });
        let entry = self.entries.get(*positions.0.get(identity)?)?;
        entry.file().map(|file| file.summary)
    }

    /// One value of type `T` for this index, made on first use. A rule that looks at every file keeps
    /// its result here, so that checking each of them in turn stays linear.
    pub fn memo<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        let empty = || Arc::new(OnceLock::<Arc<T>>::new()) as Arc<dyn Any + Send + Sync>;
        let slot = Arc::clone(
            locked(&self.memos)
                .entry(TypeId::of::<T>())
                .or_insert_with(empty),
        );
        match slot.downcast_ref::<OnceLock<Arc<T>>>() {
            Some(slot) => Arc::clone(slot.get_or_init(|| Arc::new(make()))),
            None => Arc::new(make()),
        }
    }
}

impl IndexEntry {
    fn file(&self) -> Option<IndexedFile<'_>> {
        let summary = self.record.summary.as_ref().ok()?;
        Some(IndexedFile {
            summary,
            context: &self.context,
        })
    }
}
