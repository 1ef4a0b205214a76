//! One file's summary, with all that it was made from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::code_changes::{Change, Changes, CodeFilter};
use crate::base::text::{ReadError, Unit};
use crate::document::{Context, Document, FileKind};
use crate::workspace::contexts::is_for_agents;
use crate::workspace::dependencies::Version;
use crate::workspace::imports::import_path;
use crate::workspace::overlay::Overlay;
use crate::workspace::summary::Summary;

pub struct Record {
    pub path: Arc<Path>,
    pub identity: Arc<Path>,
    pub version: Version,
    pub is_for_agents: bool,
    pub summary: Result<Summary, ReadError>,
    context: Arc<Context>,
    filter: CodeFilter,
}

impl Record {
    /// `at_hand` was parsed from this file in this context. It spares a second copy of a large log.
    pub fn read(
        path: &Path,
        context: &Arc<Context>,
        files: &Overlay,
        unit: Unit,
        at_hand: Option<&Document>,
    ) -> Self {
        let identity = files.identity(path);
        // The stamp comes first, so that a change during the read shows later.
        let version = files.version(path, &identity);
        let kind = FileKind::named(path);
        let parsed;
        let document = match (files.read_as(path, &identity), at_hand) {
            (Ok(text), Some(same)) if same.kind == kind && same.text == text => Ok(same),
            (Ok(text), _) => {
                parsed = Document::parse_file(path, &identity, kind, text, Arc::clone(context));
                Ok(&parsed)
            }
            (Err(cause), _) => Err(cause),
        };
        let (path, identity) = match &document {
            Ok(document) => (Arc::clone(&document.path), Arc::clone(&document.identity)),
            Err(_) => (path.into(), identity.into()),
        };
        Self {
            version,
            is_for_agents: is_for_agents(&path, context),
            filter: document.as_deref().map_or(CodeFilter::Any, CodeFilter::of),
            summary: document.map(|document| summary_with_imports(document, files, unit)),
            context: Arc::clone(context),
            path,
            identity,
        }
    }

    /// Whether reading the file again would give the same, provided that the disk has not changed.
    pub fn is_current(
        &self,
        context: &Arc<Context>,
        files: &Overlay,
        changes: &mut Changes,
    ) -> bool {
        let revision = match self.version {
            Version::Open(revision) => Some(revision),
            Version::Saved(_) => None,
        };
        revision == files.revision(&self.identity) && self.fits(context, changes)
    }

    /// Whether its text would be read in the same way in `context`.
    pub fn fits(&self, context: &Arc<Context>, changes: &mut Changes) -> bool {
        match changes.between(&self.context, context) {
            Change::Nothing => true,
            Change::Codes(codes) => !codes.iter().any(|code| self.filter.may_hold(code)),
            Change::AnyWord | Change::Setup => false,
        }
    }

    pub fn imports(&self) -> &[PathBuf] {
        self.summary
            .as_ref()
            .map_or(&[], |summary| &summary.imports)
    }
}

fn summary_with_imports(document: &Document, files: &Overlay, unit: Unit) -> Summary {
    let imports = document
        .mentions()
        .iter()
        .filter_map(|mention| import_path(document, &mention.path(&document.text), files));
    Summary {
        imports: imports.collect(),
        ..Summary::new(document, unit)
    }
}
