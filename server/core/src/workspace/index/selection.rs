//! Which files belong in an index, and reading those whose records are out of date.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::code_changes::{Change, Changes};
use super::entries::{Index, IndexEntry};
use super::listing::Listing;
use super::record::Record;
use crate::base::text::Unit;
use crate::base::{Cancel, Cancelled};
use crate::document::kind::is_claude_name;
use crate::document::places::{holds_local_prompts, is_instruction_file};
use crate::document::{Context, Document};
use crate::workspace::contexts::{Contexts, is_for_agents, walked_kind};
use crate::workspace::dependencies::Version;
use crate::workspace::files::Node;
use crate::workspace::overlay::Overlay;

/// The most imports deep that any agent loads a file.
const MAX_HOPS: usize = 5;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Selection {
    pub folders: Vec<PathBuf>,
    /// Also the prompts that git ignores, and what they and the others import.
    includes_local: bool,
}

impl Selection {
    pub fn shared(folders: &[impl AsRef<Path>]) -> Self {
        let folders = folders
            .iter()
            .map(|folder| folder.as_ref().into())
            .collect();
        Self {
            folders,
            includes_local: false,
        }
    }

    pub fn with_local(folders: &[impl AsRef<Path>]) -> Self {
        Self {
            includes_local: true,
            ..Self::shared(folders)
        }
    }

    fn covers(&self, file: &Path) -> bool {
        self.folders.iter().any(|folder| file.starts_with(folder))
    }
}

/// What has been walked and read so far.
#[derive(Default)]
pub struct Known {
    pub listings: FxHashMap<PathBuf, Arc<Listing>>,
    pub records: FxHashMap<Arc<Path>, Arc<Record>>,
    /// The search that is under way has waited for changes to settle.
    pub has_settled: bool,
}

impl Known {
    pub fn listing(&mut self, folder: &Path, files: &Overlay) -> Arc<Listing> {
        if let Some(listing) = self.listings.get(folder) {
            return Arc::clone(listing);
        }
        if files.is_long_lived && !self.has_settled {
            files.disk.let_changes_settle();
            self.has_settled = true;
        }
        let listing = Arc::new(Listing::new(folder, files));
        self.listings.insert(folder.into(), Arc::clone(&listing));
        listing
    }
}

/// Makes indexes for one snapshot. If it is cancelled, what it has read stays known.
pub struct Indexer<'a> {
    pub known: &'a mut Known,
    pub files: Overlay,
    pub contexts: &'a Contexts,
    /// `files`, noting what `contexts` asks for.
    pub context_files: &'a Overlay,
    pub unit: Unit,
    pub cancel: &'a Cancel,
    pub changes: Changes,
    /// A document that need not be parsed again.
    pub at_hand: Option<&'a Document>,
}

