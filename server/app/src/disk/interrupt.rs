//! Lets the writes that are under way finish before a signal ends the program, so that none
//! leaves a file behind.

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
    use std::thread;

    use signal_hook::consts::{SIGINT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    // If this fails, a signal ends the program at once, as it does by default.
    let Ok(mut signals) = Signals::new([SIGINT, SIGTERM, SIGXFSZ]) else {
        return;
    };
    thread::spawn(move || {
        for signal in signals.forever() {
            // Once it is caught, a limit on the size of files makes the write fail like any other.
            if signal == SIGXFSZ {
                continue;
            }
            let _alone = WRITING.write();
            let _ = emulate_default_handler(signal);
        }
    });
}

#[cfg(not(unix))]
fn listen() {}
