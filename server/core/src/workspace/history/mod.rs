//! What git knows about a project's past. The binary runs git, and answers through `Repository`.

mod authorship;
mod commit;
mod gap;
mod log;
mod page;
mod repository;

pub(super) use authorship::{Origin, Quote, origins};
pub use commit::{BlobId, Change, Commit, Moment};
pub use gap::{Gap, Unchecked};
pub(super) use log::Log;
pub use page::{FilesByName, Page};
pub(super) use repository::History;
pub use repository::{Git, Repository};
