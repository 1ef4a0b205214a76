//! LIACL: lines (`line`) are grouped into frames (`frame`), and a frame into a message (`tree`).

mod codes;
mod english;
mod frame;
mod layout;
mod line;
mod lower;
mod memory;
mod pointer;
mod record;
mod slot;
mod timestamp;
mod tree;

pub(super) use memory::Ranks;
pub(crate) use record::LiaclRecord;

use super::{Grammar, Lowering, Snippet};
use crate::dialect::facts::{Message, Slot, SyntaxError, Usage};
use crate::schema::{Dialect, Entry, Forms, Kind, Scope, Vocabulary};
use frame::Item;
use line::Keyword;

pub struct Liacl;

impl Grammar for Liacl {
    fn scan<'a>(&self, lines: &[&'a str], out: &mut Lowering<'a, '_>) {
        for item in frame::items(lines, out.place) {
            match item {
                Item::Comment(comment) => out.comment(comment),
                Item::StrayEnd(word) => out.syntax_error(word, SyntaxError::StrayEnd),
                Item::Frame(frame) => {
                    let mut message = out.message(&frame.lines);
                    let rewrites = out.facts.rewrites.len();
                    match frame.keyword {
                        Keyword::Index => memory::index(&frame, &mut message, out),
                        Keyword::Fetch => memory::fetch(&frame, &mut message, out),
                        _ => lower::message(&frame, &mut message, out),
                    }
                    let is_template = frame.keyword == Keyword::Message && message.fields.is_none();
                    for word in std::iter::once(frame.word).chain(frame.end()) {
                        if is_template {
                            out.known(word, Kind::Keyword);
                        } else {
                            out.loose_code(word, Kind::Keyword, Usage::Closed);
                        }
                    }
                    frame.comments().for_each(|comment| out.comment(comment));
                    layout::fold_spacing_into_a_hint(&mut out.facts.rewrites, rewrites);
                    out.facts.messages.push(message);
                }
            }
        }
    }

    fn english(&self, source: &str, scope: &Scope) -> String {
        english::read_out(source, scope)
    }

    fn slot(&self, before: &str, within: Option<&Message>) -> Slot {
        slot::at(before, within)
    }

    fn around_key(&self, in_header: bool) -> (&'static str, &'static str) {
        ("\n", if in_header { ":" } else { ": " })
    }

    fn snippets(&self, scope: &Scope, forms: Forms, now: jiff::civil::DateTime) -> Vec<Snippet> {
        slot::snippets(scope, forms, now)
    }
}

/// The built-in field with this key, in any letter case.
fn known_field(key: &str) -> Option<&'static Entry> {
    let codes = &Vocabulary::of(Dialect::Liacl).codes;
    codes
        .exact(Kind::Field, key)
        .or_else(|| codes.exact(Kind::Field, &key.to_ascii_uppercase()))
        .map(AsRef::as_ref)
}
