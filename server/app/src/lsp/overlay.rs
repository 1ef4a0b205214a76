//! The disk with the open buffers on top, and a record of what was read from it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use dashmap::DashMap;
use liacl_core::project::{Files, Node};
use ropey::Rope;

use crate::disk::Disk;

/// Past this, a change on disk is noticed only when the editor reports it.
const MOST_WATCHED: usize = 4096;

/// The text of each open file.
pub type OpenFiles = Arc<DashMap<PathBuf, Rope>>;

pub struct Overlay {
    open: OpenFiles,
    /// Each path asked about, as it was on disk then. `None` for a search that is not repeated.
    watched: Option<Mutex<HashMap<PathBuf, Stamp>>>,
}

/// `None` for no file. A folder's times change with every save in it, so they are left out.
type Stamp = Option<(Option<SystemTime>, u64)>;

fn stamp(path: &Path) -> Stamp {
    let metadata = std::fs::metadata(path).ok()?;
    Some(if metadata.is_dir() { (None, 0) } else { (metadata.modified().ok(), metadata.len()) })
}

impl Overlay {
    pub fn new(open: &OpenFiles, watching: bool) -> Arc<Self> {
        Arc::new(Self { open: Arc::clone(open), watched: watching.then(Mutex::default) })
    }

    fn watched(&self) -> Option<MutexGuard<'_, HashMap<PathBuf, Stamp>>> {
        Some(self.watched.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn note(&self, path: &Path) {
        if let Some(mut watched) =
            self.watched().filter(|watched| watched.len() < MOST_WATCHED && !watched.contains_key(path))
        {
            watched.insert(path.into(), stamp(path));
        }
    }

    /// Whether some document's findings depend on `path`.
    pub fn was_asked_about(&self, path: &Path) -> bool {
        self.watched().is_some_and(|watched| watched.len() >= MOST_WATCHED || watched.contains_key(path))
    }

    pub fn changed_on_disk(&self) -> bool {
        self.watched().is_some_and(|watched| watched.iter().any(|(path, known)| stamp(path) != *known))
    }
}

impl Files for Overlay {
    fn node(&self, path: &Path) -> Option<Node> {
        self.note(path);
        if self.open.contains_key(path) { Some(Node::File) } else { Disk.node(path) }
    }

    fn read(&self, path: &Path) -> Option<String> {
        self.note(path);
        self.open.get(path).map(|text| String::from(&*text)).or_else(|| Disk.read(path))
    }

    fn list(&self, folder: &Path) -> Vec<(String, Node)> {
        Disk.list(folder)
    }

    fn walk(&self, folder: &Path) -> Vec<PathBuf> {
        let mut paths = Disk.walk(folder);
        paths.extend(self.open.iter().map(|file| file.key().clone()).filter(|path| path.starts_with(folder)));
        paths.sort();
        paths.dedup();
        paths
    }

    fn identity(&self, path: &Path) -> PathBuf {
        Disk.identity(path)
    }

    fn home(&self) -> Option<PathBuf> {
        Disk.home()
    }
}
