//! Which subagents it is told about.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::skills::description;
use crate::document::Document;
use crate::document::front_matter::{Closing, FrontMatter, Value};
use crate::workspace::agents::item::{Entry, Group, Item, When};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::search::Search;
use crate::workspace::agents::sent::Form;

const FOLDER: &str = ".gemini/agents";
const SEARCH: Search = Search {
    depth: 0,
    ..Search::for_files(|name| name.ends_with(".md") && !name.starts_with('_'))
};
/// With any other key, a subagent is left out.
const KEYS: [&str; 10] = [
    "kind",
    "name",
    "description",
    "display_name",
    "tools",
    "mcp_servers",
    "model",
    "temperature",
    "max_turns",
    "timeout_mins",
];

pub fn add(loader: &mut Loader) {
    if let Some(folder) = loader.in_home(FOLDER) {
        add_folder(loader, &folder, true);
    }
    add_folder(loader, &loader.launch.folder.join(FOLDER), false);
}

fn add_folder(loader: &mut Loader, folder: &Path, is_users: bool) {
    let mut names = FxHashSet::default();
    for file in loader.read_all(folder, SEARCH) {
        let unlisted = |when, reason| Item::new(&file, Group::Subagent, when, reason);
        let item = match name(loader, &file) {
            Err(flaw) => unlisted(When::Never, flaw),
            Ok(name) if !names.insert(name.clone()) => {
                unlisted(When::Never, "another subagent has its name")
            }
            Ok(_) if !is_users => unlisted(When::Later, "once you have accepted it"),
            Ok(name) => {
                let entry = Entry::described(format!("- {name} -> "), description, String::new());
                Item::listed(&file, Group::Subagent, entry)
            }
        };
        loader.add(item.sent_as(Form::Body));
    }
}

/// Or else the flaw for which the subagent is left out. Unlike a skill's, its YAML is not mended.
fn name(loader: &mut Loader, file: &Document) -> Result<String, &'static str> {
    if loader.is_link(file) {
        return Err("Gemini CLI follows no link to a subagent");
    }
    let front_matter = FrontMatter::read(&file.text, Closing::AtLineStart);
    if front_matter.error.is_some() {
        return Err("its front matter is not valid YAML");
    }
    let (Some(name), Some(_)) = (
        front_matter.string("name"),
        front_matter.string("description"),
    ) else {
        return Err("no name and description can be read from its front matter");
    };
    if !name
        .chars()
        .all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_'))
    {
        return Err("its name may hold only small letters, digits, `-` and `_`");
    }
    if front_matter.keys().any(|key| !KEYS.contains(&key)) {
        return Err("its front matter has a key that Gemini CLI does not know");
    }
    if !matches!(front_matter.get("tools"), None | Some(Value::List(_))) {
        return Err("its `tools` are no list");
    }
    Ok(name.into())
}
