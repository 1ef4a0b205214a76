//! The workspace at one moment.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::contexts::{self, Contexts};
use super::dependencies::Purpose;
use super::files::{Files, Node, Walk};
use super::history::{Git, History, Unchecked};
use super::index::{Freshness, Index, Listing, Search, Selection, Store, brings_protocols};
use super::neighbours::Neighbours;
use super::overlay::{OpenFile, Overlay};
use super::repeats::Viewpoint;
use super::settings::{BrokenConfig, SettingsLoader};
use super::summary::Summary;
use crate::base::text::{ReadError, Unit};
use crate::base::{Cancel, Cancelled};
use crate::document::kind::is_markdown;
use crate::document::{Context, Document, FileKind, may_declare};

/// All the files, with open buffers over the disk. It is cheap to clone and never changes: an edit
/// gives a new one, which shares all that the edit left alone.
///
/// Checking one file reads only its neighbours. What concerns every file goes through `index`.
#[derive(Clone)]
pub struct Workspace {
    pub files: Overlay,
    pub(super) neighbours: Arc<Neighbours>,
    /// `None` where git must not run: in the hook, and while somebody types.
    pub(super) history: Option<Arc<History>>,
    pub viewpoint: Option<Arc<Viewpoint>>,
    store: Arc<Store>,
    freshness: Freshness,
    /// What the columns in summaries count.
    unit: Unit,
    searches: Searches,
}

#[derive(Clone)]
enum Searches {
    RunUntil(Cancel),
    /// Each fails at once, and sets the flag.
    Refused(Arc<AtomicBool>),
}

/// Making one.
impl Workspace {
    /// `bases` stand in for the root where there is no repository and no `liacl.toml`.
    /// `rule_names` are those that settings may name.
    pub fn new(disk: Arc<dyn Files>, bases: Vec<PathBuf>, rule_names: Vec<&'static str>) -> Self {
        let settings = Arc::new(SettingsLoader::new(rule_names));
        Self {
            files: Overlay::new(disk),
            neighbours: Neighbours::new(Contexts::new(bases.into(), settings)),
            history: None,
            viewpoint: None,
            store: Arc::default(),
            freshness: Freshness::default(),
            unit: Unit::Char,
            searches: Searches::RunUntil(Cancel::default()),
        }
    }

    /// For an editor with these folders, whose columns count `unit`. It notes its dependencies.
    #[must_use]
    pub fn for_editor(&self, folders: &[PathBuf], unit: Unit) -> Self {
        Self {
            files: Overlay {
                is_long_lived: true,
                ..self.files.noting(Some(Purpose::OpenDocuments))
            },
            neighbours: Neighbours::new(self.neighbours.contexts.with_bases(folders.into())),
            store: Arc::default(),
            unit,
            ..self.clone()
        }
    }

    /// With `file` as the text of the file that has this identity, or with the saved text for `None`.
    #[must_use]
    pub fn with_open_file(&self, identity: &Path, file: Option<OpenFile>) -> Self {
        let declares_formats = file
            .as_ref()
            .is_some_and(|file| is_markdown(&file.path) && may_declare(&file.text.to_string()));
        let has_first_format = declares_formats && !self.files.declaring.contains(identity);
        let mut next = if self.depends_on(identity) || has_first_format {
            self.without_neighbours()
        } else {
            self.clone()
        };
        let declaring = Arc::make_mut(&mut next.files.declaring);
        if declares_formats {
            declaring.insert(identity.into());
        } else {
            declaring.remove(identity);
        }
        let open = Arc::make_mut(&mut next.files.open);
        let added_or_removed = match file {
            Some(file) => open.insert(identity.into(), file).is_none(),
            None => open.remove(identity).is_some(),
        };
        // Such a file changes what other folders see, and no stamp on disk shows that.
        let is_unsaved_protocol =
            || brings_protocols(identity) && self.files.disk.node(identity) != Some(Node::File);
        if added_or_removed && is_unsaved_protocol() {
            next.rewalked()
        } else {
            next
        }
    }

    /// For a text that is not the saved one, such as standard input.
    #[must_use]
    pub fn with_text_of(&self, document: &Document) -> Self {
        let file = OpenFile {
            path: document.path.to_path_buf(),
            text: Arc::new(document.text.clone()),
            revision: u64::MAX,
        };
        self.detached()
            .with_open_file(&document.identity, Some(file))
    }

    /// For after a dependency has changed on disk.
    #[must_use]
    pub fn reloaded(&self) -> Self {
        let mut next = self.without_neighbours();
        let contexts = &self.neighbours.contexts;
        if contexts.scans.have_changed(self.files.disk.as_ref()) {
            next.neighbours = Neighbours::new(contexts.rescanned());
        }
        next.rechecked()
    }

