use serde::{Deserialize, Serialize};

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
    /// Markers and `Key: value` lines, as a team has declared them with a template.
    #[serde(skip_deserializing)]
    Team,
}

impl Dialect {
    /// Those that are built in.
    #[doc(hidden)]
    pub const ALL: [Self; 3] = [Self::Liacl, Self::AgentSpeak, Self::Talc];

    /// The dialect whose error codes are also known in the prose of a prompt.
    #[doc(hidden)]
    pub const OF_PROSE: Self = Self::Liacl;

    /// The file extension and fence label: `liacl`, `agentspeak` or `talc`. `team` is neither.
    pub fn id(self) -> &'static str {
        match self {
            Self::Liacl => "liacl",
            Self::AgentSpeak => "agentspeak",
            Self::Talc => "talc",
            Self::Team => "team",
        }
    }

    /// The name as its authors write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Liacl => "LIACL",
            Self::AgentSpeak => "AgentSpeak",
            Self::Talc => "TALC",
            Self::Team => "Team format",
        }
    }

    /// The built-in dialect with this id, in any letter case.
    pub fn from_id(id: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|dialect| dialect.id().eq_ignore_ascii_case(id))
    }
}
