//! A repository's objects. One git of each kind stays running, and answers for all files.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use liacl_core::base::locked;
use liacl_core::base::text::MAX_FILE_BYTES;
use liacl_core::workspace::history::{BlobId, Gap};

use super::process::{PATIENCE, Process};

const TEXTS: &[&str] = &["cat-file", "--batch"];
const IDS: &[&str] = &["cat-file", "--batch-check"];
const LINK_MODE: &str = "120000";

pub struct Objects {
    pub root: PathBuf,
    state: Mutex<State>,
}

struct State {
    patience: Duration,
    /// By their arguments.
    running: BTreeMap<&'static [&'static str], Process>,
}

pub struct Tip {
    /// `None` if git knows no commit of that name.
    pub commit: Option<String>,
    pub is_shallow: bool,
}

pub struct TreeEntry {
    pub kind: EntryKind,
    pub id: BlobId,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Link,
    Folder,
    Submodule,
}

impl Objects {
    pub fn new(root: &Path) -> Self {
        Self {
            root: root.into(),
            state: Mutex::new(State {
                patience: PATIENCE,
                running: BTreeMap::new(),
            }),
        }
    }

    /// Gives `work` its deadline, and takes the time that it needs from what is left.
    pub(super) fn timed<T>(&self, work: impl FnOnce(Instant) -> T) -> T {
        locked(&self.state).timed(|_, deadline| work(deadline))
    }

    pub(super) fn run(&self, arguments: &[&str]) -> Result<Vec<u8>, Gap> {
        self.timed(|deadline| Process::run(&self.root, arguments, deadline))
    }

    pub(super) fn ask<T>(
        &self,
        arguments: &'static [&'static str],
        lines: String,
        read: impl FnOnce(&mut dyn BufRead) -> io::Result<T>,
    ) -> Result<T, Gap> {
        locked(&self.state).timed(|state, deadline| {
            let process = match state.running.entry(arguments) {
                Entry::Occupied(running) => running.into_mut(),
                Entry::Vacant(slot) => {
                    slot.insert(Process::start(&self.root, arguments, deadline)?)
                }
            };
            let answer = process.ask(lines, deadline, read);
            if answer.is_err() {
                state.running.remove(arguments);
            }
            answer
        })
    }

    pub fn tip(&self, name: &str) -> Result<Tip, Gap> {
        let is_shallow = self.run(&["rev-parse", "--is-shallow-repository"])?;
        Ok(Tip {
            commit: self.id(&format!("{name}^{{commit}}"))?,
            is_shallow: is_shallow.starts_with(b"true"),
        })
    }

    /// That of the object with this name, such as `HEAD:src`.
    pub fn id(&self, name: &str) -> Result<Option<String>, Gap> {
        if name.contains(['\n', '\r', '\0']) {
            return Ok(None);
        }
        let header = self.ask(IDS, format!("{name}\n"), header)?;
        Ok(header.map(|(id, _)| id))
    }

    /// In the order of `blobs`. One that is too large is cut one byte past the limit.
    pub fn contents(&self, blobs: &[&str]) -> Result<Vec<Vec<u8>>, Gap> {
        if blobs.is_empty() {
            return Ok(Vec::new());
        }
        let lines = blobs.join("\n") + "\n";
        let read = |output: &mut dyn BufRead| blobs.iter().map(|_| content(output)).collect();
        let contents: Vec<Option<Vec<u8>>> = self.ask(TEXTS, lines, read)?;
        contents
            .into_iter()
            .map(|it| it.ok_or(Gap::Partial))
            .collect()
    }

    /// Every file and folder of `commit`, by its path from the root.
    pub fn tree(&self, commit: &str) -> Result<HashMap<String, TreeEntry>, Gap> {
        let output = self.run(&["ls-tree", "-r", "-t", "-z", commit])?;
        let mut tree = HashMap::new();
        for line in String::from_utf8_lossy(&output).split('\0') {
            let Some((head, path)) = line.split_once('\t') else {
                continue;
            };
            let (kind, id) = match head.split(' ').collect::<Vec<_>>()[..] {
                [LINK_MODE, _, id] => (EntryKind::Link, id.into()),
                [_, "blob", id] => (EntryKind::File, id.into()),
                [_, "tree", id] => (EntryKind::Folder, id.into()),
                [_, "commit", id] => (EntryKind::Submodule, id.into()),
                _ => continue,
            };
            tree.insert(path.into(), TreeEntry { kind, id });
        }
        Ok(tree)
    }
}

impl State {
    fn timed<T>(&mut self, work: impl FnOnce(&mut Self, Instant) -> T) -> T {
        let start = Instant::now();
        let result = work(self, start + self.patience);
        self.patience = self.patience.saturating_sub(start.elapsed());
        result
    }
}

/// An object's id and size, from `ID KIND SIZE`. Git answers `NAME missing` if it has none.
fn header(output: &mut dyn BufRead) -> io::Result<Option<(String, u64)>> {
    let line = field(output, b'\n')?;
    let size = line.rsplit(' ').next().and_then(|size| size.parse().ok());
    let id = line.split(' ').next().map(String::from);
    Ok(id.zip(size))
}

fn content(output: &mut dyn BufRead) -> io::Result<Option<Vec<u8>>> {
    let Some((_, size)) = header(output)? else {
        return Ok(None);
    };
    let kept = size.min(MAX_FILE_BYTES as u64 + 1);
    let mut bytes = vec![0; kept as usize];
    output.read_exact(&mut bytes)?;
    // A line break follows.
    io::copy(&mut output.take(size - kept + 1), &mut io::sink())?;
    Ok(Some(bytes))
}

/// The text up to the next `end`.
pub(super) fn field(output: &mut dyn BufRead, end: u8) -> io::Result<String> {
    let mut bytes = Vec::new();
    output.read_until(end, &mut bytes)?;
    if bytes.pop() != Some(end) {
        return Err(ErrorKind::UnexpectedEof.into());
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
