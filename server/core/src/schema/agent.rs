use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::text::{list, quoted};
use crate::base::tokens::Tokenizer;

/// A coding agent.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Agent {
    ClaudeCode,
    Codex,
    Gemini,
    Cursor,
    Copilot,
}

impl Agent {
    pub const ALL: [Self; 5] = [
        Self::ClaudeCode,
        Self::Codex,
        Self::Gemini,
        Self::Cursor,
        Self::Copilot,
    ];

    /// The name in `liacl.toml` and after `--agent`.
    pub fn id(self) -> &'static str {
        match self {
            Self::ClaudeCode => "claude-code",
            Self::Codex => "codex",
            Self::Gemini => "gemini",
            Self::Cursor => "cursor",
            Self::Copilot => "copilot",
        }
    }

    /// The name as its makers write it.
    pub fn title(self) -> &'static str {
        match self {
            Self::ClaudeCode => "Claude Code",
            Self::Codex => "Codex",
            Self::Gemini => "Gemini CLI",
            Self::Cursor => "Cursor",
            Self::Copilot => "Copilot",
        }
    }

    /// The version of the real program that tests compare our rules with. `None` for an agent that
    /// we have only read about.
    pub fn proven_version(self) -> Option<&'static str> {
        match self {
            Self::ClaudeCode => Some("2.1.358"),
            Self::Codex => Some("0.177.3"),
            Self::Gemini => Some("0.72.0"),
            Self::Cursor | Self::Copilot => None,
        }
    }

    /// What it is counted with, unless the user names a tokenizer.
    pub fn tokenizer(self) -> Tokenizer {
        match self {
            Self::ClaudeCode => Tokenizer::Claude,
            _ => Tokenizer::O200k,
        }
    }

    /// False where `tokenizer` only stands in for one that is not public, or that depends on the model.
    pub fn has_own_tokenizer(self) -> bool {
        matches!(self, Self::ClaudeCode | Self::Codex)
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.title())
    }
}

#[derive(Debug)]
pub struct UnknownAgent(String);

impl fmt::Display for UnknownAgent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let known = list(Agent::ALL.map(Agent::id), "or");
        write!(f, "unknown agent {}; use {known}", quoted(&self.0))
    }
}

impl std::error::Error for UnknownAgent {}

impl FromStr for Agent {
    type Err = UnknownAgent;

    fn from_str(id: &str) -> Result<Self, UnknownAgent> {
        let agent = Self::ALL.into_iter().find(|agent| agent.id() == id);
        agent.ok_or_else(|| UnknownAgent(id.into()))
    }
}
