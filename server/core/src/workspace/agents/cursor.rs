//! What Cursor loads when it is opened on a folder. These rules are from its documentation and its users' reports.
//! No test proves them.

use std::sync::Arc;

use super::item::{Group, Item, PROJECT_INSTRUCTIONS, When};
use super::loader::Loader;
use super::profile::{Misplaced, Profile};
use super::search::Search;
use super::sent::Form;
use super::standard_skills;
use crate::document::Document;
use crate::document::front_matter::{Closing, FrontMatter};

pub(super) const PROFILE: Profile = Profile {
    own_files: &[RULES, ".cursorrules", ".cursor/skills"],
    looks_up: false,
    load,
    misplaced,
    cut: |_, _| None,
};

const SKILLS: [&str; 4] = [
    ".cursor/skills",
    ".agents/skills",
    ".claude/skills",
    ".codex/skills",
];
const RULES: &str = ".cursor/rules";
const MDC: Search = Search::for_files(|name| name.ends_with(".mdc"));

fn load(loader: &mut Loader) {
    let folder = &loader.launch.folder;
    for name in ["AGENTS.md", "CLAUDE.md", ".cursorrules"] {
        loader.add_file(
            &folder.join(name),
            Group::Instructions,
            When::Start,
            PROJECT_INSTRUCTIONS,
        );
    }
    for rule in loader.read_all(&folder.join(RULES), MDC) {
        add_rule(loader, &rule);
    }
    if !loader.launch.has_listings() {
        return;
    }
    standard_skills::add(loader, &SKILLS);

    for (path, reason) in loader.named_below("AGENTS.md") {
        loader.add_file(path, Group::Instructions, When::Later, &reason);
    }
    for (owner, reason) in loader.owners_below(RULES) {
        for rule in loader.read_all(&owner.join(RULES), MDC) {
            loader.add(Item::new(&rule, Group::Rule, When::Later, &reason).sent_as(Form::Body));
        }
    }
}

/// Cursor itself writes `globs: *.ts`, which is not valid YAML, so that is no problem to report.
fn add_rule(loader: &mut Loader, rule: &Arc<Document>) {
    let mut front_matter = FrontMatter::read(&rule.text, Closing::AtLineStart);
    if !front_matter.is_mended {
        front_matter = loader.front_matter(rule, Closing::AtLineStart);
    }
    let globs = front_matter.list("globs");
    let (when, reason) = if front_matter.is_true("alwaysApply")
        || front_matter.as_written("alwaysApply") == Some("true")
    {
        (When::Start, "a rule that always applies".into())
    } else if !globs.is_empty() {
        (
            When::Later,
            format!("when it works on {}", globs.join(", ")),
        )
    } else if front_matter.text("description").is_some() {
        (When::Later, "when its description fits the task".into())
    } else {
        (When::Later, "when you mention it".into())
    };
    loader.add(Item::new(rule, Group::Rule, when, reason).sent_as(Form::Body));
}

fn misplaced(path: &str) -> Option<Misplaced> {
    let (_, rule) = path.split_once("/.cursor/rules/")?;
    // Some versions read a folder's `RULE.md`.
    (rule.ends_with(".md") && !rule.ends_with("/RULE.md")).then_some(Misplaced {
        rule: "reads only `.mdc` files in `.cursor/rules`",
        advice: "rename it to `.mdc`, and say in its front matter when it applies",
        // Subfolders also hold notes for the rules to point at.
        telling_key: rule.contains('/').then_some("alwaysApply"),
    })
}
