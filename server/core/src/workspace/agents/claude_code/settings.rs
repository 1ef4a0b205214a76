//! The parts of its `settings.json` files that change what it loads.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet};
use serde::Deserialize;

use crate::base::text::quoted;
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::loading::ProblemKind;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    claude_md_excludes: Vec<String>,
    pub skill_overrides: BTreeMap<String, String>,
    permissions: Permissions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Permissions {
    deny: Vec<String>,
}

impl Settings {
    /// All that apply, merged.
    pub fn read(loader: &mut Loader) -> Self {
        let mut merged = Self::default();
        for path in paths(loader) {
            let Some(file) = loader.read(&path) else {
                continue;
            };
            let text = file.text.trim_start_matches('\u{feff}');
            match serde_json::from_str(text) {
                Ok(settings) => {
                    report_relative_exclusion(loader, &path, &settings);
                    merged.add(settings);
                }
                Err(_) if text.trim().is_empty() => {}
                Err(error) => {
                    let cause = format!("it is not valid ({error})");
                    let effect = "Claude Code ignores all of it";
                    loader.report(&path, ProblemKind::Settings { cause, effect });
                }
            }
        }
        merged
    }

    fn add(&mut self, later: Self) {
        self.claude_md_excludes.extend(later.claude_md_excludes);
        self.skill_overrides.extend(later.skill_overrides);
        self.permissions.deny.extend(later.permissions.deny);
    }

    /// They are matched with absolute paths, so a pattern such as `docs/CLAUDE.md` excludes nothing.
    pub fn excluded(&self) -> GlobSet {
        let mut globs = Vec::new();
        for pattern in &self.claude_md_excludes {
            globs.extend(GlobBuilder::new(pattern).literal_separator(true).build());
        }
        GlobSet::new(globs).unwrap_or_default()
    }

    pub fn denies_subagent(&self, name: &str) -> bool {
        self.permissions.deny.contains(&format!("Agent({name})"))
    }
}

fn report_relative_exclusion(loader: &mut Loader, path: &Path, settings: &Settings) {
    let is_relative = |pattern: &&String| {
        !pattern.starts_with(['/', '{', '!'])
            && !pattern.starts_with("**")
            && !pattern.contains(':')
    };
    if let Some(pattern) = settings.claude_md_excludes.iter().find(is_relative) {
        let cause = format!(
            "{} in `claudeMdExcludes` does not start with `**/`",
            quoted(pattern)
        );
        let effect = "it excludes nothing";
        loader.report(path, ProblemKind::Settings { cause, effect });
    }
}

/// A later file holds over an earlier one. Started in a subfolder, it reads the repository's local
/// settings, but not its shared ones.
fn paths(loader: &Loader) -> Vec<PathBuf> {
    let folder = &loader.launch.folder;
    let mut paths = Vec::from_iter(loader.in_home(".claude/settings.json"));
    paths.push(folder.join(".claude/settings.json"));
    paths.push(folder.join(".claude/settings.local.json"));
    paths.push(loader.repository().join(".claude/settings.local.json"));
    paths.dedup();
    paths
}
