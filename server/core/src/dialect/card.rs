//! What the reference card says about a dialect.

use crate::schema::Kind;

#[derive(Clone, Copy, Default)]
pub struct CardLayout {
    /// One line on how messages are built.
    pub syntax: &'static str,
    /// The kinds of code that go into them. Each gets a line.
    pub kinds: &'static [Kind],
    /// The dialect's own labels for some of those lines.
    pub labels: &'static [(Kind, &'static str)],
    /// Kinds whose codes are plain words in this dialect, and need no meaning beside them.
    pub self_explanatory: &'static [Kind],
    /// Kinds whose codes are shown by their aliases, which are shorter.
    pub by_alias: &'static [Kind],
}

impl CardLayout {
    pub fn label(&self, kind: Kind) -> Option<&'static str> {
        let (_, label) = self.labels.iter().find(|(labelled, _)| *labelled == kind)?;
        Some(label)
    }
}
