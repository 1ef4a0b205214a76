//! Sends what the editor did not ask for: diagnostics, and requests to refresh its hints.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::pin::pin;
use std::time::{Duration, Instant};

use tower_lsp_server::Client;
use tower_lsp_server::jsonrpc::Result;
use tower_lsp_server::ls_types::notification::{LogMessage, PublishDiagnostics};
use tower_lsp_server::ls_types::{
    Diagnostic, LogMessageParams, MessageType, PublishDiagnosticsParams, Uri,
};

use super::handlers::{context, diagnostics, hints, slow_rules};
use super::scheduler::on_worker;
use super::session::{Job, SharedSession, Snapshot};
use super::wire::{transport, uri};

/// A document's own findings wait this long for those of the project rules, so that the list is
/// seldom published twice, which would flicker.
const PATIENCE_WITH_SEARCHES: Duration = Duration::from_millis(100);
/// Looking for changes in the whole project takes one part in this many of the time.
const IDLE_TIME_PER_SWEEP: u32 = 100;

pub struct Publisher {
    session: SharedSession,
    client: Client,
    /// The last diagnostics of the documents that need a search, by URI.
    published: RefCell<BTreeMap<String, Vec<Diagnostic>>>,
    broken_configs: RefCell<BTreeMap<PathBuf, Diagnostic>>,
    /// `None` while a sweep runs.
    next_sweep: Cell<Option<Instant>>,
    disk_changes: Cell<u64>,
    logged_gaps: RefCell<BTreeSet<String>>,
}

impl Publisher {
    pub fn new(session: SharedSession, client: Client) -> Self {
        Self {
            session,
            client,
            published: RefCell::default(),
            broken_configs: RefCell::default(),
            next_sweep: Cell::new(Some(Instant::now())),
            disk_changes: Cell::default(),
            logged_gaps: RefCell::default(),
        }
    }

    pub async fn do_job(&self, job: Job) {
        let sends_diagnostics = self.session.lock().sends_diagnostics;
        match job {
            Job::RefreshHints => {
                self.refresh_hints();
                self.refresh_semantic_tokens();
            }
            Job::Starts => self.update_starts().await,
            Job::SlowRules => self.run_slow_rules().await,
            Job::Check(uri) if !sends_diagnostics => {
                self.session.lock().checks.note_published(&uri)
            }
            Job::Configs if !sends_diagnostics => {}
            Job::Configs => self.publish_configs(),
            // It fails only if a newer check takes its place, or after a panic that has been logged.
            Job::Check(uri) => drop(self.check(uri).await),
        }
    }

    /// Looks for changes on disk: in the files that open documents depend on, and now and then in all
    /// that their project rules have read.
    pub async fn poll(&self) {
        let needs_search = {
            let mut session = self.session.lock();
            session.poll_dependencies();
            session.queue_due_searches();
            session.checks.queue(Job::Starts);
            session.checks.queue(Job::SlowRules);
            session.needs_search()
        };
        if needs_search
            && self
                .next_sweep
                .get()
                .is_some_and(|due| due <= Instant::now())
        {
            self.sweep().await;
        }
    }

    async fn sweep(&self) {
        self.next_sweep.set(None);
        let timed_sweep = |snapshot: &Snapshot| {
            // The wait for a search that is under way is not the sweep's own time.
            let _ = snapshot.workspace.disk_changes();
            let start = Instant::now();
            (
                snapshot.workspace.rechecked().disk_changes(),
                start.elapsed(),
            )
        };
        let (changes, took) = match on_worker(self.session.snapshot(), timed_sweep).await {
            Ok((changes, took)) => (changes.ok(), took),
            Err(_) => (None, Duration::ZERO),
        };
        self.next_sweep
            .set(Some(Instant::now() + took * IDLE_TIME_PER_SWEEP));
        if changes.is_some_and(|changes| self.disk_changes.replace(changes) != changes) {
            let mut session = self.session.lock();
            session.other_files_changed();
            session.queue_due_searches();
        }
    }

    /// Does nothing unless the schedule says that it is time.
    async fn update_starts(&self) {
        while self.session.lock().start_schedule.begin_run() {
            let starts = on_worker(self.session.snapshot(), context::starts_for_hints).await;
            self.session.lock().start_schedule.end_run();
            if starts.is_ok_and(|starts| self.session.lock().set_starts(starts)) {
                self.refresh_hints();
            }
        }
    }

