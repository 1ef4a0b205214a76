//! What Gemini CLI loads.

use std::path::Path;
use std::sync::Arc;

use jsonc_parser::ParseOptions;
use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::item::{Entry, Group, Item, PROJECT_INSTRUCTIONS, When};
use super::loader::Loader;
use super::loading::ProblemKind;
use super::one_or_many::OneOrMany;
use super::profile::Profile;
use super::search::Search;
use super::sent::Form;
use crate::base::text::resolve;
use crate::document::front_matter::{Closing, FrontMatter};
use crate::document::{Document, ImportSyntax};
use crate::schema::Agent;
use crate::workspace::imports::{ImportRules, ImportScope, ImportWalk, Refusal};

pub(super) const PROFILE: Profile = Profile {
    own_files: &[INSTRUCTIONS, SETTINGS, ".gemini/skills"],
    looks_up: true,
    load,
    misplaced: |_| None,
    cut: |_, _| None,
};

const IMPORTS: ImportRules = ImportRules {
    agent: Agent::Gemini,
    syntax: ImportSyntax::Gemini,
    max_hops: 5,
    takes_extension: |_| true,
    starts_at_link_target: false,
    sends_repeats: true,
    outside: Refusal::OutsideProject,
};

const INSTRUCTIONS: &str = "GEMINI.md";
const SETTINGS: &str = ".gemini/settings.json";
/// Of two skills with one name, the earlier folder's holds.
const SKILLS: [&str; 2] = [".agents/skills", ".gemini/skills"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Settings {
    context: ContextSettings,
    skills: SkillSettings,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct ContextSettings {
    file_name: Option<OneOrMany>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SkillSettings {
    enabled: Option<bool>,
    disabled: Vec<String>,
}

fn load(loader: &mut Loader) {
    let settings = settings(loader);
    let names = settings.file_names();
    let mut tops = FxHashSet::default();
    let home = loader.in_home(".gemini");
    let repository = loader.repository().to_path_buf();
    for folder in home
        .as_deref()
        .into_iter()
        .chain(loader.folders_from(&repository))
    {
        let is_users = home.as_deref() == Some(folder);
        let reason = if is_users {
            "your own instructions"
        } else {
            PROJECT_INSTRUCTIONS
        };
        for path in names.iter().filter_map(|name| resolve(folder, name)) {
            if let Some(document) = loader.read(&path)
                && tops.insert(Arc::clone(&document.identity))
            {
                let top = Item::new(&document, Group::Instructions, When::Start, reason);
                add_with_imports(loader, top, if is_users { folder } else { &repository });
            }
        }
    }
    add_skills(loader, &settings.skills);

    for name in &names {
        for (path, reason) in loader.named_below(name) {
            if let Some(document) = loader.read(path) {
                add_with_imports(
                    loader,
                    Item::new(&document, Group::Instructions, When::Later, reason),
                    &repository,
                );
            }
        }
    }
}

fn add_with_imports(loader: &mut Loader, top: Item, boundary: &Path) {
    if Form::AsSaved.text(&top.document).trim().is_empty() {
        return;
    }
    let scope = ImportScope::new(&IMPORTS, Some(boundary), &loader.workspace.files);
    let followed = ImportWalk::new(loader.workspace, &scope).follow(&top.document);
    loader.add_again(top.clone());
    for import in loader.imports_of(&top, followed, Form::AsSaved) {
        loader.add_again(import);
    }
}

/// The names of its instruction files, and how their imports are followed, for a start in the folder of the launch.
pub(super) fn importing(loader: &mut Loader) -> (Vec<String>, ImportScope) {
    let scope = ImportScope::new(&IMPORTS, Some(&loader.root), &loader.workspace.files);
    (settings(loader).file_names(), scope)
}

/// Only the folder of the launch has skills, and none above it.
fn add_skills(loader: &mut Loader, settings: &SkillSettings) {
    let mut folders = Vec::from(SKILLS.map(|name| loader.launch.folder.join(name)));
    folders.extend(SKILLS.iter().filter_map(|name| loader.in_home(name)));
    let search = Search {
        enters_folder: |name| !name.starts_with('.') && name != "node_modules",
        ..Search::for_skills(1)
    };
    let mut names = FxHashSet::default();
    for folder in folders {
        for skill in loader.read_all(&folder, search) {
            let never = |reason| Item::new(&skill, Group::Skill, When::Never, reason);
            let item = match skill_name(&loader.front_matter(&skill, Closing::AtLineStart)) {
                None => never("its front matter lacks a name or a description"),
                Some(name) if !names.insert(name.clone()) => never("another skill has its name"),
                Some(name) if settings.turns_off(&name) => never("the settings turn it off"),
                Some(name) => Item::listed(
                    &skill,
                    Group::Skill,
                    entry(&name, &loader.name_of(&skill.path)),
                ),
            };
            loader.add(item.sent_as(Form::Body));
        }
    }
}

fn skill_name(front_matter: &FrontMatter) -> Option<String> {
    field(front_matter, "description")?;
    Some(field(front_matter, "name")?.replace([':', '\\', '/', '<', '>', '*', '?', '"', '|'], "-"))
}

/// Where the YAML is of no use, the line is taken as it stands.
fn field<'a>(front_matter: &'a FrontMatter, key: &str) -> Option<&'a str> {
    front_matter.text(key).or(front_matter.as_written(key))
}

/// The real entry has the whole path, which differs by machine.
fn entry(name: &str, location: &str) -> Entry {
    let describe = |skill: &Document| {
        let front_matter = FrontMatter::read(&skill.text, Closing::AtLineStart);
        field(&front_matter, "description")
            .unwrap_or_default()
            .to_owned()
    };
    Entry::described(
        format!("  <skill>\n    <name>{name}</name>\n    <description>"),
        describe,
        format!("</description>\n    <location>{location}</location>\n  </skill>"),
    )
}

/// Those in the folder of the launch, over the user's own.
fn settings(loader: &mut Loader) -> Settings {
    let mut settings = read_settings(loader, &loader.launch.folder.join(SETTINGS));
    if let Some(path) = loader.in_home(SETTINGS) {
        let users = read_settings(loader, &path);
        settings.context.file_name = settings.context.file_name.or(users.context.file_name);
        settings.skills.enabled = settings.skills.enabled.or(users.skills.enabled);
        settings.skills.disabled.extend(users.skills.disabled);
    }
    settings
}

fn read_settings(loader: &mut Loader, path: &Path) -> Settings {
    let Some(file) = loader.read(path) else {
        return Settings::default();
    };
    let options = ParseOptions {
        allow_trailing_commas: false,
        allow_missing_commas: false,
        allow_loose_object_property_names: false,
        allow_single_quoted_strings: false,
        ..ParseOptions::default()
    };
    let text = file.text.trim_start_matches('\u{feff}');
    jsonc_parser::parse_to_serde_value(text, &options).unwrap_or_else(|error| {
        let cause = format!("it is not valid ({error})");
        let effect = "Gemini CLI does not start; the figures are for no settings";
        loader.report(path, ProblemKind::Settings { cause, effect });
        Settings::default()
    })
}

impl Settings {
    fn file_names(&self) -> Vec<String> {
        let mut names = self
            .context
            .file_name
            .as_ref()
            .map_or(&[][..], OneOrMany::all)
            .to_vec();
        names.push(INSTRUCTIONS.into());
        names
    }
}

impl SkillSettings {
    fn turns_off(&self, name: &str) -> bool {
        self.enabled == Some(false) || self.disabled.iter().any(|it| it.eq_ignore_ascii_case(name))
    }
}
