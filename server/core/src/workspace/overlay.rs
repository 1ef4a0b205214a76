//! The disk with the editor's open buffers on top.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::dependencies::{Dependencies, Purpose, Version};
use super::files::{Files, Node};
use crate::base::text::ReadError;

/// The text of a file as an editor holds it.
#[derive(Clone)]
pub struct OpenFile {
    /// As the editor spells it.
    pub path: PathBuf,
    /// It becomes a string only if another file needs it, which few keystrokes do.
    pub text: Arc<dyn Display + Send + Sync>,
    /// No two texts have the same.
    pub revision: u64,
}

/// By identity, so that a file is found under any of its names.
pub(super) type OpenFiles = BTreeMap<PathBuf, OpenFile>;

#[derive(Clone)]
pub struct Overlay {
    pub(super) disk: Arc<dyn Files>,
    pub(super) open: Arc<OpenFiles>,
    /// The identities of the open files that have a format's comment.
    pub(super) declaring: Arc<BTreeSet<PathBuf>>,
    /// Notes what is asked for, where somebody wants to know when the answers change.
    pub(super) dependencies: Option<Arc<Dependencies>>,
    /// The disk will change while it is in use, so searches take stamps. One run of a command needs none.
    pub(super) is_long_lived: bool,
}

impl Overlay {
    pub(super) fn new(disk: Arc<dyn Files>) -> Self {
        Self {
            disk,
            open: Arc::default(),
            declaring: Arc::default(),
            dependencies: None,
            is_long_lived: false,
        }
    }

    pub(super) fn noting(&self, purpose: Option<Purpose>) -> Self {
        Self {
            dependencies: purpose.map(|purpose| Arc::new(Dependencies::new(purpose))),
            ..self.clone()
        }
    }

    pub fn node(&self, path: &Path) -> Option<Node> {
        let is_new = self.note_lookup(path);
        let node = self.disk.node(path);
        if matches!(node, Some(Node::File | Node::Folder)) {
            return node;
        }
        // A buffer that has not been saved yet is a file too, and opening one will name its identity.
        if is_new && self.is_for_open_documents() {
            self.note_lookup(&self.identity(path));
        }
        if self.is_open(path, node) {
            Some(Node::File)
        } else {
            node
        }
    }

    /// Whether a buffer stands for a path that has no file on disk. Finding an identity takes several
    /// system calls, so that is left out where the answer is all but certain.
    fn is_open(&self, path: &Path, on_disk: Option<Node>) -> bool {
        let may_be_another_name = self.is_for_open_documents()
            && self
                .open
                .keys()
                .any(|it| it.file_name() == path.file_name());
        if on_disk == Some(Node::BrokenLink) || may_be_another_name {
            return self.open.contains_key(&self.identity(path));
        }
        self.open
            .iter()
            .any(|(identity, file)| identity == path || file.path == path)
    }

    pub fn read(&self, path: &Path) -> Result<String, ReadError> {
        // The command line has neither, and so is spared finding the identity.
        if self.open.is_empty() && self.dependencies.is_none() {
            return self.disk.read(path);
        }
        self.read_as(path, &self.identity(path))
    }

    /// `read`, where the identity of `path` is known already.
    pub(super) fn read_as(&self, path: &Path, identity: &Path) -> Result<String, ReadError> {
        self.note_read(path, identity);
        match self.open.get(identity) {
            Some(file) => Ok(file.text.to_string()),
            None => self.disk.read(path),
        }
    }

    /// Whether `read` would give the saved text, for a caller that has that already.
    pub(super) fn uses_saved(&self, path: &Path, identity: &Path) -> bool {
        self.note_read(path, identity);
        !self.open.contains_key(identity)
    }

    fn note_read(&self, path: &Path, identity: &Path) {
        if let Some(dependencies) = &self.dependencies {
            dependencies.note(path, self.disk.as_ref());
            dependencies.note(identity, self.disk.as_ref());
            dependencies.note_text(identity, self.revision(identity));
        }
    }

    pub(super) fn declaring_buffers(&self) -> impl Iterator<Item = &Path> {
        let files = self.declaring.iter().filter_map(|it| self.open.get(it));
        files.map(|file| file.path.as_path())
    }

    /// Of the saved file. It is asked after a `read`, which has made that a dependency.
    pub(super) fn has_bom(&self, path: &Path) -> bool {
        self.disk.has_bom(path)
    }

    /// The files and folders in `folder`, for a suggestion. They do not become a dependency.
    pub fn list(&self, folder: &Path) -> Vec<(String, Node)> {
        let mut entries = self.disk.list(folder).unwrap_or_default();
        entries.retain(|(_, node)| *node != Node::BrokenLink);
        entries
    }

    /// All that is in `folder`, for an answer that changes with it.
    pub(super) fn entries(&self, folder: &Path) -> Result<Vec<(String, Node)>, ReadError> {
        if let Some(dependencies) = &self.dependencies {
            dependencies.note_entries(folder, self.disk.as_ref());
        }
        self.disk.list(folder)
    }

    pub fn are_optional(&self, paths: &[&Path]) -> Vec<bool> {
        if self.dependencies.is_some() {
            for folder in paths.iter().flat_map(|path| path.ancestors().skip(1)) {
                self.note_lookup(&folder.join(".gitignore"));
            }
        }
        let mut test = self.disk.optional_test();
        // A link that every clone has may lead to a file that few have.
        let is_optional = |path: &&Path| test(path) || test(&self.identity(path));
        paths.iter().map(is_optional).collect()
    }

    pub fn identity(&self, path: &Path) -> PathBuf {
        self.disk.identity(path)
    }

    pub fn home(&self) -> Option<PathBuf> {
        self.disk.home()
    }

    /// That of the buffer with this identity, if there is one.
    pub(super) fn revision(&self, identity: &Path) -> Option<u64> {
        self.open.get(identity).map(|file| file.revision)
    }

    /// Where the text of the file at `path` would come from now.
    pub(super) fn version(&self, path: &Path, identity: &Path) -> Version {
        match self.revision(identity) {
            Some(revision) => Version::Open(revision),
            None if self.is_long_lived => Version::saved(path, self.disk.as_ref()),
            None => Version::Saved(None),
        }
    }

    /// The open files that a walk of `folder` would take, if they were saved and not ignored.
    pub(super) fn open_under<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let paths = self.open.values().map(|file| file.path.as_path());
        paths.filter(move |path| {
            path.starts_with(folder) && !self.is_in_other_checkout(path, folder)
        })
    }

    pub(super) fn is_checkout(&self, folder: &Path) -> bool {
        self.disk.node(&folder.join(".git")).is_some()
    }

    /// A walk enters the repositories in a plain folder, but no checkout inside another.
    fn is_in_other_checkout(&self, file: &Path, folder: &Path) -> bool {
        let mut checkouts = file.ancestors().skip(1).filter(|it| self.is_checkout(it));
        let is_below_folder = |own: &Path| own != folder && own.starts_with(folder);
        checkouts.next().is_some_and(is_below_folder) && checkouts.next().is_some()
    }

    fn is_for_open_documents(&self) -> bool {
        self.dependencies
            .as_ref()
            .is_some_and(|it| it.purpose == Purpose::OpenDocuments)
    }

    /// True if `path` has become a dependency just now.
    fn note_lookup(&self, path: &Path) -> bool {
        self.dependencies
            .as_ref()
            .is_some_and(|it| it.note(path, self.disk.as_ref()))
    }
}
