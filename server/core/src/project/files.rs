use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Node {
    /// A regular file: no device, pipe or socket.
    File,
    Folder,
}

/// The core's only view of the world outside. Open buffers come before the disk.
pub trait Files: Send + Sync {
    fn node(&self, path: &Path) -> Option<Node>;

    /// The text of a regular file, if it can be read as text.
    fn read(&self, path: &Path) -> Option<String>;

    /// The names in one folder.
    fn list(&self, folder: &Path) -> Vec<(String, Node)>;

    /// Every file under `folder` that is not ignored, in a stable order.
    fn walk(&self, folder: &Path) -> Vec<PathBuf>;

    /// One path for all the links to a file.
    fn identity(&self, path: &Path) -> PathBuf {
        path.into()
    }

    fn home(&self) -> Option<PathBuf> {
        None
    }
}

/// Files that exist only in memory.
#[derive(Debug, Default)]
pub struct MemoryFiles(pub BTreeMap<PathBuf, String>);

impl Files for MemoryFiles {
    fn node(&self, path: &Path) -> Option<Node> {
        let found = self.0.keys().find(|file| file.starts_with(path))?;
        Some(if found == path { Node::File } else { Node::Folder })
    }

    fn read(&self, path: &Path) -> Option<String> {
        self.0.get(path).cloned()
    }

    fn list(&self, folder: &Path) -> Vec<(String, Node)> {
        let names = self.0.keys().filter_map(|file| file.strip_prefix(folder).ok()?.iter().next());
        let nodes =
            names.filter_map(|name| Some((name.to_string_lossy().into_owned(), self.node(&folder.join(name))?)));
        nodes.collect::<BTreeMap<_, _>>().into_iter().collect()
    }

    fn walk(&self, folder: &Path) -> Vec<PathBuf> {
        self.0.keys().filter(|file| file.starts_with(folder)).cloned().collect()
    }
}

/// `path` without `.` and `..`, so that one file has one name.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => drop(normal.pop()),
            _ => normal.push(part),
        }
    }
    normal
}

/// `path` as seen from the folder `base`, with forward slashes. Both are absolute and normal.
pub fn relative(path: &Path, base: &Path) -> String {
    let shared = path.iter().zip(base).take_while(|(a, b)| a == b).count();
    if shared <= 1 && base.iter().count() > 1 {
        return path.to_string_lossy().into_owned();
    }
    let up = base.iter().skip(shared).map(|_| "..".into());
    up.chain(path.iter().skip(shared).map(|part| part.to_string_lossy())).collect::<Vec<_>>().join("/")
}
