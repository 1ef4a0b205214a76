//! The settings in force, and what they say about a file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use globset::GlobSet;

use super::file::{ContextSettings, FillerSettings};
use super::severity::Severity;
use crate::base::text::Span;
use crate::base::tokens::Tokenizer;

/// Rules by name. `None` turns one off.
pub type Levels = BTreeMap<String, Option<Severity>>;

#[derive(Debug, Default)]
pub struct Settings {
    /// The folder of the file, where its paths and globs start.
    pub root: PathBuf,
    pub tokenizer: Tokenizer,
    /// The same, if the file names it.
    pub named_tokenizer: Option<Tokenizer>,
    pub context: ContextSettings,
    /// Each file, and where the settings name it.
    pub protocol: Vec<(PathBuf, Span)>,
    /// Replaces the required fields of a message type.
    pub required: BTreeMap<String, Vec<String>>,
    pub pointers: BTreeMap<String, PathBuf>,
    pub message_budget: Option<usize>,
    pub filler: FillerSettings,
    pub(super) prompts: GlobSet,
    pub(super) exclude: GlobSet,
    pub(super) rules: Levels,
    /// In the order written. The last match wins, here and in `budgets`.
    pub(super) per_file: Vec<(GlobSet, Levels)>,
    pub(super) budgets: Vec<(GlobSet, usize)>,
}

impl Settings {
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
        for (globs, levels) in self.per_file.iter().rev() {
            if let Some(&level) = levels.get(rule)
                && self.matches(globs, path)
            {
                return level;
            }
        }
        match self.rules.get(rule) {
            Some(&level) => level,
            None => Some(default),
        }
    }

    pub fn budget(&self, path: &Path) -> Option<usize> {
        let mut budgets = self.budgets.iter();
        let (_, budget) = budgets.rfind(|(globs, _)| self.matches(globs, path))?;
        Some(*budget)
    }

    fn matches(&self, globs: &GlobSet, path: &Path) -> bool {
        if globs.is_empty() {
            return false;
        }
        let relative = path.strip_prefix(&self.root);
        relative.is_ok_and(|relative| globs.is_match(relative))
    }
}
