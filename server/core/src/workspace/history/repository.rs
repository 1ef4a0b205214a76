//! The questions that are put to git, and the repositories of one run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::commit::{BlobId, Moment};
use super::gap::{Gap, Unchecked};
use super::page::Page;
use crate::base::locked;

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
    gaps: Mutex<BTreeMap<Gap, Vec<Arc<Path>>>>,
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

    pub fn note_gap(&self, gap: Gap, file: &Arc<Path>) {
        let mut gaps = locked(&self.gaps);
        gaps.entry(gap).or_default().push(Arc::clone(file));
    }

    pub fn gaps(&self) -> Vec<Unchecked> {
        let gaps = locked(&self.gaps).clone().into_iter();
        gaps.map(|(gap, files)| Unchecked { gap, files }).collect()
    }
}
