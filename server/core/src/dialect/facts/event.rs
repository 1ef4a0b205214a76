//! Locks and dependencies, for the rules that follow a conversation.

use crate::base::text::Span;

pub type TaskId = u64;

/// Something that an agent does in a conversation. Senders are in lower case.
#[derive(Clone, Debug)]
pub enum Event {
    Claim {
        sender: String,
        file: Span,
        shared: bool,
    },
    /// With no file, all of the sender's. With no sender, whoever holds it.
    Release {
        sender: Option<String>,
        file: Option<Span>,
    },
    Shutdown {
        sender: String,
        span: Span,
    },
    Wait {
        task: TaskId,
        on: TaskId,
        span: Span,
    },
    Finish(TaskId),
    /// Messages are left out here, so what was known no longer holds.
    Omission,
}
