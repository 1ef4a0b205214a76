//! A repository's files as they were in one commit.
//!
//! What git does not keep is taken to have been as it is now: ignored files, submodules, and all that
//! is outside the repository.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use liacl_core::base::locked;
use liacl_core::base::text::{self, Encoding, ReadError, normalize};
use liacl_core::workspace::history::Gap;
use liacl_core::workspace::{Files, Node, OptionalTest, Walk};

use super::files::Disk;
use super::paths::MAX_LINKS;
use super::read;
use crate::git::{self, EntryKind, Objects, TreeEntry};

pub struct Revision {
    objects: Objects,
    tree: BTreeMap<PathBuf, TreeEntry>,
    /// Where each link leads.
    links: BTreeMap<PathBuf, PathBuf>,
    is_optional: Mutex<OptionalTest>,
    /// The first reason why a file could not be read. Nothing that was made from these files holds then.
    pub gap: OnceLock<Gap>,
}

impl Revision {
    pub fn new(objects: Objects, commit: &str) -> Result<Self, Gap> {
        let entries = objects.tree(commit)?.into_iter();
        let tree: BTreeMap<_, _> = entries
            .map(|(path, it)| (objects.root.join(path), it))
            .collect();
        let mut links = BTreeMap::new();
        for (path, entry) in &tree {
            if entry.kind == EntryKind::Link {
                let target = objects.contents(&[&entry.id])?.concat();
                let target = path.with_file_name(&*String::from_utf8_lossy(&target));
                links.insert(path.clone(), normalize(&target));
            }
        }
        Ok(Self {
            objects,
            tree,
            links,
            is_optional: Mutex::new(Disk.optional_test()),
            gap: OnceLock::new(),
        })
    }

    pub fn root(&self) -> &Path {
        &self.objects.root
    }

    /// Whether the commit itself has a file at `path`.
    pub fn has_file(&self, path: &Path) -> bool {
        self.kind(&self.identity(path)) == Some(EntryKind::File)
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let files = self
            .tree
            .iter()
            .filter(|(_, it)| it.kind == EntryKind::File);
        files.map(|(path, _)| path.as_path())
    }

    fn kind(&self, real: &Path) -> Option<EntryKind> {
        let of_root = (real == self.root()).then_some(EntryKind::Folder);
        self.tree.get(real).map(|entry| entry.kind).or(of_root)
    }

    fn is_kept_by_disk(&self, real: &Path) -> bool {
        if Disk.node(real).is_none() {
            return false;
        }
        let is_git_itself = real.starts_with(self.root().join(".git"));
        is_git_itself
            || git::repository_of(real) != Some(self.root())
            || [real, &real.join("_")]
                .into_iter()
                .any(&mut *locked(&self.is_optional))
    }

    fn under<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = (&'a PathBuf, &'a TreeEntry)> {
        let from = self.tree.range(folder.to_path_buf()..);
        from.take_while(move |(path, _)| path.starts_with(folder))
    }

    fn decoded(&self, path: &Path) -> Result<(String, Encoding), ReadError> {
        let real = self.identity(path);
        let blob = match self.tree.get(&real) {
            Some(entry) if entry.kind == EntryKind::File => &entry.id,
            None if self.is_kept_by_disk(&real) => return read::read(&real),
            _ => return Err(io::Error::from(ErrorKind::NotFound).into()),
        };
        match self.objects.contents(&[blob]) {
            Ok(contents) => text::decode(&contents.concat()).map_err(ReadError::Decode),
            Err(gap) => Err(io::Error::other(self.gap.get_or_init(|| gap).to_string()).into()),
        }
    }
}

impl Files for Revision {
    fn node(&self, path: &Path) -> Option<Node> {
        let real = self.identity(path);
        match self.kind(&real) {
            Some(EntryKind::File) => Some(Node::File),
            Some(EntryKind::Folder) => Some(Node::Folder),
            None if self.is_kept_by_disk(&real) => Disk.node(&real),
            _ => self.links.contains_key(path).then_some(Node::BrokenLink),
        }
    }

    /// Git may write other line ends than it stores, and those cost tokens too.
    fn read(&self, path: &Path) -> Result<String, ReadError> {
        let (text, _) = self.decoded(path)?;
        if !text.contains('\r') && Disk.read(path).is_ok_and(|now| now.contains("\r\n")) {
            return Ok(text.replace('\n', "\r\n"));
        }
        Ok(text)
    }

    fn has_bom(&self, path: &Path) -> bool {
        self.decoded(path)
            .is_ok_and(|(_, encoding)| encoding != Encoding::Utf8)
    }

    fn list(&self, folder: &Path) -> Result<Vec<(String, Node)>, ReadError> {
        if self.node(folder) != Some(Node::Folder) {
            return Err(io::Error::from(ErrorKind::NotFound).into());
        }
        let real = self.identity(folder);
        let on_disk = Disk.list(&real).unwrap_or_default().into_iter();
        let mut names: BTreeSet<String> = on_disk.map(|(name, _)| name).collect();
        for (path, _) in self
            .under(&real)
            .filter(|(it, _)| it.parent() == Some(&real))
        {
            names.extend(path.file_name().map(|name| name.to_string_lossy().into()));
        }
        let with_node = |name: String| self.node(&real.join(&name)).map(|node| (name, node));
        Ok(names.into_iter().filter_map(with_node).collect())
    }

    fn walk(&self, folder: &Path) -> Walk {
        let now = Disk.walk(folder);
        let mut walk = Walk::default();
        let left_out: BTreeSet<&Path> =
            now.passed_over.iter().map(|(it, _)| it.as_path()).collect();
        let real = self.identity(folder);
        for (real_path, entry) in self.under(&real) {
            let path = folder.join(real_path.strip_prefix(&real).unwrap_or(real_path));
            let is_link = entry.kind == EntryKind::Link;
            let is_ignored = !is_link && path.ancestors().any(|it| left_out.contains(it));
            match self.node(real_path) {
                Some(Node::File) if !is_ignored => {
                    walk.links.extend(is_link.then(|| path.clone()));
                    walk.files.push(path);
                }
                Some(node) if is_link => walk.passed_over.push((path, node)),
                _ => {}
            }
        }
        let others = now
            .passed_over
            .iter()
            .filter(|(path, _)| !self.links.contains_key(path));
        walk.passed_over.extend(
            others
                .filter(|(path, _)| self.node(path).is_some())
                .cloned(),
        );
        walk
    }

    fn optional_test(&self) -> OptionalTest {
        Disk.optional_test()
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let mut real = path.to_path_buf();
        for _ in 0..MAX_LINKS {
            if !real.starts_with(self.root()) {
                real = Disk.identity(&real);
            }
            let links = real
                .ancestors()
                .filter_map(|it| Some((it, self.links.get(it)?)));
            let Some((link, target)) = links.last() else {
                break;
            };
            let rest = real.strip_prefix(link).unwrap_or(&real);
            real = target.iter().chain(rest).collect();
        }
        real
    }

    fn home(&self) -> Option<PathBuf> {
        Disk.home()
    }
}
