//! The project as it was at the commit that `--since` names.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use liacl_core::document::Document;
use liacl_core::lint::{Baseline, Checker, Finding};
use liacl_core::workspace::Files;
use liacl_core::workspace::history::Gap;

use super::failure::Failure;
use super::session::Session;
use super::source::{Origin, Source};
use crate::disk::{self, Disk, Revision};
use crate::git::{self, Objects};

pub struct Past {
    /// As the user wrote it.
    pub name: String,
    pub commit: String,
    /// It reads the files of that commit, with the settings and codes that they had.
    pub session: Session,
    revision: Arc<Revision>,
    /// By file, the findings that have come to it from another.
    moved: OnceLock<BTreeMap<PathBuf, Baseline>>,
}

impl Past {
    /// In the repository that `path` is in.
    pub fn new(name: &str, path: &Path, now: &Session) -> Result<Self, Failure> {
        let unreadable = |gap| Failure::Since {
            name: name.into(),
            gap,
        };
        let real = disk::identity(path);
        let root = git::repository_of(&real).ok_or_else(|| unreadable(Gap::NoRepository))?;
        let objects = Objects::new(root);
        let tip = objects.tip(name).map_err(unreadable)?;
        let commit = tip.commit.ok_or_else(|| Failure::UnknownRef {
            name: name.into(),
            is_shallow: tip.is_shallow,
        })?;
        let revision = Arc::new(Revision::new(objects, &commit).map_err(unreadable)?);
        Ok(Self {
            name: name.into(),
            session: now.at_commit(&commit, Arc::clone(&revision) as Arc<dyn Files>),
            commit,
            revision,
            moved: OnceLock::new(),
        })
    }

    /// That of the repository.
    pub fn root(&self) -> &Path {
        self.revision.root()
    }

    /// Fails if some file of the commit could not be read, so that old findings would look new.
    pub fn verify(&self) -> Result<(), Failure> {
        match self.revision.gap() {
            Some(gap) => Err(Failure::Since {
                name: self.name.clone(),
                gap: gap.clone(),
            }),
            None => Ok(()),
        }
    }

    /// Those of the `findings` that the project did not have. `now` is the checker that gave them.
    pub fn only_new(
        &self,
        document: &Document,
        mut findings: Vec<Finding>,
        now: Checker,
    ) -> Vec<Finding> {
        if !findings.is_empty()
            && self.revision.has_file(&document.path)
            && let Ok(text) = self.revision.read(&document.path)
        {
            let old = self
                .session
                .workspace
                .document(&document.path, document.kind, text);
            let had = self.checker(now).check_like(&old, &findings);
            findings = Baseline::of(&old, &had).only_new(document, findings);
        }
        if findings.is_empty() {
            return findings;
        }
        match self
            .moved
            .get_or_init(|| self.find_moved(now))
            .get(&*document.identity)
        {
            Some(moved) => moved.only_new(document, findings),
            None => findings,
        }
    }

    /// Whether the file gave no text then either.
    pub fn had_no_text(&self, source: &Source) -> bool {
        if source.origin == Origin::Dangling {
            return self.revision.node(&source.path) == Disk.node(&source.path);
        }
        self.revision.has_file(&source.path) && self.revision.read(&source.path).is_err()
    }

    fn checker(&self, now: Checker) -> Checker<'_> {
        Checker {
            hints: now.hints,
            ..self.session.checker()
        }
    }

    fn find_moved(&self, now: Checker) -> BTreeMap<PathBuf, Baseline> {
        let is_checked = |path: &Path| now.workspace.walked_kind(path).is_some();
        let mut changed = Vec::new();
        for path in self.revision.changed_files(is_checked) {
            let [had, has] =
                [self.checker(now), now].map(|it| baseline(&path, it).unwrap_or_default());
            changed.push((path, had, has));
        }
        Baseline::moved(changed)
    }
}

/// `None` for a link, whose text is that of another file.
fn baseline(path: &Path, checker: Checker) -> Option<Baseline> {
    let workspace = checker.workspace;
    let kind = workspace
        .walked_kind(path)
        .filter(|_| workspace.files.identity(path) == path)?;
    let document = workspace.document(path, kind, workspace.files.read(path).ok()?);
    Some(Baseline::of(&document, &checker.check(&document)))
}

/// A sentence for each reason why references were left unchecked, now or in the `past`.
pub fn unchecked(now: &Session, past: Option<&Past>) -> Vec<String> {
    let sessions = past.map(|past| &past.session).into_iter().chain([now]);
    let gaps = sessions.flat_map(|session| session.workspace.gaps());
    let sentences: BTreeSet<String> = gaps.map(|gap| gap.to_string()).collect();
    sentences.into_iter().collect()
}
