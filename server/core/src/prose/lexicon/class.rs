//! The kinds of filler, and the levels at which they are cut.

use serde::{Deserialize, Serialize};

/// How much to cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Pleasantries, wordy phrases with an exact replacement, table padding and trailing space.
    #[default]
    Safe,
    /// Also small talk, articles, empty transitions, narration, bold, decoration and hard wraps.
    Terse,
}

/// A kind of filler.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Class {
    Greeting,
    Thanks,
    SignOff,
    Courtesy,
    /// A sentence or clause that is known by its kinds of words, and not by a phrase.
    SmallTalk,
    Wordy,
    Transition,
    /// The "Second," that opens a paragraph.
    Ordinal,
    Hedge,
    Intensifier,
    Narration,
    /// The "I" of a report.
    Subject,
    Article,
    /// A phrase from `liacl.toml`.
    #[default]
    Team,
    Padding,
    Space,
    Rule,
    Bold,
    Wrap,
    Decoration,
    /// A name or path that has a code.
    Code,
    /// A paragraph that an imported file has too.
    Repeat,
}

impl Class {
    pub fn is_pleasantry(self) -> bool {
        matches!(self, Self::Greeting | Self::Thanks | Self::SignOff)
    }

    /// True for what is not a phrase.
    pub fn is_markup(self) -> bool {
        matches!(
            self,
            Self::Padding | Self::Space | Self::Rule | Self::Bold | Self::Wrap | Self::Repeat
        )
    }

    /// The words for it in a finding.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Greeting => "a greeting",
            Self::Thanks | Self::Courtesy => "a courtesy",
            Self::SignOff => "a sign-off",
            Self::SmallTalk => "small talk",
            Self::Wordy => "wordy",
            Self::Transition | Self::Ordinal => "an empty transition",
            Self::Hedge => "a hedge",
            Self::Intensifier => "an intensifier",
            Self::Narration | Self::Subject => "narration",
            Self::Article => "an article",
            Self::Team => "on your team's filler list",
            Self::Padding => "table padding",
            Self::Space => "trailing space",
            Self::Rule => "a rule of dashes",
            Self::Bold => "bold",
            Self::Wrap => "a hard wrap",
            Self::Decoration => "decoration",
            Self::Repeat => "a repeat",
            Self::Code => "a name with a code",
        }
    }
}
