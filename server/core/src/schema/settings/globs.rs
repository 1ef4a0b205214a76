//! The globs of a `liacl.toml`, which read as in `.gitignore`.

use std::slice;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::error::{ConfigError, ConfigErrorKind};
use super::file::{MESSAGE_BUDGET, SettingsFile, Word, span_of};
use crate::base::text::Span;

/// One glob of a `liacl.toml`.
pub struct Glob {
    pub written: String,
    pub span: Span,
    pub set: GlobSet,
}

/// The globs in the text of a `liacl.toml`, in order. There are none if it has a mistake.
pub fn globs_in(text: &str) -> Vec<Glob> {
    let file: SettingsFile = toml::from_str(text).unwrap_or_default();
    let mut words = file.prompts;
    words.extend(file.exclude);
    words.extend(file.per_file.into_keys());
    let budgets = file.budgets.into_keys();
    words.extend(budgets.filter(|key| key.get_ref() != MESSAGE_BUDGET));
    words.sort_by_key(span_of);

    let mut globs = Vec::new();
    for word in words {
        if let Ok(set) = compile(slice::from_ref(&word)) {
            let span = span_of(&word);
            let written = word.into_inner();
            globs.push(Glob { written, span, set });
        }
    }
    globs
}

pub fn compile(words: &[Word]) -> Result<GlobSet, ConfigError> {
    let mut set = GlobSetBuilder::new();
    for word in words {
        let pattern = from_root(word.get_ref());
        // A folder covers what is in it.
        set.add(build(&format!("{pattern}/**"), word)?);
        set.add(build(&pattern, word)?);
    }
    set.build().map_err(|cause| ConfigError {
        span: words.first().map(span_of).unwrap_or_default(),
        kind: ConfigErrorKind::InvalidGlobSet(cause),
    })
}

/// The pattern for a path from the folder of the settings. A name with no slash matches at any
/// depth.
fn from_root(written: &str) -> String {
    let pattern = written.trim_end_matches('/');
    if !pattern.contains('/') {
        return format!("**/{pattern}");
    }
    let anchored = pattern.trim_start_matches("./").trim_start_matches('/');
    anchored.to_owned()
}

fn build(pattern: &str, word: &Word) -> Result<globset::Glob, ConfigError> {
    let glob = GlobBuilder::new(pattern).literal_separator(true).build();
    glob.map_err(|error| {
        let written = word.get_ref().clone();
        let cause = error.kind().clone();
        ConfigError::at(word, ConfigErrorKind::InvalidGlob { written, cause })
    })
}
