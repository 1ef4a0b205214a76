//! What the dialects share in writing English.

use jiff::civil::DateTime;

use super::facts::{Facts, Occurrence, Usage};
use crate::base::text::Span;
use crate::schema::{Entry, Kind};

/// Spells out the codes in the parts of one message.
pub struct Expander<'a> {
    source: &'a str,
    codes: Vec<Occurrence>,
}

impl<'a> Expander<'a> {
    /// `facts` are those of `source` alone.
    pub fn new(source: &'a str, facts: Facts) -> Self {
        Self {
            source,
            codes: facts.occurrences,
        }
    }

    /// `part`, a slice of the message, with meanings in place of codes.
    pub fn expand(&self, part: &str) -> String {
        let span = Span::of(self.source, part);
        let mut english = String::new();
        let mut done = span.start;
        let mut after_code = false;
        for code in self.codes_in(span) {
            let Some(entry) = &code.entry else { continue };
            if code.span.start < done {
                continue;
            }
            let between = Span::new(done, code.span.start).slice(self.source);
            if after_code && code.usage != Usage::Mention && joins_codes(between) {
                english += " and ";
            } else {
                english += between;
            }
            english += self.words_for(code, entry);
            done = code.span.end;
            if code.kind == Kind::Prefix {
                // A space takes the place of its colon.
                english.push(' ');
                done = span.end.min(done + 1);
            }
            after_code = code.kind != Kind::Prefix;
        }
        english + Span::new(done, span.end).slice(self.source)
    }

    fn codes_in(&self, span: Span) -> impl Iterator<Item = &Occurrence> {
        let first = self
            .codes
            .partition_point(|code| code.span.start < span.start);
        self.codes[first..]
            .iter()
            .take_while(move |code| code.span.end <= span.end)
    }

    fn words_for<'s>(&'s self, code: &Occurrence, entry: &'s Entry) -> &'s str {
        // In free text a built-in may be an ordinary word in capitals, so that stays as written.
        let may_be_a_word = code.usage == Usage::Mention
            && entry.origin.is_none()
            && !matches!(code.kind, Kind::Prefix | Kind::Error | Kind::Output);
        if may_be_a_word {
            code.span.slice(self.source)
        } else {
            &entry.meaning
        }
    }
}

fn joins_codes(between: &str) -> bool {
    matches!(between.trim(), "+" | "," | "/" | "|")
}

/// "1 March 2026, 09:15", with seconds if there are any.
pub fn date_in_english(time: DateTime) -> String {
    let format = match time.second() {
        0 => "%-d %B %Y, %H:%M",
        _ => "%-d %B %Y, %H:%M:%S",
    };
    time.strftime(format).to_string()
}
