//! The folders in which agents keep prompts of any name.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::front_matter::{Closing, FrontMatter};
use super::kind::is_markdown;

/// Cursor's oldest file of rules. It has no extension, so a walk does not pick it up.
pub const CURSOR_RULES: &str = ".cursorrules";

pub const AGENT_FOLDERS: [&str; 6] = [
    ".claude", ".cursor", ".agents", ".codex", ".gemini", ".github",
];
pub const PLUGIN_PARTS: [&str; 3] = ["agents", "commands", "skills"];

/// Formats are read from so many levels of a folder such as `skills`, its own included.
pub const MAX_FORMAT_DEPTH: usize = 4;

/// The files that an agent loads for their name alone, when it works in their folder.
const INSTRUCTION_FILES: [&str; 6] = [
    "CLAUDE.md",
    "CLAUDE.local.md",
    "AGENTS.md",
    "AGENTS.override.md",
    "GEMINI.md",
    CURSOR_RULES,
];

/// The top folders of the plugins that are known in some folder. Each set was named by one folder
/// above, and is shared by all below that.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plugins(Vec<Arc<BTreeSet<PathBuf>>>);

impl Plugins {
    pub fn contains(&self, folder: &Path) -> bool {
        self.0.iter().any(|folders| folders.contains(folder))
    }

    #[must_use]
    pub fn with(&self, folders: BTreeSet<PathBuf>) -> Self {
        let mut plugins = self.clone();
        if !folders.is_empty() {
            plugins.0.push(Arc::new(folders));
        }
        plugins
    }

    /// Whether `path` is under the `agents`, `commands` or `skills` of one of them.
    pub fn have_part(&self, path: &Path) -> bool {
        let is_part = |folder: &Path| {
            has_name(folder, &PLUGIN_PARTS) && folder.parent().is_some_and(|it| self.contains(it))
        };
        !self.0.is_empty() && path.ancestors().skip(1).any(is_part)
    }
}

pub fn is_instruction_file(path: &Path) -> bool {
    has_name(path, &INSTRUCTION_FILES)
}

pub fn is_agent_folder(folder: &Path) -> bool {
    has_name(folder, &AGENT_FOLDERS)
}

/// The agent that the file at `path`, from the project's root, defines.
pub fn agent_of(path: &Path, text: &str) -> Option<String> {
    let folders = path.parent()?.iter().rev().take(MAX_FORMAT_DEPTH);
    let mut folders = folders.skip_while(|name| !PLUGIN_PARTS.iter().any(|part| name == part));
    let is_in_skill = folders.clone().any(|name| name == "skills");
    if folders.next()? != "agents" || is_in_skill || !may_be_prompt(path) {
        return None;
    }
    let stem = path.file_stem()?.to_str()?;
    let front_matter = FrontMatter::read(text, Closing::Anywhere);
    let name = front_matter
        .text("name")
        .or(front_matter.as_written("name"));
    Some(name.unwrap_or(stem.trim_end_matches(".agent")).into())
}

/// Markdown other than a README, which is for people wherever it lies.
pub(super) fn may_be_prompt(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default();
    is_markdown(path) && !stem.eq_ignore_ascii_case("README")
}

/// Whether `path`, from the project's root, is in a folder where an agent keeps prompts.
pub fn is_in_prompt_folder(path: &Path) -> bool {
    let mut pairs = path.iter().zip(path.iter().skip(1));
    pairs.any(|(folder, part)| keeps_prompts_in(folder, part))
}

fn keeps_prompts_in(folder: &OsStr, part: &OsStr) -> bool {
    let is_one_of = |names: &[&str]| names.iter().any(|name| part == *name);
    match folder.to_str() {
        Some(".claude") => true,
        Some(".cursor") => part != "plans",
        Some(".agents" | ".codex" | ".gemini") => is_one_of(&PLUGIN_PARTS),
        Some(".github") => is_one_of(&["agents", "chatmodes", "instructions", "prompts", "skills"]),
        _ => false,
    }
}

/// Whether a folder that git ignores is searched for prompts: `.claude`, a folder in it such as
/// `skills`, or one skill. Deeper down, an ignored folder holds build output.
pub fn holds_local_prompts(folder: &Path) -> bool {
    let mut names: Vec<&OsStr> = folder.iter().rev().take(3).collect();
    names.reverse();
    let is_inside = names.windows(2).any(|it| keeps_prompts_in(it[0], it[1]));
    (is_inside || is_agent_folder(folder)) && !folder.ends_with("node_modules")
}

fn has_name(path: &Path, names: &[&str]) -> bool {
    let name = path.file_name().unwrap_or_default();
    names.iter().any(|known| name == *known)
}
