//! What the plugins in a repository add once they are enabled.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::entries::{self, Named};
use super::listings::fit_into_list;
use crate::base::text::resolve;
use crate::document::front_matter::Closing;
use crate::workspace::agents::item::{Group, Item, When};
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::loading::ProblemKind;
use crate::workspace::agents::one_or_many::OneOrMany;
use crate::workspace::agents::sent::Form;
use crate::workspace::files::Node;

const MANIFEST: &str = ".claude-plugin/plugin.json";
const MARKETPLACE: &str = ".claude-plugin/marketplace.json";

/// A `plugin.json`, or an entry of a marketplace.
#[derive(Default, Deserialize)]
struct Manifest {
    name: String,
    #[serde(default)]
    source: Value,
    skills: Option<OneOrMany>,
    commands: Option<OneOrMany>,
    agents: Option<OneOrMany>,
}

#[derive(Deserialize)]
struct Marketplace {
    plugins: Vec<Manifest>,
}

struct Plugin {
    folder: PathBuf,
    manifest: Manifest,
    /// A marketplace that picks skills from its own root leaves out the others there.
    has_only_named_skills: bool,
}

pub fn add(loader: &mut Loader) {
    let folder = &loader.launch.folder;
    let mut plugins = Vec::new();
    for entry in
        parse::<Marketplace>(loader, &folder.join(MARKETPLACE)).map_or(Vec::new(), |it| it.plugins)
    {
        plugins.extend(from_marketplace(loader, entry));
    }
    if !plugins.iter().any(|plugin| plugin.folder == *folder)
        && let Some(manifest) = parse(loader, &folder.join(MANIFEST))
    {
        plugins.push(Plugin {
            folder: folder.clone(),
            manifest,
            has_only_named_skills: false,
        });
    }
    for plugin in plugins {
        let items = plugin.items(loader);
        loader.add_plugin(plugin.manifest.name, items);
    }
}

/// `None` for a plugin that is fetched from elsewhere.
fn from_marketplace(loader: &mut Loader, entry: Manifest) -> Option<Plugin> {
    let folder = resolve(&loader.launch.folder, entry.source.as_str()?)?;
    let has_only_named_skills = folder == loader.launch.folder && entry.skills.is_some();
    let manifest = match parse::<Manifest>(loader, &folder.join(MANIFEST)) {
        Some(own) => Manifest {
            skills: entry.skills.or(own.skills),
            commands: entry.commands.or(own.commands),
            agents: entry.agents.or(own.agents),
            ..own
        },
        None => entry,
    };
    Some(Plugin {
        folder,
        manifest,
        has_only_named_skills,
    })
}

fn parse<T: DeserializeOwned>(loader: &mut Loader, path: &Path) -> Option<T> {
    let file = loader.read(path)?;
    let parsed = serde_json::from_str(file.text.trim_start_matches('\u{feff}'));
    parsed
        .inspect_err(|error| refuse(loader, path, format!("it is not valid ({error})")))
        .ok()
}

fn refuse(loader: &mut Loader, manifest: &Path, cause: String) {
    let effect = "Claude Code loads nothing from it";
    loader.report(manifest, ProblemKind::Settings { cause, effect });
}

impl Plugin {
    fn items(&self, loader: &mut Loader) -> Vec<Item> {
        if let Some(cause) = self.mistake() {
            refuse(loader, &self.folder.join(MANIFEST), cause);
            return Vec::new();
        }
        let mut skills = Vec::new();
        for skill in self.skills(loader) {
            skills.push(self.skill(loader, &skill, Group::Skill));
        }
        for command in self.files(
            loader,
            self.manifest.commands.as_ref(),
            "commands",
            entries::commands_in,
        ) {
            skills.push(self.skill(loader, &command, Group::Command));
        }
        fit_into_list(&mut skills);

        let mut items: Vec<Item> = skills.into_iter().map(|(_, item)| item).collect();
        for Named { name, document } in self.files(
            loader,
            self.manifest.agents.as_ref(),
            "agents",
            entries::subagents_in,
        ) {
            let front_matter = loader.front_matter(&document, Closing::Anywhere);
            let name = format!(
                "{}:{}",
                self.manifest.name,
                front_matter.text("name").unwrap_or(&name)
            );
            items.push(entries::subagent(&document, &name, &front_matter));
        }
        items
    }

    fn mistake(&self) -> Option<String> {
        let Manifest {
            skills,
            commands,
            agents,
            ..
        } = &self.manifest;
        let mut paths = [skills, commands, agents]
            .into_iter()
            .flatten()
            .flat_map(OneOrMany::all);
        if let Some(path) = paths.find(|path| !path.starts_with("./") && *path != ".") {
            return Some(format!("the path `{path}` does not start with `./`"));
        }
        let folder = agents
            .iter()
            .flat_map(OneOrMany::all)
            .find(|path| !path.ends_with(".md"))?;
        Some(format!("`agents` names `{folder}`, which is no `.md` file"))
    }

    /// The manifest adds to those in `skills`. Each of its paths is one skill or a folder of them.
    fn skills(&self, loader: &mut Loader) -> Vec<Named> {
        let mut folders = self.paths(self.manifest.skills.as_ref());
        let mut skills = Vec::new();
        let usual = self.folder.join("skills");
        if loader.workspace.files.node(&usual) != Some(Node::Folder) && folders.is_empty() {
            folders.push(self.folder.clone());
        } else if !self.has_only_named_skills {
            skills = entries::skills_in(loader, &usual);
        }
        for folder in folders {
            match loader.read(&folder.join("SKILL.md")) {
                Some(skill) => {
                    skills.push(entries::named(skill, folder.parent().unwrap_or(&folder)))
                }
                None if self.manifest.skills.is_some() => {
                    skills.extend(entries::skills_in(loader, &folder))
                }
                None => {}
            }
        }
        let mut seen = FxHashSet::default();
        skills.retain(|skill| seen.insert(skill.document.identity.clone()));
        skills
    }

    /// The files and folders that are `named` take the place of the `usual` folder.
    fn files(
        &self,
        loader: &mut Loader,
        named: Option<&OneOrMany>,
        usual: &str,
        in_folder: fn(&mut Loader, &Path) -> Vec<Named>,
    ) -> Vec<Named> {
        if named.is_none() {
            return in_folder(loader, &self.folder.join(usual));
        }
        let mut files = Vec::new();
        for path in self.paths(named) {
            match loader.read(&path) {
                Some(file) => files.push(entries::named(file, path.parent().unwrap_or(&path))),
                None => files.extend(in_folder(loader, &path)),
            }
        }
        files
    }

    fn paths(&self, named: Option<&OneOrMany>) -> Vec<PathBuf> {
        let written = named.into_iter().flat_map(OneOrMany::all);
        written
            .filter_map(|path| resolve(&self.folder, path))
            .collect()
    }

    /// In a plugin, one with no description is not listed.
    fn skill(&self, loader: &mut Loader, named: &Named, group: Group) -> (String, Item) {
        let prefix = format!("{}:", self.manifest.name);
        let front_matter = loader.front_matter(&named.document, Closing::Anywhere);
        let item = match front_matter
            .text("description")
            .or(front_matter.text("when_to_use"))
        {
            Some(_) => entries::skill(named, group, &front_matter, &prefix),
            None => Item::new(&named.document, group, When::Later, "when you call it")
                .sent_as(Form::Body),
        };
        (prefix + &named.name, item)
    }
}
