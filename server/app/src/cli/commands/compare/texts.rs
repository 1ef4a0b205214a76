//! The texts on both sides: those that the command line names, or those of a commit and of today.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use liacl_core::base::text::UnreadFile;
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

impl Texts {
    /// The first of `paths` is the original.
    pub fn named(
        paths: &[&PathBuf],
        stdin_name: Option<&Path>,
        session: &Session,
    ) -> Result<Self, Failure> {
        let is_stdin = |path: &PathBuf| path == Path::new(STDIN) || path == Path::new("/dev/stdin");
        if paths.iter().filter(|it| is_stdin(it)).count() > 1 {
            return Err(Failure::StdinTwice);
        }
        let mut texts = Self::default();
        let mut rewrites = BTreeSet::new();
        for path in paths {
            if texts.before.is_empty() {
                let text = read(path, stdin_name, session)?;
                texts.tokenizer = text.document.settings().tokenizer;
                texts.before.push(OldText {
                    text,
                    successor: Some(0),
                    must_be_kept: true,
                });
            } else if rewrites.insert(disk::identity(&session.folder.join(path))) {
                texts.after.push(read(path, stdin_name, session)?);
            }
        }
        Ok(texts)
    }

    /// The whole repository of the current folder. Both sides are empty if no prompt has changed.
    pub fn since(name: &str, session: &Session) -> Result<Self, Failure> {
        let past = Past::new(name, &session.folder, session)?;
        session.verify_codes(&session.snippet_path())?;
        let workspaces = [&past.session.workspace, &session.workspace];
        let [then, now] = workspaces.map(|it| markdown_files(it, past.root()));
        let paths = Vec::from_iter(then.union(&now));
        let pairs = parallel::filter_map(&paths, |path| {
            // What could not be read then counts as new.
            let old = then
                .contains(*path)
                .then(|| workspaces[0].read_document(path).ok());
            let new = now
                .contains(*path)
                .then(|| session.workspace.read_document(path));
            Some((*path, old.flatten(), new.transpose()))
        });
        past.verify()?;

        let mut texts = Self {
            tokenizer: session
                .workspace
                .context_in(&session.folder)
                .settings
                .tokenizer,
            ..Self::default()
        };
        for (path, old, new) in pairs {
            let was_prompt = old
                .as_ref()
                .is_some_and(|it| workspaces[0].is_read_by_agents(it));
            match new {
                Ok(new) => texts.add(session.name_of(path), (old, was_prompt), new),
                // A prompt that cannot be read must not look emptied.
                Err(cause) if was_prompt => {
                    let path = path.as_path().into();
                    return Err(session.cannot_read(&UnreadFile { path, cause }));
                }
                Err(cause) => session.skip(
                    &Source::named(&session.folder, Path::new(&session.name_of(path))),
                    &cause,
                ),
            }
        }
        if !texts.before.iter().any(|it| it.must_be_kept) {
            texts.before.clear();
            texts.after.clear();
        }
        Ok(texts)
    }

    /// One file as it was and as it is.
    fn add(
        &mut self,
        name: String,
        (old, was_prompt): (Option<Document>, bool),
        new: Option<Document>,
    ) {
        let has_changed = old.as_ref().map(|it| &it.text) != new.as_ref().map(|it| &it.text);
        if !has_changed && !was_prompt {
            return;
        }
        let text = |document| Text {
            name: name.clone(),
            document,
            has_changed,
        };
        let successor = new.is_some().then_some(self.after.len());
        self.after.extend(new.map(text));
        self.before.extend(old.map(|old| OldText {
            text: text(old),
            successor,
            must_be_kept: has_changed && was_prompt,
        }));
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
