//! The lines that open and close a message.

use crate::base::text::{distance, is_capitals, is_word_char};
use crate::dialect::dress::{COLONS, Line, MARKS, Marker, is_trailing_sign};
use crate::dialect::facts::Place;
use crate::dialect::is_digits;
use crate::dialect::template::has_placeholder;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Message,
    Index,
    Fetch,
    End,
}

const WORDS: [(&str, Keyword); 4] = [
    ("@MSG", Keyword::Message),
    ("@END", Keyword::End),
    ("@MEM-INDEX", Keyword::Index),
    ("@MEM-FETCH", Keyword::Fetch),
];

/// A line whose content starts with a keyword.
#[derive(Clone, Copy)]
pub struct Opening<'a> {
    pub line: Line<'a>,
    pub keyword: Keyword,
    pub word: &'a str,
    pub is_misspelt: bool,
    /// What follows the keyword, and the marks or colon that cling to it.
    pub rest: &'a str,
}

pub fn keyword(text: &str) -> Option<Opening<'_>> {
    let name = text.strip_prefix('@')?;
    if let Some(found) = standard_keyword(text) {
        return Some(found);
    }
    let length = name.find(|c| !is_word_char(c)).unwrap_or(name.len());
    let word = text[..=length].trim_end_matches('_');
    let after =
        text[word.len()..].trim_start_matches(|c| MARKS.contains(&c) || COLONS.contains(&c));

    let find = |fits: &dyn Fn(&str) -> bool| WORDS.into_iter().find(|(known, _)| fits(known));
    let exact = find(&|known| known.eq_ignore_ascii_case(word));
    // Only capitals can be a misspelling: `@ed` and `@msk` are more likely agents.
    let near = || find(&|known| is_capitals(&word[1..]) && distance(known, word) == 1);
    let renamed = || (word == "@MESSAGE").then_some(WORDS[0]);
    let (_, keyword) = exact.or_else(near).or_else(renamed)?;
    Some(Opening {
        line: Line::bare(text),
        keyword,
        word,
        is_misspelt: exact.is_none(),
        rest: after.trim_start(),
    })
}

/// Nearly every keyword is written so, and is found without comparing spellings.
fn standard_keyword(text: &str) -> Option<Opening<'_>> {
    let (word, rest) = text.split_at_checked("@MSG".len())?;
    let keyword = match word {
        "@MSG" if rest.starts_with(' ') => Keyword::Message,
        "@END" if rest.is_empty() => Keyword::End,
        _ => return None,
    };
    Some(Opening {
        line: Line::bare(text),
        keyword,
        word,
        is_misspelt: false,
        rest: rest.trim_start(),
    })
}

/// The `@END` that a trimmed text is. Only one that wears nothing may have words after it.
pub fn closing(text: &str) -> Option<Opening<'_>> {
    if text == "@END" {
        return standard_keyword(text);
    }
    let line = if text.starts_with('@') {
        Line::bare(text)
    } else {
        Line::undress(text)
    };
    let line = line.with_closing_tag();
    let found = keyword(line.content).filter(|found| found.keyword == Keyword::End)?;
    if line.marker == Some(Marker::Heading(1)) {
        return None;
    }
    if found.rest.chars().all(is_trailing_sign) {
        let line = Line {
            content: found.word,
            ..line
        };
        return Some(Opening {
            line,
            rest: "",
            ..found
        });
    }
    keyword(text).filter(|found| !found.is_misspelt)
}

/// What stands around a line that may open a message.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub place: Place,
    /// A message stands above it.
    pub after_message: bool,
}

impl<'a> Opening<'a> {
    /// The opening that a trimmed line is. `field_follows` looks at the next line.
    pub fn find(
        text: &'a str,
        around: Surroundings,
        field_follows: impl Fn() -> bool,
    ) -> Option<Self> {
        if text.starts_with('@') {
            return keyword(text).filter(|found| found.opens(around, field_follows));
        }
        if !text.contains('@') {
            return None;
        }
        let line = Line::find(text, |content| keyword(content).is_some())?;
        let found = Self {
            line,
            ..keyword(line.content)?
        };
        found
            .opens_in_dress(around.place, field_follows)
            .then_some(found)
    }

