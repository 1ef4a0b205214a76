//! The disk with the open buffers on top, and a record of what was read from it.

use std::collections::HashMap;
use std::fs::Permissions;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use dashmap::DashMap;
use liacl_core::base::text::ReadError;
use liacl_core::workspace::{Files, Node, Walk};
use ropey::Rope;

use crate::disk::{self, Disk};

/// Past this, a change on disk is noticed only when the editor reports it.
const MAX_WATCHED: usize = 4096;

/// Each open file by its identity, so that it is found under any of its names.
pub type OpenFiles = Arc<DashMap<PathBuf, OpenFile>>;

pub struct OpenFile {
    /// As the editor spells it.
    pub path: PathBuf,
    pub text: Rope,
}

pub struct Overlay {
    open: OpenFiles,
    /// Each path asked about, as it was on disk then. `None` for a search that is not repeated.
    watched: Option<Mutex<HashMap<PathBuf, Stamp>>>,
}

/// `None` for no file. A folder's times change with every save in it, so they are left out.
type Stamp = Option<Option<(Option<SystemTime>, u64, Permissions)>>;

fn stamp(path: &Path) -> Stamp {
    let metadata = std::fs::metadata(path).ok()?;
    Some((!metadata.is_dir()).then(|| {
        (
            metadata.modified().ok(),
            metadata.len(),
            metadata.permissions(),
        )
    }))
}

impl Overlay {
    pub fn new(open: &OpenFiles, watching: bool) -> Arc<Self> {
        Arc::new(Self {
            open: Arc::clone(open),
            watched: watching.then(Mutex::default),
        })
    }

    fn watched(&self) -> Option<MutexGuard<'_, HashMap<PathBuf, Stamp>>> {
        Some(
            self.watched
                .as_ref()?
                .lock()
                .unwrap_or_else(PoisonError::into_inner),
        )
    }

    fn note(&self, path: &Path) {
        if let Some(mut watched) = self
            .watched()
            .filter(|watched| watched.len() < MAX_WATCHED && !watched.contains_key(path))
        {
            watched.insert(path.into(), stamp(path));
        }
    }

    /// Notes `path` and the file that it leads to, and returns the identity of that.
    fn note_file(&self, path: &Path) -> PathBuf {
        let identity = Disk.identity(path);
        self.note(path);
        self.note(&identity);
        identity
    }

    pub fn watches_any_path(&self) -> bool {
        self.watched().is_some_and(|watched| !watched.is_empty())
    }

    /// Whether some document's findings depend on `path`.
    pub fn was_asked_about(&self, path: &Path) -> bool {
        self.watched()
            .is_some_and(|watched| watched.len() >= MAX_WATCHED || watched.contains_key(path))
    }

    pub fn changed_on_disk(&self) -> bool {
        self.watched()
            .is_some_and(|watched| watched.iter().any(|(path, known)| stamp(path) != *known))
    }
}

impl Files for Overlay {
    fn node(&self, path: &Path) -> Option<Node> {
        self.note(path);
        match Disk.node(path) {
            None | Some(Node::BrokenLink) if self.open.contains_key(&self.note_file(path)) => {
                Some(Node::File)
            }
            node => node,
        }
    }

    fn read(&self, path: &Path) -> Result<String, ReadError> {
        match self.open.get(&self.note_file(path)) {
            Some(file) => Ok(String::from(&file.text)),
            None => Disk.read(path),
        }
    }

    fn list(&self, folder: &Path) -> Vec<(String, Node)> {
        Disk.list(folder)
    }

    fn walk(&self, folder: &Path) -> Walk {
        let mut walk = Disk.walk(folder);
        let open = self.open.iter().map(|file| file.path.clone());
        walk.files.extend(
            open.filter(|path| {
                path.starts_with(folder) && !disk::is_in_other_checkout(path, folder)
            }),
        );
        walk.files.sort();
        walk.files.dedup();
        walk
    }

    fn passed_over(&self, folder: &Path) -> Vec<(PathBuf, Node)> {
        Disk.passed_over(folder)
    }

    fn are_optional(&self, paths: &[&Path]) -> Vec<bool> {
        for folder in paths.iter().flat_map(|path| path.ancestors().skip(1)) {
            self.note(&folder.join(".gitignore"));
        }
        Disk.are_optional(paths)
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }

    fn home(&self) -> Option<PathBuf> {
        Disk.home()
    }
}
