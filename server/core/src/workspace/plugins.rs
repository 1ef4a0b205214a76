//! Which folders are plugins: those with a `.claude-plugin`, and those that a marketplace names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::files::Node;
use super::overlay::Overlay;
use crate::base::text::resolve;

pub const MANIFEST_FOLDER: &str = ".claude-plugin";

pub const MARKETPLACE: &str = ".claude-plugin/marketplace.json";
/// Copilot's and Codex's, which are looked for only at a project's root.
const ROOT_MARKETPLACES: [&str; 2] = [
    ".github/plugin/marketplace.json",
    ".agents/plugins/marketplace.json",
];

/// The plugins that `folder` makes known, itself included.
pub fn declared_in(folder: &Path, is_root: bool, files: &Overlay) -> BTreeSet<PathBuf> {
    let mut plugins = BTreeSet::new();
    let mut marketplaces = Vec::new();
    if files.node(&folder.join(MANIFEST_FOLDER)) == Some(Node::Folder) {
        plugins.insert(folder.into());
        marketplaces.push(MARKETPLACE);
    }
    if is_root {
        marketplaces.extend(ROOT_MARKETPLACES);
    }
    for name in marketplaces {
        // A broken marketplace installs nothing, so it names no plugin.
        if let Some(marketplace) = read_json(&folder.join(name), files) {
            plugins.extend(sources(&marketplace, folder));
        }
    }
    plugins
}

/// The name in the manifest of the plugin in `folder`.
pub fn name_of(folder: &Path, files: &Overlay) -> Option<String> {
    let manifest = read_json(&folder.join(MANIFEST_FOLDER).join("plugin.json"), files)?;
    manifest["name"].as_str().map(String::from)
}

fn read_json(path: &Path, files: &Overlay) -> Option<Value> {
    files.node(path).filter(|node| *node == Node::File)?;
    serde_json::from_str(&files.read(path).ok()?).ok()
}

/// The folders of the plugins that are not fetched from elsewhere.
fn sources(marketplace: &Value, folder: &Path) -> Vec<PathBuf> {
    let plugin_root = marketplace["metadata"]["pluginRoot"].as_str();
    let base_of_names = plugin_root.and_then(|root| resolve(folder, root));
    let mut sources = Vec::new();
    for plugin in marketplace["plugins"].as_array().into_iter().flatten() {
        let Some(written) = local_path(&plugin["source"]) else {
            continue;
        };
        // Marketplaces differ in whether a source repeats the `pluginRoot`.
        sources.extend(resolve(folder, written));
        sources.extend(
            base_of_names
                .iter()
                .filter_map(|base| resolve(base, written)),
        );
    }
    sources
}

fn local_path(source: &Value) -> Option<&str> {
    if source["source"] == "local" {
        source["path"].as_str()
    } else {
        source.as_str()
    }
}
