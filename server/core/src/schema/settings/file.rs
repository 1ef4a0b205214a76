//! `liacl.toml` as it is written, and its JSON Schema, which shows the doc comments below.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Deserialize;
use toml::Spanned;

use super::severity::Severity;
use crate::base::text::Span;
use crate::base::tokens::Tokenizer;
use crate::schema::agent::Agent;

pub const CONFIG_FILE: &str = "liacl.toml";

/// The key of `[budgets]` that is no glob.
pub const MESSAGE_BUDGET: &str = "message";

/// A key or string value, with its place in the file.
pub type Word = Spanned<String>;
pub type WrittenLevels = BTreeMap<Word, Level>;

pub fn span_of(word: &Word) -> Span {
    Span::new(word.span().start, word.span().end)
}

/// Settings for liacl. Paths and globs start at the folder of this file.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(title = "liacl.toml")]
pub struct SettingsFile {
    /// Counts hints, reports and budgets. Without it that is cl100k, but each agent's start has its own.
    #[schemars(with = "Tokenizer", skip_serializing_if = "Option::is_none")]
    pub tokenizer: Option<Tokenizer>,
    /// Files that define codes, besides TEAM_PROTOCOL.md.
    #[schemars(with = "Vec<String>")]
    pub protocol: Vec<Word>,
    /// Globs of more files to treat as prompts.
    #[schemars(with = "Vec<String>")]
    pub prompts: Vec<Word>,
    /// Globs of files to leave alone.
    #[schemars(with = "Vec<String>")]
    pub exclude: Vec<Word>,
    /// The severity of each rule.
    #[schemars(with = "BTreeMap<String, Level>")]
    pub rules: WrittenLevels,
    /// Severities for the files that match a glob.
    #[schemars(with = "BTreeMap<String, BTreeMap<String, Level>>")]
    pub per_file: BTreeMap<Word, WrittenLevels>,
    /// Replaces the required fields of a LIACL message type.
    #[schemars(with = "BTreeMap<String, Vec<String>>")]
    pub required: BTreeMap<Word, Vec<String>>,
    /// The folder of each pointer prefix. Only these prefixes are checked on disk.
    #[schemars(with = "BTreeMap<String, String>")]
    pub pointers: BTreeMap<String, Word>,
    /// The most tokens, as loaded, for the files that match a glob. The key "message" limits every message.
    #[schemars(with = "BTreeMap<String, usize>")]
    pub budgets: BTreeMap<Word, usize>,
    pub context: ContextSettings,
    pub filler: FillerSettings,
}

/// What agents load when they start.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ContextSettings {
    /// The agents in use. Without it, those whose own files are present.
    #[schemars(with = "Vec<Agent>", skip_serializing_if = "Option::is_none")]
    pub agents: Option<Vec<Agent>>,
    /// The most tokens that each agent may start with in the folder of this file.
    #[schemars(with = "usize", skip_serializing_if = "Option::is_none")]
    pub budget: Option<usize>,
}

impl ContextSettings {
    /// False if agents are named, and this is none of them.
    pub fn admits(&self, agent: Agent) -> bool {
        self.agents
            .as_ref()
            .is_none_or(|named| named.contains(&agent))
    }
}

/// Changes to the filler lexicon.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FillerSettings {
    /// More phrases to report as filler.
    pub add: Vec<String>,
    /// Phrases never to report or remove.
    pub allow: Vec<String>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Off,
    Hint,
    Note,
    Warning,
    Error,
}

impl Level {
    pub fn severity(self) -> Option<Severity> {
        match self {
            Self::Off => None,
            Self::Hint => Some(Severity::Hint),
            Self::Note => Some(Severity::Note),
            Self::Warning => Some(Severity::Warning),
            Self::Error => Some(Severity::Error),
        }
    }
}

/// The JSON Schema of `liacl.toml`, given the names of the rules.
pub fn schema(rules: &[&str]) -> serde_json::Value {
    const TABLES_OF_RULES: [&str; 2] = [
        "/properties/rules",
        "/properties/per-file/additionalProperties",
    ];
    let generator = SchemaSettings::draft07().into_generator();
    let mut schema = generator.into_root_schema_for::<SettingsFile>().to_value();
    for pointer in TABLES_OF_RULES {
        if let Some(table) = schema.pointer_mut(pointer) {
            table["propertyNames"]["enum"] = rules.into();
        }
    }
    schema
}
