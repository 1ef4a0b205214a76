//! The grammar of LIACL. After a mistake it goes on at the next field or message.

use chumsky::prelude::*;

use super::keys::KnownField;
use super::lexer::{KeyInfo, Keyword, Kind};
use super::tree::{Block, Fetch, Field, Index, IndexEntry, Message, Opening, Tree};
use crate::dialect::TextRange;
use crate::dialect::parse::{
    self, Expected, Item, Rule, boxed, construct, mistake, require, token,
};
use crate::dialect::tokens::Token;

/// An `@END` that closes nothing is an item with no tree.
pub fn parse(tokens: &[Token<Kind>], visit: impl FnMut(Item<Kind, Tree>)) {
    let item = choice((
        message().map(Tree::Message).map(Some),
        index().map(Tree::Index).map(Some),
        fetch().map(Tree::Fetch).map(Some),
        mistake(token(Kind::End), Expected::Opening).map(|_| None),
    ));
    let starts_item = |kind| matches!(kind, Kind::Keyword(_) | Kind::End | Kind::Other);
    parse::each_item(item, starts_item, tokens, visit);
}

/// What the lines after the opening add up to.
#[derive(Default)]
struct Content {
    fields: Vec<Field>,
    loose_text: Vec<TextRange>,
}

enum Line {
    Field(Field),
    Loose(TextRange),
    Rule,
}

/// `@MSG type priority time`, fields and rules, `@END`.
fn message<'t>() -> impl Rule<'t, Kind, Message> {
    let line = choice((
        field().map(Line::Field),
        token(Kind::Rule).map(|_| Line::Rule),
        token(Kind::Text).map(Line::Loose),
    ));
    let content = empty()
        .map(|()| Content::default())
        .foldl(line.repeated(), Content::add);
    let keyword = token(Kind::Keyword(Keyword::Message));
    let message = group((keyword, opening(), content, end()));
    construct(message.map(|(keyword, opening, content, end)| Message {
        keyword,
        opening,
        fields: boxed(content.fields),
        loose_text: boxed(content.loose_text),
        end,
        is_excerpt: false,
        insert_after: None,
    }))
}

impl Content {
    fn add(mut self, line: Line) -> Self {
        match line {
            Line::Field(field) => self.fields.push(field),
            Line::Loose(text) => self.loose_text.push(text),
            Line::Rule => {}
        }
        self
    }
}

/// The priority may stand first, second or last. The rules say which parts are missing.
fn opening<'t>() -> impl Rule<'t, Kind, Opening> {
    let priority = token(Kind::Priority).or_not();
    let (message_type, time) = (token(Kind::Type).or_not(), token(Kind::Time).or_not());
    let words = group((priority, message_type, priority, time, priority));
    words.map(|(first, message_type, second, time, last)| Opening {
        message_type,
        priority: first.or(second).or(last),
        time,
    })
}

/// `KEY: value`, the lines that continue it, and a `{ … }` block among them.
fn field<'t>() -> impl Rule<'t, Kind, Field> {
    let key = select_ref! { Token { kind: Kind::Key(info), range } => (*range, *info) };
    let lines = token(Kind::Text).repeated().collect::<Vec<_>>();
    let close = require(token(Kind::CloseBrace), Expected::ClosingBrace);
    let block = construct(token(Kind::OpenBrace).ignore_then(lines).then(close));
    let field = group((key, token(Kind::Value), lines, block.then(lines).or_not()));
    field.map(|((key, info), value, mut later_lines, block)| {
        let KeyInfo {
            known,
            in_header,
            branch,
        } = info;
        let block = block.map(|((inside, close), after)| {
            later_lines.extend(inside.into_iter().chain(after));
            close.map_or(Block::Unclosed, |_| Block::Closed)
        });
        Field {
            key,
            known: known.map(KnownField::entry),
            value,
            later_lines: boxed(later_lines),
            block,
            in_header,
            branch,
        }
    })
}

fn end<'t>() -> impl Rule<'t, Kind, Option<TextRange>> {
    let end = token(Kind::End).map(Some).or(token(Kind::Cut).to(None));
    require(end, Expected::End).map(Option::flatten)
}

/// `@MEM-INDEX "query" count`, entries and rules, `@END`.
fn index<'t>() -> impl Rule<'t, Kind, Index> {
    let other_lines = token(Kind::Rule).or(token(Kind::Text)).repeated();
    let entries = index_entry().then_ignore(other_lines).repeated();
    let index = group((
        token(Kind::Keyword(Keyword::Index)),
        token(Kind::Query).or_not(),
        token(Kind::Count).or_not(),
        other_lines.ignore_then(entries.collect::<Vec<_>>()),
        end(),
    ));
    construct(index.map(|(keyword, query, count, entries, end)| Index {
        keyword,
        query,
        count,
        entries: boxed(entries),
        end,
    }))
}

/// `1. file | size | summary`
fn index_entry<'t>() -> impl Rule<'t, Kind, IndexEntry> {
    let column = token(Kind::Column);
    let entry = group((
        token(Kind::Entry),
        token(Kind::Rank),
        column,
        column.or_not(),
        column.or_not(),
    ));
    entry.map(|(line, rank, file, size, summary)| IndexEntry {
        line,
        rank,
        file,
        size,
        summary,
    })
}

/// `@MEM-FETCH ranks`
fn fetch<'t>() -> impl Rule<'t, Kind, Fetch> {
    let fetch = token(Kind::Keyword(Keyword::Fetch)).then(token(Kind::Ranks));
    fetch.map(|(keyword, ranks)| Fetch { keyword, ranks })
}