    pub fn is_slash_form(&self) -> bool {
        self.keyword == Keyword::Message && has_lone_slash(self.rest)
    }

    fn has_type(&self) -> bool {
        self.bare_word(0).is_some_and(is_capitals)
    }

    fn has_priority(&self) -> bool {
        self.bare_word(1).is_some_and(is_priority)
    }

    fn bare_word(&self, index: usize) -> Option<&str> {
        let word = self.rest.split_whitespace().nth(index)?;
        Some(word.trim_matches(is_trailing_sign))
    }

    /// Outside a message file or labelled fence, a line must look the part.
    fn opens(&self, around: Surroundings, field_follows: impl Fn() -> bool) -> bool {
        let is_dedicated = around.place == Place::Dedicated;
        match self.keyword {
            Keyword::End => false,
            Keyword::Message if self.is_misspelt => {
                let expects_one = is_dedicated || around.after_message;
                (is_dedicated && self.has_type()) || (expects_one && self.has_priority())
            }
            _ if is_dedicated => true,
            Keyword::Message if self.has_priority() => true,
            Keyword::Message => {
                let is_standard = is_capitals(&self.word[1..]) && !self.rest.is_empty();
                is_standard && !self.is_sentence(around.place, field_follows)
            }
            Keyword::Index | Keyword::Fetch => self.has_memory_arguments(),
        }
    }

    /// "@MSG and @END go around each message."
    fn is_sentence(&self, place: Place, field_follows: impl Fn() -> bool) -> bool {
        let is_english = |word: &&str| word.starts_with(char::is_lowercase) && !word.contains(':');
        let english_words = self
            .rest
            .split_whitespace()
            .take(4)
            .filter(is_english)
            .count();
        if has_placeholder(self.rest) {
            return false;
        }
        if english_words >= 2 && place == Place::Prose {
            return true;
        }
        let reads_as_one = english_words >= 2 || self.rest.starts_with(char::is_lowercase);
        reads_as_one && !self.is_slash_form() && !field_follows()
    }

    /// Prose names a keyword in the same dress, so there must be more of a message than that.
    fn opens_in_dress(&self, place: Place, field_follows: impl Fn() -> bool) -> bool {
        let line = &self.line;
        let closes_keyword = self.line.content[self.word.len()..].starts_with(MARKS);
        let has_remark = line.inner_closer().is_some() && !closes_keyword;
        let is_quoted = place == Place::Prose && line.is_code_span();
        if self.is_misspelt || has_remark || is_quoted {
            return false;
        }
        if line.marker == Some(Marker::Heading(1)) || line.lead_in.starts_with('#') {
            // A comment may quote an opening, but no field follows that.
            return line.lead_in.is_empty() && self.has_priority() && field_follows();
        }
        let has_fields = || field_follows() || (self.is_slash_form() && self.rest.contains(':'));
        match self.keyword {
            Keyword::End => false,
            Keyword::Index | Keyword::Fetch => self.has_memory_arguments(),
            Keyword::Message if place == Place::Dedicated && self.has_priority() => true,
            Keyword::Message => (self.has_priority() || self.has_type()) && has_fields(),
        }
    }

    fn has_memory_arguments(&self) -> bool {
        if self.keyword == Keyword::Fetch {
            return !self.is_misspelt && self.rest.starts_with(|c: char| c.is_ascii_digit());
        }
        let query = self
            .rest
            .strip_prefix('"')
            .and_then(|rest| rest.rsplit_once('"'));
        let count = query.and_then(|(_, after)| after.split_whitespace().next());
        !self.is_misspelt && count.is_some_and(is_digits)
    }
}

pub fn has_lone_slash(text: &str) -> bool {
    text.contains('/') && text.split_whitespace().any(|word| word == "/")
}

pub fn is_priority(word: &str) -> bool {
    word.strip_prefix(['P', 'p']).is_some_and(is_digits)
}
