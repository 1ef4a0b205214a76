//! What every dialect's tree is lowered to. Rules and editor features read only these facts.

mod all;
mod event;
mod fields;
mod format_fault;
mod message;
mod occurrence;
mod rewrite;
mod slot;
mod time;
mod value;

pub use all::Facts;
pub use event::{Event, TaskId};
pub use fields::{Field, Fields};
pub use format_fault::FormatFault;
pub use message::{Decoded, Message, MissingPart, Place, Tree};
pub use occurrence::{Occurrence, Usage};
pub use rewrite::{Rewrite, RewriteReason};
pub use slot::{Expected, Slot};
pub use time::{Time, TimeError};
pub use value::{Link, MemoryIndex, StatedCount, SyntaxError, Target, Value, ValueKind};
