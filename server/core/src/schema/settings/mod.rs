//! `liacl.toml`.

mod file;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use globset::GlobSet;

pub use file::{ConfigError, Glob, globs_in, schema};

use crate::base::text::Span;
use crate::base::tokens::Tokenizer;

pub const CONFIG_FILE: &str = "liacl.toml";

/// How much a finding weighs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// A matter of form or cost.
    Hint,
    /// Worth knowing. It is printed, but fails no build.
    Note,
    /// Probably a mistake.
    Warning,
    /// A mistake.
    Error,
}

impl Severity {
    /// `hint`, `note`, `warning` or `error`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hint => "hint",
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// Rules by name. `None` turns one off.
type Levels = BTreeMap<String, Option<Severity>>;

#[derive(Debug, Default)]
pub struct Settings {
    /// The folder of the file, where its paths and globs start.
    pub root: PathBuf,
    pub tokenizer: Tokenizer,
    /// Each file, and where the settings name it.
    pub protocol: Vec<(PathBuf, Span)>,
    /// Replaces the required fields of a message type.
    pub required: BTreeMap<String, Vec<String>>,
    pub pointers: BTreeMap<String, PathBuf>,
    pub message_budget: Option<usize>,
    pub filler: FillerSettings,
    prompts: GlobSet,
    exclude: GlobSet,
    rules: Levels,
    /// In the order written. The last match wins.
    per_file: Vec<(GlobSet, Levels)>,
    budgets: Vec<(GlobSet, usize)>,
}

/// Changes to the filler lexicon.
#[derive(Debug, Default, serde::Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FillerSettings {
    /// More phrases to report as filler.
    pub add: Vec<String>,
    /// Phrases never to report or remove.
    pub allow: Vec<String>,
}

impl Settings {
    fn matches(&self, globs: &GlobSet, path: &Path) -> bool {
        !globs.is_empty()
            && path
                .strip_prefix(&self.root)
                .is_ok_and(|relative| globs.is_match(relative))
    }

    pub fn is_prompt(&self, path: &Path) -> bool {
        self.matches(&self.prompts, path)
    }

    pub fn names_protocol(&self, path: &Path) -> bool {
        self.protocol.iter().any(|(file, _)| file == path)
    }

    pub fn excludes(&self, path: &Path) -> bool {
        self.matches(&self.exclude, path)
    }

    /// The severity of a rule in one file, or `None` if it is off.
    pub fn severity(&self, rule: &str, default: Severity, path: &Path) -> Option<Severity> {
        let mut per_file = self.per_file.iter().rev();
        let level = per_file
            .find_map(|(globs, levels)| levels.get(rule).filter(|_| self.matches(globs, path)));
        level
            .or(self.rules.get(rule))
            .copied()
            .unwrap_or(Some(default))
    }

    pub fn budget(&self, path: &Path) -> Option<usize> {
        self.budgets
            .iter()
            .rev()
            .find(|(globs, _)| self.matches(globs, path))
            .map(|(_, budget)| *budget)
    }
}
