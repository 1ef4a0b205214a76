//! What became of a script, a target, an agent, a skill or a command.

use super::definers::{self, Definer};
use super::fate::{Fate, MAX_RENAMES};
use super::old_definitions::{BATCH, OldDefinitions};
use super::paths::successor;
use super::site::{Site, build_files};
use super::tasks::Definition;
use crate::document::{Named, Reference, is_path_char};
use crate::workspace::history::{Change, Commit, Gap, Log, Moment, Origin};
use crate::workspace::plugins;

pub struct Names<'a> {
    site: &'a Site<'a>,
    log: &'a Log,
    old: OldDefinitions<'a>,
    reference: &'a Reference,
}

/// A name in the file that defines it.
#[derive(Clone)]
pub struct Defined {
    file: String,
    name: String,
}

struct Removal {
    moment: Moment,
    successor: Option<Defined>,
}

impl<'a> Names<'a> {
    pub fn new(site: &'a Site, log: &'a Log, reference: &'a Reference, named: Named) -> Self {
        let workspace = site.workspace;
        Self {
            site,
            log,
            old: OldDefinitions {
                workspace,
                log,
                named,
            },
            reference,
        }
    }

    /// Where the name was defined and no longer is. Most names have no such place, which spares the
    /// search for who wrote their line.
    pub fn suspects(&self) -> Result<Vec<Defined>, Gap> {
        let mut suspects = Vec::new();
        for candidate in self.candidates()? {
            if self.removal(&candidate)?.is_some() {
                suspects.push(candidate);
            }
        }
        Ok(suspects)
    }

    /// `None` unless it was there when the line was written.
    pub fn fate(&self, origin: &Origin) -> Result<Option<Fate>, Gap> {
        for suspect in self.suspects()? {
            let blob = self
                .log
                .repository
                .object(Some(&origin.commit), &suspect.file)?;
            if self.definition(&suspect, blob.as_slice())?.is_some() {
                return self.follow(suspect);
            }
        }
        Ok(None)
    }

    fn written(&self) -> &str {
        self.site.document.slice(self.reference.span)
    }

    fn candidates(&self) -> Result<Vec<Defined>, Gap> {
        let (site, named, written) = (self.site, self.old.named, self.written());
        let defined = |file: &str, name: &str| Defined {
            file: file.into(),
            name: name.into(),
        };
        if !named.is_prompt() {
            let bases = site.sure_bases(self.reference, &site.document.identity);
            let files = build_files(named, &bases).filter_map(|it| site.inside(&it));
            return Ok(files.map(|file| defined(&file, written)).collect());
        }

        let mut candidates = Vec::new();
        for page in &self.log.pages {
            let definers = self.old.definers(page)?;
            let files_of = |name: &str| definers.get(&*definers::key(name)).into_iter().flatten();
            candidates.extend(files_of(written).map(|file| defined(file, written)));
            if let Some((plugin, name)) = written.split_once(':') {
                let files = files_of(name).filter(|file| self.is_in_plugin(file, plugin));
                candidates.extend(files.map(|file| defined(file, name)));
            }
        }
        candidates.retain(|it| Definer::at(&it.file).is_some_and(|it| it.fits(named)));
        Ok(candidates)
    }

    fn is_in_plugin(&self, file: &str, plugin: &str) -> bool {
        let name_at_root = || plugins::name_of(&self.site.root, &self.site.workspace.files);
        file.split('/').any(|part| part == plugin) || name_at_root().as_deref() == Some(plugin)
    }

    /// Goes through its renames, to the name that it has now or to its removal.
    fn follow(&self, first: Defined) -> Result<Option<Fate>, Gap> {
        let mut defined = first.clone();
        let mut last_rename = None;
        for _ in 0..MAX_RENAMES {
            if self.site.is_optional(&self.site.root.join(&defined.file)) {
                break;
            }
            let saved = self.saved(&defined.file).unwrap_or_default();
            if self.old.find(&saved, &defined.name).is_some() {
                return Ok(last_rename.map(|moment| self.renamed(moment, &first, defined)));
            }
            let Some(Removal { moment, successor }) = self.removal(&defined)? else {
                break;
            };
            match successor {
                Some(next) => (defined, last_rename) = (next, Some(moment)),
                None => return Ok(Some(Fate::Removed(moment))),
            }
        }
        Ok(None)
    }

