//! When to do work again that reads many files or runs git. Typing never causes it.

use std::time::{Duration, Instant};

/// After an edit, we wait until the typing has stopped for this long.
const PAUSE_IN_TYPING: Duration = Duration::from_millis(500);
/// After edits, the work takes at most one part in this many of the time.
const IDLE_TIME_AFTER_EDITS: u32 = 10;
/// The same for a look at the disk with no known cause. Not every editor reports changes.
const IDLE_TIME_WITHOUT_CAUSE: u32 = 100;
const SHORTEST_WAIT_WITHOUT_CAUSE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub struct Schedule {
    /// The editor shows its result.
    is_wanted: bool,
    /// These two are what has happened since the last run began.
    has_change: bool,
    last_edit: Option<Instant>,
    running_since: Option<Instant>,
    last_run: Option<Run>,
}

#[derive(Clone, Copy)]
struct Run {
    ended: Instant,
    took: Duration,
}

impl Schedule {
    /// True the first time.
    pub fn note_wanted(&mut self) -> bool {
        !std::mem::replace(&mut self.is_wanted, true)
    }

    /// A file was opened, saved, closed or changed on disk.
    pub fn note_change(&mut self) {
        self.has_change = true;
    }

    pub fn note_edit(&mut self) {
        self.last_edit = Some(Instant::now());
    }

    /// True if a run is due. The caller then does it, and calls `end_run`.
    pub fn begin_run(&mut self) -> bool {
        if !self.is_wanted || self.running_since.is_some() || !self.is_due() {
            return false;
        }
        self.has_change = false;
        self.last_edit = None;
        self.running_since = Some(Instant::now());
        true
    }

    pub fn end_run(&mut self) {
        self.last_run = self.running_since.take().map(|began| Run {
            ended: Instant::now(),
            took: began.elapsed(),
        });
    }

    fn is_due(&self) -> bool {
        if self.has_change {
            return true;
        }
        let Some(Run { ended, took }) = self.last_run else {
            return false;
        };
        let idle = ended.elapsed();
        match self.last_edit {
            Some(edit) => edit.elapsed() >= PAUSE_IN_TYPING && idle >= took * IDLE_TIME_AFTER_EDITS,
            None => idle >= SHORTEST_WAIT_WITHOUT_CAUSE.max(took * IDLE_TIME_WITHOUT_CAUSE),
        }
    }
}
