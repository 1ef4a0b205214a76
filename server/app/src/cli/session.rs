//! What commands share: reading files as documents, and writing documents back.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use liacl_core::base::text::{Encoding, UnreadFile};
use liacl_core::base::text::{normalize, relative};
use liacl_core::base::tokens::{Counter, Tokenizer};
use liacl_core::document::{Document, FileKind};
use liacl_core::lint::Checker;
use liacl_core::lint::rules;
use liacl_core::workspace::Workspace;
use liacl_core::workspace::cost::Costs;
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::progress::Progress;
use super::sources::{self, Inputs, Origin, Source};
use super::{Exit, Outcome, terminal};
use crate::disk::{self, Disk, ReadError};

pub struct Loaded {
    pub document: Document,
    pub encoding: Encoding,
}

pub struct Session {
    pub folder: PathBuf,
    pub workspace: Workspace,
    pub counter: Counter,
    /// Problems that let the run go on, and that end it with `Exit::Trouble`.
    troubles: Mutex<BTreeSet<String>>,
    /// What a walk could not read and did not need.
    skipped: Mutex<BTreeSet<String>>,
}

impl Session {
    pub fn run(command: impl FnOnce(&Self) -> Outcome) -> Outcome {
        let folder = std::env::current_dir()
            .map_err(|error| format!("cannot read the current folder: {}", disk::cause(&error)))?;
        let session = Self::in_folder(folder);
        let outcome = command(&session);
        locked(&session.skipped)
            .iter()
            .for_each(|line| terminal::note(&terminal::escaped(line)));
        let worst = session
            .troubles()
            .iter()
            .map(|trouble| terminal::error(trouble))
            .max();
        outcome.map(|exit| exit.max(worst.unwrap_or(Exit::Clean)))
    }

    pub fn in_folder(folder: PathBuf) -> Self {
        let workspace = Workspace::new(Arc::new(Disk), vec![folder.clone()], rules::names());
        Self {
            folder,
            workspace,
            counter: Counter::new(),
            troubles: Mutex::default(),
            skipped: Mutex::default(),
        }
    }

    pub fn trouble(&self, message: String) {
        locked(&self.troubles).insert(message);
    }

    pub fn troubles(&self) -> Vec<String> {
        locked(&self.troubles).iter().cloned().collect()
    }

    pub fn skip(&self, source: &Source, cause: &ReadError) {
        locked(&self.skipped).insert(format!("Skipped {}: {cause}", source.name));
    }

    pub fn checker(&self, hints: bool) -> Checker<'_> {
        Checker {
            workspace: &self.workspace,
            counter: &self.counter,
            hints,
            survey: None,
        }
    }

    /// Counts with `chosen`, or else with the tokenizer in the settings of `first`, a path as given.
    pub fn costs(&self, chosen: Option<Tokenizer>, first: &Path) -> Costs<'_> {
        let tokenizer = chosen.unwrap_or_else(|| {
            self.workspace
                .context(&normalize(&self.folder.join(first)).join("_"))
                .settings
                .tokenizer
        });
        Costs {
            workspace: &self.workspace,
            counter: &self.counter,
            tokenizer,
        }
    }

    /// Fails if the `liacl.toml` that applies to `path` has a mistake.
    pub fn verify_settings(&self, path: &Path) -> Result<(), String> {
        let broken = self.workspace.broken_config(path);
        broken.map_or(Ok(()), |broken| {
            Err(format!(
                "{}:{}: {}",
                relative(&broken.path, &self.folder),
                broken.line,
                broken.error
            ))
        })
    }

    /// Also fails if a protocol file cannot be read, for a command whose result depends on the team's codes.
    pub fn verify_codes(&self, path: &Path) -> Result<(), String> {
        self.verify_settings(path)?;
        match self.workspace.context(path).unread_protocols.first() {
            Some(protocol) => Err(self.cannot_read(protocol)),
            None => Ok(()),
        }
    }

    pub fn cannot_read(&self, file: &UnreadFile) -> String {
        format!(
            "cannot read {}: {}",
            relative(&file.path, &self.folder),
            file.cause
        )
    }

    /// `None` for a file that a walk came across, that cannot be read, and that no agent is known to read.
    pub fn load(&self, source: &Source) -> Result<Option<Loaded>, ReadError> {
        let is_needed = |name: &Source| {
            name.origin != Origin::Walked || self.workspace.is_for_agents(&name.path)
        };
        match self.read(source) {
            Err(cause) if !source.names().any(is_needed) => {
                self.skip(source, &cause);
                Ok(None)
            }
            loaded => loaded.map(Some),
        }
    }

    /// `load`, for a command that needs the text and the team's codes.
    pub fn load_with_codes(&self, source: &Source) -> Result<Option<Loaded>, String> {
        self.verify_codes(&source.path)?;
        self.load(source)
            .map_err(|error| source.cannot("read", &error))
    }

    /// The same for a file that was asked for by name.
    pub fn load_or_fail(&self, source: &Source) -> Result<Loaded, String> {
        self.verify_codes(&source.path)?;
        self.read(source)
            .map_err(|error| source.cannot("read", &error))
    }

    fn read(&self, source: &Source) -> Result<Loaded, ReadError> {
        let (text, encoding) = match source.origin {
            Origin::Stdin => disk::read_from(io::stdin().lock(), 0)?,
            _ => disk::read(&source.path)?,
        };
        Ok(Loaded {
            document: self.workspace.document(&source.path, source.kind, text),
            encoding,
        })
    }

    /// `document` as it reads under each of the other names of `source`.
    pub fn as_links<'a>(
        &'a self,
        source: &'a Source,
        document: &'a Document,
    ) -> impl Iterator<Item = (&'a Source, Document)> {
        source.links.iter().map(|link| {
            (
                link,
                self.workspace
                    .document(&link.path, link.kind, document.text.clone()),
            )
        })
    }

    /// Replaces the file's text, or for standard input prints the new text.
    pub fn write(&self, source: &Source, old: &Loaded, new: &str) -> Result<(), String> {
        let bytes = old.encoding.encode(new);
        if source.origin == Origin::Stdin {
            return terminal::write_bytes(&bytes);
        }
        disk::replace(
            &source.path,
            &old.encoding.encode(&old.document.text),
            &bytes,
        )
        .map_err(|error| source.cannot("write", &disk::cause(&error)))
    }

    /// Runs `work` on every file that `inputs` name or hold, and returns the results by file name.
    pub fn each<T: Send>(
        &self,
        inputs: &Inputs,
        work: impl Fn(&Source) -> Result<Option<T>, String> + Sync,
    ) -> Vec<T> {
        let mut names = self.names(inputs);
        names.retain(|source| source.kind != FileKind::Settings);
        self.each_of(&sources::files(names), work)
    }

    /// An `Err` from `work` is reported when the run ends.
    pub fn each_of<T: Send>(
        &self,
        files: &[Source],
        work: impl Fn(&Source) -> Result<Option<T>, String> + Sync,
    ) -> Vec<T> {
        let progress = Progress::new();
        let visit = |source: &Source| {
            progress.tick();
            work(source).map_err(|message| self.trouble(message)).ok()?
        };
        // Threads cost more than one file does.
        if files.len() > 1 {
            files.par_iter().filter_map(visit).collect()
        } else {
            files.iter().filter_map(visit).collect()
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