impl Indexer<'_> {
    pub fn build(&mut self, selection: &Selection) -> Result<Index, Cancelled> {
        let mut entries = Vec::new();
        let mut unread_folders = Vec::new();
        for folder in &selection.folders {
            let listing = self.known.listing(folder, &self.files);
            self.contexts
                .note_plain(listing.plain_folders(), &self.files);
            for path in listing.files_with_open(&self.files.clone()) {
                entries.extend(self.walked_entry(path)?);
            }
            for unread in listing.unread() {
                let inside = unread.path.join("_.md");
                unread_folders.push((
                    unread.clone(),
                    is_for_agents(&inside, &self.context(&inside)),
                ));
            }
        }
        if selection.includes_local {
            self.add_local(selection, &mut entries)?;
        }
        Ok(Index::new(entries, unread_folders))
    }

    /// `index` after edits in the buffers that were open already, at a cost that typing can bear.
    /// `None` if the edits may change which files belong in it.
    pub fn update(
        &mut self,
        index: &Index,
        selection: &Selection,
    ) -> Result<Option<Index>, Cancelled> {
        let mut contexts: FxHashMap<*const Context, Arc<Context>> = FxHashMap::default();
        let mut entries = Vec::with_capacity(index.entries.len());
        for IndexEntry {
            record,
            context: old_context,
        } in &index.entries
        {
            let current = contexts.entry(Arc::as_ptr(old_context));
            let context = Arc::clone(current.or_insert_with(|| self.context(&record.path)));
            if matches!(self.changes.between(old_context, &context), Change::Setup) {
                return Ok(None);
            }
            if matches!(record.version, Version::Saved(_))
                && record.fits(&context, &mut self.changes)
            {
                entries.push(IndexEntry {
                    record: Arc::clone(record),
                    context,
                });
                continue;
            }
            let entry = self.entry(&record.path, context)?;
            let has_other_imports =
                selection.includes_local && entry.record.imports() != record.imports();
            if entry.record.summary.is_err() || has_other_imports {
                return Ok(None);
            }
            entries.push(entry);
        }
        Ok(Some(index.with_entries(entries)))
    }

    fn context(&self, file: &Path) -> Arc<Context> {
        self.contexts.of(file, self.context_files)
    }

    /// `None` for a file that a folder walk leaves out.
    fn walked_entry(&mut self, path: &Path) -> Result<Option<IndexEntry>, Cancelled> {
        self.cancel.check()?;
        let context = self.context(path);
        if walked_kind(path, &context).is_none() {
            return Ok(None);
        }
        self.entry(path, context).map(Some)
    }

    fn entry(&mut self, path: &Path, context: Arc<Context>) -> Result<IndexEntry, Cancelled> {
        if let Some(record) = self.known.records.get(path)
            && record.is_current(&context, &self.files, &mut self.changes)
        {
            return Ok(IndexEntry {
                record: Arc::clone(record),
                context,
            });
        }
        self.cancel.check()?;
        let at_hand = self.at_hand.filter(|document| {
            *document.path == *path
                && matches!(
                    self.changes.between(&document.context, &context),
                    Change::Nothing
                )
        });
        let record = Arc::new(Record::read(
            path,
            &context,
            &self.files,
            self.unit,
            at_hand,
        ));
        self.known
            .records
            .insert(Arc::clone(&record.path), Arc::clone(&record));
        Ok(IndexEntry { record, context })
    }

    fn add_local(
        &mut self,
        selection: &Selection,
        entries: &mut Vec<IndexEntry>,
    ) -> Result<(), Cancelled> {
        let mut entered = FxHashSet::default();
        for folder in &selection.folders {
            self.add_ignored_prompts(folder, &mut entered, entries)?;
        }
        let tops = entries
            .iter()
            .map(|entry| &entry.record)
            .filter(|record| is_claude_name(&record.path) || is_instruction_file(&record.path));
        for path in self.imported_by(tops.cloned().collect())? {
            if selection.covers(&path) {
                entries.extend(self.walked_entry(&path)?);
            }
        }
        entries.sort_by(|a, b| a.record.path.cmp(&b.record.path));
        Ok(())
    }

    /// `entered` has the identities of the folders seen so far, since links may form a loop.
    fn add_ignored_prompts(
        &mut self,
        folder: &Path,
        entered: &mut FxHashSet<PathBuf>,
        entries: &mut Vec<IndexEntry>,
    ) -> Result<(), Cancelled> {
        let files = self.files.clone();
        let listing = self.known.listing(folder, &files);
        for (path, node) in listing.passed_over() {
            if *node == Node::File {
                entries.extend(self.prompt_entry(path)?);
            } else if holds_local_prompts(path)
                && !files.is_checkout(path)
                && entered.insert(files.identity(path))
            {
                let inner = self.known.listing(path, &files);
                for file in inner.files_with_open(&files) {
                    entries.extend(self.prompt_entry(file)?);
                }
                self.add_ignored_prompts(path, entered, entries)?;
            }
        }
        Ok(())
    }

    fn prompt_entry(&mut self, path: &Path) -> Result<Option<IndexEntry>, Cancelled> {
        let context = self.context(path);
        if context.names_prompt(path) || context.presumes_prompt(path) {
            self.walked_entry(path)
        } else {
            Ok(None)
        }
    }

    /// The readable files that are loaded with any of `tops`.
    fn imported_by(&mut self, tops: Vec<Arc<Record>>) -> Result<Vec<Arc<Path>>, Cancelled> {
        let mut seen: FxHashSet<Arc<Path>> =
            tops.iter().map(|top| Arc::clone(&top.identity)).collect();
        let mut found = Vec::new();
        let mut importers = tops;
        for _ in 0..MAX_HOPS {
            let mut next = Vec::new();
            for path in importers.iter().flat_map(|importer| importer.imports()) {
                let record = self.entry(path, self.context(path))?.record;
                if record.summary.is_ok() && seen.insert(Arc::clone(&record.identity)) {
                    found.push(Arc::clone(&record.path));
                    next.push(record);
                }
            }
            importers = next;
        }
        Ok(found)
    }
}
