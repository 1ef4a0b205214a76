//! The tokenizers, and how an estimate is scaled from an exact count.

use std::cell::RefCell;
use std::fmt;
use std::ops::AddAssign;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::pieces::{skip_cl100k, skip_o200k};
use super::ranks::{CL100K, O200K};
use super::recent::RecentPieces;
use crate::base::text::{grouped, list, quoted};

thread_local! {
    static RECENT_CL100K: RefCell<RecentPieces> = RefCell::new(RecentPieces::new(&CL100K));
    static RECENT_O200K: RefCell<RecentPieces> = RefCell::new(RecentPieces::new(&O200K));
}

/// What tokens are counted with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Tokenizer {
    /// GPT-4's, which the protocols publish their figures in. Exact.
    #[default]
    Cl100k,
    /// That of GPT-4o and later. Exact.
    O200k,
    /// An estimate for Claude 4.7 and later.
    Claude,
    /// An estimate for Claude before 4.7.
    ClaudeLegacy,
}

/// An exact count, with what an estimate needs. Those of parts add up; estimates do not.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RawCount {
    tokens: usize,
    /// The tokens of words in Cyrillic, CJK and the other scripts that cl100k spells out at length.
    non_latin: usize,
}

impl AddAssign for RawCount {
    fn add_assign(&mut self, other: Self) {
        self.tokens += other.tokens;
        self.non_latin += other.non_latin;
    }
}

impl Tokenizer {
    /// Every tokenizer, the default first.
    pub const ALL: [Self; 4] = [Self::Cl100k, Self::O200k, Self::Claude, Self::ClaudeLegacy];

    /// The name in `liacl.toml` and after `--tokenizer`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cl100k => "cl100k",
            Self::O200k => "o200k",
            Self::Claude => "claude",
            Self::ClaudeLegacy => "claude-legacy",
        }
    }

    /// False for an estimate.
    pub fn is_exact(self) -> bool {
        self == self.exact()
    }

    /// Itself, or the tokenizer that an estimate is scaled from. A ratio says nothing about one word.
    pub fn exact(self) -> Self {
        if self == Self::O200k {
            self
        } else {
            Self::Cl100k
        }
    }

    /// The tokens of `text`. Special tokens such as `<|endoftext|>` are ordinary text.
    pub fn count(self, text: &str) -> usize {
        self.scale(self.raw_count(text))
    }

    /// A count for people: `12,345`, or `≈12,345` if it is an estimate.
    pub fn show(self, tokens: usize) -> String {
        let mark = if self.is_exact() { "" } else { "≈" };
        format!("{mark}{}", grouped(tokens))
    }

    pub(super) fn raw_count(self, text: &str) -> RawCount {
        match self {
            Self::O200k => {
                RECENT_O200K.with_borrow_mut(|recent| count_pieces(text, recent, skip_o200k))
            }
            _ => RECENT_CL100K.with_borrow_mut(|recent| count_pieces(text, recent, skip_cl100k)),
        }
    }

    pub(super) fn scale(self, count: RawCount) -> usize {
        // Median ratios to cl100k on real prompt files: in Latin script, and with much Cyrillic or CJK.
        let (latin, other) = match self {
            Self::Cl100k | Self::O200k => return count.tokens,
            Self::Claude => (1.64, 1.15),
            Self::ClaudeLegacy => (1.14, 1.02),
        };
        // Such files hold code and markup too, so the second ratio applies in full from half the tokens on.
        let weighted = (2 * count.non_latin).min(count.tokens);
        ((count.tokens - weighted) as f64 * latin + weighted as f64 * other).round() as usize
    }
}

/// `skip_piece` returns a text without its first piece.
fn count_pieces(
    mut text: &str,
    recent: &mut RecentPieces,
    skip_piece: impl Fn(&str) -> &str,
) -> RawCount {
    let mut count = RawCount::default();
    while !text.is_empty() {
        let rest = skip_piece(text);
        let piece = &text[..text.len() - rest.len()];
        let tokens = recent.count(text.as_bytes(), piece.len());
        count.tokens += tokens;
        if piece.ends_with(is_non_latin_letter) {
            count.non_latin += tokens;
        }
        text = rest;
    }
    count
}

/// From Cyrillic on, except the Latin letters of Vietnamese and its like.
fn is_non_latin_letter(c: char) -> bool {
    c >= '\u{400}' && !('\u{1e00}'..'\u{1f00}').contains(&c) && c.is_alphabetic()
}

impl fmt::Display for Tokenizer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Tokenizer {
    // This type is part of the public API.
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        for tokenizer in Self::ALL {
            if tokenizer.name() == name {
                return Ok(tokenizer);
            }
        }
        let known = list(Self::ALL.map(Self::name), "or");
        Err(format!("unknown tokenizer {}; use {known}", quoted(name)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_are_marked_and_follow_the_script() {
        assert_eq!(Tokenizer::O200k.show(1_234_567), "1,234,567");
        assert_eq!(Tokenizer::Claude.show(999), "≈999");
        assert_eq!(Tokenizer::Claude.count(&" word".repeat(100)), 164);
        assert_eq!(Tokenizer::Claude.count(&" не".repeat(100)), 115);
    }

    #[test]
    fn names_are_the_same_everywhere() {
        for tokenizer in Tokenizer::ALL {
            assert_eq!(tokenizer.to_string().parse(), Ok(tokenizer));
            assert_eq!(serde_json::to_value(tokenizer).unwrap(), tokenizer.name());
        }
    }
}
