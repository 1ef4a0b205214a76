//! The references that were true when their line was written, and are false now.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::fate::{Fate, Stale};
use super::names::Names;
use super::paths::Paths;
use super::site::Site;
use super::{claims, common};
use crate::base::Cancelled;
use crate::base::text::{Span, resolve};
use crate::document::{Document, Reference, ReferenceKind};
use crate::workspace::history::{Gap, History, Log, Quote, origins};
use crate::workspace::repeats::Viewpoint;
use crate::workspace::snapshot::Workspace;

/// A link with one of these shows how to write a link.
const PLACEHOLDERS: [&str; 4] = ["path/to", "example", "your", "xxx"];

impl Workspace {
    /// There are none in a workspace that has no history. Where git cannot give it, they are the links
    /// that lead nowhere, and the history keeps the reason.
    pub fn stale_references(&self, document: &Document) -> Result<Vec<Stale>, Cancelled> {
        let Some(history) = &self.history else {
            return Ok(Vec::new());
        };
        self.begin_search()?;
        // The files in your home folder, which a report may hold, are about no one project.
        let is_outside =
            |report: &Arc<Viewpoint>| !document.path.starts_with(self.root_of(&report.folder));
        if self.viewpoint.as_ref().is_some_and(is_outside) {
            return Ok(Vec::new());
        }
        let site = Site::new(self, document);
        let unresolved = unresolved(&site)?;
        if unresolved.is_empty() {
            return Ok(Vec::new());
        }
        Ok(ask(history, &site, &unresolved).unwrap_or_else(|gap| {
            history.note_gap(gap, &document.path);
            dead_links(&site, unresolved)
        }))
    }
}

/// Those that lead nowhere, though a clone should have what they name.
fn unresolved(site: &Site) -> Result<Vec<Reference>, Cancelled> {
    let mut known = FxHashMap::default();
    let mut unresolved = Vec::new();
    for reference in claims::claimed(site) {
        let written = site.document.slice(reference.span);
        let key = (reference.kind, written, reference.folder.clone());
        let resolves = match known.get(&key) {
            Some(resolves) => *resolves,
            None => site.resolves(&reference)?,
        };
        known.insert(key, resolves);
        if !resolves
            && !site.is_usual_place(&reference)
            && !claims::may_be_absent(site.document, &reference)
        {
            unresolved.push(reference);
        }
    }
    Ok(unresolved)
}

fn ask(history: &History, site: &Site, unresolved: &[Reference]) -> Result<Vec<Stale>, Gap> {
    let file = site.inside(&site.document.identity);
    let file = file.filter(|_| site.workspace.files.is_checkout(&site.root));
    let file = file.ok_or(Gap::NoRepository)?;
    let Some(mut log) = Log::of(&file, history.of(&site.root)?)? else {
        return Ok(Vec::new());
    };
    let suspects = suspects(site, &log, unresolved)?;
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

fn dead_links(site: &Site, mut references: Vec<Reference>) -> Vec<Stale> {
    references.retain(|reference| is_surely_a_file(site, reference));
    let stale = references.into_iter().map(|reference| Stale {
        reference,
        fate: Fate::Unknown,
    });
    stale.collect()
}

/// Other links lead to the pages of a web site, or are examples.
fn is_surely_a_file(site: &Site, reference: &Reference) -> bool {
    let written = site.document.slice(reference.span);
    let lower_case = written.to_lowercase();
    let folder = site.document.identity.parent().unwrap_or(&site.root);
    reference.kind == ReferenceKind::Link
        && !written.starts_with('/')
        && Path::new(written).extension().is_some()
        && !PLACEHOLDERS.iter().any(|word| lower_case.contains(word))
        && resolve(folder, written).is_some_and(|path| path.starts_with(&site.root))
}
