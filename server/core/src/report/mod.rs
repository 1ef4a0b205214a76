//! What the command line makes of documents, beyond their findings.

pub mod audit;
pub mod convert;
pub mod explain;
pub mod saving;
