//! Applies the editor's changes in order, and notes what has to be checked after each.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use liacl_core::base::{Cancel, locked};
use liacl_core::lint::{Carried, rules};
use liacl_core::workspace::{OpenFile, Workspace};
use tower_lsp_server::ls_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};

use super::buffer::Buffer;
use super::checks::{Checks, Job};
use super::schedule::Schedule;
use super::snapshot::{Snapshot, Starts};
use crate::disk::Disk;
use crate::git::GitProgram;
use crate::lsp::ext::Preferences;
use crate::lsp::wire::capabilities::ClientSupport;

pub struct Session {
    current: Snapshot,
    pub checks: Checks,
    pub start_schedule: Schedule,
    pub slow_schedule: Schedule,
    /// False for an agent whose hook tells it of its errors.
    pub sends_diagnostics: bool,
    /// The version before the last edit. Freeing it can wait until the editor has its diagnostics.
    pub replaced: Option<Arc<Buffer>>,
    /// Counts edits and revisions.
    clock: u64,
    /// Some file has changed, so the project rules of other documents may now find something else.
    searches_are_due: bool,
}

/// Only the main loop takes the lock, and never for long. It is there because the router's type has
/// to be `Sync`.
#[derive(Clone, Default)]
pub struct SharedSession(Arc<Mutex<Session>>);

impl SharedSession {
    pub fn lock(&self) -> MutexGuard<'_, Session> {
        locked(&self.0)
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            cancel: Cancel::default(),
            ..self.lock().current.clone()
        }
    }
}

impl Default for Session {
    fn default() -> Self {
        let current = Snapshot {
            support: Arc::default(),
            preferences: Preferences::default(),
            folders: Arc::default(),
            buffers: Arc::default(),
            workspace: Workspace::new(Arc::new(Disk), Vec::new(), rules::names()),
            counter: Arc::default(),
            starts: Arc::default(),
            git: None,
            cancel: Cancel::default(),
        };
        Self {
            current,
            checks: Checks::default(),
            start_schedule: Schedule::default(),
            slow_schedule: Schedule::default(),
            sends_diagnostics: true,
            replaced: None,
            clock: 0,
            searches_are_due: false,
        }
    }
}

impl Session {
    pub fn set_support(&mut self, support: ClientSupport) {
        self.current.support = Arc::new(support);
    }

    /// From now on, runs the slow rules. Git runs only in a workspace that `is_trusted`.
    pub fn want_slow_rules(&mut self, is_trusted: bool) {
        self.slow_schedule.note_wanted();
        self.current.git = is_trusted.then(GitProgram::default);
    }

    pub fn set_preferences(&mut self, preferences: Preferences) {
        self.current.preferences = preferences;
        self.outdate_slow_work();
    }

    pub fn set_folders(&mut self, folders: Vec<PathBuf>) {
        let workspace = self
            .current
            .workspace
            .for_editor(&folders, self.current.support.unit);
        self.current.folders = folders.into();
        self.outdate_slow_work();
        self.check_everything_in(workspace);
    }

    pub fn shut_down(&mut self) {
        self.checks.interrupt();
        *self = Self::default();
    }

    pub fn open(&mut self, item: TextDocumentItem) {
        let buffer = Buffer::open(item, self.current.folders.first().map(PathBuf::as_path));
        // While no document needs a search, nobody looks for changes on disk.
        self.current.workspace = self.current.workspace.rechecked();
        self.put(buffer);
        self.checks.queue(Job::Configs);
        self.outdate_slow_work();
    }

    pub fn change(&mut self, params: &DidChangeTextDocumentParams) {
        let Some(mut buffer) = self.current.buffer(&params.text_document.uri).cloned() else {
            return;
        };
        for change in &params.content_changes {
            buffer.edit(change, self.current.support.unit);
        }
        buffer.version = params.text_document.version;
        buffer.last_edit = self.tick();
        self.put(buffer);
        self.start_schedule.note_edit();
        self.slow_schedule.note_edit();
    }

    pub fn saved(&mut self) {
        self.poll_dependencies();
        self.outdate_slow_work();
    }

    pub fn close(&mut self, uri: &Uri) {
        if let Some(buffer) = Arc::make_mut(&mut self.current.buffers).remove(uri.as_str()) {
            self.share_text(&buffer);
        }
        self.checks.owe(uri);
        self.checks.queue_last(Job::Configs);
        self.outdate_slow_work();
    }

