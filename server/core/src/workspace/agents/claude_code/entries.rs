//! What it is told about one skill, command or subagent.

use std::path::Path;
use std::sync::Arc;

use super::named::Named;
use crate::base::text::grouped;
use crate::document::Document;
use crate::document::front_matter::{self, Closing, FrontMatter};
use crate::schema::Agent;
use crate::workspace::agents::item::{Entry, Group, Item, ON_CALL, When};
use crate::workspace::agents::profile::Cut;
use crate::workspace::agents::sent::Form;

const MAX_DESCRIPTION_CHARS: usize = 1536;
/// Of a first line that stands in for a description.
const MAX_FIRST_LINE_CHARS: usize = 100;

/// A skill or a command, as its own front matter has it. `prefix` is that of its plugin, or empty.
pub fn skill(named: &Named, group: Group, front_matter: &FrontMatter, prefix: &str) -> Item {
    let Named { name, document, .. } = named;
    if waits_for_a_call(front_matter) {
        return Item::new(document, group, When::Later, ON_CALL).sent_as(Form::Body);
    }
    let before = match front_matter.text("name") {
        Some(own) if group == Group::Skill && own != name && !own.contains([' ', '/']) => {
            format!("- {prefix}{name} ({prefix}{own}): ")
        }
        _ => format!("- {prefix}{name}: "),
    };
    let entry = Entry::described(before, sent_description, String::new());
    Item::listed(document, group, entry).sent_as(Form::Body)
}

fn waits_for_a_call(front_matter: &FrontMatter) -> bool {
    let value = front_matter.text("disable-model-invocation");
    let value = value.unwrap_or_default().to_ascii_lowercase();
    matches!(value.as_str(), "true" | "yes" | "on" | "1")
}

fn sent_description(skill: &Document) -> String {
    let whole = description(skill);
    whole.chars().take(MAX_DESCRIPTION_CHARS).collect()
}

fn description(skill: &Document) -> String {
    let front_matter = FrontMatter::read(&skill.text, Closing::Anywhere);
    let description = match front_matter.text("description") {
        Some(written) => written.into(),
        None => first_line(skill),
    };
    match front_matter.text("when_to_use") {
        Some(when) => format!("{description} - {when}"),
        None => description,
    }
}

fn first_line(skill: &Document) -> String {
    let body = front_matter::body(&skill.text, Closing::Anywhere).trim_start();
    let line = body.lines().next().unwrap_or_default();
    let words = line.trim_start_matches('#').trim();
    words.chars().take(MAX_FIRST_LINE_CHARS).collect()
}

pub fn subagent(document: &Arc<Document>, name: &str, front_matter: &FrontMatter) -> Item {
    let after = format!(" (Tools: {})", tools(front_matter));
    let entry = Entry::described(format!("- {name}: "), subagent_description, after);
    Item::listed(document, Group::Subagent, entry).sent_as(Form::Body)
}

fn tools(front_matter: &FrontMatter) -> String {
    let allowed = front_matter.list("tools");
    let refused = front_matter.list("disallowedTools");
    if !allowed.is_empty() {
        allowed.join(", ")
    } else if !refused.is_empty() {
        format!("All tools except {}", refused.join(", "))
    } else {
        "All tools".into()
    }
}

fn subagent_description(subagent: &Document) -> String {
    let front_matter = FrontMatter::read(&subagent.text, Closing::Anywhere);
    let written = front_matter.text("description").unwrap_or_default();
    written.replace("\\n", "\n")
}

/// The name of a project's subagent, if it has what it needs to be one.
pub fn subagent_name<'a>(front_matter: &'a FrontMatter) -> Option<&'a str> {
    front_matter.string("description")?;
    let name = front_matter.string("name")?;
    (!name.contains(':')).then_some(name)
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
    if length <= MAX_DESCRIPTION_CHARS || waits_for_a_call(&front_matter) {
        return None;
    }
    let (key, subject) = match front_matter.text("when_to_use") {
        Some(_) => ("when_to_use", "the description with `when_to_use`"),
        None => ("description", "the description"),
    };
    Some(Cut {
        agent: Agent::ClaudeCode,
        span: front_matter.span_of(key, &document.text)?,
        lost: length - MAX_DESCRIPTION_CHARS,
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
    let above_own_folder = path.ancestors().nth(2);
    let is_skill =
        path.ends_with("SKILL.md") && above_own_folder.is_some_and(|it| is_part(it, "skills"));
    is_skill || path.ancestors().any(|folder| is_part(folder, "commands"))
}
