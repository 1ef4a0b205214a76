//! Which skills it is told about. By default it is told only their names and places.

use std::path::Path;
use std::sync::Arc;

use super::config::Config;
use crate::document::Document;
use crate::document::front_matter::{Closing, FrontMatter, Mending};
use crate::workspace::agents::item::{Entry, Group, Item, ON_CALL, When};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::search::Search;
use crate::workspace::agents::sent::Form;

const FOLDERS: [&str; 2] = [".agents/skills", ".codex/skills"];
const SEARCH: Search = Search {
    enters_folder: |name| !name.starts_with('.'),
    ..Search::for_skills(6)
};
const MAX_NAME_CHARS: usize = 64;
const MAX_DESCRIPTION_CHARS: usize = 1024;

pub fn add(loader: &mut Loader, owners: &[&Path], config: &Config) {
    for owner in owners {
        for folder in FOLDERS.map(|name| owner.join(name)) {
            for skill in loader.read_all(&folder, SEARCH) {
                let item = item(loader, &skill, &folder, config);
                loader.add(item.sent_as(Form::Body));
            }
        }
    }
}

fn item(loader: &mut Loader, skill: &Arc<Document>, folder: &Path, config: &Config) -> Item {
    match name(loader, skill) {
        Err(flaw) => Item::new(skill, Group::Skill, When::Never, flaw),
        Ok(_) if waits_for_a_call(loader, skill) => {
            Item::new(skill, Group::Skill, When::Later, ON_CALL)
        }
        Ok(name) => {
            let place = skill.path.strip_prefix(folder).unwrap_or(&skill.path);
            Item::listed(skill, Group::Skill, entry(&name, place, config))
        }
    }
}

/// Or else the flaw for which the skill is left out.
fn name(loader: &mut Loader, skill: &Document) -> Result<String, &'static str> {
    if loader.is_link(skill) {
        return Err("Codex follows no link to a `SKILL.md`");
    }
    if loader.workspace.files.has_bom(&skill.path) {
        return Err("Codex sees no front matter after a BOM");
    }
    let front_matter = front_matter(skill);
    loader.report_invalid(skill, &front_matter);
    if front_matter.is_broken() {
        return Err("its front matter is not valid YAML");
    }
    if front_matter.text("description").is_none() {
        return Err("its front matter has no description");
    }
    let folder = skill.path.parent().and_then(Path::file_name);
    let folder = folder.unwrap_or_default().to_string_lossy();
    let name = front_matter.text("name").unwrap_or(&folder);
    if name.chars().count() > MAX_NAME_CHARS {
        return Err("its name is too long");
    }
    Ok(name.into())
}

fn front_matter(skill: &Document) -> FrontMatter<'_> {
    FrontMatter::read_with(&skill.text, Closing::AtLineStart, Mending::Narrow)
}

fn waits_for_a_call(loader: &mut Loader, skill: &Document) -> bool {
    let Some(file) = loader.read(&skill.path.with_file_name("agents/openai.yaml")) else {
        return false;
    };
    let settings = FrontMatter::of_yaml(&file.text, Mending::Narrow);
    settings.text("policy.allow_implicit_invocation") == Some("false")
}

/// `r0` stands for the folder of the skills.
fn entry(name: &str, place: &Path, config: &Config) -> Entry {
    let file = format!(" (file: r0/{})", place.display());
    if config.omits_skill_descriptions {
        Entry::name_only(format!("- {name}:{file}"))
    } else {
        Entry::described(format!("- {name}: "), description, file)
    }
}

fn description(skill: &Document) -> String {
    let front_matter = front_matter(skill);
    let whole = front_matter.text("description").unwrap_or_default();
    whole.chars().take(MAX_DESCRIPTION_CHARS).collect()
}
