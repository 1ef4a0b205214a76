//! Finds the plugins that a repository offers, and reads what their manifests say.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::base::text::resolve;
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::loading::ProblemKind;
use crate::workspace::agents::one_or_many::OneOrMany;
use crate::workspace::files::Node;
use crate::workspace::plugins::MARKETPLACE;

const MANIFEST: &str = ".claude-plugin/plugin.json";
pub const USUAL_SKILLS: &str = "skills";

pub struct Plugin {
    pub name: String,
    pub folder: PathBuf,
    /// Where its parts are, from `folder`. A path to skills is one skill or a folder of them.
    pub skills: Vec<String>,
    pub commands: Vec<String>,
    pub agents: Vec<String>,
    /// The real folder of the marketplace that offers it. No link is followed out of that.
    marketplace: Option<PathBuf>,
}

/// The paths that a manifest names, as they are written.
#[derive(Default, Deserialize)]
struct Parts {
    skills: Option<OneOrMany>,
    commands: Option<OneOrMany>,
    agents: Option<OneOrMany>,
}

#[derive(Deserialize)]
struct Manifest {
    name: String,
    #[serde(flatten)]
    parts: Parts,
}

#[derive(Deserialize)]
struct Marketplace {
    plugins: Vec<Offer>,
    #[serde(default)]
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metadata {
    plugin_root: Option<String>,
}

/// One plugin in a marketplace.
#[derive(Deserialize)]
struct Offer {
    name: String,
    #[serde(default)]
    source: Value,
    strict: Option<bool>,
    #[serde(flatten)]
    parts: Parts,
}

/// Those in the folder of the launch, above it and below it. One that cannot be enabled is a problem.
pub fn plugins(loader: &mut Loader) -> Vec<Plugin> {
    let mut plugins = Vec::new();
    let mut offered = Vec::new();
    for base in possible_owners(loader, MARKETPLACE) {
        let Some(marketplace) = parse::<Marketplace>(loader, &base.join(MARKETPLACE)) else {
            continue;
        };
        for offer in marketplace.plugins {
            if let Some(folder) = offer.folder(base, &marketplace.metadata) {
                plugins.extend(from_offer(loader, offer, &folder, base));
                offered.push(folder);
            }
        }
    }
    offered.sort();
    for folder in possible_owners(loader, MANIFEST) {
        if offered.binary_search(&folder.into()).is_err() {
            plugins.extend(from_manifest(loader, folder));
        }
    }
    plugins
}

/// The folders in which to look for the file `name`.
fn possible_owners<'a>(loader: &Loader<'a>, name: &str) -> Vec<&'a Path> {
    let mut folders = loader.folders_from(&loader.root);
    for (path, _) in loader.named_below(name) {
        folders.extend(path.ancestors().nth(2));
    }
    folders.sort();
    folders
}

fn from_manifest(loader: &mut Loader, folder: &Path) -> Option<Plugin> {
    let Manifest { name, parts } = read_manifest(loader, folder)?;
    Some(Plugin::new(name, folder, &parts))
}

/// `base` is the folder of the marketplace.
fn from_offer(loader: &mut Loader, offer: Offer, folder: &Path, base: &Path) -> Option<Plugin> {
    let has_manifest = loader.is_file(&folder.join(MANIFEST));
    if let Some(mistake) = offer.mistake(has_manifest) {
        let cause = format!("for the plugin {}, {mistake}", offer.name);
        let effect = "Claude Code loads nothing from that plugin";
        loader.report(
            &base.join(MARKETPLACE),
            ProblemKind::Settings { cause, effect },
        );
        return None;
    }
    let mut plugin = if has_manifest {
        from_manifest(loader, folder)?
    } else {
        Plugin::new(offer.name, folder, &Parts::default())
    };
    plugin.marketplace = Some(loader.workspace.files.identity(base));
    let picked_skills = listed(&offer.parts.skills, &[]);
    let exists = |written: &String| {
        let path = resolve(folder, written);
        path.is_some_and(|path| loader.workspace.files.node(&path) == Some(Node::Folder))
    };
    // A marketplace that picks skills from its own root leaves out the others there.
    if folder == base && picked_skills.iter().any(exists) {
        plugin.skills.retain(|path| path != USUAL_SKILLS);
    }
    // Unlike a manifest's, its paths take the place of none.
    plugin.skills.extend(picked_skills);
    plugin.commands.extend(listed(&offer.parts.commands, &[]));
    plugin.agents.extend(listed(&offer.parts.agents, &[]));
    Some(plugin)
}

