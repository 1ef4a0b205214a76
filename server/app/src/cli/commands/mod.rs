//! One file for each command, with its `Arguments` and its `run`. `main.rs` lists them for clap.

pub mod audit;
pub mod card;
pub mod check;
pub mod codes;
pub mod compare;
pub mod completions;
pub mod compress;
pub mod context;
pub mod convert;
pub mod explain;
pub mod fmt;
pub mod init;
pub mod tokens;
