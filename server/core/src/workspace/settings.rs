//! Reads `liacl.toml` files, and keeps the last good settings of each.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::Cache;
use super::files::Node;
use super::overlay::Overlay;
use crate::base::text::{LineIndex, ReadError, Span, Unit, relative};
use crate::schema::settings::{ConfigError, ConfigErrorKind, Settings};

const MAX_CONFIGS: usize = 4096;

/// A `liacl.toml` that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrokenConfig {
    pub path: PathBuf,
    /// From 1.
    pub line: usize,
    pub error: ConfigError,
}

/// The same text gives the same `Arc`, by which the index sees that the settings have not changed.
pub struct SettingsLoader {
    /// Those that settings may name.
    pub rule_names: Vec<&'static str>,
    defaults: Arc<Settings>,
    last_good: Cache<(Arc<str>, Arc<Settings>)>,
}

impl SettingsLoader {
    pub fn new(rule_names: Vec<&'static str>) -> Self {
        Self {
            rule_names,
            defaults: Arc::default(),
            last_good: Cache::with_limit(MAX_CONFIGS),
        }
    }

    pub fn defaults(&self) -> Arc<Settings> {
        Arc::clone(&self.defaults)
    }

    /// Until a mistake in `config` is mended, the last good settings hold.
    pub fn load(
        &self,
        config: &Path,
        folder: &Path,
        files: &Overlay,
    ) -> (Arc<Settings>, Option<Arc<BrokenConfig>>) {
        let (line, error) = match files.read(config) {
            Err(cause) => (1, unreadable(cause)),
            Ok(text) => match self.parse(config, folder, &text, files) {
                Ok(settings) => return (settings, None),
                Err(error) => (
                    LineIndex::new(&text, Unit::Byte).line_of(error.span.start) + 1,
                    error,
                ),
            },
        };
        let last_good = self.last_good.get(config).map(|(_, settings)| settings);
        let broken = BrokenConfig {
            path: config.into(),
            line,
            error,
        };
        (
            last_good.unwrap_or_else(|| self.defaults()),
            Some(Arc::new(broken)),
        )
    }

    fn parse(
        &self,
        config: &Path,
        folder: &Path,
        text: &str,
        files: &Overlay,
    ) -> Result<Arc<Settings>, ConfigError> {
        let settings = match self.last_good.get(config) {
            Some((known, settings)) if *known == *text => settings,
            _ => Arc::new(Settings::parse(text, folder, &self.rule_names)?),
        };
        for (file, span) in &settings.protocol {
            if files.node(file) != Some(Node::File) {
                let kind = ConfigErrorKind::MissingProtocol {
                    path: relative(file, folder),
                };
                return Err(ConfigError { span: *span, kind });
            }
        }
        self.last_good
            .put(config, (text.into(), Arc::clone(&settings)));
        Ok(settings)
    }
}

fn unreadable(cause: ReadError) -> ConfigError {
    ConfigError {
        span: Span::default(),
        kind: ConfigErrorKind::Unreadable(cause),
    }
}
