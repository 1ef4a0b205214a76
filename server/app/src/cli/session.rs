//! One run of a command: its workspace, the files that it reads and writes, and its failures.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{env, io};

use liacl_core::base::locked;
use liacl_core::base::text::{Encoding, UnreadFile, normalize, relative};
use liacl_core::base::tokens::{Counter, Tokenizer};
use liacl_core::document::{Document, FileKind, Search};
use liacl_core::lint::{Checker, Fixed, rules};
use liacl_core::workspace::cost::Costs;
use liacl_core::workspace::{Files, Workspace};

use super::exit::{Exit, Outcome};
use super::failure::Failure;
use super::options::Inputs;
use super::progress::Progress;
use super::source::{Due, Origin, STDIN, Source};
use super::{parallel, terminal};
use crate::disk::{self, Disk, ReadError};
use crate::git::GitProgram;

/// A file as it was read, with what it takes to write it back.
pub struct Loaded {
    pub document: Document,
    pub encoding: Encoding,
}

pub struct Session {
    /// The current folder, which names are relative to.
    pub folder: PathBuf,
    pub workspace: Workspace,
    pub counter: Counter,
    git: GitProgram,
    /// The failures that let the run go on. They are kept as text, so that they print once each and
    /// in the same order, whichever thread met them first.
    failures: Mutex<BTreeSet<String>>,
    /// A line for each thing that a walk could not read and did not need.
    skipped: Mutex<BTreeSet<String>>,
}

impl Session {
    /// Runs `command` in the current folder, and then prints what it skipped and what failed.
    pub fn run<A>(command: fn(&A, &Self) -> Outcome, arguments: &A) -> Outcome {
        let folder = env::current_dir().map_err(Failure::CurrentFolder)?;
        let session = Self::in_folder(folder).with_history(GitProgram::default());
        let outcome = command(arguments, &session);

        for line in locked(&session.skipped).iter() {
            terminal::note(&terminal::escaped(line));
        }
        let failures = session.failures();
        for failure in &failures {
            terminal::error(failure);
        }
        let exit = outcome?;
        if failures.is_empty() {
            Ok(exit)
        } else {
            Ok(Exit::Failure)
        }
    }

    /// It runs no git.
    pub fn in_folder(folder: PathBuf) -> Self {
        Self::new(folder, Arc::new(Disk))
    }

    /// The same run on the `files` of an earlier commit.
    pub fn at_commit(&self, commit: &str, files: Arc<dyn Files>) -> Self {
        let mut git = self.git.clone();
        git.tip = Some(commit.into());
        Self::new(self.folder.clone(), files).with_history(git)
    }

    fn with_history(self, git: GitProgram) -> Self {
        Self {
            workspace: self.workspace.with_history(git.clone()),
            git,
            ..self
        }
    }

    fn new(folder: PathBuf, files: Arc<dyn Files>) -> Self {
        let workspace = Workspace::new(files, vec![folder.clone()], rules::names());
        Self {
            folder,
            workspace,
            git: GitProgram::default(),
            counter: Counter::new(),
            failures: Mutex::default(),
            skipped: Mutex::default(),
        }
    }

    /// Lets the run go on, but has it end with `Exit::Failure`.
    pub fn add_failure(&self, failure: &Failure) {
        let text = failure.to_string();
        locked(&self.failures).insert(text);
    }

    /// The text of each failure so far, sorted.
    pub fn failures(&self) -> Vec<String> {
        locked(&self.failures).iter().cloned().collect()
    }

    pub fn skip(&self, source: &Source, cause: &ReadError) {
        locked(&self.skipped).insert(format!("Skipped {}: {cause}", source.name));
    }

