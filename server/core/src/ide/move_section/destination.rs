//! Where a moved section goes, and how an agent is told so.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::base::markdown::plain_text;
use crate::base::text::relative;
use crate::document::places::{is_agent_folder, is_instruction_file};
use crate::document::{Document, Section, SectionKind};
use crate::workspace::{Node, Workspace};

const SKILL_FILE: &str = "SKILL.md";
/// No agent loads what is in a folder of this name.
const FOLDER: &str = "docs";
const MAX_STEM_CHARS: usize = 40;
const MAX_NUMBER: usize = 20;

/// Where letter case is ignored, agents load files of these names. Windows keeps the last four for devices.
const RESERVED_STEMS: [&str; 9] = [
    "agents", "claude", "gemini", "skill", "readme", "aux", "con", "nul", "prn",
];

pub struct Destination {
    pub path: PathBuf,
    /// From the skill's folder, or else from the project's root.
    pub name: String,
    is_in_skill: bool,
}

impl Destination {
    /// `None` if there is no place that every reader of the document can reach.
    pub fn of(document: &Document, section: &Section, workspace: &Workspace) -> Option<Self> {
        let is_in_skill = document.path.ends_with(SKILL_FILE);
        let (base, folder) = if is_in_skill {
            let folder = document.path.parent()?;
            (folder, folder.to_path_buf())
        } else {
            let root = document.context.root.as_deref()?;
            (root, owner(document, root, workspace)?.join(FOLDER))
        };
        if matches!(
            workspace.files.node(&folder),
            Some(Node::File | Node::BrokenLink)
        ) {
            return None;
        }
        let stem = stem(&plain_text(document.slice(section.name)));
        let path = free_path(&folder, &stem, document, workspace)?;

        let has_link = |path: &Path| is_behind_link(path, base, workspace);
        if has_link(&document.path) || has_link(&path) {
            return None;
        }
        // Private text must not get into the repository, nor shared text out of it.
        let is_optional = workspace.files.are_optional(&[&document.path, &path]);
        let is_private = is_optional[0] || document.path.ends_with("CLAUDE.local.md");
        (is_private == is_optional[1]).then(|| Self {
            name: relative(&path, base),
            path,
            is_in_skill,
        })
    }

    /// The line that stands for the section. It is a heading or a tag itself, or it would read as a part
    /// of the section above. In backticks, the path is no import.
    pub fn pointer(&self, kind: SectionKind, title: &str) -> String {
        let place = if self.is_in_skill {
            " in this skill's folder"
        } else {
            ""
        };
        let name = &self.name;
        match kind {
            SectionKind::Heading { level } => format!(
                "{} For \"{title}\", read `{name}`{place}",
                "#".repeat(level)
            ),
            SectionKind::Tag { .. } => {
                format!("<{title}>For this, read `{name}`{place}.</{title}>")
            }
        }
    }
}

/// The folder whose work the document is about. `None` for a document that is used in other
/// projects, or is itself read on demand.
fn owner<'a>(document: &'a Document, root: &'a Path, workspace: &Workspace) -> Option<&'a Path> {
    let path = &*document.path;
    let is_users_own = is_agent_folder(root) || workspace.files.home().as_deref() == Some(root);
    if is_users_own || document.context.plugins.have_part(path) {
        return None;
    }
    let folders = || {
        path.ancestors()
            .skip(1)
            .take_while(|it| it.starts_with(root))
    };
    let is_skill = |folder: &Path| workspace.files.node(&folder.join(SKILL_FILE)).is_some();
    if !is_instruction_file(path) && folders().any(is_skill) {
        return None;
    }
    match folders().filter(|folder| is_agent_folder(folder)).last() {
        Some(agent_folder) => agent_folder.parent(),
        None if is_instruction_file(path) => path.parent(),
        None => Some(root),
    }
}

/// "build-test" for "Build & Test".
fn stem(title: &str) -> String {
    let title = title.to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric());
    let mut stem = String::new();
    for word in words.filter(|word| !word.is_empty()) {
        let fits = stem.chars().count() + word.chars().count() <= MAX_STEM_CHARS;
        if !fits && !stem.is_empty() {
            break;
        }
        stem.extend(word.chars().take(MAX_STEM_CHARS));
        stem.push('-');
    }
    match stem.trim_end_matches('-') {
        "" => "section".into(),
        stem if RESERVED_STEMS.contains(&stem) => format!("{stem}-notes"),
        stem => stem.into(),
    }
}

fn free_path(
    folder: &Path,
    stem: &str,
    document: &Document,
    workspace: &Workspace,
) -> Option<PathBuf> {
    // Another clone may be on a file system that ignores letter case.
    let entries = workspace.files.list(folder).into_iter();
    let taken: FxHashSet<String> = entries.map(|(name, _)| name.to_lowercase()).collect();
    for number in 1..=MAX_NUMBER {
        let name = match number {
            1 => format!("{stem}.md"),
            _ => format!("{stem}-{number}.md"),
        };
        let path = folder.join(&name);
        // A link or an import that leads nowhere now must not come to lead here.
        let is_mentioned = document.text.contains(&name);
        if !taken.contains(&name) && !is_mentioned && workspace.files.node(&path).is_none() {
            return Some(path);
        }
    }
    None
}

/// Whether `path`, or a folder between `base` and it, is a symbolic link.
fn is_behind_link(path: &Path, base: &Path, workspace: &Workspace) -> bool {
    let files = &workspace.files;
    path.strip_prefix(base).map_or(true, |inside| {
        files.identity(path) != files.identity(base).join(inside)
    })
}
