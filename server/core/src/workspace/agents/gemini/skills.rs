//! Which skills it is told about.

use rustc_hash::FxHashSet;

use super::settings::Settings;
use crate::document::Document;
use crate::document::front_matter::{Closing, FrontMatter};
use crate::workspace::agents::item::{Entry, Group, Item, When};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::search::Search;
use crate::workspace::agents::sent::Form;

/// Of two skills with one name, the earlier folder's holds.
const FOLDERS: [&str; 2] = [".agents/skills", ".gemini/skills"];
const SEARCH: Search = Search {
    enters_folder: |name| !name.starts_with('.') && name != "node_modules",
    ..Search::for_skills(1)
};
/// In a name, each of these becomes a hyphen.
const RESERVED_CHARS: [char; 9] = [':', '\\', '/', '<', '>', '*', '?', '"', '|'];

/// Only the folder of the launch has skills, and none above it.
pub fn add(loader: &mut Loader, settings: &Settings) {
    let mut folders = Vec::from(FOLDERS.map(|name| loader.launch.folder.join(name)));
    folders.extend(FOLDERS.iter().filter_map(|name| loader.in_home(name)));
    let mut names = FxHashSet::default();
    for folder in folders {
        let mut skills = loader.read_all(&folder, SEARCH);
        // A `SKILL.md` with no folder of its own comes last.
        skills.sort_by_key(|skill| skill.path.parent() == Some(&folder));
        for skill in skills {
            let front_matter = loader.front_matter(&skill, Closing::AtLineStart);
            let never = |reason| Item::new(&skill, Group::Skill, When::Never, reason);
            let item = match name(&front_matter) {
                None => never("no name and description can be read from its front matter"),
                Some(name) if !names.insert(name.clone()) => never("another skill has its name"),
                Some(name) if settings.turns_off_skill(&name) => never("the settings turn it off"),
                Some(name) => {
                    let location = loader.name_of(&skill.path);
                    Item::listed(&skill, Group::Skill, entry(&name, &location))
                }
            };
            loader.add(item.sent_as(Form::Body));
        }
    }
}

/// `None` also if it has no description.
fn name(front_matter: &FrontMatter) -> Option<String> {
    field(front_matter, "description")?;
    Some(field(front_matter, "name")?.replace(RESERVED_CHARS, "-"))
}

/// Where the YAML is of no use, the line is taken as it stands.
fn field<'a>(front_matter: &'a FrontMatter, key: &str) -> Option<&'a str> {
    front_matter.text(key).or(front_matter.as_written(key))
}

/// The real entry has the whole path, which differs by machine.
fn entry(name: &str, location: &str) -> Entry {
    Entry::described(
        format!("  <skill>\n    <name>{name}</name>\n    <description>"),
        description,
        format!("</description>\n    <location>{location}</location>\n  </skill>"),
    )
}

pub fn description(file: &Document) -> String {
    let front_matter = FrontMatter::read(&file.text, Closing::AtLineStart);
    field(&front_matter, "description")
        .unwrap_or_default()
        .into()
}
