//! A repository's files as they were in one commit.
//!
//! What git does not keep is taken to have been as it is now: ignored files, and all that is outside
//! the repository.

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

/// So many files are read at a time.
const BATCH: usize = 64;

pub struct Revision {
    objects: Objects,
    tree: BTreeMap<PathBuf, TreeEntry>,
    /// Where each link leads.
    links: BTreeMap<PathBuf, PathBuf>,
    is_optional: Mutex<OptionalTest>,
    /// Those that are checked out, each as it was in this commit. It is read when it is first needed.
    submodules: BTreeMap<PathBuf, OnceLock<Option<Revision>>>,
    gap: OnceLock<Gap>,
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
        let is_submodule = |(path, it): &(&PathBuf, &TreeEntry)| {
            it.kind == EntryKind::Submodule && git::is_checkout(path)
        };
        let submodules = tree.iter().filter(is_submodule);
        Ok(Self {
            submodules: submodules
                .map(|(path, _)| (path.clone(), OnceLock::new()))
                .collect(),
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

    /// The first reason why a file could not be read. Nothing that was made from these files holds then.
    pub fn gap(&self) -> Option<&Gap> {
        let mut submodules = self.submodules.values().filter_map(|it| it.get()?.as_ref());
        self.gap.get().or_else(|| submodules.find_map(Self::gap))
    }

    /// Whether the commit itself has a file at `path`.
    pub fn has_file(&self, path: &Path) -> bool {
        let real = self.identity(path);
        match self.submodule(&real) {
            Some(submodule) => submodule.has_file(&real),
            None => self.kind(&real) == Some(EntryKind::File),
        }
    }

    /// Those of the wanted files that have other bytes now, or are new or gone. Sorted.
    pub fn changed_files(&self, is_wanted: impl Fn(&Path) -> bool) -> BTreeSet<PathBuf> {
        let mut changed = BTreeSet::from_iter(Disk.walk(self.root()).files);
        changed.retain(|path| is_wanted(path));
        let is_old =
            |(path, it): &(&PathBuf, &TreeEntry)| it.kind == EntryKind::File && is_wanted(path);
        let old = Vec::from_iter(self.tree.iter().filter(is_old));
        for batch in old.chunks(BATCH) {
            let blobs = Vec::from_iter(batch.iter().map(|(_, entry)| &*entry.id));
            let contents = self.unless_gap(self.objects.contents(&blobs));
            for ((path, _), bytes) in batch.iter().zip(contents.unwrap_or_default()) {
                let now = read::read(path).map(|(text, encoding)| encoding.encode(&text).to_vec());
                if !path.is_symlink() && now.is_ok_and(|now| now == bytes) {
                    changed.remove(*path);
                } else {
                    changed.insert(path.to_path_buf());
                }
            }
        }
        changed
    }

    fn unless_gap<T>(&self, result: Result<T, Gap>) -> Option<T> {
        result.map_err(|gap| self.gap.get_or_init(|| gap)).ok()
    }

    fn submodule(&self, real: &Path) -> Option<&Self> {
        let (root, known) = real
            .ancestors()
            .find_map(|it| self.submodules.get_key_value(it))?;
        let open = || self.unless_gap(Self::new(Objects::new(root), &self.tree.get(root)?.id));
        known.get_or_init(open).as_ref()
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
        if let Some(submodule) = self.submodule(&real) {
            return submodule.decoded(&real);
        }
        let blob = match self.tree.get(&real) {
            Some(entry) if entry.kind == EntryKind::File => &entry.id,
            None if self.is_kept_by_disk(&real) => return read::read(&real),
            _ => return Err(io::Error::from(ErrorKind::NotFound).into()),
        };
        let contents = self.unless_gap(self.objects.contents(&[blob]));
        let contents = contents.ok_or(io::Error::from(ErrorKind::NotFound))?;
        text::decode(&contents.concat()).map_err(ReadError::Decode)
    }
}

impl Files for Revision {
    fn node(&self, path: &Path) -> Option<Node> {
        let real = self.identity(path);
        match self.kind(&real) {
            Some(EntryKind::File) => Some(Node::File),
            Some(EntryKind::Folder | EntryKind::Submodule) => Some(Node::Folder),
            None if let Some(submodule) = self.submodule(&real) => submodule.node(&real),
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
        if let Some(submodule) = self.submodule(&real) {
            return submodule.list(&real);
        }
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
