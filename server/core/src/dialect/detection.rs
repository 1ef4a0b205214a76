//! How a dialect's messages are told from the text around them, before any parsing.

use super::dress::{Line, MARKS, STOPS};

#[derive(Clone, Copy)]
pub struct Detection {
    /// The ways in which the dialect's name may end. The rest of it may be in any letter case.
    /// Each ending takes one pass over every file, so keep them few.
    pub name_endings: &'static [&'static str],
    /// A byte that every message holds, so that most text can be passed over. A dialect with none looks
    /// like ordinary text: outside its own files and fences it is looked for only where it is named.
    pub mark: Option<u8>,
    pub delimiters: Option<Delimiters>,
    /// Nothing closes a message, so it runs on over any line that follows.
    pub runs_on: bool,
    /// Messages travel as the `data` of JSON objects whose type is `application/` and the dialect's id.
    pub is_sent_in_json: bool,
}

/// The words around a message of several lines, in any letter case.
#[derive(Clone, Copy)]
pub struct Delimiters {
    pub opening: &'static str,
    pub closing: &'static str,
    /// What every kind of opening line starts with.
    pub opening_prefix: &'static str,
    /// What every opening or closing line starts with, even a misspelled one.
    pub sign: char,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Opening,
    Closing,
}

impl Delimiters {
    /// A line that holds a whole message counts as closing.
    pub fn edge(&self, line: &str) -> Option<Edge> {
        if !line.contains(self.sign) {
            return None;
        }
        let line = Line::undress(line.trim()).with_closing_tag();
        let last_word = line.content.split_whitespace().next_back()?;
        if is_word(last_word, self.closing) {
            return Some(Edge::Closing);
        }
        let opens = |text: &str| {
            let first_word = text.split_whitespace().next();
            first_word.is_some_and(|word| is_word(word, self.opening))
        };
        Line::find(line.written, opens).map(|_| Edge::Opening)
    }

    /// A guess from the first characters, which allows for every kind of message and for typos.
    pub fn likely_edge(&self, line: &str) -> Option<Edge> {
        let line = line.trim_start();
        if !line.starts_with(self.sign) {
            return self.edge(line);
        }
        match line.get(..self.opening_prefix.len()) {
            Some(start) if start.eq_ignore_ascii_case(self.opening_prefix) => Some(Edge::Opening),
            _ => Some(Edge::Closing),
        }
    }
}

fn is_word(written: &str, word: &str) -> bool {
    let bare = written.trim_end_matches(STOPS).trim_matches(MARKS);
    bare.eq_ignore_ascii_case(word)
}
