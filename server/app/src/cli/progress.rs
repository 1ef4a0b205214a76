use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

/// A count of files on a terminal's standard error, once a run is long enough to wonder about.
pub struct Progress {
    start: Instant,
    bar: indicatif::ProgressBar,
}

impl Progress {
    pub fn new() -> Self {
        let style = indicatif::ProgressStyle::with_template("{spinner} {human_pos} files")
            .unwrap_or_else(|_| indicatif::ProgressStyle::default_spinner());
        Self {
            start: Instant::now(),
            bar: indicatif::ProgressBar::hidden()
                .with_style(style)
                .with_finish(indicatif::ProgressFinish::AndClear),
        }
    }

    pub fn tick(&self) {
        if self.start.elapsed() > Duration::from_millis(500)
            && self.bar.is_hidden()
            && io::stderr().is_terminal()
        {
            self.bar
                .set_draw_target(indicatif::ProgressDrawTarget::stderr());
        }
        self.bar.inc(1);
    }
}
