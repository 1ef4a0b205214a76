//! The steps of its start, and the near misses of the names that it looks for.

use super::settings::Settings;
use super::{entries, instructions, listings, plugins};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::loading::Extent;
use crate::workspace::agents::profile::{Misplaced, Profile};

pub const PROFILE: Profile = Profile {
    own_files: &["CLAUDE.md", "CLAUDE.local.md", ".claude", ".claude-plugin"],
    looks_up: true,
    load,
    misplaced,
    cut: |_, document| entries::cut(document),
};

fn load(loader: &mut Loader) {
    let settings = Settings::read(loader);
    instructions::add(loader, &settings);
    if loader.launch.has_listings() {
        listings::add(loader, &settings);
    }
    if loader.launch.extent == Extent::Everything {
        plugins::add(loader);
    }
}

fn misplaced(path: &str) -> Option<Misplaced> {
    if path != "/CLAUDE.md" && path.eq_ignore_ascii_case("/CLAUDE.md") {
        return Some(Misplaced {
            rule: "looks for `CLAUDE.md` in exactly these letters, on a system that tells them apart",
            advice: "rename it to `CLAUDE.md`",
            telling_key: None,
        });
    }
    let (_, inside) = path.rsplit_once("/.claude/")?;
    let parts: Vec<&str> = inside.split('/').collect();
    match parts[..] {
        ["rules", .., name] if [".mdc", ".markdown"].iter().any(|it| name.ends_with(it)) => {
            Some(Misplaced {
                rule: "reads only `.md` files in `.claude/rules`",
                advice: "rename it to `.md`",
                telling_key: None,
            })
        }
        ["skills", name] if name.ends_with(".md") => Some(SKILL),
        ["skills", _, name] if name != "SKILL.md" && name.eq_ignore_ascii_case("SKILL.md") => {
            Some(SKILL)
        }
        ["skills", group, _, .., "SKILL.md"] if !is_put_aside(group) => Some(SKILL),
        _ => None,
    }
}

/// People turn skills off by moving them into a folder such as `_archive`.
fn is_put_aside(folder: &str) -> bool {
    const WORDS: [&str; 6] = [
        "archive",
        "backup",
        "deprecated",
        "disabled",
        "draft",
        "template",
    ];
    let name = folder.to_ascii_lowercase();
    name.starts_with(['_', '.']) || WORDS.iter().any(|word| name.contains(word))
}

const SKILL: Misplaced = Misplaced {
    rule: "finds a skill only as `.claude/skills/NAME/SKILL.md`",
    advice: "move it there",
    telling_key: Some("description"),
};
