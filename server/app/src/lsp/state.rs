//! What the server knows, and what it still has to tell the editor.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use liacl_core::base::tokens::Counter;
use liacl_core::lint::Survey;
use liacl_core::lint::rules;
use liacl_core::workspace::{Files, Workspace};
use tokio::sync::Notify;
use tower_lsp_server::ls_types::{Diagnostic, DidChangeTextDocumentParams, TextDocumentItem, Uri};

use super::buffer::Buffer;
use super::capabilities::{ClientSupport, Preferences};
use super::overlay::{OpenFile, OpenFiles, Overlay};
use super::snapshot::{Analysis, Snapshot};
use super::uri;
use crate::disk::Disk;

/// Something to tell the editor once its own messages are dealt with.
#[derive(Clone, PartialEq, Eq)]
pub enum Job {
    /// The findings of a document, or an empty list if it has been closed.
    Diagnose(Uri),
    /// Broken settings and unreadable protocol files that are not open.
    Configs,
    RefreshHints,
}

pub struct State {
    pub support: ClientSupport,
    pub preferences: Preferences,
    pub folders: Vec<PathBuf>,
    pub buffers: BTreeMap<String, Buffer>,
    pub workspace: Arc<Workspace>,
    pub counter: Arc<Counter>,
    pub jobs: VecDeque<Job>,
    /// What has been published for `Job::Configs`.
    pub broken_configs: BTreeMap<PathBuf, Diagnostic>,
    /// False for an agent whose hook tells it of its errors.
    pub sends_diagnostics: bool,
    edits: u64,
    open_files: OpenFiles,
    overlay: Arc<Overlay>,
    survey_is_due: bool,
    survey_is_running: bool,
}

impl Default for State {
    fn default() -> Self {
        let open_files = OpenFiles::default();
        let overlay = Overlay::new(&open_files, true);
        Self {
            support: ClientSupport::default(),
            preferences: Preferences::default(),
            folders: Vec::new(),
            buffers: BTreeMap::new(),
            workspace: Arc::new(Workspace::new(overlay.clone(), Vec::new(), rules::names())),
            counter: Arc::default(),
            jobs: VecDeque::new(),
            broken_configs: BTreeMap::new(),
            sends_diagnostics: true,
            edits: 0,
            open_files,
            overlay,
            survey_is_due: false,
            survey_is_running: false,
        }
    }
}

impl State {
    pub fn open(&mut self, item: TextDocumentItem) {
        let buffer = Buffer::open(item, self.folders.first().map(PathBuf::as_path));
        let uri = buffer.uri.clone();
        self.buffers.insert(uri.as_str().into(), buffer);
        self.changed(&uri);
        self.queue(Job::Configs);
    }

    pub fn change(&mut self, change: &DidChangeTextDocumentParams) {
        let Some(buffer) = self.buffers.get_mut(change.text_document.uri.as_str()) else {
            return;
        };
        change
            .content_changes
            .iter()
            .for_each(|edit| buffer.edit(edit, self.support.unit));
        (buffer.version, buffer.analysis) = (change.text_document.version, None);
        self.edits += 1;
        buffer.last_edit = self.edits;
        self.changed(&change.text_document.uri);
    }

    pub fn close(&mut self, uri: Uri) {
        if let Some(buffer) = self
            .buffers
            .remove(uri.as_str())
            .filter(|buffer| buffer.is_file)
        {
            self.share_text(&buffer.identity);
        }
        self.jobs.retain(|job| *job != Job::Configs);
        self.queue(Job::Diagnose(uri));
        self.queue(Job::Configs);
    }

    fn changed(&mut self, uri: &Uri) {
        // The document being typed in goes before all others.
        self.jobs
            .retain(|job| !matches!(job, Job::Diagnose(queued) if queued == uri));
        self.jobs.push_front(Job::Diagnose(uri.clone()));
        self.survey_is_due = true;
        if let Some(buffer) = self
            .buffers
            .get(uri.as_str())
            .filter(|buffer| buffer.is_file)
        {
            self.share_text(&buffer.identity.clone());
        }
    }

    /// Lets other documents read the file with this identity from its buffer, or from the disk if it has none.
    fn share_text(&mut self, identity: &Path) {
        match self.leading_buffer(identity) {
            Some(Buffer { path, text, .. }) => {
                self.open_files.insert(
                    identity.into(),
                    OpenFile {
                        path: path.clone(),
                        text: text.clone(),
                    },
                );
            }
            None => drop(self.open_files.remove(identity)),
        }
        self.file_changed(identity);
    }

    pub fn file_changed(&mut self, path: &Path) {
        self.survey_is_due = true;
        self.buffers
            .values_mut()
            .filter(|it| it.identity != path)
            .for_each(|other| other.surveyed_for = None);
        if self.overlay.was_asked_about(path) {
            self.renew();
        }
    }

