//! The parts of its `config.toml` files that change what it loads.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::base::text::Unit;
use crate::document::Document;
use crate::workspace::agents::loader::Loader;
use crate::workspace::agents::loading::ProblemKind;

pub const FILE: &str = ".codex/config.toml";

pub struct Config {
    /// What all of a project's instructions may have together.
    pub max_bytes: usize,
    /// What instructions are called in a folder that has no `AGENTS.md`.
    pub fallback_names: Vec<String>,
    pub omits_skill_descriptions: bool,
}

/// What one file sets.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    project_doc_max_bytes: Option<usize>,
    project_doc_fallback_filenames: Option<Vec<String>>,
    features: Features,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Features {
    omit_skill_descriptions: Option<bool>,
}

impl Config {
    /// A deeper folder's values hold over those above it, and all over the user's own.
    pub fn read(loader: &mut Loader) -> Self {
        let mut config = Self {
            max_bytes: 32 * 1024,
            fallback_names: Vec::new(),
            omits_skill_descriptions: true,
        };
        let mut paths = Vec::from_iter(loader.in_home(FILE));
        for folder in loader.folders_from(loader.repository()) {
            paths.push(folder.join(FILE));
        }
        for path in paths {
            if let Some(file) = loader.read(&path) {
                let effect = "Codex does not start, and this report leaves the file out";
                config.apply(parse_toml(loader, &file, effect).unwrap_or_default());
            }
        }
        config
    }

    fn apply(&mut self, layer: Layer) {
        if let Some(bytes) = layer.project_doc_max_bytes {
            self.max_bytes = bytes;
        }
        if let Some(names) = layer.project_doc_fallback_filenames {
            self.fallback_names = names;
        }
        if let Some(omits) = layer.features.omit_skill_descriptions {
            self.omits_skill_descriptions = omits;
        }
    }
}

/// A mistake is reported with its `effect`.
pub fn parse_toml<T: DeserializeOwned>(
    loader: &mut Loader,
    file: &Document,
    effect: &'static str,
) -> Option<T> {
    let error = match toml::from_str(&file.text) {
        Ok(parsed) => return Some(parsed),
        Err(error) => error,
    };
    let offset = error.span().unwrap_or_default().start;
    let line = file.line_index(Unit::Byte).line_of(offset) + 1;
    let cause = format!("it is not valid ({} on line {line})", error.message());
    loader.report(&file.path, ProblemKind::Settings { cause, effect });
    None
}