    /// The next search compares stamps with the disk, and reads again what has changed.
    #[must_use]
    pub fn rechecked(&self) -> Self {
        Self {
            freshness: self.freshness.with_stamps(&self.store),
            ..self.clone()
        }
    }

    /// The next search also walks again, whatever the stamps of the folders say.
    #[must_use]
    pub fn rewalked(&self) -> Self {
        Self {
            freshness: Freshness::now(&self.store),
            ..self.clone()
        }
    }

    #[must_use]
    pub fn with_history(&self, git: impl Git + 'static) -> Self {
        Self {
            history: Some(Arc::new(History::new(git))),
            ..self.clone()
        }
    }

    /// Why some references could not be checked, for each repository.
    pub fn gaps(&self) -> Vec<Unchecked> {
        self.history.iter().flat_map(|it| it.gaps()).collect()
    }

    /// Its searches stop with `cancel`.
    #[must_use]
    pub fn cancelled_by(&self, cancel: &Cancel) -> Self {
        Self {
            searches: Searches::RunUntil(cancel.clone()),
            ..self.clone()
        }
    }

    /// For one request that may open any number of files. They do not become dependencies.
    #[must_use]
    pub fn detached(&self) -> Self {
        Self {
            files: self.files.noting(None),
            ..self.without_neighbours()
        }
    }

    /// Runs `work` with every search refused, so that it is quick. Also tells whether it asked for one.
    pub fn without_searches<T>(&self, work: impl FnOnce(&Self) -> T) -> (T, bool) {
        let asked = Arc::new(AtomicBool::new(false));
        let result = work(&Self {
            searches: Searches::Refused(Arc::clone(&asked)),
            ..self.clone()
        });
        (result, asked.load(Ordering::Relaxed))
    }

    fn without_neighbours(&self) -> Self {
        let purpose = self.files.dependencies.as_ref().map(|it| it.purpose);
        Self {
            files: self.files.noting(purpose),
            neighbours: Neighbours::new(self.neighbours.contexts.renewed()),
            ..self.clone()
        }
    }
}

/// What an editor has to watch.
impl Workspace {
    /// Whether anything that was asked about a single file depends on `path`.
    pub fn depends_on(&self, path: &Path) -> bool {
        self.files
            .dependencies
            .as_ref()
            .is_some_and(|it| it.includes(path))
    }

    /// Whether a change of the saved file at `path` may bring or take a format.
    pub fn is_scanned_for_formats(&self, path: &Path) -> bool {
        self.neighbours.contexts.scans.cover(path)
    }

    /// Whether every document reads the same in both.
    pub fn reads_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.neighbours, &other.neighbours)
    }

    pub fn has_dependencies(&self) -> bool {
        self.files
            .dependencies
            .as_ref()
            .is_some_and(|it| !it.is_empty())
    }

    pub fn has_changed_dependencies(&self) -> bool {
        let Some(dependencies) = &self.files.dependencies else {
            return false;
        };
        let disk = self.files.disk.as_ref();
        dependencies.changed_on_disk(disk)
            || self.neighbours.contexts.scans.seem_changed(disk)
            || dependencies.changed_in_editor(|identity| self.files.revision(identity))
    }

    /// A number that grows whenever a search finds that something has changed on disk.
    pub fn disk_changes(&self) -> Result<u64, Cancelled> {
        Ok(self.search()?.disk_changes())
    }
}

/// One file and its neighbours.
impl Workspace {
    pub fn rule_names(&self) -> &[&'static str] {
        self.neighbours.contexts.rule_names()
    }

    /// Parses `text` as the file at `path`, which is absolute and normal.
    pub fn document(&self, path: &Path, kind: FileKind, text: String) -> Document {
        self.document_known_as(&self.files.identity(path), path, kind, text)
    }

    /// `document`, where the identity of `path` is known already.
    pub fn document_known_as(
        &self,
        identity: &Path,
        path: &Path,
        kind: FileKind,
        text: String,
    ) -> Document {
        Document::parse_file(path, identity, kind, text, self.context(path))
    }

    /// The saved files under `folder`, for a command that goes on to check each of them.
    pub fn walk(&self, folder: &Path) -> Walk {
        let walk = self.files.disk.walk(folder);
        self.note_plain(&walk.plain_folders);
        walk
    }

    pub(super) fn note_plain(&self, folders: &[PathBuf]) {
        self.neighbours.contexts.note_plain(folders, &self.files);
    }

    /// `read_document`, for a file that others depend on. It is read once.
    pub fn cached_document(&self, path: &Path) -> Result<Arc<Document>, ReadError> {
        let cache = &self.neighbours.documents;
        cache
            .get(path)
            .unwrap_or_else(|| cache.put(path, self.read_document(path).map(Arc::new)))
    }

