//! Lines as facts.

use super::frame::{self, Frame, Item};
use super::line::Keyword;
use super::{layout, lower, memory};
use crate::dialect::Lowering;
use crate::dialect::facts::{Facts, SyntaxError, Usage};
use crate::schema::{Dialect, Kind, Scope};

pub fn lines<'a>(lines: &[&'a str], out: &mut Lowering<'a, '_>) {
    for item in frame::items(lines, out.place) {
        match item {
            Item::Comment(comment) => out.comment(comment),
            Item::StrayEnd(word) => out.syntax_error(word, SyntaxError::StrayEnd),
            Item::Frame(frame) => message(&frame, out),
        }
    }
}

/// The facts of one message on its own.
pub fn alone(source: &str, scope: &Scope) -> Facts {
    Lowering::alone(Dialect::Liacl, source, scope, lines)
}

fn message(frame: &Frame, out: &mut Lowering) {
    let mut message = out.message(&frame.lines);
    let rewrites = out.facts.rewrites.len();
    match frame.keyword {
        Keyword::Index => memory::index(frame, &mut message, out),
        Keyword::Fetch => memory::fetch(frame, &mut message, out),
        _ => lower::message(frame, &mut message, out),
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
