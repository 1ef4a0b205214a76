//! Which skills, commands and subagents it is told about.

use std::path::PathBuf;

use rustc_hash::FxHashSet;

use super::entries::{self, Named};
use super::settings::Settings;
use crate::document::front_matter::Closing;
use crate::workspace::agents::item::{Entry, Group, Item, When};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::sent::Form;

/// With the default model the list of skills and commands has 30,000 characters, of which the built-in
/// skills take about 6,400.
const MAX_LIST_CHARS: usize = 23_600;

pub fn add(loader: &mut Loader, settings: &Settings) {
    let mut folders: Vec<PathBuf> = loader
        .folders_from(&loader.root)
        .iter()
        .rev()
        .map(|it| it.join(".claude"))
        .collect();
    let home = loader.in_home(".claude");
    folders.retain(|folder| Some(folder) != home.as_ref());

    // Of two with one name, the first that is found here holds.
    let mut found = Vec::new();
    for folder in home.iter().chain(&folders) {
        found.extend(
            entries::skills_in(loader, &folder.join("skills"))
                .into_iter()
                .map(|it| (it, Group::Skill)),
        );
    }
    for folder in home.iter().chain(&folders) {
        found.extend(
            entries::commands_in(loader, &folder.join("commands"))
                .into_iter()
                .map(|it| (it, Group::Command)),
        );
    }
    add_skills(loader, found, settings);

    let mut names = FxHashSet::default();
    for folder in folders.iter().chain(&home) {
        for subagent in entries::subagents_in(loader, &folder.join("agents"))
            .iter()
            .rev()
        {
            add_subagent(loader, subagent, settings, &mut names);
        }
    }
    for (owner, reason) in loader.owners_below(".claude/skills") {
        for skill in entries::skills_in(loader, &owner.join(".claude/skills")) {
            loader.add(
                Item::new(&skill.document, Group::Skill, When::Later, &reason).sent_as(Form::Body),
            );
        }
    }
}

fn add_skills(loader: &mut Loader, found: Vec<(Named, Group)>, settings: &Settings) {
    let mut names = FxHashSet::default();
    let mut identities = FxHashSet::default();
    let mut items = Vec::new();
    for (named, group) in found {
        if !identities.insert(named.document.identity.clone()) {
            continue;
        }
        let Named { name, document } = &named;
        let front_matter = loader.front_matter(document, Closing::Anywhere);
        let unlisted =
            |when, reason: &str| Item::new(document, group, when, reason).sent_as(Form::Body);
        let own = entries::skill(&named, group, &front_matter, "");
        let item = if own.when != When::Listed {
            own
        } else if group == Group::Skill
            && let Some(paths) = entries::narrowing_paths(&front_matter)
        {
            unlisted(When::Later, &format!("when it works on {paths}"))
        } else if !names.insert(name.clone()) {
            unlisted(When::Never, "another skill or command has its name")
        } else {
            match settings.skill_overrides.get(name).map(String::as_str) {
                Some("off") => unlisted(When::Never, "the settings turn it off"),
                Some("user-invocable-only") => unlisted(When::Later, "when you call it"),
                Some("name-only") => name_only(&own, name),
                _ => own,
            }
        };
        items.push((name.clone(), item));
    }
    fit_into_list(&mut items);
    items.into_iter().for_each(|(_, item)| loader.add(item));
}

/// Every name stays. Descriptions are kept in order while they fit.
pub fn fit_into_list(items: &mut [(String, Item)]) {
    let name_chars = |name: &str| name.chars().count() + "- \n".len();
    let listed = items.iter().filter(|(_, item)| item.entry.is_some());
    let mut room = MAX_LIST_CHARS.saturating_sub(listed.map(|(name, _)| name_chars(name)).sum());
    for (name, item) in items {
        let Some(entry) = &item.entry else { continue };
        let needed = entry
            .text(&item.document)
            .chars()
            .count()
            .saturating_sub(name_chars(name));
        if needed <= room {
            room -= needed;
        } else {
            *item = name_only(item, name);
            item.reason += ", as the list has no room for its description";
        }
    }
}

fn name_only(item: &Item, name: &str) -> Item {
    Item::listed(
        &item.document,
        item.group,
        Entry::name_only(format!("- {name}")),
    )
    .sent_as(item.form)
}

fn add_subagent(
    loader: &mut Loader,
    subagent: &Named,
    settings: &Settings,
    names: &mut FxHashSet<String>,
) {
    let document = &subagent.document;
    let front_matter = loader.front_matter(document, Closing::Anywhere);
    let never = |reason| Item::new(document, Group::Subagent, When::Never, reason);
    loader.add(match entries::subagent_name(&front_matter) {
        None if document.path.ends_with("README.md") => return,
        None => never("its front matter lacks a name or a description"),
        Some(name) if !names.insert(name.into()) => never("another subagent has its name"),
        Some(name) if settings.denies_subagent(name) => never("the settings deny it"),
        Some(name) => entries::subagent(document, name, &front_matter),
    });
}
