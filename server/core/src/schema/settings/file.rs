//! The file as written, and how it is verified.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::{FillerSettings, Levels, Settings, Severity};
use crate::base::text::{Span, distance, quoted, resolve};
use crate::base::tokens::Tokenizer;
use crate::schema::{Dialect, Kind, Vocabulary, nearest_name};

/// The key of `[budgets]` that is no glob.
const MESSAGE_BUDGET: &str = "message";

type Word = Spanned<String>;
type WrittenLevels = BTreeMap<Word, Level>;

/// Settings for liacl. Paths and globs start at the folder of this file.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(title = "liacl.toml")]
struct File {
    /// Counts hints, reports and budgets.
    tokenizer: Tokenizer,
    /// Files that define codes, besides TEAM_PROTOCOL.md.
    #[schemars(with = "Vec<String>")]
    protocol: Vec<Word>,
    /// Globs of more files to treat as prompts.
    #[schemars(with = "Vec<String>")]
    prompts: Vec<Word>,
    /// Globs of files to leave alone.
    #[schemars(with = "Vec<String>")]
    exclude: Vec<Word>,
    /// The severity of each rule.
    #[schemars(with = "BTreeMap<String, Level>")]
    rules: WrittenLevels,
    /// Severities for the files that match a glob.
    #[schemars(with = "BTreeMap<String, BTreeMap<String, Level>>")]
    per_file: BTreeMap<Word, WrittenLevels>,
    /// Replaces the required fields of a LIACL message type.
    #[schemars(with = "BTreeMap<String, Vec<String>>")]
    required: BTreeMap<Word, Vec<String>>,
    /// The folder of each pointer prefix. Only these prefixes are checked on disk.
    #[schemars(with = "BTreeMap<String, String>")]
    pointers: BTreeMap<String, Word>,
    /// The most tokens, as loaded, for the files that match a glob. The key "message" limits every message.
    #[schemars(with = "BTreeMap<String, usize>")]
    budgets: BTreeMap<Word, usize>,
    filler: FillerSettings,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Level {
    Off,
    Hint,
    Note,
    Warning,
    Error,
}

/// A mistake in `liacl.toml`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConfigError {
    pub span: Span,
    pub message: String,
}

impl ConfigError {
    fn at(word: &Word, message: String) -> Self {
        Self {
            span: span_of(word),
            message,
        }
    }
}

impl fmt::Display for ConfigError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl From<toml::de::Error> for ConfigError {
    fn from(error: toml::de::Error) -> Self {
        let mut message = error
            .message()
            .trim()
            .replace("unknown field", "unknown key")
            .replace("unknown variant", "unknown value");
        // serde writes: unknown key `a`, expected one of `b`, `c`
        let mut names = message.split('`').skip(1).step_by(2);
        if let (true, Some(written)) = (message.starts_with("unknown"), names.next())
            && let Some(nearest) = nearest_name(written, names)
        {
            message = format!(
                "{}; did you mean `{nearest}`?",
                message.split(", expected").next().unwrap_or_default()
            );
        }
        let message = message
            .replace("expected usize", "expected a number of tokens")
            .replace("expected a sequence", "expected a list in [ ]");
        Self {
            span: error
                .span()
                .map_or(Span::default(), |range| Span::new(range.start, range.end)),
            message,
        }
    }
}

fn span_of(word: &Word) -> Span {
    Span::new(word.span().start, word.span().end)
}

impl Settings {
    /// `root` is the folder of the file, and `rules` the names that it may use.
    pub fn parse(text: &str, root: &Path, rules: &[&str]) -> Result<Self, ConfigError> {
        let file: File = toml::from_str(text)?;
        let mut settings = Self {
            root: root.into(),
            tokenizer: file.tokenizer,
            filler: file.filler,
            prompts: globs(&file.prompts)?,
            exclude: globs(&file.exclude)?,
            rules: levels(file.rules, rules)?,
            ..Self::default()
        };
        for written in &file.protocol {
            settings
                .protocol
                .push((path(root, written)?, span_of(written)));
        }
        for (prefix, folder) in &file.pointers {
            settings
                .pointers
                .insert(prefix.trim_end_matches(':').into(), path(root, folder)?);
        }
        for (glob, written) in in_written_order(file.per_file) {
            settings
                .per_file
                .push((globs(&[glob])?, levels(written, rules)?));
        }
        for (glob, budget) in in_written_order(file.budgets) {
            match glob.get_ref().as_str() {
                MESSAGE_BUDGET => settings.message_budget = Some(budget),
                _ => settings.budgets.push((globs(&[glob])?, budget)),
            }
        }
        for (name, keys) in file.required {
            settings.required.insert(
                message_type(&name)?,
                keys.iter().map(|key| field(key)).collect(),
            );
        }
        Ok(settings)
    }
}

