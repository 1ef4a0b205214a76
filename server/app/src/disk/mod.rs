//! Reading, finding and writing files.

mod files;
mod interrupt;
mod paths;
mod read;
mod revision;
mod stamp;
mod threads;
mod walk;
mod write;

pub use files::Disk;
pub use liacl_core::base::text::{ReadError, cause};
pub use paths::{file_id, identity, percent_encoded};
pub use read::{is_pipe, open, read, read_from, read_pipe};
pub use revision::Revision;
pub use write::{create, replace};
