//! The texts on both sides: those that the command line names, or those of a commit and of today.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use liacl_core::base::text::{ReadError, UnreadFile};
use liacl_core::base::tokens::{Counter, Tokenizer};
use liacl_core::document::places::CURSOR_RULES;
use liacl_core::document::{Document, FileKind};
use liacl_core::prose::compare::{self, Comparison, Original};
use liacl_core::workspace::Workspace;

use crate::cli::past::Past;
use crate::cli::source::{STDIN, Source};
use crate::cli::{Failure, Session, parallel};
use crate::disk;

pub struct Text {
    pub name: String,
    pub document: Document,
    /// False for a prompt that is as it was, and is read only because text may have gone to it.
    pub has_changed: bool,
}

pub struct OldText {
    pub text: Text,
    /// An index into `Texts::after`.
    pub successor: Option<usize>,
    must_be_kept: bool,
}

#[derive(Default)]
pub struct Texts {
    pub before: Vec<OldText>,
    pub after: Vec<Text>,
    /// That of the settings.
    pub tokenizer: Tokenizer,
}

/// One Markdown file of the repository, as it was and as it is.
struct Versions {
    path: PathBuf,
    old: Option<Document>,
    was_prompt: bool,
    new: Result<Option<Document>, ReadError>,
}

impl Texts {
    pub fn named(
        original: &Path,
        rewrites: &[PathBuf],
        stdin_name: Option<&Path>,
        session: &Session,
    ) -> Result<Self, Failure> {
        let is_stdin = |path: &Path| path == Path::new(STDIN) || path == Path::new("/dev/stdin");
        let from_stdin = rewrites.iter().filter(|it| is_stdin(it)).count();
        if from_stdin + usize::from(is_stdin(original)) > 1 {
            return Err(Failure::StdinTwice);
        }
        let text = read(original, stdin_name, session)?;
        let mut texts = Self {
            tokenizer: text.document.settings().tokenizer,
            before: vec![OldText {
                text,
                successor: Some(0),
                must_be_kept: true,
            }],
            after: Vec::new(),
        };
        let mut seen = BTreeSet::new();
        for path in rewrites {
            if seen.insert(disk::identity(&session.folder.join(path))) {
                texts.after.push(read(path, stdin_name, session)?);
            }
        }
        Ok(texts)
    }

    /// The whole repository of the current folder. Both sides are empty if no prompt has changed.
    pub fn since(name: &str, session: &Session) -> Result<Self, Failure> {
        let past = Past::new(name, &session.folder, session)?;
        session.verify_codes(&session.snippet_path())?;
        let files = read_versions(&past, session);
        past.verify()?;

        let context = session.workspace.context_in(&session.folder);
        let mut texts = Self {
            tokenizer: context.settings.tokenizer,
            ..Self::default()
        };
        for file in files {
            texts.add(file, session)?;
        }
        if !texts.before.iter().any(|it| it.must_be_kept) {
            texts.before.clear();
            texts.after.clear();
        }
        Ok(texts)
    }

    fn add(&mut self, file: Versions, session: &Session) -> Result<(), Failure> {
        let name = session.name_of(&file.path);
        let new = match file.new {
            Ok(new) => new,
            // A prompt that cannot be read must not look emptied.
            Err(cause) if file.was_prompt => {
                let path = file.path.as_path().into();
                return Err(session.cannot_read(&UnreadFile { path, cause }));
            }
            Err(cause) => {
                session.skip(&Source::named(&session.folder, Path::new(&name)), &cause);
                return Ok(());
            }
        };
        let has_changed = file.old.as_ref().map(|it| &it.text) != new.as_ref().map(|it| &it.text);
        if !has_changed && !file.was_prompt {
            return Ok(());
        }
        let text = |document| Text {
            name: name.clone(),
            document,
            has_changed,
        };
        let successor = new.is_some().then_some(self.after.len());
        self.after.extend(new.map(text));
        self.before.extend(file.old.map(|old| OldText {
            text: text(old),
            successor,
            must_be_kept: has_changed && file.was_prompt,
        }));
        Ok(())
    }

    pub fn compare(&self, counter: &Counter) -> Comparison {
        let originals = self.before.iter().map(|it| Original {
            document: &it.text.document,
            successor: it.successor,
            must_be_kept: it.must_be_kept,
        });
        let rewrites = self.after.iter().map(|it| &it.document);
        compare::compare(
            &Vec::from_iter(originals),
            &Vec::from_iter(rewrites),
            counter,
        )
    }
}

/// A pipe, such as `<(git show main:CLAUDE.md)`, is read as standard input is.
fn read(path: &Path, stdin_name: Option<&Path>, session: &Session) -> Result<Text, Failure> {
    let source = session.source(path, stdin_name);
    let document = if path != Path::new(STDIN) && disk::is_pipe(&source.path) {
        let place = Source::stdin(&session.folder, stdin_name);
        session.verify_codes(&place.path)?;
        let text = disk::read_pipe(&source.path).map_err(|cause| source.cannot_read(cause))?;
        session.parse(&place, text)
    } else {
        session.load_named(&source)?.document
    };
    Ok(Text {
        name: source.name,
        document,
        has_changed: true,
    })
}

/// Every Markdown file that the commit has, or that is there today.
fn read_versions(past: &Past, session: &Session) -> Vec<Versions> {
    let (then, now) = (&past.session.workspace, &session.workspace);
    let old_paths = markdown_files(then, past.root());
    let new_paths = markdown_files(now, past.root());
    let paths = Vec::from_iter(old_paths.union(&new_paths));
    parallel::filter_map(&paths, |path| {
        // What could not be read then counts as new.
        let old = old_paths
            .get(*path)
            .and_then(|it| then.read_document(it).ok());
        let new = new_paths.get(*path).map(|it| now.read_document(it));
        Some(Versions {
            path: PathBuf::from(path),
            was_prompt: old.as_ref().is_some_and(|it| then.is_read_by_agents(it)),
            old,
            new: new.transpose(),
        })
    })
}

/// A link's text is read under the name of its target.
fn markdown_files(workspace: &Workspace, root: &Path) -> BTreeSet<PathBuf> {
    let walk = workspace.walk(root);
    let mut files = BTreeSet::from_iter(walk.files);
    let is_markdown = |path: &Path| {
        workspace.walked_kind(path) == Some(FileKind::Markdown) || path.ends_with(CURSOR_RULES)
    };
    files.retain(|it| !walk.links.contains(it) && is_markdown(it));
    files
}
