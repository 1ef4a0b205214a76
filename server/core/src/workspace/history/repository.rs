//! The questions that are put to git, and the repositories of one run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::commit::{BlobId, Moment};
use super::gap::{Gap, Unchecked};
use super::page::Page;
use crate::base::locked;
use crate::schema::settings::Severity;

pub trait Git: Send + Sync {
    /// Fails unless the whole history of the checkout at `root` is there.
    fn open(&self, root: &Path) -> Result<Arc<dyn Repository>, Gap>;
}

pub trait Repository: Send + Sync {
    /// Page 0 has what is not committed yet, and the later ones ever older commits.
    fn page(&self, number: usize) -> Result<Option<Arc<Page>>, Gap>;

    /// In the order of `blobs`. What is no text is empty.
    fn texts(&self, blobs: &[&str]) -> Result<Vec<String>, Gap>;

    /// The file or folder at `path` in `commit`, or for `None` in the newest one.
    fn object(&self, commit: Option<&str>, path: &str) -> Result<Option<BlobId>, Gap>;

    /// The new path of each file that git takes to be renamed at that moment.
    fn renames(&self, moment: &Moment) -> Result<Arc<BTreeMap<String, String>>, Gap>;
}

/// Opens each repository once, when it is first needed.
pub struct History {
    git: Box<dyn Git>,
    opened: Mutex<BTreeMap<PathBuf, Opened>>,
    gaps: Mutex<BTreeMap<PathBuf, Unchecked>>,
}

type Opened = Result<Arc<dyn Repository>, Gap>;

impl History {
    pub fn new(git: impl Git + 'static) -> Self {
        Self {
            git: Box::new(git),
            opened: Mutex::default(),
            gaps: Mutex::default(),
        }
    }

    pub fn of(&self, root: &Path) -> Opened {
        let mut opened = locked(&self.opened);
        let repository = opened.entry(root.into());
        repository.or_insert_with(|| self.git.open(root)).clone()
    }

    pub fn note_gap(&self, root: &Path, gap: Gap, severity: Severity) {
        let mut gaps = locked(&self.gaps);
        let known = gaps
            .entry(root.into())
            .or_insert(Unchecked { gap, severity });
        known.severity = severity.max(known.severity);
    }

    /// Whether one more open question about this repository would change nothing in the report.
    pub fn is_noted_as_missing(&self, root: &Path, severity: Severity) -> bool {
        let gaps = locked(&self.gaps);
        // A partial clone may still have the texts of another file.
        gaps.get(root)
            .is_some_and(|it| it.severity >= severity && it.gap != Gap::Partial)
    }

    pub fn gaps(&self) -> Vec<Unchecked> {
        locked(&self.gaps).values().cloned().collect()
    }
}
