//! What holds for one clause of small talk.

use serde::Deserialize;

/// The vocabulary file says what each one means.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trait {
    Sure,
    Leads,
    Trails,
    Asks,
    Answers,
    Unfinished,
    /// It could be any friendly prose, so an exclamation mark does not make it sure.
    #[serde(skip)]
    Plain,
}

#[derive(Clone, Copy, Default)]
pub struct Traits(u8);

impl Traits {
    pub fn has(self, wanted: Trait) -> bool {
        self.0 & 1 << wanted as u8 != 0
    }

    pub fn with(self, added: Trait) -> Self {
        Self(self.0 | 1 << added as u8)
    }

    pub fn of(traits: &[Trait]) -> Self {
        traits.iter().copied().fold(Self::default(), Self::with)
    }
}