    pub fn read_document(&self, path: &Path) -> Result<Document, ReadError> {
        Ok(self.document(path, FileKind::named(path), self.files.read(path)?))
    }

    /// The summary of a document that is at hand, which may be newer than the index or not in it.
    pub fn summary(&self, document: &Document) -> Summary {
        Summary::new(document, self.unit)
    }

    pub fn context(&self, file: &Path) -> Arc<Context> {
        self.neighbours.contexts.of(file, &self.files)
    }

    /// That of the files directly in `folder`.
    pub fn context_in(&self, folder: &Path) -> Arc<Context> {
        self.context(&folder.join("_"))
    }

    /// The top of the project that `folder` is in, or else the folder itself.
    pub fn root_of(&self, folder: &Path) -> PathBuf {
        self.context_in(folder)
            .root
            .as_deref()
            .unwrap_or(folder)
            .into()
    }

    /// The mistake in the settings that apply to `file`. Until it is mended, the last good ones hold.
    pub fn broken_config(&self, file: &Path) -> Option<Arc<BrokenConfig>> {
        self.neighbours.contexts.broken_config(file, &self.files)
    }

    /// Whether a folder walk picks up `file`, and as what.
    pub fn walked_kind(&self, file: &Path) -> Option<FileKind> {
        contexts::walked_kind(file, &self.context(file))
    }

    /// Whether agents are known to read `file`, without a look at its text.
    pub fn is_for_agents(&self, file: &Path) -> bool {
        contexts::is_for_agents(file, &self.context(file))
    }

    /// Whether Markdown in `folder` is a prompt just for being there.
    pub fn holds_files_for_agents(&self, folder: &Path) -> bool {
        self.is_for_agents(&folder.join("_.md"))
    }

    /// The highest folder above `file` whose files all see the protocol file with this identity.
    pub fn governed_folder(&self, file: &Path, identity: &Path) -> Option<PathBuf> {
        self.neighbours
            .contexts
            .governed_folder(file, identity, &self.files)
    }
}

/// Searches. The first reads every file, and later ones only those that have changed.
impl Workspace {
    /// The summaries of the files under `folders` that every clone has.
    pub fn index(&self, folders: &[impl AsRef<Path>]) -> Result<Arc<Index>, Cancelled> {
        self.select(Selection::shared(folders), None)
    }

    /// The same for a question about `document`, which is then not parsed again.
    pub fn index_for(
        &self,
        document: &Document,
        folders: &[impl AsRef<Path>],
    ) -> Result<Arc<Index>, Cancelled> {
        self.select(Selection::shared(folders), Some(document))
    }

    /// The same with the prompts that agents load though git ignores them, such as `CLAUDE.local.md`.
    pub fn index_with_local(&self, folders: &[impl AsRef<Path>]) -> Result<Arc<Index>, Cancelled> {
        self.select(Selection::with_local(folders), None)
    }

    /// Every folder whose files see the definitions of the file with this identity. Links and
    /// settings can bring them into any part of the project that `from` belongs to.
    pub fn governed_folders(
        &self,
        from: &Document,
        identity: &Path,
    ) -> Result<Vec<PathBuf>, Cancelled> {
        let nearest = self.governed_folder(&from.path, identity);
        let mut folders = Vec::new();
        if let Some(root) = &from.context.root
            && nearest
                .as_ref()
                .is_none_or(|folder| !root.starts_with(folder))
        {
            folders = self.search()?.governed_folders(root, identity);
        }
        folders.extend(nearest);
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));
        Ok(folders)
    }

    pub(super) fn listing(&self, folder: &Path) -> Result<Arc<Listing>, Cancelled> {
        Ok(self.search()?.listing(folder))
    }

    /// For slow work that goes on after a search.
    pub fn check_cancelled(&self) -> Result<(), Cancelled> {
        match &self.searches {
            Searches::RunUntil(cancel) => cancel.check(),
            Searches::Refused(_) => Ok(()),
        }
    }

    /// For a search that needs no index. It fails where any other would.
    pub(super) fn begin_search(&self) -> Result<&Cancel, Cancelled> {
        match &self.searches {
            Searches::RunUntil(cancel) => cancel.check().map(|()| cancel),
            Searches::Refused(asked) => {
                asked.store(true, Ordering::Relaxed);
                Err(Cancelled)
            }
        }
    }

    fn select(
        &self,
        selection: Selection,
        at_hand: Option<&Document>,
    ) -> Result<Arc<Index>, Cancelled> {
        if selection.folders.is_empty() {
            return Ok(Arc::default());
        }
        self.search()?.index(selection, at_hand)
    }

    fn search(&self) -> Result<Search<'_>, Cancelled> {
        let cancel = self.begin_search()?;
        let contexts = &self.neighbours.contexts;
        self.store
            .search(&self.files, contexts, self.freshness, self.unit, cancel)
    }
}
