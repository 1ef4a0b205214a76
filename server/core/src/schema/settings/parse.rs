//! Verifies a `liacl.toml` and turns it into `Settings`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::error::{ConfigError, ConfigErrorKind};
use super::file::{MESSAGE_BUDGET, SettingsFile, Word, WrittenLevels, span_of};
use super::globs;
use super::resolved::{Levels, Settings};
use crate::base::text::{distance, resolve};
use crate::schema::builtin::Vocabulary;
use crate::schema::dialect::Dialect;
use crate::schema::kind::Kind;
use crate::schema::suggest::nearest_name;

impl Settings {
    /// `root` is the folder of the file, and `rules` the names that it may use.
    pub fn parse(text: &str, root: &Path, rules: &[&str]) -> Result<Self, ConfigError> {
        let file: SettingsFile = toml::from_str(text)?;
        let mut settings = Self {
            root: root.into(),
            tokenizer: file.tokenizer.unwrap_or_default(),
            named_tokenizer: file.tokenizer,
            context: file.context,
            filler: file.filler,
            prompts: globs::compile(&file.prompts)?,
            exclude: globs::compile(&file.exclude)?,
            rules: levels(file.rules, rules)?,
            ..Self::default()
        };
        for word in &file.protocol {
            settings.protocol.push((path(root, word)?, span_of(word)));
        }
        for (prefix, folder) in &file.pointers {
            let prefix = prefix.trim_end_matches(':').to_owned();
            settings.pointers.insert(prefix, path(root, folder)?);
        }
        for (glob, written) in in_written_order(file.per_file) {
            let files = globs::compile(&[glob])?;
            settings.per_file.push((files, levels(written, rules)?));
        }
        for (key, budget) in in_written_order(file.budgets) {
            if key.get_ref() == MESSAGE_BUDGET {
                settings.message_budget = Some(budget);
            } else {
                settings.budgets.push((globs::compile(&[key])?, budget));
            }
        }
        for (name, keys) in file.required {
            let keys = keys.iter().map(|key| field_key(key)).collect();
            settings.required.insert(message_type(&name)?, keys);
        }
        Ok(settings)
    }
}

fn path(root: &Path, word: &Word) -> Result<PathBuf, ConfigError> {
    resolve(root, word.get_ref()).ok_or_else(|| {
        let written = word.get_ref().clone();
        ConfigError::at(word, ConfigErrorKind::RefusedPath { written })
    })
}

fn in_written_order<T>(table: BTreeMap<Word, T>) -> Vec<(Word, T)> {
    let mut entries: Vec<_> = table.into_iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

fn levels(table: WrittenLevels, rules: &[&str]) -> Result<Levels, ConfigError> {
    let mut levels = Levels::new();
    for (name, level) in table {
        let written = name.get_ref();
        if !rules.contains(&written.as_str()) {
            let nearest = nearest_name(written, rules.iter().copied());
            let kind = ConfigErrorKind::UnknownRule {
                written: written.clone(),
                nearest: nearest.unwrap_or_default().to_owned(),
            };
            return Err(ConfigError::at(&name, kind));
        }
        levels.insert(name.into_inner(), level.severity());
    }
    Ok(levels)
}

/// Teams may declare types of their own, so only a near miss of a built-in one is refused.
fn message_type(name: &Word) -> Result<String, ConfigError> {
    let written = name.get_ref();
    for known in Vocabulary::of(Dialect::Liacl).codes.of_kind(Kind::Type) {
        if distance(&known.code, written) == 1 {
            let kind = ConfigErrorKind::UnknownMessageType {
                written: written.clone(),
                nearest: known.code.clone(),
            };
            return Err(ConfigError::at(name, kind));
        }
    }
    Ok(written.to_uppercase())
}

/// The standard spelling of a key: `DOMAIN` for `dom`.
fn field_key(written: &str) -> String {
    let key = written.to_uppercase();
    let codes = &Vocabulary::of(Dialect::Liacl).codes;
    match codes.exact(Kind::Field, &key) {
        Some(known) => known.code.clone(),
        None => key,
    }
}
