//! The one place where the dialects' folders are listed, and the questions that are put to all of them.

use std::sync::LazyLock;

use super::agentspeak::AgentSpeak;
use super::facts::{Fields, Place};
use super::liacl::Liacl;
use super::talc::Talc;
use super::team::Team;
use super::{Delimiters, Detection, Language, Lowering, MessageView};
use crate::base::text::is_word_char;
use crate::schema::Dialect;

pub fn language(dialect: Dialect) -> &'static dyn Language {
    match dialect {
        Dialect::Liacl => &Liacl,
        Dialect::AgentSpeak => &AgentSpeak,
        Dialect::Talc => &Talc,
        Dialect::Team => &Team,
    }
}

/// The questions about one message, put to its dialect.
impl<'a> MessageView<'a> {
    /// Its keys, in a dialect that has them. `None` in a template.
    pub fn fields(self) -> Option<Fields<'a>> {
        language(self.message.dialect).fields(self)
    }

    /// Its text, with all that it needs to mean the same elsewhere.
    pub fn standalone(self) -> String {
        language(self.message.dialect).standalone(self)
    }

    pub fn english(self) -> String {
        language(self.message.dialect).english(self)
    }

    /// One line of JSON.
    pub fn json(self) -> String {
        (language(self.message.dialect).json().line)(self, &self.standalone())
    }
}

fn detection(dialect: Dialect) -> Detection {
    language(dialect).detection()
}

/// Adds the messages in `lines` to `out`.
pub fn scan<'a>(dialect: Dialect, place: Place, lines: &[&'a str], out: &mut Lowering<'a, '_>) {
    out.dialect = dialect;
    out.place = place;
    language(dialect).scan(lines, out);
}

/// Every dialect. One whose messages run on comes last, or it would take the lines of the others.
pub fn in_search_order() -> &'static [Dialect] {
    static ORDER: LazyLock<Vec<Dialect>> = LazyLock::new(|| {
        let mut dialects = Dialect::ALL.to_vec();
        dialects.sort_by_key(|dialect| detection(*dialect).runs_on);
        dialects
    });
    &ORDER
}

/// The dialects that have a mark, and so are looked for in any text, in search order.
pub fn marked() -> &'static [Dialect] {
    static MARKED: LazyLock<Vec<Dialect>> = LazyLock::new(|| {
        let mut dialects = in_search_order().to_vec();
        dialects.retain(|dialect| detection(*dialect).mark.is_some());
        dialects
    });
    &MARKED
}

/// Text with none of these bytes holds no message of a `marked` dialect.
pub fn marks() -> &'static [u8] {
    static MARKS: LazyLock<Vec<u8>> =
        LazyLock::new(|| detections().filter_map(|found| found.mark).collect());
    &MARKS
}

pub fn all_delimiters() -> &'static [Delimiters] {
    static DELIMITERS: LazyLock<Vec<Delimiters>> =
        LazyLock::new(|| detections().filter_map(|found| found.delimiters).collect());
    &DELIMITERS
}

fn detections() -> impl Iterator<Item = Detection> {
    Dialect::ALL.into_iter().map(detection)
}

pub fn sent_in_json() -> impl Iterator<Item = Dialect> {
    Dialect::ALL
        .into_iter()
        .filter(|dialect| detection(*dialect).is_sent_in_json)
}

/// Whether `text` holds the dialect's name as a word.
pub fn is_named_in(text: &str, dialect: Dialect) -> bool {
    for ending in detection(dialect).name_endings {
        for at in memchr::memmem::find_iter(text.as_bytes(), ending) {
            if word_ends_at(text, at + ending.len(), dialect.name()) {
                return true;
            }
        }
    }
    false
}

fn word_ends_at(text: &str, end: usize, word: &str) -> bool {
    let start = end.saturating_sub(word.len());
    let Some(written) = text.get(start..end) else {
        return false;
    };
    let is_letter = |c: char| is_word_char(c) && c != '-' && c != '_';
    written.eq_ignore_ascii_case(word)
        && !text[..start].ends_with(is_letter)
        && !text[end..].starts_with(is_letter)
}