    /// Forgets what was read, and checks every open document again.
    pub fn renew(&mut self) {
        // A page may show a file that is no longer open.
        let is_anything_shown = !self.buffers.is_empty() || self.overlay.watches_any_path();
        self.overlay = Overlay::new(&self.open_files, true);
        self.workspace = Arc::new(
            self.workspace
                .renewed(self.overlay.clone(), self.folders.clone()),
        );
        self.survey_is_due = true;
        self.buffers
            .values_mut()
            .for_each(|buffer| (buffer.analysis, buffer.surveyed_for) = (None, None));
        let documents: Vec<Job> = self
            .buffers
            .values()
            .map(|buffer| Job::Diagnose(buffer.uri.clone()))
            .collect();
        if is_anything_shown {
            documents
                .into_iter()
                .chain([Job::Configs, Job::RefreshHints])
                .for_each(|job| self.queue(job));
        }
    }

    pub fn queue(&mut self, job: Job) {
        if !self.jobs.contains(&job) {
            self.jobs.push_back(job);
        }
    }

    /// A project for one search of the workspace. What it reads is neither kept nor watched.
    pub fn searcher(&self) -> Workspace {
        self.workspace
            .renewed(Overlay::new(&self.open_files, false), self.folders.clone())
    }

    /// `None` for a document that is not open, and for `liacl.toml`.
    pub fn snapshot(&mut self, uri: &Uri) -> Option<Snapshot<'_>> {
        self.snapshot_of_any(uri)
            .filter(|snapshot| !snapshot.buffer.is_config())
    }

    pub fn snapshot_of_any(&mut self, uri: &Uri) -> Option<Snapshot<'_>> {
        let buffer = self.buffers.get_mut(uri.as_str())?;
        if buffer.analysis.is_none() {
            buffer.analysis = Some(Arc::new(Analysis::of(
                buffer,
                &self.workspace,
                self.support.unit,
            )));
        }
        let buffer = self.buffers.get(uri.as_str())?;
        Some(Snapshot {
            state: self,
            buffer,
            analysis: buffer.analysis.as_ref()?,
        })
    }

    /// The buffer that holds the text which the project reads for `path`. An edit of that text has to go there.
    pub fn buffer_of(&self, path: &Path) -> Option<&Buffer> {
        self.leading_buffer(&Disk.identity(path))
    }

    /// An editor may have a link and its target open side by side. The one that was edited last is ahead.
    fn leading_buffer(&self, identity: &Path) -> Option<&Buffer> {
        let buffers = self
            .buffers
            .values()
            .filter(|buffer| buffer.is_file && buffer.identity == identity);
        buffers.max_by_key(|buffer| buffer.last_edit)
    }

    /// As the editor spells it, if the file is open.
    pub fn uri_of(&self, path: &Path) -> Option<Uri> {
        self.buffer_of(path)
            .map(|buffer| buffer.uri.clone())
            .or_else(|| uri::of_path(path))
    }
}

#[derive(Clone, Default)]
pub struct Shared {
    state: Arc<Mutex<State>>,
    /// Wakes the loop when another thread has queued a job.
    queued: Arc<Notify>,
}

impl Shared {
    /// A handler that panics leaves at worst a cache unfilled, so the state stays usable.
    pub fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub async fn work_is_due(&self) {
        while self.lock().jobs.is_empty() {
            self.queued.notified().await;
        }
    }

    pub fn poll(&self) {
        let mut state = self.lock();
        if state.overlay.changed_on_disk() {
            state.renew();
        } else if state.survey_is_due && !state.survey_is_running && state.jobs.is_empty() {
            self.start_survey(&mut state);
        }
    }

    /// Some rules read the whole project. That is done beside the loop, and their findings follow later.
    fn start_survey(&self, state: &mut State) {
        let mut wanted = Vec::new();
        for (uri, buffer) in &mut state.buffers {
            let Some(analysis) = buffer
                .analysis
                .as_ref()
                .filter(|it| Survey::is_needed(&it.document))
            else {
                continue;
            };
            let undeclared = Some(analysis.document.undeclared_codes());
            if Survey::follows_text(&analysis.document) || buffer.surveyed_for != undeclared {
                wanted.push((uri.clone(), Arc::clone(analysis)));
                buffer.surveyed_for = undeclared;
            }
        }
        (state.survey_is_due, state.survey_is_running) = (false, !wanted.is_empty());
        if wanted.is_empty() {
            return;
        }
        let (shared, workspace) = (self.clone(), state.searcher());
        tokio::task::spawn_blocking(move || {
            for (uri, analysis) in wanted {
                super::unless_panic(|| {
                    shared.finish_survey(&uri, Survey::of(&workspace, &analysis.document))
                });
            }
            shared.lock().survey_is_running = false;
        });
    }

    fn finish_survey(&self, uri: &str, survey: Survey) {
        let mut state = self.lock();
        if let Some(buffer) = state
            .buffers
            .get_mut(uri)
            .filter(|buffer| *buffer.survey != survey)
        {
            (buffer.survey, buffer.analysis) = (Arc::new(survey), None);
            let job = Job::Diagnose(buffer.uri.clone());
            state.queue(job);
            self.queued.notify_one();
        }
    }
}
