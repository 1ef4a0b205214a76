//! The arguments that several commands take, and the values that clap cannot read by itself.

use std::fmt;
use std::path::PathBuf;

use liacl_core::schema::Dialect;

const MAX_PRICE: f64 = 1e6;

#[derive(clap::Args)]
pub struct Inputs {
    /// Files or folders; `-` is standard input
    #[arg(default_value = ".", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The file name that standard input is read as
    #[arg(long, value_name = "NAME")]
    pub stdin_name: Option<PathBuf>,
}

/// The formats of every command but `check`, which also has some for CI.
#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

/// clap prints these as wrong usage, after the option and its value.
#[derive(Debug)]
pub enum ValueError {
    Dialect,
    Price,
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Dialect => "use liacl, agentspeak or talc",
            Self::Price => "give the dollars per million tokens, such as 3 or 0.25",
        })
    }
}

impl std::error::Error for ValueError {}

pub fn parse_dialect(id: &str) -> Result<Dialect, ValueError> {
    Dialect::from_id(id).ok_or(ValueError::Dialect)
}

/// Dollars, with or without their sign.
pub fn parse_price(given: &str) -> Result<f64, ValueError> {
    match given.trim_start_matches('$').parse() {
        Ok(price) if (0.0..=MAX_PRICE).contains(&price) => Ok(price),
        _ => Err(ValueError::Price),
    }
}
