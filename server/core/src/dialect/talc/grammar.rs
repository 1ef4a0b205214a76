//! The grammar of a TALC line. After a mistake it goes on at the next part.

use chumsky::prelude::*;

use super::lexer::Kind;
use super::tree::{Field, Item, Part, Results, Tree};
use crate::dialect::parse::{self, Expected, Rule, boxed, construct, list, require, token};
use crate::dialect::tokens::Token;

pub fn parse(tokens: &[Token<Kind>], visit: impl FnMut(parse::Item<Kind, Tree>)) {
    parse::each_item(
        message().map(Some),
        |kind| kind == Kind::Message,
        tokens,
        visit,
    );
}

/// `T1|KEY:value|…`
fn message<'t>() -> impl Rule<'t, Kind, Tree> {
    let version = require(token(Kind::Version), Expected::Version);
    let parts = list(part());
    group((token(Kind::Message), version, parts)).map(|(line, version, parts)| Tree {
        line,
        version,
        parts: boxed(parts),
    })
}

/// `KEY:value`, or a placeholder for one.
fn part<'t>() -> impl Rule<'t, Kind, Part> {
    let key = token(Kind::Key).map(Some);
    let key_or_omission = require(key.or(token(Kind::Omission).to(None)), Expected::Key);
    let count = token(Kind::Count).or_not();
    let part = group((
        token(Kind::Part),
        key_or_omission,
        token(Kind::Value),
        count,
        brackets(),
    ));
    construct(part.map(
        |(text, key, value, count, items)| match (key, count, items) {
            (_, _, None) => Part::Unclosed(text),
            (None, ..) => Part::Keyless(text),
            (Some(None), ..) => Part::Omission(text),
            (Some(Some(key)), None, _) => Part::Field(Field { key, value }),
            (Some(Some(key)), Some(count), Some(items)) => Part::Results(Box::new(Results {
                field: Field { key, value },
                count,
                items: boxed(items),
            })),
        },
    ))
}

/// The results in the brackets of a value. `None` if one of those is not closed.
fn brackets<'t>() -> impl Rule<'t, Kind, Option<Vec<Item>>> {
    let close = require(token(Kind::CloseBracket), Expected::ClosingBracket);
    let bracket = token(Kind::OpenBracket)
        .ignore_then(item().repeated().collect::<Vec<_>>())
        .then(close)
        .map(|(items, close)| close.map(|_| items));
    let none = empty().map(|()| Some(Vec::new()));
    none.foldl(construct(bracket).repeated(), |earlier, later| {
        let (earlier, later) = earlier.zip(later)?;
        Some(if earlier.is_empty() { later } else { earlier })
    })
}

/// `V:key@location|priority`
fn item<'t>() -> impl Rule<'t, Kind, Item> {
    group((
        token(Kind::Item),
        token(Kind::Label).or_not(),
        token(Kind::Name),
        token(Kind::Location).or_not(),
        token(Kind::Priority).or_not(),
    ))
    .map(|(text, label, key, location, priority)| Item {
        text,
        label,
        key,
        location,
        priority,
    })
}
