//! As much of a history as the questions about one file need.

use std::ptr;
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
    /// Goes back until `file` was added, since most repositories are far older than their prompts.
    /// `None` if git does not have the file.
    pub fn of(file: &str, repository: Arc<dyn Repository>) -> Result<Option<Self>, Gap> {
        let pages = Vec::from_iter(repository.page(0)?);
        let mut log = Self { repository, pages };
        if log.tracked(file)?.is_none() {
            return Ok(None);
        }
        let adds_file = |page: &Page| page.changes_of(file).any(|(_, it)| it.before.is_empty());
        while log.read_on()? && !log.pages.iter().any(|page| adds_file(page)) {}
        Ok(Some(log))
    }

    /// False if there are no older commits.
    pub fn read_on(&mut self) -> Result<bool, Gap> {
        let page = self.repository.page(self.pages.len())?;
        let has_more = page.is_some();
        self.pages.extend(page);
        Ok(has_more)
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

    /// The first removal of `file` after `commit` changed it.
    pub fn removal_after(&self, commit: &Commit, file: &str) -> Option<&Commit> {
        let events = self.changes_of(file);
        let at = events.iter().position(|(it, _)| ptr::eq(*it, commit))?;
        let removal = events[..at]
            .iter()
            .rfind(|(_, change)| change.after.is_none());
        removal.map(|(commit, _)| *commit)
    }

    /// The paths that end in these parts, and have had a removal.
    pub fn removed<'a>(&'a self, ending: &'a str) -> impl Iterator<Item = &'a str> {
        self.pages.iter().flat_map(move |page| page.removed(ending))
    }
}