    fn renamed(&self, moment: Moment, first: &Defined, last: Defined) -> Fate {
        if last.name == first.name {
            return Fate::Moved {
                moment,
                to: last.file,
                written: None,
            };
        }
        let plugin = self.written().strip_suffix(&first.name);
        let plugin = plugin.filter(|_| !last.name.contains(':'));
        let is_word = last.name.chars().all(|c| is_path_char(c) || c == ':');
        Fate::Renamed {
            moment,
            written: is_word.then(|| format!("{}{}", plugin.unwrap_or_default(), last.name)),
            to: last.name,
        }
    }

    /// The definitions in the file as it is now. `None` if it is not there, or is not valid.
    fn saved(&self, file: &str) -> Option<Vec<Definition>> {
        let text = self.site.workspace.files.read(&self.site.root.join(file));
        self.old.parse(file, &text.ok()?)
    }

    /// The definition that all the `blobs` have, if there are any.
    fn definition(&self, defined: &Defined, blobs: &[Box<str>]) -> Result<Option<Definition>, Gap> {
        let mut found = None;
        for definitions in self.old.of(&defined.file, blobs)? {
            found = self.old.find(&definitions, &defined.name).cloned();
            if found.is_none() {
                break;
            }
        }
        Ok(found)
    }

    /// The newest change that took the name from its file.
    fn removal(&self, defined: &Defined) -> Result<Option<Removal>, Gap> {
        let file = &defined.file;
        let events = self.log.changes_of(file);
        if events.is_empty() && !self.site.exists(&self.site.root.join(file)) {
            return Ok(None);
        }
        let tracked = self.log.tracked(file)?;
        if let Some(old) = self.definition(defined, tracked.as_slice())? {
            // A file that is missing though nobody deleted it is left out of a sparse checkout.
            let Some(now) = self.saved(file) else {
                return Ok(None);
            };
            let before = self.old.of(file, tracked.as_slice())?.concat();
            return Ok(Some(Removal {
                moment: Moment::Unstaged,
                successor: self.heir(&old, &before, file, &now),
            }));
        }

        for batch in events.chunks(BATCH) {
            let blobs: Vec<_> = batch.iter().flat_map(|(_, it)| &it.before).collect();
            self.old.of(file, &blobs)?;
            for (commit, change) in batch {
                if let Some(old) = self.definition(defined, &change.before)?
                    && self.definition(defined, change.after.as_slice())?.is_none()
                {
                    return Ok(Some(Removal {
                        moment: commit.moment.clone(),
                        successor: self.successor(&old, commit, change)?,
                    }));
                }
            }
        }
        Ok(None)
    }

    fn successor(
        &self,
        old: &Definition,
        commit: &Commit,
        change: &Change,
    ) -> Result<Option<Defined>, Gap> {
        let before = self.old.of(&change.path, &change.before)?.concat();
        let renamed_to = match change.after {
            Some(_) => None,
            None => successor(self.log, commit, &change.path)?,
        };
        let file = renamed_to.as_deref().unwrap_or(&change.path);
        let new_text = commit.changes.iter().find(|it| *it.path == *file);
        let blob = new_text.and_then(|change| change.after.clone());
        let after = self.old.of(file, blob.as_slice())?.concat();
        Ok(self.heir(old, &before, file, &after))
    }

    /// What takes the place of `old` in `file`: the same name, or a new one that does the same.
    fn heir(
        &self,
        old: &Definition,
        before: &[Definition],
        file: &str,
        after: &[Definition],
    ) -> Option<Defined> {
        let is_alike = |new: &&Definition| {
            new.body == old.body && (self.old.named.is_prompt() || !new.body.is_empty())
        };
        let mut alike = after.iter().filter(is_alike);
        let renamed = || alike.find(|new| self.old.find(before, &new.name).is_none());
        let heir = self.old.find(after, &old.name).or_else(renamed)?;
        Some(Defined {
            file: file.into(),
            name: heir.name.clone(),
        })
    }
}
