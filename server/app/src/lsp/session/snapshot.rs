//! The session at one moment, which a handler may read for as long as it likes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use liacl_core::base::tokens::Counter;
use liacl_core::base::{Cancel, Cancelled, locked};
use liacl_core::document::{Context, Document};
use liacl_core::ide::start::Start;
use liacl_core::lint::{Checker, Finding};
use liacl_core::workspace::Workspace;
use liacl_core::workspace::cost::Costs;
use tower_lsp_server::ls_types::Uri;

use super::buffer::{Analysis, Buffer, OwnFindings};
use crate::disk;
use crate::git::GitProgram;
use crate::lsp::ext::Preferences;
use crate::lsp::wire::capabilities::ClientSupport;
use crate::lsp::wire::text_map::{IndexedText, TextMap};
use crate::lsp::wire::uri;

/// What each agent in use starts with, by the folder that it is started in.
pub type Starts = BTreeMap<PathBuf, Vec<Start>>;

#[derive(Clone)]
pub struct Snapshot {
    pub support: Arc<ClientSupport>,
    pub preferences: Preferences,
    pub folders: Arc<[PathBuf]>,
    /// By URI.
    pub buffers: Arc<BTreeMap<String, Arc<Buffer>>>,
    /// What is read through this one is watched. For a search, take `searcher`.
    pub workspace: Workspace,
    pub counter: Arc<Counter>,
    /// As a worker last found them, which may be before the latest edits.
    pub starts: Arc<Starts>,
    /// `None` in a workspace that is not trusted.
    pub git: Option<GitProgram>,
    /// Set when nobody waits for the work on this snapshot any more.
    pub cancel: Cancel,
}

/// One document of a snapshot, parsed.
#[derive(Clone, Copy)]
pub struct DocumentView<'a> {
    pub snapshot: &'a Snapshot,
    pub buffer: &'a Buffer,
    analysis: &'a Analysis,
}

impl Snapshot {
    pub fn buffer(&self, uri: &Uri) -> Option<&Buffer> {
        self.buffers.get(uri.as_str()).map(AsRef::as_ref)
    }

    /// `None` for a document that is not open, and for `liacl.toml`, which gets only diagnostics.
    pub fn document(&self, uri: &Uri) -> Option<DocumentView<'_>> {
        let buffer = self.buffer(uri).filter(|buffer| !buffer.is_config())?;
        Some(self.view(buffer))
    }

    pub fn view<'a>(&'a self, buffer: &'a Buffer) -> DocumentView<'a> {
        let analysis = buffer.analysis(&self.workspace, self.support.unit);
        DocumentView {
            snapshot: self,
            buffer,
            analysis,
        }
    }

    /// The workspace for a request that may search it. Not every editor reports changes on disk, so
    /// this one looks for them first.
    pub fn searcher(&self) -> Workspace {
        self.workspace
            .detached()
            .rechecked()
            .cancelled_by(&self.cancel)
    }

    /// Where agents that work on `file` are started: in its project's root, or in a folder below
    /// that which the editor has open.
    pub fn launch_folder<'a>(&'a self, file: &Path, context: &'a Context) -> Option<&'a Path> {
        let folders = self.folders.iter().map(PathBuf::as_path);
        let above = folders.filter(|folder| file.starts_with(folder));
        above
            .chain(context.root.as_deref())
            .max_by_key(|folder| folder.as_os_str().len())
    }

    /// The text of any file, or none if it cannot be read. It does not become watched.
    pub fn text_of(&self, path: &Path) -> IndexedText {
        let text = self.workspace.detached().files.read(path);
        IndexedText::new(text.unwrap_or_default(), self.support.unit)
    }

    /// The buffer that holds the text which the workspace reads for `path`. An edit of that text has
    /// to go there.
    pub fn buffer_of(&self, path: &Path) -> Option<&Buffer> {
        self.leading_buffer(&disk::identity(path))
    }

    /// An editor may have a link and its target open side by side. The one edited last is ahead.
    pub fn leading_buffer(&self, identity: &Path) -> Option<&Buffer> {
        let buffers = self.buffers.values().map(AsRef::as_ref);
        let same_file = buffers.filter(|buffer| buffer.is_file && buffer.identity == identity);
        same_file.max_by_key(|buffer| buffer.last_edit)
    }

    /// As the editor spells it, if the file is open.
    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        self.uri_with_identity(path, &disk::identity(path))
    }

    /// `uri_of`, where the identity is known already.
    pub fn uri_with_identity(&self, path: &Path, identity: &Path) -> Option<Uri> {
        match self.leading_buffer(identity) {
            Some(buffer) => Some(buffer.uri.clone()),
            None => uri::of_path(path),
        }
    }
}

