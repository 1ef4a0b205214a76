//! The core's only view of the world outside.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};

use crate::base::text::{ReadError, UnreadFile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// A regular file: no device, pipe or socket.
    File,
    Folder,
    /// A symbolic link that leads nowhere.
    BrokenLink,
}

/// Tells whether a file or folder has changed, without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// A hash of its times, size and permissions.
    pub fingerprint: u64,
    pub is_folder: bool,
    /// It changed so lately that a further change could leave its times as they are.
    pub is_recent: bool,
}

/// A path with the stamp that it had, or `None` if nothing was there.
pub type Stamped = (PathBuf, Option<Stamp>);

/// Whether a clone may well lack a path: git ignores it, or its submodule is not checked out.
pub type OptionalTest = Box<dyn FnMut(&Path) -> bool + Send>;

pub trait Files: Send + Sync {
    fn node(&self, path: &Path) -> Option<Node>;

    /// The text of a regular file.
    fn read(&self, path: &Path) -> Result<String, ReadError>;

    /// Whether the file starts with a BOM, which `read` leaves out and some agents trip over.
    fn has_bom(&self, _path: &Path) -> bool {
        false
    }

    /// What is in one folder, sorted by name.
    fn list(&self, folder: &Path) -> Result<Vec<(String, Node)>, ReadError>;

    /// `list` for each folder, in order.
    fn list_each(&self, folders: &[PathBuf]) -> Vec<Result<Vec<(String, Node)>, ReadError>> {
        folders.iter().map(|folder| self.list(folder)).collect()
    }

    /// For each path in order, its text if that `is_wanted`.
    fn read_where(
        &self,
        paths: &[&Path],
        is_wanted: fn(&str) -> bool,
    ) -> Vec<Result<Option<String>, ReadError>> {
        let read = |path: &&Path| Ok(Some(self.read(path)?).filter(|text| is_wanted(text)));
        paths.iter().map(read).collect()
    }

    /// Every file under `folder` that git does not ignore and that is in no other checkout.
    fn walk(&self, folder: &Path) -> Walk;

    /// `walk`, with the folders and ignore files that would have to change for it to find others.
    fn stamped_walk(&self, folder: &Path) -> (Walk, Vec<Stamped>) {
        (self.walk(folder), Vec::new())
    }

    /// Waits until no earlier change has a recent stamp, which would have the next search do the
    /// same work again. A search often follows a save.
    fn let_changes_settle(&self) {}

    /// It reads each ignore file once, and so is for one moment.
    fn optional_test(&self) -> OptionalTest {
        Box::new(|_| false)
    }

    /// The stamp of each path, in order.
    fn stamps(&self, paths: &[&Path]) -> Vec<Option<Stamp>> {
        vec![None; paths.len()]
    }

    /// One path for all the symbolic links to a file. It is for comparing, and may not be what the
    /// user calls it.
    fn identity(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn home(&self) -> Option<PathBuf> {
        None
    }
}

#[derive(Debug, Default)]
pub struct Walk {
    /// Sorted.
    pub files: Vec<PathBuf>,
    /// Those of the files that are symbolic links. A walk follows no link to a folder.
    pub links: BTreeSet<PathBuf>,
    /// The folders that could not be listed.
    pub unread: Vec<UnreadFile>,
    /// The files and folders at which the walk turned back.
    pub passed_over: Vec<(PathBuf, Node)>,
    /// Folders in which no name, ignored or not, `may_affect_context`.
    pub plain_folders: Vec<PathBuf>,
}

/// Files that exist only in memory, and never change.
#[derive(Debug, Default)]
pub struct MemoryFiles(pub BTreeMap<PathBuf, String>);

impl MemoryFiles {
    fn under<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a PathBuf> {
        self.0.keys().filter(move |file| file.starts_with(folder))
    }
}

impl Files for MemoryFiles {
    fn node(&self, path: &Path) -> Option<Node> {
        let found = self.under(path).next()?;
        Some(if found == path {
            Node::File
        } else {
            Node::Folder
        })
    }

    fn read(&self, path: &Path) -> Result<String, ReadError> {
        let text = self.0.get(path).cloned();
        text.ok_or_else(|| io::Error::from(io::ErrorKind::NotFound).into())
    }

    fn list(&self, folder: &Path) -> Result<Vec<(String, Node)>, ReadError> {
        let mut names = BTreeMap::new();
        for file in self.under(folder) {
            if let Some(name) = file.iter().nth(folder.iter().count())
                && let Some(node) = self.node(&folder.join(name))
            {
                names.insert(name.to_string_lossy().into_owned(), node);
            }
        }
        Ok(names.into_iter().collect())
    }

    fn walk(&self, folder: &Path) -> Walk {
        Walk {
            files: self.under(folder).cloned().collect(),
            ..Walk::default()
        }
    }
}
