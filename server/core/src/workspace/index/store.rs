//! What searches have found so far. All the snapshots of a workspace share it, and each search first
//! drops what does not hold for its own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;

use super::code_changes::Changes;
use super::entries::Index;
use super::listing::{Listing, is_unchanged};
use super::selection::{Indexer, Known, Selection};
use crate::base::text::Unit;
use crate::base::{Cancel, Cancelled, locked};
use crate::document::Document;
use crate::schema::settings::CONFIG_FILE;
use crate::workspace::contexts::Contexts;
use crate::workspace::dependencies::{Purpose, Version};
use crate::workspace::files::Files;
use crate::workspace::overlay::{OpenFile, OpenFiles, Overlay};

/// Each takes a pointer for every file in it.
const MAX_INDEXES: usize = 256;

#[derive(Default)]
pub struct Store {
    /// Searches take turns, since the second would only read what the first is reading.
    state: Mutex<State>,
    clock: AtomicU64,
}

/// When the disk must have been looked at last, by the store's clock.
#[derive(Clone, Copy, Default)]
pub struct Freshness {
    stamps: u64,
    walks: u64,
}

impl Freshness {
    pub fn now(store: &Store) -> Self {
        let now = store.tick();
        Self {
            stamps: now,
            walks: now,
        }
    }

    pub fn with_stamps(self, store: &Store) -> Self {
        Self {
            stamps: store.tick(),
            ..self
        }
    }
}

#[derive(Default)]
struct State {
    known: Known,
    freshness: Freshness,
    disk_changes: u64,
    /// The buffers that the rest was made for.
    open: Arc<OpenFiles>,
    folders: Option<Folders>,
    indexes: FxHashMap<Selection, CachedIndex>,
}

/// The contexts of the folders that were searched. They are apart from those of open documents,
/// which an editor has to watch more closely.
struct Folders {
    contexts: Contexts,
    files: Overlay,
    /// For each root, the folders that each protocol file governs, by its identity.
    governed: FxHashMap<PathBuf, Governed>,
}

type Governed = FxHashMap<Arc<Path>, BTreeSet<PathBuf>>;

struct CachedIndex {
    index: Arc<Index>,
    /// A buffer has been edited since.
    needs_update: bool,
}

/// The store, held by one search and made to fit its snapshot.
pub struct Search<'a> {
    state: MutexGuard<'a, State>,
    files: Overlay,
    contexts: &'a Contexts,
    unit: Unit,
    cancel: &'a Cancel,
}

impl Store {
    pub fn search<'a>(
        &'a self,
        files: &Overlay,
        contexts: &'a Contexts,
        wanted: Freshness,
        unit: Unit,
        cancel: &'a Cancel,
    ) -> Result<Search<'a>, Cancelled> {
        let mut state = locked(&self.state);
        cancel.check()?;
        if wanted.walks > state.freshness.walks {
            state.freshness.walks = self.tick();
            state.known.listings.clear();
            state.forget_folders();
            // The walk may find anything, and nothing will compare it with the last.
            state.disk_changes += 1;
        }
        if wanted.stamps > state.freshness.stamps {
            state.freshness.stamps = self.tick();
            state.follow_disk(files.disk.as_ref());
        }
        state.follow_formats(contexts, files);
        state.follow_editor(files);
        state.known.has_settled = false;
        Ok(Search {
            state,
            files: files.noting(None),
            contexts,
            unit,
            cancel,
        })
    }

    fn tick(&self) -> u64 {
        self.clock.fetch_add(1, Ordering::Relaxed) + 1
    }
}

impl State {
    fn follow_disk(&mut self, disk: &dyn Files) {
        let listings = self.known.listings.len();
        self.known
            .listings
            .retain(|_, listing| listing.is_current(disk));
        let dependencies = self
            .folders
            .as_ref()
            .and_then(|it| it.files.dependencies.as_ref());
        let has_other_folders = self.known.listings.len() < listings
            || dependencies.is_some_and(|it| it.changed_on_disk(disk));
        let changed_files = self.changed_files(disk);

        if has_other_folders {
            self.forget_folders();
        }
        if has_other_folders || !changed_files.is_empty() {
            self.indexes.clear();
            self.disk_changes += 1;
        }
        for path in changed_files {
            self.known.records.remove(&path);
        }
    }

    fn changed_files(&self, disk: &dyn Files) -> Vec<Arc<Path>> {
        let mut saved = Vec::new();
        for record in self.known.records.values() {
            if let Version::Saved(stamp) = record.version {
                saved.push((&record.path, stamp));
            }
        }
        let paths: Vec<&Path> = saved.iter().map(|(path, _)| path.as_ref()).collect();
        let mut changed = Vec::new();
        for ((path, before), now) in saved.iter().zip(disk.stamps(&paths)) {
            if !is_unchanged(*before, now) {
                changed.push(Arc::clone(path));
            }
        }
        changed
    }

