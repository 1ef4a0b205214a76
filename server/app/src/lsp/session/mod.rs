//! What the server knows. Only the main loop changes it, and everything else reads a snapshot.

mod buffer;
mod checks;
mod schedule;
mod snapshot;
mod state;

pub use buffer::Buffer;
pub use checks::Job;
pub use snapshot::{DocumentView, Snapshot, Starts};
pub use state::SharedSession;