impl<'a> DocumentView<'a> {
    pub fn document(&self) -> &'a Document {
        &self.analysis.document
    }

    pub fn map(&self) -> TextMap<'a> {
        TextMap {
            text: &self.document().text,
            lines: &self.analysis.lines,
        }
    }

    pub fn support(&self) -> &'a ClientSupport {
        &self.snapshot.support
    }

    pub fn costs(&self) -> Costs<'a> {
        let Snapshot {
            workspace,
            counter,
            preferences,
            ..
        } = self.snapshot;
        let tokenizer = preferences
            .tokenizer
            .unwrap_or(self.document().settings().tokenizer);
        Costs {
            workspace,
            counter,
            tokenizer,
        }
    }

    pub fn launch_folder(&self) -> Option<&'a Path> {
        self.snapshot
            .launch_folder(&self.buffer.path, &self.document().context)
    }

    /// Those of the agents that work on this document, as far as they are known.
    pub fn starts(&self) -> &'a [Start] {
        let known = self
            .launch_folder()
            .and_then(|folder| self.snapshot.starts.get(folder));
        known
            .filter(|_| self.buffer.is_file)
            .map_or(&[], Vec::as_slice)
    }

    pub fn checker<'b>(&self, workspace: &'b Workspace) -> Checker<'b>
    where
        'a: 'b,
    {
        Checker {
            workspace,
            counter: &self.snapshot.counter,
            hints: true,
        }
    }

    /// The URI of any file. An unsaved buffer has one that its path does not give.
    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        if path == self.buffer.path {
            Some(self.buffer.uri.clone())
        } else {
            self.snapshot.uri_of(path)
        }
    }

    pub fn own_findings(&self) -> &'a OwnFindings {
        self.analysis.own_findings.get_or_init(|| {
            let check =
                |workspace: &Workspace| self.checker(workspace).check_quickly(self.document());
            let (findings, needs_search) = self.snapshot.workspace.without_searches(check);
            OwnFindings {
                findings: findings.into(),
                needs_search,
            }
        })
    }

    /// All that has been found so far. It waits for no search.
    pub fn findings(&self) -> Arc<[Finding]> {
        let searched = locked(&self.analysis.searched_findings).clone();
        self.with_slow_findings(
            searched.unwrap_or_else(|| Arc::clone(&self.own_findings().findings)),
        )
    }

    pub fn with_slow_findings(&self, quick: Arc<[Finding]>) -> Arc<[Finding]> {
        let Some(slow) = &self.buffer.slow_findings else {
            return quick;
        };
        let mut findings = [&quick[..], &slow.in_text(&self.document().text)].concat();
        findings.sort_by_key(|finding| finding.span.start);
        findings.into()
    }

    /// Runs the project rules with their searches. This is for a worker.
    pub fn search_for_findings(&self) -> Result<Arc<[Finding]>, Cancelled> {
        let workspace = self.snapshot.workspace.cancelled_by(&self.snapshot.cancel);
        let findings = self
            .checker(&workspace)
            .recheck_project(self.document(), &self.own_findings().findings);
        // A rule whose search was cancelled has said less than it should.
        self.snapshot.cancel.check()?;
        let mut searched = locked(&self.analysis.searched_findings);
        Ok(Arc::clone(searched.insert(findings.into())))
    }
}
