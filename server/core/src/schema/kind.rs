use serde::Deserialize;

use super::dialect::Dialect;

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
    /// These two come only from the template of a format.
    #[serde(skip)]
    Value,
    #[serde(skip)]
    Marker,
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
            (Self::Value, _) => "value",
            (Self::Marker, _) => "marker",
            (Self::Entity, _) => "entity",
        }
    }

    /// The heading under which a team declares codes of this kind, if it can.
    pub fn heading(self) -> Option<&'static str> {
        let heading = match self {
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
        };
        Some(heading)
    }
}
