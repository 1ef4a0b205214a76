//! As much of a history as the questions about one file need.

use std::sync::Arc;

use super::commit::{BlobId, Change, Commit};
use super::gap::Gap;
use super::page::Page;
use super::repository::Repository;

pub struct Log {
    pub repository: Arc<dyn Repository>,
    /// Newest first.
    pub pages: Vec<Arc<Page>>,
}

/// One change of a file, with its commit.
pub type Event<'a> = (&'a Commit, &'a Change);

impl Log {
    /// Goes back until `file` was added. Most repositories are far older than their prompts.
    pub fn back_to(file: &str, repository: Arc<dyn Repository>) -> Result<Self, Gap> {
        let mut pages = Vec::new();
        while let Some(page) = repository.page(pages.len())? {
            let is_added = page.changes_of(file).any(|(_, it)| it.before.is_empty());
            pages.push(page);
            // What is staged may be a rename.
            if is_added && pages.len() > 1 {
                break;
            }
        }
        Ok(Self { repository, pages })
    }

    /// Newest first.
    pub fn changes_of<'a>(&'a self, file: &str) -> Vec<Event<'a>> {
        self.pages
            .iter()
            .flat_map(|page| page.changes_of(file))
            .collect()
    }

    /// The text that git has for `file`, with what is staged.
    pub fn tracked(&self, file: &str) -> Result<Option<BlobId>, Gap> {
        let uncommitted = self
            .pages
            .first()
            .and_then(|page| page.changes_of(file).next());
        match uncommitted {
            Some((_, change)) => Ok(change.after.clone()),
            None => self.repository.object(None, file),
        }
    }

    /// The newest commit that removed the file at `path`, or anything in that folder.
    pub fn last_removal(&self, path: &str) -> Option<&Commit> {
        self.pages.iter().find_map(|page| page.last_removal(path))
    }

    /// The paths that end in `name`, and have had a removal.
    pub fn removed<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        let paths = self.pages.iter().flat_map(move |page| page.removed(name));
        paths.map(AsRef::as_ref)
    }
}
