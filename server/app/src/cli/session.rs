//! What commands share: turning paths into documents, and writing documents back.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use liacl_core::check::Checker;
use liacl_core::cost::Costs;
use liacl_core::document::{Document, FileKind};
use liacl_core::project::{Project, normalize, relative};
use liacl_core::rules;
use liacl_core::text::Encoding;
use liacl_core::tokens::{Counter, Tokenizer};
use rayon::iter::{ParallelBridge, ParallelIterator};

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
        self.troubles.lock().unwrap_or_else(PoisonError::into_inner).insert(message);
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
        let mut seen = BTreeSet::new();
        let sources = inputs.paths.iter().flat_map(|given| self.sources(given, inputs));
        let sources = sources.filter(|source| inputs.paths.len() == 1 || seen.insert(source.path.clone()));
        let progress = Progress::new();
        let visit = |mut source: Source| {
            let verified = self.verify_settings(&source.path);
            if source.origin == Origin::Walked {
                source.kind = self.project.walked_kind(&source.path).or(verified.is_err().then_some(source.kind))?;
            } else if source.origin == Origin::Named
                && self.project.context(&source.path).settings.excludes(&source.path)
            {
                return None;
            }
            progress.tick();
            let result = verified.and_then(|()| work(&source)).map_err(|message| self.trouble(message));
            Some((source.name, result.ok()?))
        };
        // Threads cost more than one file does.
        let is_one_file = matches!(&inputs.paths[..], [only] if !only.is_dir());
        let mut results: Vec<(String, T)> = if is_one_file {
            sources.filter_map(visit).collect()
        } else {
            sources.par_bridge().filter_map(visit).collect()
        };
        results.sort_by(|a, b| a.0.cmp(&b.0));
        results.into_iter().map(|(_, result)| result).collect()
    }

    fn sources<'a>(&'a self, given: &'a Path, inputs: &Inputs) -> impl Iterator<Item = Source> + Send + 'a {
        let named = self.source(given, inputs.stdin_name.as_deref());
        let folder = (named.origin == Origin::Named && named.path.is_dir()).then(|| named.path.clone());
        let file = folder.is_none().then_some(named);
        let walked = folder.into_iter().flat_map(move |folder| {
            disk::walk(&folder).filter_map(move |found| {
                let path = found.map_err(|error| self.trouble(format!("cannot read {error}"))).ok()?;
                let name = normalize(&given.join(path.strip_prefix(&folder).ok()?))
                    .to_string_lossy()
                    .replace(std::path::MAIN_SEPARATOR, "/");
                Some(Source { name, path, kind: FileKind::Markdown, origin: Origin::Walked })
            })
        });
        file.into_iter().chain(walked)
    }
}

impl Source {
    pub fn cannot(&self, verb: &str, cause: &dyn std::fmt::Display) -> String {
        format!("cannot {verb} {}: {cause}", if self.name == "-" { "standard input" } else { &self.name })
    }
}

/// A count of files on a terminal's standard error, once a run is long enough to wonder about.
struct Progress {
    start: Instant,
    bar: indicatif::ProgressBar,
}

impl Progress {
    fn new() -> Self {
        let style = indicatif::ProgressStyle::with_template("{spinner} {human_pos} files")
            .unwrap_or_else(|_| indicatif::ProgressStyle::default_spinner());
        Self {
            start: Instant::now(),
            bar: indicatif::ProgressBar::hidden().with_style(style).with_finish(indicatif::ProgressFinish::AndClear),
        }
    }

    fn tick(&self) {
        if self.start.elapsed() > Duration::from_millis(500)
            && io::IsTerminal::is_terminal(&io::stderr())
            && self.bar.is_hidden()
        {
            self.bar.set_draw_target(indicatif::ProgressDrawTarget::stderr());
        }
        self.bar.inc(1);
    }
}
