//! What Gemini CLI loads.

mod instructions;
mod profile;
mod settings;
mod skills;
mod subagents;

pub(super) use instructions::importing;
pub(super) use profile::PROFILE;
