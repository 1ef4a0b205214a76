//! What commands share: turning paths into documents, and writing documents back.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use liacl_core::check::Checker;
use liacl_core::cost::Costs;
use liacl_core::document::{Document, FileKind};
use liacl_core::project::{Project, normalize, relative};
use liacl_core::rules;
use liacl_core::text::Encoding;
use liacl_core::tokens::{Counter, Tokenizer};
use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::progress::Progress;
use super::{Exit, Outcome, terminal};
use crate::disk::{self, Disk, ReadError};

#[derive(clap::Args)]
pub struct Inputs {
    /// Files or folders; `-` is standard input
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The file name that standard input is read as
    #[arg(long, value_name = "NAME")]
    pub stdin_name: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Stdin,
    Named,
    Walked,
}

pub struct Source {
    /// As the user would write it.
    pub name: String,
    /// Absolute.
    pub path: PathBuf,
    pub kind: FileKind,
    pub origin: Origin,
}

pub struct Loaded {
    pub document: Document,
    pub encoding: Encoding,
}

pub struct Session {
    pub folder: PathBuf,
    pub project: Project,
    pub counter: Counter,
    /// Problems that let the run go on, and that end it with `Exit::Trouble`.
    troubles: Mutex<BTreeSet<String>>,
}

impl Session {
    pub fn run(command: impl FnOnce(&Self) -> Outcome) -> Outcome {
        let folder = std::env::current_dir()
            .map_err(|error| format!("cannot read the current folder: {}", disk::cause(&error)))?;
        let session = Self::in_folder(folder);
        let outcome = command(&session);
        let troubles = session.troubles.into_inner().unwrap_or_else(PoisonError::into_inner);
        let worst = troubles.iter().map(|trouble| terminal::error(trouble)).max();
        outcome.map(|exit| exit.max(worst.unwrap_or(Exit::Clean)))
    }

    pub fn in_folder(folder: PathBuf) -> Self {
        let project = Project::new(Arc::new(Disk), vec![folder.clone()], rules::names());
        Self { folder, project, counter: Counter::new(), troubles: Mutex::default() }
    }

    pub fn trouble(&self, message: String) {
        locked(&self.troubles).insert(message);
    }

    pub fn has_trouble(&self) -> bool {
        !locked(&self.troubles).is_empty()
    }

