//! The references that were true when their line was written, and are false now.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::fate::{Fate, Stale};
use super::names::Names;
use super::paths::Paths;
use super::site::Site;
use super::{claims, common};
use crate::base::Cancelled;
use crate::base::text::{Span, resolve};
use crate::document::{Document, Reference, ReferenceKind};
use crate::schema::settings::Severity;
use crate::workspace::history::{Gap, History, Log, Quote, origins};
use crate::workspace::snapshot::Workspace;

/// A link with one of these shows how to write a link.
const PLACEHOLDERS: [&str; 4] = ["path/to", "example", "your", "xxx"];

impl Workspace {
    /// There are none in a workspace that has no history. Where git cannot give it, they are the links
    /// that lead nowhere, and the history keeps the reason with the `severity` that they would have had.
    pub fn stale_references(
        &self,
        document: &Document,
        severity: Severity,
    ) -> Result<Vec<Stale>, Cancelled> {
        let Some(history) = self
            .history
            .as_ref()
            .filter(|_| !self.is_outside_report(document))
        else {
            return Ok(Vec::new());
        };
        self.begin_search()?;
        let site = Site::new(self, document);
        if history.is_noted_as_missing(&site.root, severity) {
            return Ok(dead_links(&site));
        }
        let mut unresolved = unresolved(&site, document.references()).peekable();
        if unresolved.peek().is_none() {
            return Ok(Vec::new());
        }
        let stale = ask(history, &site, unresolved);
        Ok(stale.unwrap_or_else(|gap| {
            history.note_gap(&site.root, gap, severity);
            dead_links(&site)
        }))
    }

    /// The files in your home folder, which a report may hold, are about no one project.
    fn is_outside_report(&self, document: &Document) -> bool {
        let root = self.viewpoint.as_ref().map(|it| self.root_of(&it.folder));
        root.is_some_and(|root| !document.path.starts_with(root))
    }
}

/// Those of the `references` that lead nowhere, though a clone should have what they name.
fn unresolved(site: &Site, references: Vec<Reference>) -> impl Iterator<Item = Reference> {
    let mut known = FxHashMap::default();
    claims::claimed(site, references)
        .into_iter()
        .filter(move |reference| {
            let written = site.document.slice(reference.span);
            let key = (reference.kind, written, reference.folder.clone());
            // A search that is cancelled says nothing.
            let resolves = *known
                .entry(key)
                .or_insert_with(|| site.resolves(reference).unwrap_or(true));
            !resolves
                && !site.is_usual_place(reference)
                && !claims::may_be_absent(site.document, reference)
        })
}

/// The `unresolved` references are gone through only if there is a history to ask about them.
fn ask(
    history: &History,
    site: &Site,
    unresolved: impl Iterator<Item = Reference>,
) -> Result<Vec<Stale>, Gap> {
    if !site.workspace.files.is_checkout(&site.root) {
        return Err(Gap::NoRepository);
    }
    let repository = history.of(&site.root)?;
    let file = site
        .inside(&site.document.identity)
        .ok_or(Gap::NoRepository)?;
    let Some(mut log) = Log::of(&file, repository)? else {
        return Ok(Vec::new());
    };
    let unresolved = Vec::from_iter(unresolved);
    let suspects = suspects(site, &log, &unresolved)?;
    if suspects.is_empty() {
        return Ok(Vec::new());
    }

    let quotes = quotes(site.document, &suspects);
    let origins = origins(&mut log, &file, &quotes)?;
    let log = &log;
    let mut stale = Vec::new();
    for (reference, quote) in suspects.into_iter().zip(&quotes) {
        let Some(origin) = origins.get(quote) else {
            continue;
        };
        let fate = match reference.kind {
            ReferenceKind::Name(named) => Names::new(site, log, reference, named).fate(origin)?,
            ReferenceKind::Path | ReferenceKind::Link => {
                Paths { site, log }.fate(reference, origin)?
            }
        };
        stale.extend(fate.map(|fate| Stale {
            reference: reference.clone(),
            fate,
        }));
    }
    Ok(stale)
}

/// Those that may name something that was removed. Only their lines are traced.
fn suspects<'r>(
    site: &Site,
    log: &Log,
    unresolved: &'r [Reference],
) -> Result<Vec<&'r Reference>, Gap> {
    let mut suspects = Vec::new();
    let mut unknown = Vec::new();
    for reference in unresolved {
        let is_suspect = match reference.kind {
            ReferenceKind::Name(named) => !Names::new(site, log, reference, named)
                .suspects()?
                .is_empty(),
            ReferenceKind::Path | ReferenceKind::Link => Paths { site, log }.is_suspect(reference),
        };
        if is_suspect {
            suspects.push(reference);
        } else {
            unknown.push(reference);
        }
    }
    common::drop_foreign_commands(site.document, &unknown, &mut suspects);
    Ok(suspects)
}

fn quotes<'a>(document: &'a Document, references: &[&Reference]) -> Vec<Quote<'a>> {
    let mut wordings: FxHashMap<Span, u64> = FxHashMap::default();
    let mut quotes = Vec::new();
    for Reference { span, line, .. } in references {
        let wording = wordings.entry(*line);
        quotes.push(Quote {
            written: document.slice(*span),
            wording: *wording.or_insert_with(|| Quote::wording(document.slice(*line))),
        });
    }
    quotes
}

fn dead_links(site: &Site) -> Vec<Stale> {
    let mut links = site.document.links();
    links.retain(|link| is_surely_a_file(site, link));
    let fate = Fate::Unknown;
    unresolved(site, links)
        .map(|reference| Stale {
            reference,
            fate: fate.clone(),
        })
        .collect()
}

/// Other links lead to the pages of a web site, or are examples.
fn is_surely_a_file(site: &Site, reference: &Reference) -> bool {
    let written = site.document.slice(reference.span);
    let lower_case = written.to_lowercase();
    let folder = site.document.identity.parent().unwrap_or(&site.root);
    !written.starts_with('/')
        && Path::new(written).extension().is_some()
        && !PLACEHOLDERS.iter().any(|word| lower_case.contains(word))
        && resolve(folder, written).is_some_and(|path| path.starts_with(&site.root))
}
