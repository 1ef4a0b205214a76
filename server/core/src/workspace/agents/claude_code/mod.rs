//! What Claude Code loads.

mod entries;
mod instructions;
mod listings;
mod manifests;
mod named;
mod plugins;
mod profile;
mod settings;

pub(super) use instructions::{has_own_name, importing, is_top, tops_in};
pub(super) use profile::PROFILE;
