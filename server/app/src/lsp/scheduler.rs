//! Runs slow work on worker threads, and stops it when it is cancelled or outdated.

use std::sync::{Arc, Mutex};

use liacl_core::base::{Cancel, Cancelled, locked};
use tower_lsp_server::jsonrpc::{Error, Result};
use tower_lsp_server::ls_types::Uri;

use super::session::Snapshot;
use super::wire::transport;

/// Which edits make the answer to a request wrong.
#[derive(PartialEq)]
pub enum OutdatedBy {
    EditOf(Uri),
    /// The answer has places in any file.
    AnyEdit,
    /// Our own requests promise an answer, which names its version where that matters.
    Nothing,
}

/// The requests that are on workers.
#[derive(Default)]
pub struct Scheduler {
    running: Mutex<Vec<Arc<Task>>>,
}

struct Task {
    outdated_by: OutdatedBy,
    cancel: Cancel,
}

/// On `$/cancelRequest` the router drops the request's future, and with it this.
struct Running<'a> {
    scheduler: &'a Scheduler,
    task: Arc<Task>,
}

impl Scheduler {
    /// Answers a request from a worker. An outdated one gets the error `ContentModified`.
    pub async fn answer<T: Send + 'static>(
        &self,
        snapshot: Snapshot,
        outdated_by: OutdatedBy,
        handler: impl FnOnce(&Snapshot) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let task = Arc::new(Task {
            outdated_by,
            cancel: snapshot.cancel.clone(),
        });
        locked(&self.running).push(Arc::clone(&task));
        let _running = Running {
            scheduler: self,
            task,
        };
        on_worker(snapshot, handler).await?
    }

    pub fn note_edit(&self, uri: &Uri) {
        for task in locked(&self.running).iter() {
            let is_outdated = match &task.outdated_by {
                OutdatedBy::EditOf(own) => own == uri,
                OutdatedBy::AnyEdit => true,
                OutdatedBy::Nothing => false,
            };
            if is_outdated {
                task.cancel.cancel();
            }
        }
    }

    pub fn is_busy(&self) -> bool {
        !locked(&self.running).is_empty()
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.task.cancel.cancel();
        locked(&self.scheduler.running).retain(|task| !Arc::ptr_eq(task, &self.task));
    }
}

/// The result comes back on the main loop, and only if the snapshot has not been cancelled by then.
/// So no edit can come between that test and sending the result.
pub async fn on_worker<T: Send + 'static>(
    snapshot: Snapshot,
    work: impl FnOnce(&Snapshot) -> T + Send + 'static,
) -> Result<T> {
    let cancel = snapshot.cancel.clone();
    let unless_cancelled = move || snapshot.cancel.check().map(|()| work(&snapshot));
    let Ok(result) = tokio::task::spawn_blocking(unless_cancelled).await else {
        transport::log("internal error on a worker");
        return Err(Error::internal_error());
    };
    cancel.check().and(result).map_err(outdated)
}

/// A request that the editor cancelled has been answered already, so this is for the others.
pub fn outdated(_: Cancelled) -> Error {
    Error::content_modified()
}
