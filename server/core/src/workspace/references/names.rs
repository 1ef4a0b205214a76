//! What became of a script, a target, an agent, a skill or a command.

use std::sync::Arc;

use super::definers::{self, Definer};
use super::definitions::Definitions;
use super::fate::{Fate, MAX_RENAMES};
use super::old_definitions::{BATCH, OldDefinitions};
use super::paths::successor;
use super::rewriting;
use super::site::{Site, build_files};
use crate::document::{Named, Reference};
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
            if let Some(then) = self.holder(&suspect, blob.as_slice())? {
                return if self.may_still_work(&then) {
                    Ok(None)
                } else {
                    self.follow(suspect)
                };
            }
        }
        Ok(None)
    }

    /// `pnpm tsc` runs that program if no script wraps it.
    fn may_still_work(&self, then: &Definitions) -> bool {
        let name = self.written();
        let body = then.get(name).and_then(|it| it.body.as_deref());
        let wraps_program = body.is_some_and(|body| body.split(' ').next() == Some(name));
        let is_short = rewriting::lacks_run(self.site.document, self.reference);
        (is_short && wraps_program) || self.site.has_elsewhere(self.old.named, name)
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
            if saved.get(&defined.name).is_some() {
                let moment = last_rename.filter(|_| defined.name != first.name);
                return Ok(moment.map(|it| self.renamed(it, &first, defined.name)));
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

    fn renamed(&self, moment: Moment, first: &Defined, to: String) -> Fate {
        let plugin = self.written().strip_suffix(&first.name);
        let plugin = plugin.filter(|_| !to.contains(':')).unwrap_or_default();
        let written = rewriting::name(self.site.document, self.reference, &format!("{plugin}{to}"));
        Fate::Renamed {
            moment,
            to,
            written,
        }
    }

    fn saved(&self, file: &str) -> Option<Arc<Definitions>> {
        self.site.saved(self.old.named, &self.site.root.join(file))
    }

    /// The definitions of the first of the `blobs`, if all of them have the name.
    fn holder(
        &self,
        defined: &Defined,
        blobs: &[Box<str>],
    ) -> Result<Option<Arc<Definitions>>, Gap> {
        let texts = self.old.of(&defined.file, blobs)?;
        let all_have_it = texts.iter().all(|it| it.get(&defined.name).is_some());
        Ok(texts.into_iter().next().filter(|_| all_have_it))
    }

    /// The newest change that took the name from its file.
    fn removal(&self, defined: &Defined) -> Result<Option<Removal>, Gap> {
        let file = &defined.file;
        let events = self.log.changes_of(file);
        if events.is_empty() && !self.site.exists(&self.site.root.join(file)) {
            return Ok(None);
        }
        let tracked = self.log.tracked(file)?;
        if let Some(before) = self.holder(defined, tracked.as_slice())? {
            // A file that is missing though nobody deleted it is left out of a sparse checkout.
            let Some(now) = self.saved(file) else {
                return Ok(None);
            };
            return Ok(Some(Removal {
                moment: Moment::Unstaged,
                successor: defined.heir(&before, file, &now),
            }));
        }

        for batch in events.chunks(BATCH) {
            let blobs: Vec<_> = batch.iter().flat_map(|(_, it)| &it.before).collect();
            self.old.of(file, &blobs)?;
            for (commit, change) in batch {
                if let Some(before) = self.holder(defined, &change.before)?
                    && self.holder(defined, change.after.as_slice())?.is_none()
                {
                    return Ok(Some(Removal {
                        moment: commit.moment.clone(),
                        successor: self.successor(defined, &before, commit, change)?,
                    }));
                }
            }
        }
        Ok(None)
    }

    fn successor(
        &self,
        defined: &Defined,
        before: &Definitions,
        commit: &Commit,
        change: &Change,
    ) -> Result<Option<Defined>, Gap> {
        let renamed_to = match change.after {
            Some(_) => None,
            None => successor(self.log, commit, &change.path)?,
        };
        let file = renamed_to.as_deref().unwrap_or(&change.path);
        let blob = commit
            .changes_from(file)
            .first()
            .and_then(|it| it.after.as_ref());
        let after = self.old.of(file, blob.as_slice())?.pop();
        Ok(after.and_then(|after| defined.heir(before, file, &after)))
    }
}

impl Defined {
    fn heir(&self, before: &Definitions, file: &str, after: &Definitions) -> Option<Self> {
        Some(Self {
            file: file.into(),
            name: after.heir_of(&self.name, before)?.into(),
        })
    }
}