fn read_manifest(loader: &mut Loader, folder: &Path) -> Option<Manifest> {
    let path = folder.join(MANIFEST);
    let manifest: Manifest = parse(loader, &path)?;
    if let Some(mistake) = manifest.parts.mistake() {
        refuse(loader, &path, mistake);
        return None;
    }
    Some(manifest)
}

fn parse<T: DeserializeOwned>(loader: &mut Loader, path: &Path) -> Option<T> {
    let file = loader.read(path)?;
    match serde_json::from_str(file.text.trim_start_matches('\u{feff}')) {
        Ok(parsed) => Some(parsed),
        Err(error) => {
            refuse(loader, path, format!("it is not valid ({error})"));
            None
        }
    }
}

fn refuse(loader: &mut Loader, path: &Path, cause: String) {
    let effect = "Claude Code loads nothing from it";
    loader.report(path, ProblemKind::Settings { cause, effect });
}

impl Plugin {
    /// A manifest adds to the usual folder of skills, but replaces those of commands and subagents.
    fn new(name: String, folder: &Path, parts: &Parts) -> Self {
        let mut skills = vec![USUAL_SKILLS.into()];
        skills.extend(listed(&parts.skills, &[]));
        Self {
            name,
            folder: folder.into(),
            skills,
            commands: listed(&parts.commands, &["commands"]),
            agents: listed(&parts.agents, &["agents"]),
            marketplace: None,
        }
    }

    pub fn may_reach(&self, identity: &Path) -> bool {
        let marketplace = self.marketplace.as_ref();
        marketplace.is_none_or(|folder| identity.starts_with(folder))
    }
}

fn listed(paths: &Option<OneOrMany>, default: &[&str]) -> Vec<String> {
    match paths {
        Some(paths) => paths.all().to_vec(),
        None => default.iter().map(|path| (*path).into()).collect(),
    }
}

impl Offer {
    /// `None` for a plugin that is fetched from elsewhere. Only a bare name starts at the `pluginRoot`.
    fn folder(&self, base: &Path, metadata: &Metadata) -> Option<PathBuf> {
        let source = self.source.as_str()?;
        if is_relative(source) {
            return resolve(base, source);
        }
        resolve(&resolve(base, metadata.plugin_root.as_deref()?)?, source)
    }

    fn mistake(&self, has_manifest: bool) -> Option<String> {
        if has_manifest && self.strict == Some(false) && self.parts.paths().next().is_some() {
            return Some(
                "`strict` is false and paths are named, though it has a `plugin.json`".into(),
            );
        }
        self.parts.mistake()
    }
}

impl Parts {
    fn paths(&self) -> impl Iterator<Item = &String> {
        let keys = [&self.skills, &self.commands, &self.agents];
        keys.into_iter().flatten().flat_map(OneOrMany::all)
    }

    fn mistake(&self) -> Option<String> {
        if let Some(path) = self.paths().find(|path| !is_relative(path)) {
            return Some(format!("the path `{path}` does not start with `./`"));
        }
        let agents = self.agents.as_ref()?.all();
        let folder = agents.iter().find(|path| !path.ends_with(".md"))?;
        Some(format!("`agents` names `{folder}`, which is no `.md` file"))
    }
}

fn is_relative(path: &str) -> bool {
    path == "." || path.starts_with("./")
}