    /// The editor says that a file has been saved, created or deleted.
    pub fn file_changed(&mut self, path: &Path) {
        self.outdate_slow_work();
        let workspace = &self.current.workspace;
        if workspace.depends_on(path) || workspace.is_scanned_for_formats(path) {
            self.check_everything_in(workspace.reloaded());
        } else {
            self.current.workspace = self.current.workspace.rechecked();
            self.other_files_changed();
        }
    }

    /// Looks at the few files that open documents depend on. Not every editor reports their changes.
    pub fn poll_dependencies(&mut self) {
        if self.current.workspace.has_changed_dependencies() {
            self.outdate_slow_work();
            self.check_everything_in(self.current.workspace.reloaded());
        }
    }

    pub fn other_files_changed(&mut self) {
        self.checks.interrupt();
        self.searches_are_due = true;
    }

    pub fn needs_search(&self) -> bool {
        self.current
            .buffers
            .values()
            .any(|buffer| buffer.needs_search())
    }

    /// This is called a few times a second, so that a burst of edits costs other documents one search.
    pub fn queue_due_searches(&mut self) {
        if !std::mem::take(&mut self.searches_are_due) {
            return;
        }
        for buffer in self
            .current
            .buffers
            .values()
            .filter(|buffer| buffer.needs_search())
        {
            self.checks.queue(Job::Check(buffer.uri.clone()));
        }
    }

    pub fn hints_requested(&mut self) {
        if self.current.preferences.hints.start {
            self.want_starts();
        }
    }

    /// From now on, keeps track of what agents start with.
    pub fn want_starts(&mut self) {
        if self.start_schedule.note_wanted() {
            self.outdate_slow_work();
        }
    }

    /// Keeps them for the hints. True if they differ from the last ones.
    pub fn set_starts(&mut self, starts: Starts) -> bool {
        let is_new = *self.current.starts != starts;
        self.current.starts = Arc::new(starts);
        is_new
    }

    /// Keeps what the slow rules have found in a buffer, and has it published if it is news.
    pub fn set_slow_findings(&mut self, uri: &Uri, found: Option<Arc<Carried>>) {
        let is_news = self
            .current
            .buffer(uri)
            .is_some_and(|it| it.slow_findings != found);
        if is_news
            && let Some(buffer) = Arc::make_mut(&mut self.current.buffers).get_mut(uri.as_str())
        {
            Arc::make_mut(buffer).slow_findings = found;
            self.checks.queue(Job::Check(uri.clone()));
        }
    }

    fn outdate_slow_work(&mut self) {
        self.start_schedule.note_change();
        self.slow_schedule.note_change();
        self.checks.queue(Job::Starts);
        self.checks.queue(Job::SlowRules);
    }

    fn put(&mut self, buffer: Buffer) {
        let buffer = Arc::new(buffer);
        let buffers = Arc::make_mut(&mut self.current.buffers);
        self.replaced = buffers.insert(buffer.uri.as_str().into(), Arc::clone(&buffer));
        self.checks.owe_first(&buffer.uri);
        self.share_text(&buffer);
    }

    /// Lets other documents read the file of `changed` from its buffer, or from the disk if it has none.
    fn share_text(&mut self, changed: &Buffer) {
        self.other_files_changed();
        if !changed.is_file {
            return;
        }
        let revision = self.tick();
        let open = self
            .current
            .leading_buffer(&changed.identity)
            .map(|buffer| OpenFile {
                path: buffer.path.clone(),
                text: Arc::new(buffer.text.clone()),
                revision,
            });
        let workspace = self
            .current
            .workspace
            .with_open_file(&changed.identity, open);
        if workspace.reads_like(&self.current.workspace) {
            self.current.workspace = workspace;
        } else {
            self.check_everything_in(workspace);
        }
    }

    /// Goes on with `workspace`, in which any open document may read otherwise.
    fn check_everything_in(&mut self, workspace: Workspace) {
        // A page may show a file that is no longer open.
        let is_anything_shown =
            !self.current.buffers.is_empty() || self.current.workspace.has_dependencies();
        self.current.workspace = workspace;
        self.checks.interrupt();
        for buffer in Arc::make_mut(&mut self.current.buffers).values_mut() {
            Arc::make_mut(buffer).forget_analysis();
            self.checks.owe(&buffer.uri);
        }
        if is_anything_shown {
            self.checks.queue(Job::Configs);
            self.checks.queue(Job::RefreshHints);
        }
    }

    fn tick(&mut self) -> u64 {
        self.clock += 1;
        self.clock
    }
}