/// One glob of a `liacl.toml`.
pub struct Glob {
    pub written: String,
    pub span: Span,
    pub set: GlobSet,
}

/// The globs in the text of a `liacl.toml`, in order. There are none if it has a mistake.
pub fn globs_in(text: &str) -> Vec<Glob> {
    let file: File = toml::from_str(text).unwrap_or_default();
    let budgets = file
        .budgets
        .into_keys()
        .filter(|key| key.get_ref() != MESSAGE_BUDGET);
    let words = file
        .prompts
        .into_iter()
        .chain(file.exclude)
        .chain(file.per_file.into_keys())
        .chain(budgets);
    let glob = |word: Word| {
        let set = globs(std::slice::from_ref(&word)).ok()?;
        Some(Glob {
            span: span_of(&word),
            written: word.into_inner(),
            set,
        })
    };
    let mut found: Vec<Glob> = words.filter_map(glob).collect();
    found.sort_by_key(|glob| glob.span);
    found
}

fn path(root: &Path, written: &Word) -> Result<PathBuf, ConfigError> {
    resolve(root, written.get_ref()).ok_or_else(|| {
        let message = format!(
            "{} is never opened: it is on another machine, or far too long",
            quoted(written.get_ref())
        );
        ConfigError::at(written, message)
    })
}

fn in_written_order<T>(table: BTreeMap<Word, T>) -> Vec<(Word, T)> {
    let mut entries: Vec<_> = table.into_iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

/// As in `.gitignore`: a name with no slash matches at any depth, and a folder covers what is in it.
fn globs(patterns: &[Word]) -> Result<GlobSet, ConfigError> {
    let mut set = GlobSetBuilder::new();
    for written in patterns {
        let pattern = written.get_ref().trim_end_matches('/');
        let anchored = pattern.trim_start_matches("./").trim_start_matches('/');
        let pattern = if pattern.contains('/') {
            anchored.to_owned()
        } else {
            format!("**/{pattern}")
        };
        for pattern in [format!("{pattern}/**"), pattern] {
            let glob = GlobBuilder::new(&pattern).literal_separator(true).build();
            set.add(glob.map_err(|error| {
                ConfigError::at(
                    written,
                    format!("{} is no glob: {}", quoted(written.get_ref()), error.kind()),
                )
            })?);
        }
    }
    set.build().map_err(|error| ConfigError {
        span: patterns.first().map(span_of).unwrap_or_default(),
        message: error.to_string(),
    })
}

fn levels(written: WrittenLevels, rules: &[&str]) -> Result<Levels, ConfigError> {
    let entry = |(name, level): (Word, Level)| {
        if !rules.contains(&name.get_ref().as_str()) {
            let nearest = nearest_name(name.get_ref(), rules.iter().copied()).unwrap_or_default();
            return Err(ConfigError::at(
                &name,
                format!(
                    "unknown rule {}; did you mean `{nearest}`?",
                    quoted(name.get_ref())
                ),
            ));
        }
        let severity = match level {
            Level::Off => None,
            Level::Hint => Some(Severity::Hint),
            Level::Note => Some(Severity::Note),
            Level::Warning => Some(Severity::Warning),
            Level::Error => Some(Severity::Error),
        };
        Ok((name.into_inner(), severity))
    };
    written.into_iter().map(entry).collect()
}

/// Teams may declare types of their own, so only a near miss of a built-in one is refused.
fn message_type(name: &Word) -> Result<String, ConfigError> {
    let mut types = Vocabulary::of(Dialect::Liacl).codes.of_kind(Kind::Type);
    match types.find(|known| distance(&known.code, name.get_ref()) == 1) {
        Some(near) => Err(ConfigError::at(
            name,
            format!(
                "unknown message type {}; did you mean `{}`?",
                quoted(name.get_ref()),
                near.code
            ),
        )),
        None => Ok(name.get_ref().to_uppercase()),
    }
}

fn field(key: &str) -> String {
    let key = key.to_uppercase();
    Vocabulary::of(Dialect::Liacl)
        .codes
        .exact(Kind::Field, &key)
        .map_or(key, |known| known.code.clone())
}

/// The JSON Schema of `liacl.toml`, given the names of the rules.
pub fn schema(rules: &[&str]) -> serde_json::Value {
    let mut schema = schemars::generate::SchemaSettings::draft07()
        .into_generator()
        .into_root_schema_for::<File>()
        .to_value();
    for table in [
        "/properties/rules",
        "/properties/per-file/additionalProperties",
    ] {
        if let Some(table) = schema.pointer_mut(table) {
            table["propertyNames"] = serde_json::json!({ "enum": rules });
        }
    }
    schema
}
