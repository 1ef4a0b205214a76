//! `liacl.toml`.

mod error;
mod file;
mod globs;
mod parse;
mod resolved;
mod severity;

pub use error::{ConfigError, ConfigErrorKind};
pub use file::{CONFIG_FILE, FillerSettings, schema};
pub use globs::{Glob, globs_in};
pub use resolved::Settings;
pub use severity::Severity;
