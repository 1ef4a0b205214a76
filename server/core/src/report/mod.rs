//! What the command line makes of documents, beyond their findings.

pub mod convert;
pub mod explain;
pub mod saving;
