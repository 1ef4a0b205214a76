//! Lets the writes that are under way finish before a signal ends the program, so that none leaves a file behind.

use std::sync::{Once, PoisonError, RwLock, RwLockReadGuard};

/// Each write holds it shared, and a signal waits to hold it alone.
static WRITING: RwLock<()> = RwLock::new(());

/// Ctrl-C takes effect when the guard is dropped.
pub fn postpone() -> RwLockReadGuard<'static, ()> {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(listen);
    WRITING.read().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};

    // If this fails, a signal ends the program at once, as it does by default.
    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGXFSZ]) else {
        return;
    };
    std::thread::spawn(move || {
        // Once it is caught, a limit on the size of files makes the write fail like any other.
        for signal in signals.forever().filter(|signal| *signal != SIGXFSZ) {
            let _alone = WRITING.write();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

#[cfg(not(unix))]
fn listen() {}
