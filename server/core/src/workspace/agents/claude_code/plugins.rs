//! What the plugins in a repository add once they are enabled.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::entries;
use super::listings::fit_into_list;
use super::manifests::{self, Plugin, USUAL_SKILLS};
use super::named::{self, Finder, Named};
use crate::base::text::resolve;
use crate::document::front_matter::Closing;
use crate::workspace::agents::item::{Group, Item, ON_CALL, When};
use crate::workspace::agents::loader::Loader;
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
    for command in files(loader, plugin, &plugin.commands, named::plugin_commands_in) {
        list.push(skill_item(loader, plugin, &command, Group::Command));
    }
    for skill in skills(loader, plugin) {
        list.push(skill_item(loader, plugin, &skill, Group::Skill));
    }
    unlist_refused(&mut list, plugin);
    let mut items = fit_into_list(list);

    let mut team = Vec::new();
    for subagent in files(loader, plugin, &plugin.agents, named::plugin_subagents_in) {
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
        let reason = if !plugin.may_reach(item.identity()) {
            "it is reached by a link out of the marketplace"
        } else if item.when == When::Listed && !names.insert(name.as_str()) {
            "another in its plugin has its name"
        } else {
            continue;
        };
        *item = Item::new(&item.document, item.group, When::Never, reason).sent_as(item.form);
    }
}

fn skills(loader: &mut Loader, plugin: &Plugin) -> Vec<Named> {
    let usual = plugin.folder.join(USUAL_SKILLS);
    // With no other place for skills, the plugin itself may be one.
    if plugin.skills == [USUAL_SKILLS] && loader.workspace.files.node(&usual) != Some(Node::Folder)
    {
        return Vec::from_iter(one_skill(loader, &plugin.folder));
    }
    let mut skills = Vec::new();
    for folder in paths(loader, plugin, &plugin.skills) {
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

/// Such a skill goes by its own `name`, if it has one.
fn one_skill(loader: &mut Loader, folder: &Path) -> Option<Named> {
    let document = loader.read(&folder.join("SKILL.md"))?;
    let mut skill = Named::new(document, folder.parent()?);
    let front_matter = loader.front_matter(&skill.document, Closing::Anywhere);
    if let Some(own) = front_matter.text("name") {
        skill.name = own.into();
    }
    Some(skill)
}

/// The files that are `written`, and those in the folders that are.
fn files(loader: &mut Loader, plugin: &Plugin, written: &[String], find: Finder) -> Vec<Named> {
    let mut files = Vec::new();
    for path in paths(loader, plugin, written) {
        match loader.read(&path) {
            Some(file) => files.push(Named::new(file, path.parent().unwrap_or(&path))),
            None => files.extend(find(loader, &path)),
        }
    }
    files
}

fn paths(loader: &Loader, plugin: &Plugin, written: &[String]) -> Vec<PathBuf> {
    let paths = written.iter().filter_map(|it| resolve(&plugin.folder, it));
    let may_reach = |path: &PathBuf| plugin.may_reach(&loader.workspace.files.identity(path));
    paths.filter(may_reach).collect()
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
    let mut name = format!("{}:{}", plugin.name, named.name_by_file);
    if let Some(own) = front_matter.text("name")
        && let Some((folders, _)) = name.rsplit_once(':')
    {
        name = format!("{folders}:{own}");
    }
    let item = entries::subagent(&named.document, &name, &front_matter);
    (name, item)
}
