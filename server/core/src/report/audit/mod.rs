//! What agents really sent each other, from Claude Code's transcripts and team inboxes.
//!
//! A `Collector` takes the lines one by one, and gives each message once. A `Tally` judges and counts them.

mod collector;
mod envelopes;
mod inbox;
mod memory;
mod names;
mod record;
mod sent;
mod tally;

pub use collector::{Collector, Lines, Usage};
pub use names::DEFAULT_SUBAGENT;
pub use sent::{Place, Sent};
pub use tally::{Auditor, Costly, Sender, Tally};
