//! The project as it was at the commit that `--since` names.

use std::collections::BTreeSet;
use std::path::Path;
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
    /// The findings of the files that are gone. A file that is new may be one of them, renamed.
    of_removed_files: OnceLock<Arc<Baseline>>,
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
            of_removed_files: OnceLock::new(),
        })
    }

    /// Fails if some file of the commit could not be read, so that old findings would look new.
    pub fn verify(&self) -> Result<(), Failure> {
        match self.revision.gap.get() {
            Some(gap) => Err(Failure::Since {
                name: self.name.clone(),
                gap: gap.clone(),
            }),
            None => Ok(()),
        }
    }

    /// Those of the `findings` that the file did not have.
    pub fn only_new(
        &self,
        document: &Document,
        findings: Vec<Finding>,
        hints: bool,
    ) -> Vec<Finding> {
        if findings.is_empty() {
            return findings;
        }
        self.baseline(document, Some(&findings), hints)
            .only_new(document, findings)
    }

    /// What the file had then, as far as that concerns its `findings` of now. `None` asks for all.
    pub fn baseline(
        &self,
        now: &Document,
        findings: Option<&[Finding]>,
        hints: bool,
    ) -> Arc<Baseline> {
        let checker = Checker {
            hints,
            ..self.session.checker()
        };
        if !self.revision.has_file(&now.path) {
            let of_removed_files = || Arc::new(self.of_removed_files(checker));
            return Arc::clone(self.of_removed_files.get_or_init(of_removed_files));
        }
        let mut baseline = Baseline::default();
        if let Ok(text) = self.revision.read(&now.path) {
            let document = self.session.workspace.document(&now.path, now.kind, text);
            let old = match findings {
                Some(findings) => checker.check_like(&document, findings),
                None => checker.check(&document),
            };
            baseline.add(&document, &old);
        }
        Arc::new(baseline)
    }

    /// Whether the file gave no text then either.
    pub fn had_no_text(&self, source: &Source) -> bool {
        if source.origin == Origin::Dangling {
            return self.revision.node(&source.path) == Disk.node(&source.path);
        }
        self.revision.has_file(&source.path) && self.revision.read(&source.path).is_err()
    }

    fn of_removed_files(&self, checker: Checker) -> Baseline {
        let mut baseline = Baseline::default();
        for path in self.revision.files().filter(|it| Disk.node(it).is_none()) {
            if let Some(document) = self.walked(path) {
                baseline.add(&document, &checker.check(&document));
            }
        }
        baseline
    }

    fn walked(&self, path: &Path) -> Option<Document> {
        let workspace = &self.session.workspace;
        let kind = workspace.walked_kind(path)?;
        Some(workspace.document(path, kind, workspace.files.read(path).ok()?))
    }
}

/// A sentence for each reason why references were left unchecked, now or in the `past`.
pub fn unchecked(now: &Session, past: Option<&Past>) -> Vec<String> {
    let sessions = past.map(|past| &past.session).into_iter().chain([now]);
    let gaps = sessions.flat_map(|session| session.workspace.gaps());
    let sentences: BTreeSet<String> = gaps.map(|gap| gap.to_string()).collect();
    sentences.into_iter().collect()
}
