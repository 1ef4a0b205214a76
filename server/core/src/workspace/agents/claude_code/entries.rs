//! What it is told about one skill, command or subagent.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use crate::base::text::grouped;
use crate::document::Document;
use crate::document::front_matter::{self, Closing, FrontMatter, Value};
use crate::schema::Agent;
use crate::workspace::agents::item::{Entry, Group, Item, When};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::profile::Cut;
use crate::workspace::agents::search::Search;
use crate::workspace::agents::sent::Form;

const MAX_DESCRIPTION_CHARS: usize = 1536;
/// Of a first line that stands in for a description.
const MAX_FIRST_LINE_CHARS: usize = 100;

const MARKDOWN: Search = Search {
    enters_folder: |name| name != "node_modules",
    ..Search::for_files(|name| name.ends_with(".md"))
};

/// A file with the name that its place gives it, such as `review` or `git:sync`.
pub struct Named {
    pub name: String,
    pub document: Arc<Document>,
}

/// Each skill has a folder directly in `folder`.
pub fn skills_in(loader: &mut Loader, folder: &Path) -> Vec<Named> {
    let mut skills = loader.read_all(folder, Search::for_skills(1));
    skills.retain(|skill| skill.path.parent() != Some(folder));
    skills
        .into_iter()
        .map(|skill| named(skill, folder))
        .collect()
}

/// A folder with a `SKILL.md` is one command, whatever else it holds.
pub fn commands_in(loader: &mut Loader, folder: &Path) -> Vec<Named> {
    let paths = loader.search(folder, MARKDOWN);
    let skills: BTreeSet<_> = paths
        .iter()
        .filter(|path| path.ends_with("SKILL.md"))
        .map(|path| path.parent())
        .collect();
    let commands = paths
        .iter()
        .filter(|path| path.ends_with("SKILL.md") || !skills.contains(&path.parent()));
    commands
        .filter_map(|path| Some(named(loader.read(path)?, folder)))
        .collect()
}

pub fn subagents_in(loader: &mut Loader, folder: &Path) -> Vec<Named> {
    let subagents = loader.read_all(folder, MARKDOWN).into_iter();
    subagents.map(|subagent| named(subagent, folder)).collect()
}

pub fn named(document: Arc<Document>, folder: &Path) -> Named {
    let place = match document.path.parent() {
        Some(own_folder) if document.path.ends_with("SKILL.md") => own_folder.into(),
        _ => document.path.with_extension(""),
    };
    let inside = place.strip_prefix(folder).unwrap_or(&place);
    let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
    let name = parts.join(":");
    Named { name, document }
}

/// A skill or a command, as its own front matter has it. `prefix` is that of its plugin, or empty.
pub fn skill(named: &Named, group: Group, front_matter: &FrontMatter, prefix: &str) -> Item {
    let Named { name, document } = named;
    let is_hidden = front_matter
        .text("disable-model-invocation")
        .is_some_and(|value| {
            ["true", "yes", "on", "1"]
                .iter()
                .any(|yes| value.eq_ignore_ascii_case(yes))
        });
    if is_hidden {
        return Item::new(document, group, When::Later, "when you call it").sent_as(Form::Body);
    }
    let before = match front_matter.text("name") {
        Some(own) if group == Group::Skill && own != name && !own.contains([' ', '/']) => {
            format!("- {prefix}{name} ({prefix}{own}): ")
        }
        _ => format!("- {prefix}{name}: "),
    };
    let describe = |skill: &Document| {
        description(skill)
            .chars()
            .take(MAX_DESCRIPTION_CHARS)
            .collect()
    };
    Item::listed(
        document,
        group,
        Entry::described(before, describe, String::new()),
    )
    .sent_as(Form::Body)
}

fn description(skill: &Document) -> String {
    let front_matter = FrontMatter::read(&skill.text, Closing::Anywhere);
    let description = front_matter
        .text("description")
        .map_or_else(|| first_line(skill), str::to_owned);
    match front_matter.text("when_to_use") {
        Some(when) => format!("{description} - {when}"),
        None => description,
    }
}

fn first_line(skill: &Document) -> String {
    let body = front_matter::body(&skill.text, Closing::Anywhere).trim_start();
    let line = body
        .lines()
        .next()
        .unwrap_or_default()
        .trim_start_matches('#');
    line.trim().chars().take(MAX_FIRST_LINE_CHARS).collect()
}

pub fn subagent(document: &Arc<Document>, name: &str, front_matter: &FrontMatter) -> Item {
    let tools = match (
        front_matter.list("tools"),
        front_matter.list("disallowedTools"),
    ) {
        (allowed, _) if !allowed.is_empty() => allowed.join(", "),
        (_, refused) if !refused.is_empty() => format!("All tools except {}", refused.join(", ")),
        _ => "All tools".into(),
    };
    let describe = |subagent: &Document| {
        let front_matter = FrontMatter::read(&subagent.text, Closing::Anywhere);
        front_matter
            .text("description")
            .unwrap_or_default()
            .replace("\\n", "\n")
    };
    let entry = Entry::described(
        format!("- {name}: "),
        describe,
        format!(" (Tools: {tools})"),
    );
    Item::listed(document, Group::Subagent, entry).sent_as(Form::Body)
}

/// The name of a project's subagent, if it has what it needs to be one.
pub fn subagent_name<'a>(front_matter: &'a FrontMatter) -> Option<&'a str> {
    let string = |key| {
        front_matter
            .text(key)
            .filter(|_| matches!(front_matter.get(key), Some(Value::Text(_))))
    };
    string("description")?;
    string("name").filter(|name| !name.contains(':'))
}

/// The globs in `paths`, unless they take in every file.
pub fn narrowing_paths(front_matter: &FrontMatter) -> Option<String> {
    let globs = front_matter.list("paths");
    let narrows = |glob: &&str| !matches!(glob.strip_suffix("/**").unwrap_or(glob), "" | "**");
    globs.iter().any(narrows).then(|| globs.join(", "))
}

/// The description of a skill or command that is too long for its entry.
pub fn cut(document: &Document) -> Option<Cut> {
    if document.text.len() <= MAX_DESCRIPTION_CHARS || !is_skill_or_command(document) {
        return None;
    }
    let front_matter = FrontMatter::read(&document.text, Closing::Anywhere);
    let length = description(document).chars().count();
    if length <= MAX_DESCRIPTION_CHARS || front_matter.is_true("disable-model-invocation") {
        return None;
    }
    let (key, subject) = match front_matter.text("when_to_use") {
        Some(_) => ("when_to_use", "the description with `when_to_use`"),
        None => ("description", "the description"),
    };
    Some(Cut {
        agent: Agent::ClaudeCode,
        span: front_matter.span_of(key, &document.text)?,
        problem: format!(
            "{subject} has {} characters, and Claude Code reads the first {}",
            grouped(length),
            grouped(MAX_DESCRIPTION_CHARS)
        ),
        advice: "shorten it, and move the rest into the body",
    })
}

fn is_skill_or_command(document: &Document) -> bool {
    let path = &document.path;
    let is_ours =
        |folder: &Path| folder.ends_with(".claude") || document.context.plugins.contains(folder);
    let is_part =
        |folder: &Path, name: &str| folder.ends_with(name) && folder.parent().is_some_and(is_ours);
    let is_skill = path.ends_with("SKILL.md")
        && path
            .ancestors()
            .nth(2)
            .is_some_and(|it| is_part(it, "skills"));
    is_skill || path.ancestors().any(|folder| is_part(folder, "commands"))
}
