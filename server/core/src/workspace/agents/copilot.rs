//! What Copilot loads in VS Code. These rules are from its documentation and code. No test proves them.

use std::sync::Arc;

use super::item::{Group, Item, PROJECT_INSTRUCTIONS, When};
use super::loader::Loader;
use super::profile::{Misplaced, Profile};
use super::search::Search;
use super::sent::Form;
use super::standard_skills;
use crate::document::Document;
use crate::document::front_matter::Closing;

pub(super) const PROFILE: Profile = Profile {
    own_files: &[
        ".github/copilot-instructions.md",
        ".github/instructions",
        ".github/agents",
        ".github/skills",
    ],
    looks_up: false,
    load,
    misplaced,
    cut: |_, _| None,
};

const INSTRUCTIONS: [&str; 5] = [
    ".github/copilot-instructions.md",
    "AGENTS.md",
    "CLAUDE.md",
    ".claude/CLAUDE.md",
    "CLAUDE.local.md",
];
const SKILLS: [&str; 3] = [".github/skills", ".claude/skills", ".agents/skills"];
const EVERY_FILE: [&str; 3] = ["**", "**/*", "*"];
const MARKDOWN: Search = Search::for_files(|name| name.ends_with(".md"));

fn load(loader: &mut Loader) {
    let folder = &loader.launch.folder;
    for name in INSTRUCTIONS {
        loader.add_file(
            &folder.join(name),
            Group::Instructions,
            When::Start,
            PROJECT_INSTRUCTIONS,
        );
    }
    let instructions = Search::for_files(|name| name.ends_with(".instructions.md"));
    for rule in loader.read_all(&folder.join(".github/instructions"), instructions) {
        add_rule(loader, &rule, "applyTo", When::Later);
    }
    for rule in loader.read_all(&folder.join(".claude/rules"), MARKDOWN) {
        add_rule(loader, &rule, "paths", When::Start);
    }
    if !loader.launch.has_listings() {
        return;
    }
    standard_skills::add(loader, &SKILLS);
    for (name, group) in [
        (".github/agents", Group::Subagent),
        (".github/prompts", Group::Command),
    ] {
        for file in loader.read_all(&folder.join(name), MARKDOWN) {
            loader.add(
                Item::new(&file, group, When::Later, "when you choose it").sent_as(Form::Body),
            );
        }
    }
}

/// `key` holds its globs, and `unscoped` is when it is loaded if it has none.
fn add_rule(loader: &mut Loader, rule: &Arc<Document>, key: &str, unscoped: When) {
    let front_matter = loader.front_matter(rule, Closing::AtLineStart);
    let globs = front_matter.list(key);
    let applies_everywhere = globs.iter().any(|glob| EVERY_FILE.contains(glob));
    let (when, reason) = if applies_everywhere || (globs.is_empty() && unscoped == When::Start) {
        (When::Start, "a rule for every file".into())
    } else if globs.is_empty() {
        (
            When::Later,
            "when you attach it, or its description fits the task".into(),
        )
    } else {
        (
            When::Later,
            format!("when it works on {}", globs.join(", ")),
        )
    };
    loader.add(Item::new(rule, Group::Rule, when, reason).sent_as(Form::Body));
}

fn misplaced(path: &str) -> Option<Misplaced> {
    let (_, name) = path.split_once("/.github/instructions/")?;
    (name.ends_with(".md") && !name.ends_with(".instructions.md")).then_some(Misplaced {
        rule: "reads only `*.instructions.md` in `.github/instructions`",
        advice: "end its name in `.instructions.md`",
        telling_key: Some("applyTo"),
    })
}
