//! The grammar of a message in a team's format. Its parts may stand in any order.

use chumsky::prelude::*;

use super::lexer::Kind;
use super::tree::{Field, Item};
use crate::dialect::TextRange;
use crate::dialect::parse::{self, Expected, Rule, boxed, construct, list, require, token};
use crate::dialect::tokens::Token;

pub fn parse(tokens: &[Token<Kind>], visit: impl FnMut(parse::Item<Kind, Vec<Item>>)) {
    let message = token(Kind::Message).ignore_then(list(item())).map(Some);
    parse::each_item(message, |kind| kind == Kind::Message, tokens, visit);
}

fn item<'t>() -> impl Rule<'t, Kind, Item> {
    let marker = select_ref! {
        Token { kind: Kind::Marker(position), range } => Item::Marker(*position, *range)
    };
    choice((
        marker,
        keyed_field().map(Item::Field),
        tagged_field().map(Item::Field),
        token(Kind::Omission).map(|_| Item::Omission),
        token(Kind::Text).map(Item::Text),
    ))
}

/// `Key: value`, and the lines that continue it.
fn keyed_field<'t>() -> impl Rule<'t, Kind, Field> {
    field(select_ref! {
        Token { kind: Kind::Key(position), range } => (Some(*position), *range),
        Token { kind: Kind::OtherKey, range } => (None, *range),
    })
}

/// `<key>value</key>`
fn tagged_field<'t>() -> impl Rule<'t, Kind, Field> {
    let opening = select_ref! {
        Token { kind: Kind::OpenTag(position), range } => (Some(*position), *range)
    };
    let closing = require(token(Kind::CloseTag), Expected::ClosingTag);
    construct(field(opening).then_ignore(closing))
}

fn field<'t>(key: impl Rule<'t, Kind, (Option<usize>, TextRange)>) -> impl Rule<'t, Kind, Field> {
    let later_lines = token(Kind::More).repeated().collect::<Vec<_>>();
    group((key, token(Kind::Value), later_lines)).map(|((position, key), value, later)| Field {
        position,
        key,
        value,
        later_lines: boxed(later),
    })
}