    /// A file that gains its first format was no dependency before.
    fn follow_formats(&mut self, contexts: &Contexts, files: &Overlay) {
        let is_outdated = |folders: &Folders| {
            !Arc::ptr_eq(&folders.contexts.scans, &contexts.scans)
                || folders.files.declaring != files.declaring
        };
        if self.folders.as_ref().is_some_and(is_outdated) {
            self.forget_folders();
        }
    }

    fn follow_editor(&mut self, files: &Overlay) {
        if Arc::ptr_eq(&self.open, &files.open) {
            return;
        }
        if self.has_same_files_as(&files.open) {
            self.indexes
                .values_mut()
                .for_each(|cached| cached.needs_update = true);
        } else {
            self.indexes.clear();
        }
        self.open = Arc::clone(&files.open);

        let Some(folders) = &mut self.folders else {
            return;
        };
        let dependencies = folders.files.dependencies.as_ref();
        if dependencies.is_some_and(|it| it.changed_in_editor(|identity| files.revision(identity)))
        {
            self.folders = None;
        } else {
            folders.files.open = Arc::clone(&files.open);
        }
    }

    /// Whether the same files belong in each index. Settings can bring in any, or leave any out.
    fn has_same_files_as(&self, open: &OpenFiles) -> bool {
        let has_same_settings = |(old, new): (&OpenFile, &OpenFile)| {
            old.revision == new.revision || !new.path.ends_with(CONFIG_FILE)
        };
        self.open.keys().eq(open.keys())
            && self.open.values().zip(open.values()).all(has_same_settings)
    }

    fn forget_folders(&mut self) {
        self.folders = None;
        self.indexes.clear();
    }
}

impl Folders {
    fn new(contexts: &Contexts, files: &Overlay) -> Self {
        Self {
            contexts: contexts.renewed(),
            files: files.noting(Some(Purpose::Searches)),
            governed: FxHashMap::default(),
        }
    }

    fn governed_in(&self, listing: &Listing) -> Governed {
        let mut governed = Governed::default();
        for file in listing.protocol_sources(&self.files) {
            for protocol in &self.contexts.of(file, &self.files).protocols {
                let folder = self
                    .contexts
                    .governed_folder(file, &protocol.identity, &self.files);
                governed
                    .entry(Arc::clone(&protocol.identity))
                    .or_default()
                    .extend(folder);
            }
        }
        governed
    }
}

impl Search<'_> {
    pub fn disk_changes(&self) -> u64 {
        self.state.disk_changes
    }

    pub fn listing(&mut self, folder: &Path) -> Arc<Listing> {
        self.state.known.listing(folder, &self.files)
    }

    /// The folders under `root` that see the protocol file with this identity.
    pub fn governed_folders(&mut self, root: &Path, identity: &Path) -> Vec<PathBuf> {
        let listing = self.listing(root);
        let folders = self
            .state
            .folders
            .get_or_insert_with(|| Folders::new(self.contexts, &self.files));
        if !folders.governed.contains_key(root) {
            folders
                .governed
                .insert(root.into(), folders.governed_in(&listing));
        }
        let governed = folders
            .governed
            .get(root)
            .and_then(|by_file| by_file.get(identity));
        governed.into_iter().flatten().cloned().collect()
    }

    pub fn index(
        &mut self,
        selection: Selection,
        at_hand: Option<&Document>,
    ) -> Result<Arc<Index>, Cancelled> {
        let state = &mut *self.state;
        let cached = state.indexes.get(&selection);
        if let Some(CachedIndex {
            index,
            needs_update: false,
        }) = cached
        {
            return Ok(Arc::clone(index));
        }

        let folders = state
            .folders
            .get_or_insert_with(|| Folders::new(self.contexts, &self.files));
        let mut indexer = Indexer {
            known: &mut state.known,
            files: self.files.clone(),
            contexts: &folders.contexts,
            context_files: &folders.files,
            unit: self.unit,
            cancel: self.cancel,
            changes: Changes::default(),
            at_hand,
        };
        let updated = match cached {
            Some(cached) => indexer.update(&cached.index, &selection)?,
            None => None,
        };
        let index = Arc::new(match updated {
            Some(index) => index,
            None => indexer.build(&selection)?,
        });

        if state.indexes.len() >= MAX_INDEXES {
            state.indexes.clear();
        }
        let cached = CachedIndex {
            index: Arc::clone(&index),
            needs_update: false,
        };
        state.indexes.insert(selection, cached);
        Ok(index)
    }
}
