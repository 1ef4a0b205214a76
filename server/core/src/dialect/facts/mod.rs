//! What every dialect's tree is lowered to. Rules and editor features read only these facts.

mod all;
mod event;
mod message;
mod occurrence;
mod rewrite;
mod slot;
mod value;

pub use all::Facts;
pub use event::{Event, TaskId};
pub use message::{Field, Fields, Message, MissingPart, Place};
pub use occurrence::{Occurrence, Usage};
pub use rewrite::{Rewrite, RewriteReason};
pub use slot::{Expected, Slot};
pub use value::{Link, MemoryIndex, StatedCount, SyntaxError, Target, TimeError, Value, ValueKind};
