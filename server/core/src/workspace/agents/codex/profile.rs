//! The steps of its start.

use super::config::Config;
use super::cut::cut;
use super::{instructions, skills, subagents};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::profile::Profile;

pub const PROFILE: Profile = Profile {
    own_files: &[
        "AGENTS.md",
        "AGENTS.override.md",
        ".codex",
        ".agents/skills",
    ],
    looks_up: true,
    load,
    misplaced: |_| None,
    cut,
};

fn load(loader: &mut Loader) {
    let config = Config::read(loader);
    instructions::add(loader, &config);
    if !loader.launch.has_listings() {
        return;
    }

    let home = loader.in_home("");
    let mut nearest_first = loader.folders_from(loader.repository());
    nearest_first.reverse();
    nearest_first.extend(home.as_deref());
    skills::add(loader, &nearest_first, &config);
    subagents::add(loader, &nearest_first);
}
