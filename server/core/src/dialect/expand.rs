//! What the dialects share in writing English.

use super::facts::{Occurrence, Usage};
use super::{MessageView, Spelling, TextRange};
use crate::base::text::Span;
use crate::schema::{Entry, Kind};

/// Spells out the codes in the parts of one message.
pub struct Expander<'a> {
    view: MessageView<'a>,
    spelling: Spelling<'a>,
}

impl<'a> Expander<'a> {
    pub fn new(view: MessageView<'a>) -> Self {
        Self {
            view,
            spelling: Spelling::standard(view),
        }
    }

    /// A part of the tree, with meanings in place of codes.
    pub fn expand(&self, part: TextRange) -> String {
        let part = part.span();
        let mut english = String::new();
        let mut done = part.start;
        let mut after_code = false;
        let codes = &self.view.facts.occurrences;
        for code in Occurrence::within(codes, self.view.in_document(part)) {
            let Some(entry) = &code.entry else { continue };
            let span = self.view.in_tree(code.span);
            if span.start < done {
                continue;
            }
            let between = self.spelling.between(Span::new(done, span.start));
            if after_code && code.usage != Usage::Mention && joins_codes(&between) {
                english += " and ";
            } else {
                english += &between;
            }
            english += words_for(code, entry, span.slice(self.view.text()));
            done = span.end;
            if code.kind == Kind::Prefix {
                // A space takes the place of its colon.
                english.push(' ');
                done = part.end.min(done + 1);
            }
            after_code = code.kind != Kind::Prefix;
        }
        english + &self.spelling.between(Span::new(done, part.end))
    }

    /// The same for a slice of the tree's text.
    pub fn expand_text(&self, part: &str) -> String {
        self.expand(TextRange::of(self.view.text(), part))
    }
}

fn words_for<'a>(code: &Occurrence, entry: &'a Entry, written: &'a str) -> &'a str {
    // In free text a built-in may be an ordinary word in capitals, so that stays as written.
    let may_be_a_word = code.usage == Usage::Mention
        && entry.origin.is_none()
        && !matches!(code.kind, Kind::Prefix | Kind::Error | Kind::Output);
    if may_be_a_word {
        written
    } else {
        &entry.meaning
    }
}

fn joins_codes(between: &str) -> bool {
    matches!(between.trim(), "+" | "," | "/" | "|")
}