    pub fn checker(&self, hints: bool) -> Checker<'_> {
        Checker { project: &self.project, counter: &self.counter, hints, survey: None }
    }

    /// Counts with `chosen`, or else with the tokenizer in the settings of `first`, a path as given.
    pub fn costs(&self, chosen: Option<Tokenizer>, first: &Path) -> Costs<'_> {
        let tokenizer = chosen
            .unwrap_or_else(|| self.project.context(&normalize(&self.folder.join(first)).join("_")).settings.tokenizer);
        Costs { project: &self.project, counter: &self.counter, tokenizer }
    }

    /// One file as given on the command line, or standard input for `-`.
    pub fn source(&self, given: &Path, stdin_name: Option<&Path>) -> Source {
        let is_stdin = given == Path::new("-");
        let name = if is_stdin { stdin_name } else { Some(given) };
        Source {
            name: name.unwrap_or(given).to_string_lossy().into(),
            path: normalize(&self.folder.join(name.unwrap_or(given))),
            kind: name.map_or(FileKind::Snippet, FileKind::named),
            origin: if is_stdin { Origin::Stdin } else { Origin::Named },
        }
    }

    /// Fails if the `liacl.toml` that applies to `path` has a mistake.
    pub fn verify_settings(&self, path: &Path) -> Result<(), String> {
        let broken = self.project.broken_config(path);
        broken.map_or(Ok(()), |broken| {
            Err(format!("{}:{}: {}", relative(&broken.path, &self.folder), broken.line, broken.error))
        })
    }

    pub fn load(&self, source: &Source) -> Result<Loaded, ReadError> {
        let (text, encoding) = match source.origin {
            Origin::Stdin => disk::read_from(io::stdin().lock(), 0)?,
            _ => disk::read(&source.path)?,
        };
        Ok(Loaded { document: self.project.document(&source.path, source.kind, text), encoding })
    }

    /// `load`, for a command that has nothing to say about a file that it cannot read.
    pub fn load_or_fail(&self, source: &Source) -> Result<Loaded, String> {
        self.verify_settings(&source.path)?;
        self.load(source).map_err(|error| source.cannot("read", &error))
    }

    /// Replaces the file's text, or for standard input prints the new text.
    pub fn write(&self, source: &Source, old: &Loaded, new: &str) -> Result<(), String> {
        let bytes = old.encoding.encode(new);
        if source.origin == Origin::Stdin {
            return terminal::write_bytes(&bytes);
        }
        disk::replace(&source.path, &old.encoding.encode(&old.document.text), &bytes)
            .map_err(|error| source.cannot("write", &disk::cause(&error)))
    }

    /// Runs `work` on every file that `inputs` name or hold, and returns the results by file name.
    /// An `Err` from `work` is reported when the run ends.
    pub fn each<T: Send>(&self, inputs: &Inputs, work: impl Fn(&Source) -> Result<T, String> + Sync) -> Vec<T> {
        let (seen, results, progress) = (Mutex::new(BTreeSet::new()), Mutex::new(Vec::new()), Progress::new());
        let is_new = |source: &Source| inputs.paths.len() == 1 || locked(&seen).insert(source.path.clone());
        let visit = |source: Source| {
            let Some(source) = self.wanted(source) else { return };
            progress.tick();
            match self.verify_settings(&source.path).and_then(|()| work(&source)) {
                Ok(result) => locked(&results).push((source.name, result)),
                Err(message) => self.trouble(message),
            }
        };
        let named = inputs.paths.iter().map(|given| self.source(given, inputs.stdin_name.as_deref()));
        let (folders, mut files): (Vec<_>, Vec<_>) =
            named.partition(|it| it.origin == Origin::Named && it.path.is_dir());
        // Of two names for one file, the first is reported, whichever thread is quicker.
        files.retain(is_new);
        // Threads cost more than one file does.
        if files.len() > 1 {
            files.into_par_iter().for_each(visit);
        } else {
            files.into_iter().for_each(visit);
        }
        for folder in folders {
            disk::walk_in_parallel(&folder.path, |found| match found.map(|path| folder.inside(path)) {
                Ok(source) if is_new(&source) => visit(source),
                Ok(_) => {}
                Err(error) => self.trouble(format!("cannot read {error}")),
            });
        }
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by(|a, b| a.0.cmp(&b.0));
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// `source` with its kind, unless it is excluded or no file that a walk picks up.
    fn wanted(&self, source: Source) -> Option<Source> {
        match source.origin {
            Origin::Stdin => Some(source),
            Origin::Named => Some(source).filter(|it| !self.project.context(&it.path).settings.excludes(&it.path)),
            Origin::Walked => {
                // Any file will do to have broken settings reported.
                let is_broken = || self.project.broken_config(&source.path).map(|_| source.kind);
                Some(Source { kind: self.project.walked_kind(&source.path).or_else(is_broken)?, ..source })
            }
        }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Source {
    /// The file at `path`, which a walk of this folder has found.
    fn inside(&self, path: PathBuf) -> Self {
        let name = normalize(&Path::new(&self.name).join(path.strip_prefix(&self.path).unwrap_or(&path)));
        let name = name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Self { name, path, kind: FileKind::Markdown, origin: Origin::Walked }
    }

    pub fn cannot(&self, verb: &str, cause: &dyn std::fmt::Display) -> String {
        format!("cannot {verb} {}: {cause}", if self.name == "-" { "standard input" } else { &self.name })
    }
}
