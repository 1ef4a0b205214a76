//! A count of files on a terminal's standard error, once a run is long enough to wonder about.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);

pub struct Progress {
    start: Instant,
    /// `None` where standard error is no terminal, so that a run in CI pays nothing for it.
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new() -> Self {
        Self {
            start: Instant::now(),
            bar: io::stderr().is_terminal().then(hidden_bar),
        }
    }

    pub fn tick(&self) {
        let Some(bar) = &self.bar else {
            return;
        };
        if self.start.elapsed() > DELAY && bar.is_hidden() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        bar.inc(1);
    }
}

fn hidden_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {human_pos} files")
        .unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::hidden()
        .with_style(style)
        .with_finish(ProgressFinish::AndClear)
}
