//! What the plugins in a repository add once they are enabled.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::entries;
use super::listings::fit_into_list;
use super::manifests::{self, Plugin};
use super::named::{self, Finder, Named};
use crate::base::text::resolve;
use crate::document::front_matter::Closing;
use crate::workspace::agents::item::{Group, Item, ON_CALL, When};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::one_or_many::OneOrMany;
use crate::workspace::agents::sent::Form;
use crate::workspace::files::Node;

pub fn add(loader: &mut Loader) {
    for plugin in manifests::plugins(loader) {
        let items = items(loader, &plugin);
        loader.add_plugin(plugin.name, items);
    }
}

fn items(loader: &mut Loader, plugin: &Plugin) -> Vec<Item> {
    let mut list = Vec::new();
    for command in commands(loader, plugin) {
        list.push(skill_item(loader, plugin, &command, Group::Command));
    }
    for skill in skills(loader, plugin) {
        list.push(skill_item(loader, plugin, &skill, Group::Skill));
    }
    unlist_refused(&mut list, plugin);
    let mut items = fit_into_list(list);

    let mut team = Vec::new();
    for subagent in subagents(loader, plugin) {
        team.push(subagent_item(loader, plugin, &subagent));
    }
    unlist_refused(&mut team, plugin);
    items.extend(team.into_iter().map(|(_, item)| item));
    items
}

/// Of two with one name, the first holds.
fn unlist_refused(list: &mut [(String, Item)], plugin: &Plugin) {
    let mut names = FxHashSet::default();
    for (name, item) in list {
        let reason = if let Some(marketplace) = &plugin.marketplace
            && !item.identity().starts_with(marketplace)
        {
            "it is reached by a link out of the marketplace"
        } else if item.when == When::Listed && !names.insert(name.as_str()) {
            "another in its plugin has its name"
        } else {
            continue;
        };
        *item = Item::new(&item.document, item.group, When::Never, reason).sent_as(item.form);
    }
}

/// The manifest adds to those in `skills`. Each of its paths is one skill or a folder of them.
fn skills(loader: &mut Loader, plugin: &Plugin) -> Vec<Named> {
    let usual = plugin.folder.join("skills");
    let added = paths(plugin, plugin.parts.skills.as_ref());
    if added.is_empty() && loader.workspace.files.node(&usual) != Some(Node::Folder) {
        return Vec::from_iter(one_skill(loader, &plugin.folder));
    }
    let mut skills = Vec::new();
    if !plugin.has_only_named_skills {
        skills = skills_at(loader, &usual);
    }
    for folder in added {
        skills.extend(skills_at(loader, &folder));
    }
    let mut seen = FxHashSet::default();
    skills.retain(|skill| seen.insert(skill.document.identity.clone()));
    skills
}

/// A folder that is a skill itself is searched for no others.
fn skills_at(loader: &mut Loader, folder: &Path) -> Vec<Named> {
    match one_skill(loader, folder) {
        Some(skill) => vec![skill],
        None => named::skills_in(loader, folder),
    }
}

fn one_skill(loader: &mut Loader, folder: &Path) -> Option<Named> {
    let skill = loader.read(&folder.join("SKILL.md"))?;
    Some(Named::new(skill, folder.parent()?))
}

fn commands(loader: &mut Loader, plugin: &Plugin) -> Vec<Named> {
    match &plugin.parts.commands {
        None => named::plugin_commands_in(loader, &plugin.folder.join("commands")),
        Some(written) => files(loader, plugin, written, named::plugin_commands_in),
    }
}

fn subagents(loader: &mut Loader, plugin: &Plugin) -> Vec<Named> {
    match &plugin.parts.agents {
        None => named::plugin_subagents_in(loader, &plugin.folder.join("agents")),
        Some(written) => files(loader, plugin, written, named::plugin_subagents_in),
    }
}

/// The files that are `written` in the manifest, and those in the folders that are.
fn files(loader: &mut Loader, plugin: &Plugin, written: &OneOrMany, find: Finder) -> Vec<Named> {
    let mut files = Vec::new();
    for path in paths(plugin, Some(written)) {
        match loader.read(&path) {
            Some(file) => files.push(Named::new(file, path.parent().unwrap_or(&path))),
            None => files.extend(find(loader, &path)),
        }
    }
    files
}

fn paths(plugin: &Plugin, written: Option<&OneOrMany>) -> Vec<PathBuf> {
    let written = written.into_iter().flat_map(OneOrMany::all);
    written
        .filter_map(|path| resolve(&plugin.folder, path))
        .collect()
}

/// With its name in the list. In a plugin, one with no description is not listed.
fn skill_item(loader: &mut Loader, plugin: &Plugin, named: &Named, group: Group) -> (String, Item) {
    let prefix = format!("{}:", plugin.name);
    let front_matter = loader.front_matter(&named.document, Closing::Anywhere);
    let has_key = |key| front_matter.text(key).is_some();
    let item = if has_key("description") || has_key("when_to_use") {
        entries::skill(named, group, &front_matter, &prefix)
    } else {
        Item::new(&named.document, group, When::Later, ON_CALL).sent_as(Form::Body)
    };
    (prefix + &named.name, item)
}

/// With its name in the list, where its own `name` stands only for that of its file and not of its folders.
fn subagent_item(loader: &mut Loader, plugin: &Plugin, named: &Named) -> (String, Item) {
    let front_matter = loader.front_matter(&named.document, Closing::Anywhere);
    let mut name = format!("{}:{}", plugin.name, named.name);
    if let Some(own) = front_matter.text("name")
        && let Some((folders, _)) = name.rsplit_once(':')
    {
        name = format!("{folders}:{own}");
    }
    let item = entries::subagent(&named.document, &name, &front_matter);
    (name, item)
}
