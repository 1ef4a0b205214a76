use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::text::Span;

/// A message protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Dialect {
    /// Several lines, from `@MSG` to `@END`.
    Liacl,
    /// A Greek status and free text: `deltaT3 +tests`.
    AgentSpeak,
    /// One line of `|KEY:value` parts after `T1`.
    Talc,
}

impl Dialect {
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::Liacl, Self::AgentSpeak, Self::Talc];

    /// The dialect whose error codes are also known in the prose of a prompt.
    #[doc(hidden)]
    pub const OF_PROSE: Self = Self::Liacl;

    /// The file extension and fence label: `liacl`, `agentspeak` or `talc`.
    pub fn id(self) -> &'static str {
        match self {
            Self::Liacl => "liacl",
            Self::AgentSpeak => "agentspeak",
            Self::Talc => "talc",
        }
    }

    /// The name as its authors write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Liacl => "LIACL",
            Self::AgentSpeak => "AgentSpeak",
            Self::Talc => "TALC",
        }
    }

    /// The dialect with this id, in any letter case.
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|dialect| dialect.id().eq_ignore_ascii_case(id))
    }
}

/// What a code stands for. One spelling may have several kinds: `GEN` is an operation and a role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Keyword,
    Type,
    Priority,
    Field,
    State,
    Operation,
    Domain,
    Role,
    Error,
    Prefix,
    Output,
    Action,
    Category,
    Label,
    File,
    #[default]
    Entity,
}

impl Kind {
    /// The word for this kind in a sentence about `dialect`.
    pub fn noun(self, dialect: Option<Dialect>) -> &'static str {
        match (self, dialect) {
            (Self::State, Some(Dialect::AgentSpeak | Dialect::Talc)) => "status",
            (Self::Priority, Some(Dialect::AgentSpeak)) => "severity",
            (Self::Field, Some(Dialect::Talc)) => "key",
            (Self::Keyword, Some(Dialect::Talc)) => "version",
            (Self::Keyword, _) => "keyword",
            (Self::Type, _) => "message type",
            (Self::Priority, _) => "priority",
            (Self::Field, _) => "field",
            (Self::State, _) => "state",
            (Self::Operation, _) => "operation",
            (Self::Domain, _) => "domain",
            (Self::Role, _) => "role",
            (Self::Error, _) => "error code",
            (Self::Prefix, _) => "pointer prefix",
            (Self::Output, _) => "output type",
            (Self::Action, _) => "action",
            (Self::Category, _) => "feedback category",
            (Self::Label, _) => "label",
            (Self::File, _) => "file code",
            (Self::Entity, _) => "entity",
        }
    }

    /// The heading under which a team declares codes of this kind, if it can.
    pub fn heading(self) -> Option<&'static str> {
        Some(match self {
            Self::Type => "Message types",
            Self::State => "Statuses",
            Self::Operation => "Operations",
            Self::Domain => "Domains",
            Self::Role => "Roles",
            Self::Error => "Errors",
            Self::Prefix => "Pointer prefixes",
            Self::File => "Files",
            Self::Entity | Self::Category => "Entities",
            _ => return None,
        })
    }
}

/// A code with its meaning, built in or declared by a team.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Entry {
    pub code: String,
    /// Other standard spellings, such as `DOM` for `DOMAIN`.
    pub aliases: Vec<String>,
    pub meaning: String,
    pub detail: String,
    /// Words that people write in its place.
    pub near: Vec<String>,
    /// The code is an ordinary word, so nobody would write its meaning in its place.
    pub plain: bool,
    /// For a field: the kind of code in its value.
    pub takes: Option<Kind>,
    pub header: bool,
    pub repeats: bool,
    #[serde(skip)]
    pub kind: Kind,
    /// `None` for a built-in.
    #[serde(skip)]
    pub origin: Option<Origin>,
}

impl Entry {
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.code)
            .chain(&self.aliases)
            .map(String::as_str)
    }

    /// The standard spelling of `word`, which names this entry. An alias stays an alias.
    pub fn standard(&self, word: &str) -> &str {
        self.spellings()
            .find(|spelling| spelling.eq_ignore_ascii_case(word))
            .unwrap_or(&self.code)
    }

    /// A team's definition that only repeats a built-in.
    pub fn restates(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.restates)
    }

    /// True for the same definition, also when its file was parsed twice.
    pub fn is(&self, other: &Self) -> bool {
        let file = |entry: &Self| {
            entry
                .origin
                .as_ref()
                .map(|origin| Arc::clone(&origin.identity))
        };
        self.code == other.code && self.kind == other.kind && file(self) == file(other)
    }
}

/// Where a team declared a code.
#[derive(Clone, Debug)]
pub struct Origin {
    pub path: Arc<Path>,
    pub identity: Arc<Path>,
    /// The code itself.
    pub span: Span,
    pub meaning: Span,
    /// Where the heading above starts, or 0.
    pub section: usize,
    /// It only repeats a built-in, as a pasted reference does.
    pub restates: bool,
}
