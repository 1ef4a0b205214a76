//! What became of a file or folder.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::fate::{Fate, MAX_RENAMES};
use super::site::Site;
use crate::base::text::{relative, resolve};
use crate::document::{Reference, ReferenceKind, is_path_char};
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
        if self.starts_at_prompt(reference) {
            return true;
        }
        let ending = written.trim_start_matches("./").trim_end_matches('/');
        let mut removed = self.log.removed(ending).peekable();
        let is_behind_link = || {
            self.real_path(&self.site.root, ending)
                .is_some_and(|it| it != ending)
        };
        removed.peek().is_some() && (removed.any(|path| path.ends_with(ending)) || is_behind_link())
    }

    /// Such a path also breaks when the prompt moves.
    fn starts_at_prompt(&self, reference: &Reference) -> bool {
        let written = self.site.document.slice(reference.span);
        reference.kind == ReferenceKind::Link || written.starts_with("../")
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

    fn candidates(&self, reference: &Reference, origin: &Origin) -> Vec<Candidate> {
        let site = self.site;
        let written = site.path(reference);
        let mut candidates = Vec::new();
        for base in site.sure_bases(reference, &site.root.join(&origin.file)) {
            if let Some(path) = self.real_path(&base, &written) {
                let base = Some(base);
                candidates.push(Candidate { path, base });
            }
        }
        if site.may_be_ending(reference) {
            let paths = self.namesakes(written.trim_end_matches('/')).into_iter();
            candidates.extend(paths.map(|path| Candidate { path, base: None }));
        }
        candidates
    }

    /// From the root, with links followed.
    fn real_path(&self, base: &Path, written: &str) -> Option<String> {
        let files = &self.site.workspace.files;
        self.site.inside(&files.identity(&resolve(base, written)?))
    }

    /// The removed paths that end in `ending`, if no path of today does.
    fn namesakes(&self, ending: &str) -> Vec<String> {
        let removed = self.log.removed(ending);
        let fitting = removed.filter(|path| Path::new(path).ends_with(ending));
        let paths: Vec<String> = fitting.take(MAX_NAMESAKES + 1).map(String::from).collect();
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
            if self.site.exists(&file) {
                let written = self.rewritten(reference, from, &file);
                let line_moved = origin
                    .moved
                    .clone()
                    .filter(|_| self.starts_at_prompt(reference));
                return Ok(match (last_rename, line_moved) {
                    (Some(commit), _) => Some(Fate::Moved {
                        moment: commit.moment.clone(),
                        to: path,
                        written,
                    }),
                    (None, Some(moment)) => Some(Fate::LeftBehind { moment, written }),
                    (None, None) => None,
                });
            }
            let Some(removal) = self.removal(&path)? else {
                break;
            };
            match successor(self.log, removal, &path)? {
                Some(next) => (path, last_rename) = (next, Some(removal)),
                None => return Ok(Some(Fate::Removed(removal.moment.clone()))),
            }
        }
        Ok(None)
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

    /// The path of `file` in the manner of `reference`.
    fn rewritten(&self, reference: &Reference, from: &Candidate, file: &Path) -> Option<String> {
        let site = self.site;
        let old = site.document.slice(reference.span);
        let base = self.base_for(reference, from, file)?;
        let mut new = relative(file, &base);
        if !new
            .chars()
            .all(|c| is_path_char(c) || (old.contains(c) && c != '%'))
        {
            return None;
        }
        if old.ends_with('/') {
            new.push('/');
        }
        let start = ["./", "/"].into_iter().find(|it| old.starts_with(it));
        Some(format!(
            "{}{new}",
            start.filter(|_| !new.starts_with("..")).unwrap_or_default()
        ))
    }

    fn base_for(&self, reference: &Reference, from: &Candidate, file: &Path) -> Option<PathBuf> {
        let Site { document, root, .. } = self.site;
        let old = document.slice(reference.span);
        let is_bare = !old.trim_end_matches('/').contains('/');
        let bases = self.site.bases(reference, &document.identity);
        let own = from.base.as_ref().filter(|base| bases.contains(base));
        let follows_variable = document.text[..reference.span.start].ends_with('/');
        let base = match own {
            Some(base) if file.starts_with(base) => base,
            _ if follows_variable || reference.folder.is_some() => return None,
            _ if self.starts_at_prompt(reference) => bases.first()?,
            None if is_bare && from.base.is_none() => file.parent()?,
            _ => root,
        };
        Some(base.into())
    }
}

/// Where `commit` renamed the file at `path` to, or most of what it took from that folder.
pub fn successor(log: &Log, commit: &Commit, path: &str) -> Result<Option<String>, Gap> {
    if !commit.changes.iter().any(|change| change.before.is_empty()) {
        return Ok(None);
    }
    let renames = log.repository.renames(&commit.moment)?;
    if let Some(new) = renames.get(path) {
        return Ok(Some(new.clone()));
    }

    let mut removed = 0;
    let mut folders: BTreeMap<&str, usize> = BTreeMap::new();
    for change in commit.changes.iter().filter(|it| it.after.is_none()) {
        let Some(rest) = change
            .path
            .strip_prefix(path)
            .filter(|it| it.starts_with('/'))
        else {
            continue;
        };
        removed += 1;
        let new = renames.get(&*change.path);
        if let Some(folder) = new.and_then(|new| new.strip_suffix(rest)) {
            *folders.entry(folder).or_default() += 1;
        }
    }
    let most = folders.into_iter().min_by_key(|(_, files)| Reverse(*files));
    Ok(most
        .filter(|(_, files)| files * 2 > removed)
        .map(|(folder, _)| folder.into()))
}
