//! The grammar of AgentSpeak. After a mistake it goes on at the next list or message.

use std::ops::Range;

use chumsky::prelude::*;

use super::lexer::{Is, Kind, Token, Word};
use super::tree::{Head, LeadLengths, List, Opening, Route, Status, Tree};
use crate::dialect::TextRange;
use crate::dialect::parse::{self, Expected, Item, Rule, boxed, construct, require, token_if};

pub fn parse(tokens: &[Token], visit: impl FnMut(Item<Kind, Tree>)) {
    parse::each_item(
        message().map(Some),
        |kind| kind.is == Is::Other,
        tokens,
        visit,
    );
}

/// How much of `tokens` would be the lead, if they followed a status.
pub fn lead_of(tokens: &[Token]) -> LeadLengths {
    let parsed = lead().then_ignore(any().repeated()).parse(tokens);
    parsed.into_output().unwrap_or_default()
}

fn token<'t>(is: Is) -> impl Rule<'t, Kind, TextRange> {
    token_if(move |kind: Kind| kind.is == is)
}

/// A token that touches the one before it.
fn fused<'t>(fits: fn(Kind) -> bool) -> impl Rule<'t, Kind, TextRange> {
    token_if(move |kind: Kind| !kind.spaced && fits(kind))
}

/// `[sender -> receiver:] [preamble] head details`
fn message<'t>() -> impl Rule<'t, Kind, Tree> {
    let route = token(Is::Sender).then(token(Is::Receivers));
    let route = route.map(|(sender, receivers)| Route { sender, receivers });
    let preamble = token(Is::Preamble).repeated().collect::<Vec<_>>();
    let with_head = construct(preamble.then(require(head(), Expected::Status)));
    let starts = token_if(|kind: Kind| kind.is != Is::Other).rewind();
    let message = group((starts.ignore_then(route.or_not()), with_head, details()));
    message.map(|(route, (preamble, head), (tokens, lists))| Tree {
        route,
        preamble: boxed(preamble),
        head,
        tokens: tokens.into(),
        lists: boxed(lists),
    })
}

/// The lead is only measured here, since its tokens are kept with the details.
fn head<'t>() -> impl Rule<'t, Kind, Head> {
    let word = select_ref! { Token { kind: Kind { is: Is::Status(meaning), .. }, range } => (*range, *meaning) };
    let status = group((word, token(Is::Digits).or_not(), lead().rewind()));
    let address = token(Is::Address).then(token(Is::Addressee));
    let opening = choice((
        status.map(|((word, meaning), digits, lead)| {
            Opening::Status(Status {
                word,
                meaning,
                digits,
                lead,
            })
        }),
        address.map(|(sign, agent)| Opening::Address { sign, agent }),
        token(Is::Bare).map(Opening::Bare),
    ));
    let head = token(Is::Urgency).or_not().then(opening);
    head.map(|(urgency, opening)| Head { urgency, opening })
}

/// `[qualifier] [tasks] [severity] [subjects]`
fn lead<'t>() -> impl Rule<'t, Kind, LeadLengths> {
    let batch = token(Is::Word(Word::Batch)).ignored();
    let qualifier = choice((
        fused(|sign| sign.is_mark(b':'))
            .then(fused(Kind::is_word))
            .ignored(),
        fused(|sign| sign.is == Is::Action(b'!'))
            .then(fused(|word| word.is == Is::Word(Word::Outcome)))
            .ignored(),
        fused(|sign| sign.is_mark(b'?')).ignored(),
    ));
    let comma = token_if(|kind: Kind| kind.is_mark(b','));
    let task = comma.or_not().ignore_then(token(Is::Task));
    let tasks = task.or(token(Is::Placeholder)).repeated();
    // After `BATCH` a severity heads the first group.
    let graded = tasks.then(token(Is::Severity).then(tasks).or_not());
    let start = choice((
        length(batch).then(length(tasks)),
        length(qualifier.or_not()).then(length(graded)),
    ));
    let name = token_if(Kind::is_name);
    let subjects = name.then(token_if(Kind::joins).then(name).repeated());
    let lead = start.then(length(subjects.or_not()));
    lead.map(|((qualifier, tasks), subjects)| LeadLengths {
        qualifier,
        tasks,
        subjects,
    })
}

fn length<'t, O>(part: impl Rule<'t, Kind, O>) -> impl Rule<'t, Kind, u32> {
    let count = |tokens: &[Token]| u32::try_from(tokens.len()).unwrap_or(u32::MAX);
    part.to_slice().map(count)
}

/// Free text, with lists in it.
fn details<'t>() -> impl Rule<'t, Kind, (&'t [Token], Vec<List>)> {
    let text = token_if(|kind: Kind| !matches!(kind.is, Is::List(b'[') | Is::Other)).repeated();
    let lists = text.ignore_then(list().then_ignore(text).repeated().collect::<Vec<_>>());
    lists.map_with(|mut lists, extra| {
        let span: SimpleSpan = extra.span();
        for list in &mut lists {
            list.open -= span.start;
            for item in &mut list.items {
                *item = item.start - span.start..item.end - span.start;
            }
        }
        (extra.slice(), lists)
    })
}

/// `[ item, item ]`. One that is never closed ends where the next one starts.
fn list<'t>() -> impl Rule<'t, Kind, List> {
    let gap = token(Is::Break).or(token(Is::List(b','))).repeated();
    let word = token_if(|kind: Kind| !matches!(kind.is, Is::List(_)));
    let item = indices(word.repeated().at_least(1));
    let items = gap.ignore_then(item.then_ignore(gap).repeated().collect::<Vec<_>>());
    let close = require(token(Is::List(b']')), Expected::ClosingBracket);
    let list = group((indices(token(Is::List(b'['))), items, close));
    construct(list.map(|(open, items, close)| List {
        open: open.start,
        items: boxed(items),
        is_closed: close.is_some(),
    }))
}

fn indices<'t, O>(part: impl Rule<'t, Kind, O>) -> impl Rule<'t, Kind, Range<usize>> {
    part.to_span().map(SimpleSpan::into_range)
}
