//! Lines as tokens. `transcript` finds each message by its `route` and `head`, and `details` reads the
//! loose text after those. Anything unknown is free text, so this never fails.

mod brackets;
mod details;
mod draft;
mod dress;
mod head;
mod lock;
mod ranges;
mod route;
mod sentences;
mod signs;
mod tags;
mod token;
mod transcript;
mod words;

pub use details::tokens_of;
pub use draft::Draft;
pub use head::starts_with_status;
pub use lock::Lock;
pub use ranges::{Range, ranges};
pub use route::route;
pub use token::{Is, Kind, Meaning, Token, Word};
pub use transcript::{Found, read};
