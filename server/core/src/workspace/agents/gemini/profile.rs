//! The steps of its start.

use super::settings::Settings;
use super::{instructions, skills, subagents};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::profile::Profile;

pub const PROFILE: Profile = Profile {
    own_files: &["GEMINI.md", ".gemini/settings.json", ".gemini/skills"],
    looks_up: true,
    load,
    misplaced: |_| None,
    cut: |_, _| None,
};

fn load(loader: &mut Loader) {
    let settings = Settings::read(loader);
    instructions::add(loader, &settings);
    if !loader.launch.has_listings() {
        return;
    }
    skills::add(loader, &settings);
    subagents::add(loader);
}
