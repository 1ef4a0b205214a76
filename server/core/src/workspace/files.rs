use std::collections::BTreeMap;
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

/// The core's only view of the world outside. Open buffers come before the disk.
pub trait Files: Send + Sync {
    fn node(&self, path: &Path) -> Option<Node>;

    /// The text of a regular file.
    fn read(&self, path: &Path) -> Result<String, ReadError>;

    /// The files and folders in one folder.
    fn list(&self, folder: &Path) -> Vec<(String, Node)>;

    /// Every file under `folder` that git does not ignore and that is in no other checkout.
    fn walk(&self, folder: &Path) -> Walk;

    /// The files and folders at which a walk of `folder` turns back.
    fn passed_over(&self, _folder: &Path) -> Vec<(PathBuf, Node)> {
        Vec::new()
    }

    /// For each path, whether a clone may well lack it: git ignores it, or its submodule is not checked out.
    fn are_optional(&self, paths: &[&Path]) -> Vec<bool> {
        vec![false; paths.len()]
    }

    /// One path for all the symbolic links to a file. It is for comparing, and may not be what the user calls it.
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
    /// The folders that could not be listed.
    pub unread: Vec<UnreadFile>,
}

/// Files that exist only in memory.
#[derive(Debug, Default)]
pub struct MemoryFiles(pub BTreeMap<PathBuf, String>);

impl Files for MemoryFiles {
    fn node(&self, path: &Path) -> Option<Node> {
        let found = self.0.keys().find(|file| file.starts_with(path))?;
        Some(if found == path {
            Node::File
        } else {
            Node::Folder
        })
    }

    fn read(&self, path: &Path) -> Result<String, ReadError> {
        self.0
            .get(path)
            .cloned()
            .ok_or_else(|| std::io::Error::from(std::io::ErrorKind::NotFound).into())
    }

    fn list(&self, folder: &Path) -> Vec<(String, Node)> {
        let names = self
            .0
            .keys()
            .filter_map(|file| file.strip_prefix(folder).ok()?.iter().next());
        let nodes = names.filter_map(|name| {
            Some((
                name.to_string_lossy().into_owned(),
                self.node(&folder.join(name))?,
            ))
        });
        nodes.collect::<BTreeMap<_, _>>().into_iter().collect()
    }

    fn walk(&self, folder: &Path) -> Walk {
        Walk {
            files: self
                .0
                .keys()
                .filter(|file| file.starts_with(folder))
                .cloned()
                .collect(),
            unread: Vec::new(),
        }
    }
}
