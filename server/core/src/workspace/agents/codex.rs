//! What Codex loads, in a project that the user trusts.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::item::{Entry, Group, Item, PROJECT_INSTRUCTIONS, When};
use super::loader::Loader;
use super::loading::{Launch, ProblemKind};
use super::profile::{Cut, Profile};
use super::search::Search;
use super::sent::Form;
use crate::base::text::{Span, Unit, grouped, line_start, resolve};
use crate::document::Document;
use crate::document::front_matter::{Closing, FrontMatter};
use crate::schema::Agent;
use crate::workspace::files::Node;
use crate::workspace::snapshot::Workspace;

pub(super) const PROFILE: Profile = Profile {
    own_files: &[
        "AGENTS.md",
        "AGENTS.override.md",
        ".codex",
        ".agents/skills",
    ],
    looks_up: true,
    load,
    misplaced: |_| None,
    cut,
};

/// In each folder, the first of these hides the rest.
const INSTRUCTIONS: [&str; 2] = ["AGENTS.override.md", "AGENTS.md"];
/// What all of a project's instructions may have together.
const MAX_BYTES: usize = 32 * 1024;
const SKILLS: [&str; 2] = [".agents/skills", ".codex/skills"];
const MAX_SKILL_DEPTH: usize = 6;
const MAX_NAME_CHARS: usize = 64;
const MAX_DESCRIPTION_CHARS: usize = 1024;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Config {
    project_doc_max_bytes: Option<usize>,
    project_doc_fallback_filenames: Option<Vec<String>>,
    features: Features,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Features {
    omit_skill_descriptions: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Subagent {
    name: String,
    description: String,
    developer_instructions: String,
}

fn load(loader: &mut Loader) {
    let folders = loader.folders_from(loader.repository());
    let config = config(loader, &folders);
    let mut own_files = INSTRUCTIONS
        .iter()
        .filter_map(|name| loader.in_home(&format!(".codex/{name}")))
        .collect::<Vec<_>>();
    own_files.retain(|path| {
        loader
            .read(path)
            .is_some_and(|file| !file.text.trim().is_empty())
    });
    if let Some(path) = own_files.first() {
        loader.add_file(
            path,
            Group::Instructions,
            When::Start,
            "your own instructions",
        );
    }
    let mut room = config.max_bytes();
    for folder in &folders {
        add_instructions(loader, folder, &config, &mut room);
    }

    let home = loader.in_home("");
    let mut subagent_names = FxHashSet::default();
    for folder in folders.into_iter().rev().chain(home.as_deref()) {
        add_skills(loader, folder, &config);
        add_subagents(loader, folder, &mut subagent_names);
    }
    for (path, _) in INSTRUCTIONS
        .iter()
        .flat_map(|name| loader.named_below(name))
        .collect::<Vec<_>>()
    {
        let reason = format!(
            "when it is started in {}/",
            loader.name_of(path.parent().unwrap_or(path))
        );
        loader.add_file(path, Group::Instructions, When::Later, &reason);
    }
}

/// `room` is how many bytes the folders above have left.
fn add_instructions(loader: &mut Loader, folder: &Path, config: &Config, room: &mut usize) {
    let mut paths = config.file_names().filter_map(|name| resolve(folder, name));
    // Reading also reports a link that leads nowhere.
    let Some(first) = paths.find(|path| {
        loader.read(path).is_some() || loader.workspace.files.node(path) == Some(Node::File)
    }) else {
        return;
    };
    for hidden in paths {
        let reason = format!("{} is read in its place", loader.name_of(&first));
        loader.add_file(&hidden, Group::Instructions, When::Never, &reason);
    }
    let Some(file) = loader
        .read(&first)
        .filter(|file| !file.text.trim().is_empty())
    else {
        return;
    };
    let limit = grouped(config.max_bytes());
    let item = |when, reason: &str| Item::new(&file, Group::Instructions, when, reason);
    loader.add_again(match *room {
        0 => item(
            When::Never,
            &format!("the files above use up the {limit} bytes that Codex reads"),
        ),
        room if room < file.text.len() => item(
            When::Start,
            &format!("project instructions, cut off at {limit} bytes"),
        )
        .sent_as(Form::CutAt(room)),
        _ => item(When::Start, PROJECT_INSTRUCTIONS),
    });
    *room = room.saturating_sub(file.text.len());
}

fn cut(workspace: &Workspace, document: &Document) -> Option<Cut> {
    if !INSTRUCTIONS
        .iter()
        .any(|name| document.path.ends_with(name))
    {
        return None;
    }
    let launch = Launch::at(document.path.parent()?);
    let mut loader = Loader::new(workspace, Agent::Codex, &launch);
    let mut folders = loader.folders_from(loader.repository());
    let config = config(&mut loader, &folders);
    folders.pop();
    let mut room = config.max_bytes();
    for folder in &folders {
        add_instructions(&mut loader, folder, &config, &mut room);
    }

    let text = &document.text;
    let end = text.floor_char_boundary(room);
    let overriding = launch.folder.join(INSTRUCTIONS[0]);
    let is_hidden =
        || *document.path != overriding && workspace.files.node(&overriding) == Some(Node::File);
    if text[end..].trim().is_empty() || is_hidden() {
        return None;
    }
    let lost = text[end..].trim_start();
    let start = Span::of(text, lost).start;
    let shared = if room < config.max_bytes() {
        ", with the files above"
    } else {
        ""
    };
    Some(Cut {
        agent: Agent::Codex,
        span: Span::new(
            line_start(text, start),
            start + lost.find(['\r', '\n']).unwrap_or(lost.len()),
        ),
        problem: format!(
            "Codex stops reading here, after {} bytes{shared}, and never sees the last {}",
            grouped(config.max_bytes()),
            grouped(text.len() - end)
        ),
        advice: "shorten it, or raise `project_doc_max_bytes` in `.codex/config.toml`",
    })
}

fn add_skills(loader: &mut Loader, folder: &Path, config: &Config) {
    let search = Search {
        enters_folder: |name| !name.starts_with('.'),
        ..Search::for_skills(MAX_SKILL_DEPTH)
    };
    for skills in SKILLS.map(|name| folder.join(name)) {
        for skill in loader.read_all(&skills, search) {
            let item = match listed_name(loader, &skill) {
                Ok(name) => {
                    let place = skill.path.strip_prefix(&skills).unwrap_or(&skill.path);
                    Item::listed(&skill, Group::Skill, skill_entry(&name, place, config))
                }
                Err((when, reason)) => Item::new(&skill, Group::Skill, when, reason),
            };
            loader.add(item.sent_as(Form::Body));
        }
    }
}

/// The name that a skill is listed under, or else when and why it is loaded.
fn listed_name(loader: &mut Loader, skill: &Arc<Document>) -> Result<String, (When, &'static str)> {
    let files = &loader.workspace.files;
    let folder = skill.path.parent().unwrap_or(&skill.path);
    if *skill.identity != files.identity(folder).join("SKILL.md") {
        return Err((When::Never, "Codex follows no link to a `SKILL.md`"));
    }
    if skill.text.starts_with('\u{feff}') {
        return Err((When::Never, "Codex sees no front matter after a BOM"));
    }
    let front_matter = loader.front_matter(skill, Closing::AtLineStart);
    if front_matter.text("description").is_none() {
        return Err((When::Never, "its front matter has no description"));
    }
    let folder_name = folder.file_name().unwrap_or_default().to_string_lossy();
    let name = front_matter.text("name").unwrap_or(&folder_name);
    if name.chars().count() > MAX_NAME_CHARS {
        return Err((When::Never, "its name is too long"));
    }
    let policy = loader.read(&folder.join("agents/openai.yaml"));
    if policy.is_some_and(|file| {
        FrontMatter::of_yaml(&file.text).text("policy.allow_implicit_invocation") == Some("false")
    }) {
        return Err((When::Later, "when you call it"));
    }
    Ok(name.into())
}

/// `r0` stands for the folder of the skills.
fn skill_entry(name: &str, place: &Path, config: &Config) -> Entry {
    let file = format!(" (file: r0/{})", place.display());
    if config.features.omit_skill_descriptions != Some(false) {
        return Entry::name_only(format!("- {name}:{file}"));
    }
    let describe = |skill: &Document| {
        let front_matter = FrontMatter::read(&skill.text, Closing::AtLineStart);
        let description = front_matter.text("description").unwrap_or_default();
        description.chars().take(MAX_DESCRIPTION_CHARS).collect()
    };
    Entry::described(format!("- {name}: "), describe, file)
}

fn add_subagents(loader: &mut Loader, folder: &Path, names: &mut FxHashSet<String>) {
    let search = Search::for_files(|name| name.ends_with(".toml"));
    for file in loader.read_all(&folder.join(".codex/agents"), search) {
        let subagent: Subagent = parse(loader, &file, "Codex leaves it out");
        let fields = [
            &subagent.name,
            &subagent.description,
            &subagent.developer_instructions,
        ];
        let never = |reason| Item::new(&file, Group::Subagent, When::Never, reason);
        let describe = |file: &Document| {
            toml::from_str::<Subagent>(&file.text)
                .unwrap_or_default()
                .description
        };
        loader.add(if fields.iter().any(|field| field.trim().is_empty()) {
            never("it lacks a name, a description or instructions")
        } else if !names.insert(subagent.name.clone()) {
            never("another subagent has its name")
        } else {
            let entry =
                Entry::described(format!("{}: {{\n", subagent.name), describe, "\n}".into());
            Item::listed(&file, Group::Subagent, entry)
        });
    }
}

/// A deeper folder's values hold over those above it, and all over the user's own.
fn config(loader: &mut Loader, folders: &[&Path]) -> Config {
    let home = loader.in_home("");
    let mut merged = Config::default();
    for folder in home.as_deref().iter().chain(folders) {
        let Some(file) = loader.read(&folder.join(".codex/config.toml")) else {
            continue;
        };
        let config: Config = parse(
            loader,
            &file,
            "Codex does not start; the figures are for no settings",
        );
        merged = Config {
            project_doc_max_bytes: config
                .project_doc_max_bytes
                .or(merged.project_doc_max_bytes),
            project_doc_fallback_filenames: config
                .project_doc_fallback_filenames
                .or(merged.project_doc_fallback_filenames),
            features: Features {
                omit_skill_descriptions: config
                    .features
                    .omit_skill_descriptions
                    .or(merged.features.omit_skill_descriptions),
            },
        };
    }
    merged
}

fn parse<T: DeserializeOwned + Default>(
    loader: &mut Loader,
    file: &Document,
    effect: &'static str,
) -> T {
    toml::from_str(&file.text).unwrap_or_else(|error| {
        let offset = error.span().unwrap_or_default().start;
        let line = file.line_index(Unit::Byte).line_of(offset) + 1;
        let cause = format!("it is not valid ({} on line {line})", error.message());
        loader.report(&file.path, ProblemKind::Settings { cause, effect });
        T::default()
    })
}

impl Config {
    fn max_bytes(&self) -> usize {
        self.project_doc_max_bytes.unwrap_or(MAX_BYTES)
    }

    fn file_names(&self) -> impl Iterator<Item = &str> {
        let fallbacks = self.project_doc_fallback_filenames.iter().flatten();
        INSTRUCTIONS
            .into_iter()
            .chain(fallbacks.map(String::as_str))
    }
}
