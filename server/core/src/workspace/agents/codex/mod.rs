//! What Codex loads, in a project that the user trusts.

mod config;
mod cut;
mod instructions;
mod profile;
mod skills;
mod subagents;

pub(super) use profile::PROFILE;
