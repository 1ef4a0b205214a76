//! Which skills, commands and subagents it is told about.

use std::path::PathBuf;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::entries;
use super::named::{self, Named};
use super::settings::Settings;
use crate::document::front_matter::{Closing, FrontMatter};
use crate::workspace::agents::item::{Entry, Group, Item, ON_CALL, When};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::sent::Form;

/// With the default model the list of skills and commands has 30,000 characters, of which the built-in
/// skills take about 6,400.
const MAX_LIST_CHARS: usize = 23_600;

/// The names that are taken. Of two with one name, the first that is found holds.
type Names = FxHashSet<String>;

pub fn add(loader: &mut Loader, settings: &Settings) {
    let home = Vec::from_iter(loader.in_home(".claude"));
    let mut project = project_folders(loader);
    project.retain(|folder| !home.contains(folder));

    add_skills_and_commands(loader, &[&home[..], &project].concat(), settings);
    add_subagents(loader, &[&project[..], &home].concat(), settings);
    add_skills_below(loader);
}

/// Each `.claude`, nearest first. Only a repository's root ends the search.
fn project_folders(loader: &Loader) -> Vec<PathBuf> {
    let is_repository = loader.workspace.files.is_checkout(&loader.root);
    let owners = if is_repository {
        loader.folders_from(&loader.root)
    } else {
        loader.folders_from_top()
    };
    owners.iter().rev().map(|it| it.join(".claude")).collect()
}

fn add_skills_and_commands(loader: &mut Loader, folders: &[PathBuf], settings: &Settings) {
    let mut found = Vec::new();
    for folder in folders {
        let skills = named::skills_in(loader, &folder.join("skills"));
        found.extend(skills.into_iter().map(|skill| (skill, Group::Skill)));
    }
    for folder in folders {
        let commands = named::commands_in(loader, &folder.join("commands"));
        found.extend(commands.into_iter().map(|it| (it, Group::Command)));
    }
    let mut identities = FxHashSet::default();
    found.retain(|(named, _)| identities.insert(Arc::clone(&named.document.identity)));

    let mut names = Names::default();
    let mut list = Vec::new();
    for (named, group) in found {
        let item = skill_item(loader, &named, group, settings, &mut names);
        list.push((named.name, item));
    }
    for item in fit_into_list(list) {
        loader.add(item);
    }
}

/// One that waits for a call or a path does not take its name from another.
fn skill_item(
    loader: &mut Loader,
    named: &Named,
    group: Group,
    settings: &Settings,
    names: &mut Names,
) -> Item {
    let Named { name, document, .. } = named;
    let unlisted =
        |when, reason: &str| Item::new(document, group, when, reason).sent_as(Form::Body);
    let front_matter = loader.front_matter(document, Closing::Anywhere);
    let item = entries::skill(named, group, &front_matter, "");
    if item.when != When::Listed {
        return item;
    }
    if group == Group::Skill
        && let Some(paths) = entries::narrowing_paths(&front_matter)
    {
        return unlisted(When::Later, &format!("when it works on {paths}"));
    }
    if !names.insert(name.clone()) {
        return unlisted(When::Never, "another skill or command has its name");
    }
    match settings.skill_overrides.get(name).map(String::as_str) {
        Some("off") => unlisted(When::Never, "the settings turn it off"),
        Some("user-invocable-only") => unlisted(When::Later, ON_CALL),
        Some("name-only") => name_only(&item, name),
        _ => item,
    }
}

/// Every name stays. Descriptions are kept in order while they fit.
pub fn fit_into_list(list: Vec<(String, Item)>) -> Vec<Item> {
    let name_chars = |name: &str| name.chars().count() + "- \n".len();
    let listed = list.iter().filter(|(_, item)| item.entry.is_some());
    let all_names = listed.map(|(name, _)| name_chars(name)).sum();
    let mut room = MAX_LIST_CHARS.saturating_sub(all_names);

    let mut items = Vec::new();
    for (name, mut item) in list {
        let needed = entry_chars(&item).saturating_sub(name_chars(&name));
        if needed <= room {
            room -= needed;
        } else {
            item = name_only(&item, &name);
            item.reason += ", as the list has no room for its description";
        }
        items.push(item);
    }
    items
}

fn entry_chars(item: &Item) -> usize {
    let text = item.entry.as_ref().map(|it| it.text(&item.document));
    text.map_or(0, |text| text.chars().count())
}

fn name_only(item: &Item, name: &str) -> Item {
    let entry = Entry::name_only(format!("- {name}"));
    Item::listed(&item.document, item.group, entry).sent_as(item.form)
}

fn add_subagents(loader: &mut Loader, folders: &[PathBuf], settings: &Settings) {
    let mut names = Names::default();
    for folder in folders {
        let subagents = named::subagents_in(loader, &folder.join("agents"));
        // Within one folder it is the last that holds.
        for Named { document, .. } in subagents.iter().rev() {
            let front_matter = loader.front_matter(document, Closing::Anywhere);
            let never = |reason| Item::new(document, Group::Subagent, When::Never, reason);
            let item = match entries::subagent_name(&front_matter) {
                None if document.path.ends_with("README.md") => continue,
                None => never("no name and description can be read from its front matter"),
                Some(name) if !names.insert(name.into()) => never("another subagent has its name"),
                Some(name) if settings.denies_subagent(name) => never("the settings deny it"),
                Some(name) => entries::subagent(document, name, &front_matter),
            };
            loader.add(item);
        }
        // These are not listed, yet they hide those of their names in the folders that follow.
        for Named { document, .. } in named::vendored_subagents_in(loader, &folder.join("agents")) {
            let front_matter = FrontMatter::read(&document.text, Closing::Anywhere);
            names.extend(entries::subagent_name(&front_matter).map(str::to_owned));
        }
    }
}

fn add_skills_below(loader: &mut Loader) {
    for (owner, reason) in loader.owners_below(".claude/skills") {
        for skill in named::skills_in(loader, &owner.join(".claude/skills")) {
            let item = Item::new(&skill.document, Group::Skill, When::Later, &reason);
            loader.add(item.sent_as(Form::Body));
        }
    }
}
