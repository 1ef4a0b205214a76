//! The tokens of one frame, from its keyword to its end.

use super::frame::Frame;
use super::keyword::Keyword;
use super::token::{Kind, Tokens};
use super::{body, memory, opening};
use crate::schema::Scope;

/// `is_live`: the text was really sent, so `...` does not stand for its end.
pub fn lex<'a>(frame: &Frame<'a, '_>, scope: &Scope, is_live: bool, tokens: &mut Tokens<'a>) {
    let opening = &frame.opening;
    tokens.undress_line(&opening.line, "");
    tokens.push(Kind::Keyword(opening.keyword), opening.word);
    match opening.keyword {
        Keyword::Index => memory::index(frame, tokens),
        Keyword::Fetch => return memory::fetch(frame, tokens),
        Keyword::Message | Keyword::End => {
            opening::lex(frame.arguments(), scope, tokens);
            body::lex(frame, scope, tokens);
        }
    }
    match frame.closing() {
        Some(closing) => {
            tokens.undress_line(&closing.line, "");
            tokens.push(Kind::End, closing.word);
        }
        None if frame.is_excerpt() && !is_live => tokens.push(Kind::Cut, opening.word),
        None => {}
    }
}