    /// Does nothing unless their schedule says that it is time.
    async fn run_slow_rules(&self) {
        while self.session.lock().slow_schedule.begin_run() {
            let found = on_worker(self.session.snapshot(), slow_rules::of_open_files).await;
            self.session.lock().slow_schedule.end_run();
            let Ok(found) = found else { continue };
            for (uri, findings) in found.by_buffer {
                self.session.lock().set_slow_findings(&uri, findings);
            }
            for line in found.unchecked {
                if self.logged_gaps.borrow_mut().insert(line.clone()) {
                    transport::notify::<LogMessage>(LogMessageParams {
                        typ: MessageType::WARNING,
                        message: line,
                    });
                }
            }
        }
    }

    async fn check(&self, uri: Uri) -> Result<()> {
        let snapshot = self.session.snapshot();
        self.session.lock().checks.start(&uri, &snapshot.cancel);
        let buffer = snapshot.buffer(&uri);
        let version = buffer.map(|buffer| buffer.version);
        let is_small = buffer.is_none_or(|buffer| buffer.is_small());

        let target = uri.clone();
        let check_alone = move |snapshot: &Snapshot| diagnostics::own(snapshot, &target);
        let own = if is_small {
            check_alone(&snapshot)
        } else {
            on_worker(snapshot.clone(), check_alone).await?
        };
        if !own.needs_search {
            self.published.borrow_mut().remove(uri.as_str());
            self.publish(&uri, version, own.diagnostics);
            if is_small && let Some(view) = snapshot.document(&uri) {
                hints::prepare(view);
            }
            return Ok(());
        }

        let target = uri.clone();
        let mut search = pin!(on_worker(snapshot.clone(), move |snapshot| {
            diagnostics::searched(snapshot, &target)
        }));
        let all = match tokio::time::timeout(PATIENCE_WITH_SEARCHES, &mut search).await {
            Ok(all) => all,
            Err(_) => {
                if !snapshot.cancel.is_cancelled() && self.is_owed(&uri) {
                    self.publish_if_new(&uri, version, own.diagnostics);
                }
                search.await
            }
        };
        self.publish_if_new(&uri, version, all??);
        Ok(())
    }

    fn is_owed(&self, uri: &Uri) -> bool {
        self.session.lock().checks.is_owed(uri)
    }

    fn publish_if_new(&self, uri: &Uri, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
        let before = self
            .published
            .borrow_mut()
            .insert(uri.as_str().into(), diagnostics.clone());
        if self.is_owed(uri) || before.as_ref() != Some(&diagnostics) {
            self.publish(uri, version, diagnostics);
        }
    }

    fn publish(&self, uri: &Uri, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
        self.session.lock().checks.note_published(uri);
        send(uri.clone(), version, diagnostics);
        self.forget_config_error(uri);
        self.session.lock().replaced = None;
    }

    /// Newer diagnostics have taken its place in the editor.
    fn forget_config_error(&self, uri: &Uri) {
        let mut errors = self.broken_configs.borrow_mut();
        if !errors.is_empty()
            && let Some(path) = uri::file(uri)
        {
            errors.remove(&path);
        }
    }

    fn publish_configs(&self) {
        let snapshot = self.session.snapshot();
        let now = diagnostics::of_closed_configs(&snapshot);
        let before = self.broken_configs.replace(now.clone());
        let publish = |path: &PathBuf, diagnostics| {
            if let Some(uri) = snapshot.uri_of(path) {
                send(uri, None, diagnostics);
            }
        };
        for path in before.keys() {
            // One that has been opened has diagnostics of its own now.
            if !now.contains_key(path) && snapshot.buffer_of(path).is_none() {
                publish(path, Vec::new());
            }
        }
        for (path, error) in now {
            if before.get(&path) != Some(&error) {
                publish(&path, vec![error]);
            }
        }
    }

    fn refresh_hints(&self) {
        if self.session.snapshot().support.refreshes_hints {
            let client = self.client.clone();
            tokio::spawn(async move { client.inlay_hint_refresh().await });
        }
    }

    fn refresh_semantic_tokens(&self) {
        if self.session.snapshot().support.refreshes_semantic_tokens {
            let client = self.client.clone();
            tokio::spawn(async move { client.semantic_tokens_refresh().await });
        }
    }
}

fn send(uri: Uri, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
    let params = PublishDiagnosticsParams::new(uri, diagnostics, version);
    transport::notify::<PublishDiagnostics>(params);
}
