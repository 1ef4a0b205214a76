//! The words of a statement that carry its meaning.

use crate::base::text::Span;
use crate::prose::lexicon::meaning::{Key, Meaning, Unit};
use crate::prose::lexicon::{Sense, Senses};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Plain,
    /// It has a capital, and does not start its sentence.
    Name,
    Literal,
    Digits,
    /// A number in words.
    Spelled,
}

/// What parts a word from the one before it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    #[default]
    None,
    /// A comma or an "and": the same verb or negation may govern both sides.
    Soft,
    Hard,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Polarity {
    Plain,
    /// Something negative may reach it.
    Unclear,
    Negated,
}

#[derive(Clone, Copy)]
pub struct Word {
    pub span: Span,
    /// `None` for a word that only works on others, such as "not".
    pub key: Option<Key>,
    pub senses: Senses,
    pub is_reversed: bool,
    pub shape: Shape,
    pub value: Option<f64>,
    /// The unit that it names, or that its number is in.
    pub unit: Option<Unit>,
    pub after: Break,
    pub polarity: Polarity,
    pub statement: usize,
}

impl Word {
    pub(super) fn new(span: Span, meaning: Meaning, shape: Shape) -> Self {
        Self {
            span,
            key: meaning.key,
            senses: meaning.senses,
            is_reversed: meaning.is_reversed,
            shape,
            value: None,
            unit: None,
            after: Break::None,
            polarity: Polarity::Plain,
            statement: 0,
        }
    }

    pub(super) fn with_key(span: Span, key: Key, shape: Shape) -> Self {
        let mut word = Self::new(span, Meaning::default(), shape);
        word.key = Some(key);
        word
    }

    pub fn is_number(&self) -> bool {
        matches!(self.shape, Shape::Digits | Shape::Spelled)
    }

    pub fn has(&self, sense: Sense) -> bool {
        self.senses.has(sense)
    }

    /// "Not", "without" and their like. A word such as "avoid" may only name what the text is about.
    pub fn is_negative(&self) -> bool {
        self.key.is_none() && self.senses.has_any(&[Sense::Not, Sense::Negative])
    }

    pub fn opens_condition(&self) -> bool {
        self.senses
            .has_any(&[Sense::If, Sense::Unless, Sense::Before, Sense::After])
    }
}
