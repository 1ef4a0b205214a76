//! Tells a definition from a setting or a formula, which are written alike.

use super::kinds::looks_like_path;
use crate::base::text::{is_capitals, is_word_char};
use crate::schema::{Kind, is_greek_letter};

const MAX_CODE_LENGTH: usize = 24;

/// Markup that may stand around a code or its meaning.
pub const MARKUP: [char; 2] = ['`', '*'];

/// A code and its meaning as written.
pub struct Candidate<'a> {
    pub code: &'a str,
    pub meaning: &'a str,
    /// The kind that the text states, in a table header, a label, a comment or a heading.
    pub kind: Option<Kind>,
}

impl Candidate<'_> {
    /// The kind of code that this defines, or `None` if it is rather a setting or a formula.
    pub fn defined_kind(&self) -> Option<Kind> {
        let kind = self.likely_kind()?;
        let is_formula = self.code.len() == 1 && self.kind.is_none();
        if !is_code(self.code, kind) || is_formula || is_value(self.meaning) {
            return None;
        }
        Some(kind)
    }

    fn likely_kind(&self) -> Option<Kind> {
        if is_greek_letter(self.code) && !is_capitals(self.code) {
            return Some(Kind::State);
        }
        match self.kind {
            Some(stated) => Some(stated),
            None if self.code.starts_with("E-") => Some(Kind::Error),
            None if self.code.contains('_') => None,
            None if looks_like_path(self.meaning) => Some(Kind::File),
            None => Some(Kind::Entity),
        }
    }
}

/// Whether `word` can be a code of `kind`. Most are in capitals; only some kinds use lower case.
pub fn is_code(word: &str, kind: Kind) -> bool {
    let is_word = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii() && is_word_char(c))
        && !word.ends_with('-');
    if !is_word || word.len() > MAX_CODE_LENGTH {
        return false;
    }
    let allows_lower_case = matches!(kind, Kind::State | Kind::Prefix | Kind::Role | Kind::Type);
    is_capitals(word) || (allows_lower_case && !word.contains(char::is_uppercase))
}

/// `true`, `30` or `$HOME`: what a setting has after its `=`.
fn is_value(meaning: &str) -> bool {
    let first_word = meaning.split(|c: char| !c.is_alphanumeric()).next();
    matches!(first_word, Some("true" | "false"))
        || meaning.starts_with(['$', '=', '>'])
        || !meaning.contains(char::is_alphabetic)
}