    /// A checker that leaves out hints.
    pub fn checker(&self) -> Checker<'_> {
        Checker {
            workspace: &self.workspace,
            counter: &self.counter,
            hints: false,
        }
    }

    /// The chosen tokenizer, or else the one in the settings of the first path of `inputs`.
    pub fn tokenizer(&self, chosen: Option<Tokenizer>, inputs: &Inputs) -> Tokenizer {
        if let Some(tokenizer) = chosen {
            return tokenizer;
        }
        // The path may be a folder, whose own settings apply only to the files in it.
        let folder = normalize(&self.folder.join(&inputs.paths[0]));
        self.workspace.context_in(&folder).settings.tokenizer
    }

    pub fn costs(&self, tokenizer: Tokenizer) -> Costs<'_> {
        Costs {
            workspace: &self.workspace,
            counter: &self.counter,
            tokenizer,
        }
    }

    /// An absolute path as the user would write it.
    pub fn name_of(&self, path: &Path) -> String {
        relative(path, &self.folder)
    }

    /// The path of a text that has no name. It gives the text the current folder's settings and codes.
    pub fn snippet_path(&self) -> PathBuf {
        self.folder.join(STDIN)
    }

    /// One file as given on the command line, or standard input for `-`.
    pub fn source(&self, given: &Path, stdin_name: Option<&Path>) -> Source {
        if given == Path::new(STDIN) {
            Source::stdin(&self.folder, stdin_name)
        } else {
            Source::named(&self.folder, given)
        }
    }

    /// Fails if the `liacl.toml` that applies to `path` has a mistake.
    pub fn verify_settings(&self, path: &Path) -> Result<(), Failure> {
        let Some(broken) = self.workspace.broken_config(path) else {
            return Ok(());
        };
        let name = self.name_of(&broken.path);
        Err(Failure::Settings { name, broken })
    }

    /// Also fails if a protocol file cannot be read, for a result that depends on the team's codes.
    pub fn verify_codes(&self, path: &Path) -> Result<(), Failure> {
        self.verify_settings(path)?;
        match self.workspace.context(path).unread_protocols.first() {
            Some(protocol) => Err(self.cannot_read(protocol)),
            None => Ok(()),
        }
    }

    pub fn cannot_read(&self, file: &UnreadFile) -> Failure {
        Failure::Read {
            name: self.name_of(&file.path),
            cause: file.cause.clone(),
        }
    }

    /// `None` for a file that cannot be read and that nobody needs. It is reported as skipped.
    pub fn load(&self, source: &Source) -> Result<Option<Loaded>, ReadError> {
        match self.read(source) {
            Ok(loaded) => Ok(Some(loaded)),
            Err(cause) if self.is_needed(source) => Err(cause),
            Err(cause) => {
                self.skip(source, &cause);
                Ok(None)
            }
        }
    }

    /// Whether the user asked for this file, or an agent is known to read it, under any of its names.
    fn is_needed(&self, source: &Source) -> bool {
        let is_for_agents = |name: &Source| {
            name.origin == Origin::Walked && self.workspace.is_for_agents(&name.path)
        };
        source.is_named() || source.with_links().any(is_for_agents)
    }

    /// `load`, for a command that needs the team's codes.
    pub fn load_with_codes(&self, source: &Source) -> Result<Option<Loaded>, Failure> {
        self.verify_codes(&source.path)?;
        self.load(source).map_err(|cause| source.cannot_read(cause))
    }

    /// `load_with_codes`, for a file that was asked for by name and so is never skipped.
    pub fn load_named(&self, source: &Source) -> Result<Loaded, Failure> {
        self.verify_codes(&source.path)?;
        self.read(source).map_err(|cause| source.cannot_read(cause))
    }

    fn read(&self, source: &Source) -> Result<Loaded, ReadError> {
        let (text, encoding) = match source.origin {
            Origin::Stdin => disk::read_from(io::stdin().lock(), 0)?,
            _ => disk::read(&source.path)?,
        };
        let document = self.parse(source, text);
        Ok(Loaded { document, encoding })
    }

    pub fn parse(&self, source: &Source, text: String) -> Document {
        let Source { path, kind, .. } = source;
        if let Some(Due { formats, place }) = &source.due {
            let search = Search::Due(Arc::clone(formats));
            let context = self.workspace.context(place).searching(search);
            return Document::parse(place, FileKind::Answer, text, context);
        }
        match &source.identity {
            Some(identity) => self
                .workspace
                .document_known_as(identity, path, *kind, text),
            None => self.workspace.document(path, *kind, text),
        }
    }

    /// The text of `document` as it reads under the name `link`.
    pub fn parse_as(&self, link: &Source, document: &Document) -> Document {
        self.workspace
            .document(&link.path, link.kind, document.text.clone())
    }

    /// Replaces the file's text, or for standard input prints the new text.
    pub fn write(&self, source: &Source, old: &Loaded, new_text: &str) -> Result<(), Failure> {
        let new_bytes = old.encoding.encode(new_text);
        if source.origin == Origin::Stdin {
            return terminal::write_bytes(&new_bytes);
        }
        let old_bytes = old.encoding.encode(&old.document.text);
        disk::replace(&source.path, &old_bytes, &new_bytes)
            .map_err(|cause| source.cannot_write(cause))
    }

    /// Writes the fixed text if there is one. Standard input is printed even if there is none.
    pub fn write_back(
        &self,
        source: &Source,
        old: &Loaded,
        fixed: Option<&Fixed>,
    ) -> Result<(), Failure> {
        match fixed {
            Some(fixed) => self.write(source, old, &fixed.document.text),
            None if source.origin == Origin::Stdin => self.write(source, old, &old.document.text),
            None => Ok(()),
        }
    }

    /// Runs `work` on the files in parallel, and returns the results in their order. A failure does
    /// not stop the other files, and is printed when the run ends.
    pub fn each<'s, T: Send>(
        &self,
        files: &'s [Source],
        work: impl Fn(&'s Source) -> Result<Option<T>, Failure> + Sync,
    ) -> Vec<T> {
        let progress = Progress::new();
        parallel::filter_map(files, |source| {
            progress.tick();
            work(source).unwrap_or_else(|failure| {
                self.add_failure(&failure);
                None
            })
        })
    }
}
