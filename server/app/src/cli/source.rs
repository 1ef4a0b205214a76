//! One file that a command works on, or standard input.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;
use std::{io, iter, mem};

use liacl_core::base::text::normalize;
use liacl_core::document::FileKind;
use liacl_core::schema::Format;

use super::failure::Failure;
use crate::disk::ReadError;

/// The path that stands for standard input.
pub const STDIN: &str = "-";

/// How a source came into the run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Stdin,
    /// The command line names it.
    Named,
    /// It is in a folder that the command line names.
    Walked,
    /// The same, but it is a link that leads to no file.
    Dangling,
    /// It is a prompt in such a folder that a walk leaves out. It is counted, and can fail no run.
    Extra,
}

pub struct Source {
    /// As the user would write it.
    pub name: String,
    /// Absolute.
    pub path: PathBuf,
    /// Where a walk has shown it. Finding it otherwise takes a system call for each folder.
    pub identity: Option<PathBuf>,
    pub kind: FileKind,
    pub due: Option<Due>,
    pub origin: Origin,
    /// The same file under its other names, which may give it imports, a budget or other settings.
    pub links: Vec<Source>,
}

/// The source is an answer, which has to be in one of these formats.
pub struct Due {
    pub formats: Arc<[Arc<Format>]>,
    /// The path whose settings and codes apply.
    pub place: PathBuf,
}

impl Source {
    /// A file as the user names it in `folder`.
    pub fn named(folder: &Path, name: &Path) -> Self {
        Self {
            name: name.to_string_lossy().into(),
            path: normalize(&folder.join(name)),
            identity: None,
            kind: FileKind::named(name),
            due: None,
            origin: Origin::Named,
            links: Vec::new(),
        }
    }

    /// Standard input, read as the file `name` if there is one, and else as a snippet.
    pub fn stdin(folder: &Path, name: Option<&Path>) -> Self {
        let mut source = Self::named(folder, name.unwrap_or(Path::new(STDIN)));
        source.origin = Origin::Stdin;
        if name.is_none() {
            source.kind = FileKind::Snippet;
        }
        source
    }

    /// The file at `path`, which a walk of `folder` has found.
    pub fn walked(folder: &Self, path: PathBuf, kind: FileKind) -> Self {
        let inside = path.strip_prefix(&folder.path).unwrap_or(&path);
        let name = normalize(&Path::new(&folder.name).join(inside));
        Self {
            name: name.to_string_lossy().replace(MAIN_SEPARATOR, "/"),
            path,
            identity: None,
            kind,
            due: None,
            origin: Origin::Walked,
            links: Vec::new(),
        }
    }

    /// This source, and then its links.
    pub fn with_links(&self) -> impl Iterator<Item = &Self> {
        iter::once(self).chain(&self.links)
    }

    /// Whether the command line asks for it, under any of its names.
    pub fn is_named(&self) -> bool {
        self.with_links()
            .any(|name| matches!(name.origin, Origin::Named | Origin::Stdin))
    }

    /// Takes in another name of the same file. The real name goes first where it is known, since
    /// only that one has lines in a diff.
    pub fn add_link(&mut self, mut other: Self) {
        if self.with_links().any(|known| known.path == other.path) {
            return;
        }
        if self.path.is_symlink() && !other.path.is_symlink() {
            other.links = mem::take(&mut self.links);
            mem::swap(self, &mut other);
        }
        self.links.push(other);
    }

    pub fn cannot_read(&self, cause: impl Into<ReadError>) -> Failure {
        Failure::Read {
            name: self.name_in_failure(),
            cause: cause.into(),
        }
    }

    pub fn cannot_write(&self, cause: io::Error) -> Failure {
        Failure::Write {
            name: self.name_in_failure(),
            cause,
        }
    }

    fn name_in_failure(&self) -> String {
        if self.name == STDIN {
            "standard input".into()
        } else {
            self.name.clone()
        }
    }
}
