//! Snapshots of what a person sees: findings, fixes, hovers and hints, each with its range drawn.
//!
//! After a change that you mean, run `INSTA_UPDATE=always cargo test` and read the diff.

mod command_line;
mod draw;
mod editor;
