//! What a word does to the others of its clause.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sense {
    /// It negates what follows.
    Not,
    /// It can stand for a negation: "avoid", "missing", "instead of".
    Negative,
    Only,
    /// It can stand for "only".
    NearOnly,
    Always,
    Every,
    /// Fewer than all.
    Some,
    Must,
    Should,
    /// It leaves the reader a choice, or allows exceptions.
    May,
    /// A permission or an ability.
    Can,
    If,
    Unless,
    Before,
    After,
    /// It starts the first step.
    First,
    /// It starts the next step.
    Then,
    AtMost,
    AtLeast,
    More,
    Less,
    And,
    But,
    /// It starts a reason or a consequence.
    Because,
    /// The word before it says which one is meant: "the platform team".
    Named,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Senses(u32);

impl Senses {
    pub fn has(self, sense: Sense) -> bool {
        self.0 & 1 << sense as u32 != 0
    }

    pub fn has_any(self, senses: &[Sense]) -> bool {
        senses.iter().any(|sense| self.has(*sense))
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn add(&mut self, sense: Sense) {
        self.0 |= 1 << sense as u32;
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl FromIterator<Senses> for Senses {
    fn from_iter<I: IntoIterator<Item = Senses>>(all: I) -> Self {
        all.into_iter().fold(Self::default(), Self::with)
    }
}
