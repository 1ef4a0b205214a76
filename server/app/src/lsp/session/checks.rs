//! What the editor has yet to be told, and which checks are under way.

use std::collections::{BTreeMap, VecDeque};

use liacl_core::base::Cancel;
use tower_lsp_server::ls_types::Uri;

/// Something to do once the editor's own messages are dealt with.
#[derive(Clone, PartialEq, Eq)]
pub enum Job {
    /// Publish the findings of a document, or an empty list if it has been closed.
    Check(Uri),
    /// Broken settings and unreadable protocol files that are not open.
    Configs,
    RefreshHints,
    /// Work out again what agents start with, if that is due.
    Starts,
    /// Run the slow rules on all open files, if that is due.
    SlowRules,
}

#[derive(Default)]
pub struct Checks {
    jobs: VecDeque<Job>,
    /// These two are by URI. The editor waits for the diagnostics of a document that is `owed`.
    owed: BTreeMap<String, Uri>,
    running: BTreeMap<String, Cancel>,
}

impl Checks {
    pub fn next_job(&mut self) -> Option<Job> {
        self.jobs.pop_front()
    }

    pub fn queue(&mut self, job: Job) {
        if !self.jobs.contains(&job) {
            self.jobs.push_back(job);
        }
    }

    pub fn queue_last(&mut self, job: Job) {
        self.jobs.retain(|queued| *queued != job);
        self.jobs.push_back(job);
    }

    /// Its diagnostics will be published, even if they are as they were.
    pub fn owe(&mut self, uri: &Uri) {
        self.owed.insert(uri.as_str().into(), uri.clone());
        self.queue(Job::Check(uri.clone()));
    }

    /// The document being typed in goes before all others.
    pub fn owe_first(&mut self, uri: &Uri) {
        let job = Job::Check(uri.clone());
        self.jobs.retain(|queued| *queued != job);
        self.jobs.push_front(job);
        self.owe(uri);
    }

    pub fn is_owed(&self, uri: &Uri) -> bool {
        self.owed.contains_key(uri.as_str())
    }

    pub fn note_published(&mut self, uri: &Uri) {
        self.owed.remove(uri.as_str());
    }

    /// The check will be stopped through `cancel` when something changes.
    pub fn start(&mut self, uri: &Uri, cancel: &Cancel) {
        if let Some(earlier) = self.running.insert(uri.as_str().into(), cancel.clone()) {
            earlier.cancel();
        }
    }

    /// Every check under way has an older snapshot now, so none may publish. Those that the editor
    /// waits for start again.
    pub fn interrupt(&mut self) {
        for (uri, cancel) in std::mem::take(&mut self.running) {
            cancel.cancel();
            if let Some(uri) = self.owed.get(&uri) {
                self.queue(Job::Check(uri.clone()));
            }
        }
    }
}
