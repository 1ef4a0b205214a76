//! The server does not outlive its editor, even in the middle of a long request.

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

static SHUT_DOWN: AtomicBool = AtomicBool::new(false);

pub fn note_shutdown() {
    SHUT_DOWN.store(true, Ordering::Relaxed);
}

/// As LSP asks: 0 only after a `shutdown` request.
pub fn exit_code() -> u8 {
    u8::from(!SHUT_DOWN.load(Ordering::Relaxed))
}

/// Gives the requests already read a moment to be answered.
pub fn end_soon() -> ! {
    thread::sleep(Duration::from_millis(800));
    std::process::exit(exit_code().into())
}

/// An editor's children may keep our input open after it dies.
#[cfg(unix)]
pub fn follow_editor(process_id: u32) {
    use rustix::process::{Pid, test_kill_process};
    let Some(editor) = i32::try_from(process_id).ok().and_then(Pid::from_raw) else {
        return;
    };
    let is_parent = move || std::os::unix::process::parent_id() == process_id;
    let was_parent = is_parent();
    let is_alive = move || {
        if was_parent {
            is_parent()
        } else {
            test_kill_process(editor) != Err(rustix::io::Errno::SRCH)
        }
    };
    // An editor outside our container was never visible, and is not dead.
    if is_alive() {
        thread::spawn(move || {
            while is_alive() {
                thread::sleep(Duration::from_millis(300));
            }
            std::process::exit(exit_code().into())
        });
    }
}

/// Here the end of standard input is the only sign.
#[cfg(not(unix))]
pub fn follow_editor(_: u32) {}
