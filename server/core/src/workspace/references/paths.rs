//! What became of a file or folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::fate::{Fate, MAX_RENAMES};
use super::rewriting;
use super::site::Site;
use crate::base::text::resolve;
use crate::document::Reference;
use crate::workspace::history::{Commit, Gap, Log, Origin};

/// A path whose end fits more of those that were removed is too common to name one.
const MAX_NAMESAKES: usize = 8;

pub struct Paths<'a> {
    pub site: &'a Site<'a>,
    pub log: &'a Log,
}

/// A path from the root that a reference may have meant.
struct Candidate {
    path: String,
    /// The folder that the reference starts at. `None` if it is only the end of the path.
    base: Option<PathBuf>,
}

impl Paths<'_> {
    /// A quick test, which spares most files the search for who wrote their lines.
    pub fn is_suspect(&self, reference: &Reference) -> bool {
        let written = self.site.path(reference);
        if reference.starts_at_prompt(&self.site.document.text) {
            return true;
        }
        let ending = written.trim_start_matches("./").trim_end_matches('/');
        let name = ending.rsplit('/').next().unwrap_or(ending);
        let is_behind_link = || {
            self.real_path(&self.site.root, ending)
                .is_some_and(|it| it != ending)
        };
        let was_removed = |ending| self.log.removed(ending).next().is_some();
        was_removed(ending) || (was_removed(name) && is_behind_link())
    }

    /// `None` unless it was there when the line was written.
    pub fn fate(&self, reference: &Reference, origin: &Origin) -> Result<Option<Fate>, Gap> {
        for candidate in self.candidates(reference, origin) {
            if origin.moved.is_none() && self.log.last_removal(&candidate.path).is_none() {
                continue;
            }
            let object = self
                .log
                .repository
                .object(Some(&origin.commit), &candidate.path)?;
            if object.is_some() {
                if self.site.is_optional(&self.site.root.join(&candidate.path)) {
                    break;
                }
                return self.follow(reference, &candidate, origin);
            }
        }
        Ok(None)
    }

    /// The most likely first.
    fn candidates(
        &self,
        reference: &Reference,
        origin: &Origin,
    ) -> impl Iterator<Item = Candidate> {
        let site = self.site;
        let written = site.path(reference);
        let mut anchored = Vec::new();
        for base in site.sure_bases(reference, &site.root.join(&origin.file)) {
            if let Some(path) = self.real_path(&base, &written) {
                let base = Some(base);
                anchored.push(Candidate { path, base });
            }
        }
        let ending = site.may_be_ending(reference).then_some(written);
        let namesakes = ending
            .into_iter()
            .flat_map(|it| self.namesakes(it.trim_end_matches('/')));
        anchored
            .into_iter()
            .chain(namesakes.map(|path| Candidate { path, base: None }))
    }

    /// From the root, with links followed.
    fn real_path(&self, base: &Path, written: &str) -> Option<String> {
        let files = &self.site.workspace.files;
        self.site.inside(&files.identity(&resolve(base, written)?))
    }

    /// The removed paths that end in `ending`, if no path of today does.
    fn namesakes(&self, ending: &str) -> Vec<String> {
        let removed = self.log.removed(ending);
        let paths: Vec<String> = removed.take(MAX_NAMESAKES + 1).map(String::from).collect();
        let is_gone = || self.site.inventory().is_ok_and(|it| !it.has_ending(ending));
        if !paths.is_empty() && paths.len() <= MAX_NAMESAKES && is_gone() {
            paths
        } else {
            Vec::new()
        }
    }

    /// Goes through its renames, to where it is now or was removed.
    fn follow(
        &self,
        reference: &Reference,
        from: &Candidate,
        origin: &Origin,
    ) -> Result<Option<Fate>, Gap> {
        let mut path = from.path.clone();
        let mut last_rename: Option<&Commit> = None;
        for _ in 0..MAX_RENAMES {
            let file = self.site.root.join(&path);
            // Another file may have taken the new name since.
            let next_removal = last_rename.and_then(|it| self.log.removal_after(it, &path));
            if next_removal.is_none() && self.site.is_there(&file) {
                let written = rewriting::path(self.site, reference, from.base.as_deref(), &file);
                return Ok(match last_rename {
                    Some(commit) => Some(Fate::Moved {
                        moment: commit.moment.clone(),
                        to: path,
                        written,
                    }),
                    None => self.left_behind(reference, origin, written),
                });
            }
            let Some(removal) = next_removal.or(self.removal(&path)?) else {
                break;
            };
            let Some(next) = successor(self.log, removal, &path)? else {
                let is_folder = self.log.changes_of(&path).is_empty();
                let may_come_back = is_folder && self.site.may_make_folder(reference);
                return Ok((!may_come_back).then(|| Fate::Removed(removal.moment.clone())));
            };
            (path, last_rename) = (next, Some(removal));
        }
        Ok(None)
    }

    /// For a path whose file is where it always was.
    fn left_behind(
        &self,
        reference: &Reference,
        origin: &Origin,
        written: Option<String>,
    ) -> Option<Fate> {
        let moment = origin.moved.clone()?;
        reference
            .starts_at_prompt(&self.site.document.text)
            .then_some(Fate::LeftBehind { moment, written })
    }

    /// `None` also for what is only left out of a sparse checkout.
    fn removal(&self, path: &str) -> Result<Option<&Commit>, Gap> {
        let Some(removal) = self.log.last_removal(path) else {
            return Ok(None);
        };
        let is_committed = removal.moment.commit_id().is_some();
        let is_tracked = is_committed && self.log.repository.object(None, path)?.is_some();
        Ok((!is_tracked).then_some(removal))
    }
}

/// Where `commit` renamed the file at `path` to, or most of what it took from that folder.
pub fn successor(log: &Log, commit: &Commit, path: &str) -> Result<Option<String>, Gap> {
    let renames = log.repository.renames(&commit.moment)?;
    if let Some(new) = renames.get(path) {
        return Ok(Some(new.clone()));
    }

    let mut removed = 0;
    let mut folders: BTreeMap<&str, usize> = BTreeMap::new();
    for change in commit
        .changes_from(&format!("{path}/"))
        .iter()
        .filter(|it| it.after.is_none())
    {
        removed += 1;
        let new = renames.get(&*change.path);
        if let Some(folder) = new.and_then(|new| new.strip_suffix(&change.path[path.len()..])) {
            *folders.entry(folder).or_default() += 1;
        }
    }
    let Some((folder, _)) = folders.into_iter().find(|(_, files)| files * 2 > removed) else {
        return Ok(None);
    };
    // What a line says of a folder does not hold for another that took in its files.
    let parent = commit.moment.commit_id().map(|id| format!("{id}^"));
    let was_there = log.repository.object(parent.as_deref(), folder)?.is_some();
    Ok((!was_there).then(|| folder.into()))
}
