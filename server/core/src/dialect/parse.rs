//! What the grammars share: labelled errors, and recovery at the next message.

use std::{mem, slice};

use chumsky::DefaultExpected;
use chumsky::error::{Error, LabelError};
use chumsky::prelude::*;
use chumsky::util::MaybeRef;

use super::TextRange;
use super::tokens::Token;

const USUAL_ITEMS: usize = 12;
const MAX_MOVED: usize = 1000;

/// What a grammar expected and did not find. `Lowering::report` makes a fact of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Message,
    Opening,
    Version,
    Status,
    Key,
    ClosingBrace,
    ClosingBracket,
    ClosingTag,
    End,
}

/// The label of a construct at whose start the errors inside it are reported.
#[derive(Clone, Copy)]
struct Construct;

/// It is small and holds no list, since one is made for every alternative that does not match.
#[derive(Clone, Copy, Debug)]
pub struct ParseError {
    label: Option<Expected>,
    /// The index of the token where the finding stands.
    at: usize,
    is_placed: bool,
}

impl ParseError {
    /// Where no label says more, the tokens are no message.
    pub fn expected(self) -> Expected {
        self.label.unwrap_or(Expected::Message)
    }
}

type Input<'t, K> = &'t [Token<K>];
pub type Extra = extra::Err<ParseError>;

/// A parser of tokens. It is built of combinators alone, so making one costs nothing.
pub trait Rule<'t, K: 't, O>: Parser<'t, Input<'t, K>, O, Extra> + Copy {}

impl<'t, K: 't, O, P: Parser<'t, Input<'t, K>, O, Extra> + Copy> Rule<'t, K, O> for P {}

/// One token of this kind.
pub fn token<'t, K: Copy + PartialEq + 't>(kind: K) -> impl Rule<'t, K, TextRange> {
    token_if(move |found| found == kind)
}

pub fn token_if<'t, K: Copy + 't>(fits: impl Fn(K) -> bool + Copy) -> impl Rule<'t, K, TextRange> {
    select_ref! { Token { kind, range } if fits(*kind) => *range }
}

pub fn range_of<K>(tokens: &[Token<K>]) -> TextRange {
    match (tokens.first(), tokens.last()) {
        (Some(first), Some(last)) => first.range.to(last.range),
        _ => TextRange::default(),
    }
}

/// `part` must stand here. If it does not, that is an error, and parsing goes on as if it did.
pub fn require<'t, K: Copy + 't, O>(
    part: impl Rule<'t, K, O>,
    label: Expected,
) -> impl Rule<'t, K, Option<O>> {
    let absent = empty().map(|()| None);
    let labelled = part.map(Some).labelled(label);
    labelled.recover_with(via_parser(absent))
}

/// `part` is a mistake, where the other should have stood.
pub fn mistake<'t, K: Copy + 't, O>(
    part: impl Rule<'t, K, O>,
    expected: Expected,
) -> impl Rule<'t, K, O> {
    part.validate(move |output, extra, errors| {
        errors.emit(error_at(extra.span(), Some(expected)));
        output
    })
}

/// The errors inside `part` are reported at its first token.
pub fn construct<'t, K: Copy + 't, O>(part: impl Rule<'t, K, O>) -> impl Rule<'t, K, O> {
    part.labelled(Construct).as_context_only()
}

/// Any number of `item`, in a list that seldom has to grow.
pub fn list<'t, K: Copy + 't, O>(item: impl Rule<'t, K, O>) -> impl Rule<'t, K, Vec<O>> {
    let none = empty().map(|()| Vec::with_capacity(USUAL_ITEMS));
    none.foldl(item.repeated(), |mut list, item| {
        list.push(item);
        list
    })
}

/// A list for a tree. One with no spare room needs no copy.
pub fn boxed<T>(mut list: Vec<T>) -> Box<[T]> {
    if list.len() == list.capacity() {
        return list.into_boxed_slice();
    }
    take_exactly(&mut list)
}

/// A short list is moved, since shrinking it would leave a hole in the heap for each message.
/// A long one is shrunk, so that it is never in memory twice.
pub fn take_exactly<T>(list: &mut Vec<T>) -> Box<[T]> {
    if list.len() > MAX_MOVED {
        return mem::take(list).into_boxed_slice();
    }
    let mut exact = Vec::with_capacity(list.len());
    exact.append(list);
    exact.into_boxed_slice()
}

/// A message, or tokens that are none.
pub struct Item<'t, K, T> {
    pub tree: Option<T>,
    pub tokens: &'t [Token<K>],
    errors: &'t [ParseError],
    /// The index of its first token among all that are parsed.
    first: usize,
}

impl<K, T> Item<'_, K, T> {
    /// What was expected, and the token where that is reported.
    pub fn errors(&self) -> impl Iterator<Item = (Expected, TextRange)> {
        self.errors.iter().map(|error| {
            let token = self.tokens.get(error.at.saturating_sub(self.first));
            let tokens = token.map_or(self.tokens, slice::from_ref);
            (error.expected(), range_of(tokens))
        })
    }
}

/// Parses all of `tokens` as messages. What is no message is skipped up to the next token that starts one.
pub fn each_item<'t, K: Copy + 't, T>(
    message: impl Rule<'t, K, Option<T>>,
    starts_message: impl Fn(K) -> bool + Copy,
    tokens: &'t [Token<K>],
    mut visit: impl FnMut(Item<'_, K, T>),
) {
    let other_token = token_if(move |kind| !starts_message(kind));
    let skipped = any().then(other_token.repeated()).map(|_| None);
    let item = message
        .labelled(Expected::Message)
        .recover_with(via_parser(skipped))
        .map_with(|tree, extra| (tree, extra.span()));
    let items = item.repeated().collect::<Vec<(Option<T>, SimpleSpan)>>();
    let (items, errors) = items.parse(tokens).into_output_errors();

    let mut later_errors = errors.as_slice();
    for (tree, range) in items.unwrap_or_default() {
        let is_own = |error: &&ParseError| error.at < range.end || range.end == tokens.len();
        let count = later_errors.iter().take_while(is_own).count();
        let errors;
        (errors, later_errors) = later_errors.split_at(count);
        debug_assert!(errors.iter().all(|error| error.label.is_some()));
        visit(Item {
            tree,
            tokens: &tokens[range.into_range()],
            errors,
            first: range.start,
        });
    }
    debug_assert!(later_errors.is_empty(), "an error belongs to no item");
}

fn error_at(span: SimpleSpan, label: Option<Expected>) -> ParseError {
    ParseError {
        label,
        at: span.start,
        is_placed: false,
    }
}

impl<'t, K: 't> Error<'t, Input<'t, K>> for ParseError {
    /// Of two errors at one token, the later comes from the part that could not be left out.
    fn merge(self, later: Self) -> Self {
        later
    }
}

impl<'t, K: 't> LabelError<'t, Input<'t, K>, DefaultExpected<'t, Token<K>>> for ParseError {
    fn expected_found<E>(_: E, _: Option<MaybeRef<'t, Token<K>>>, span: SimpleSpan) -> Self {
        error_at(span, None)
    }
}

impl<'t, K: 't> LabelError<'t, Input<'t, K>, Expected> for ParseError {
    fn expected_found<E>(labels: E, _: Option<MaybeRef<'t, Token<K>>>, span: SimpleSpan) -> Self
    where
        E: IntoIterator<Item = Expected>,
    {
        error_at(span, labels.into_iter().next())
    }

    fn label_with(&mut self, label: Expected) {
        self.label = Some(label);
    }
}

impl<'t, K: 't> LabelError<'t, Input<'t, K>, Construct> for ParseError {
    fn expected_found<E>(_: E, _: Option<MaybeRef<'t, Token<K>>>, span: SimpleSpan) -> Self {
        error_at(span, None)
    }

    /// The innermost construct comes first, and holds.
    fn in_context(&mut self, _: Construct, construct: SimpleSpan) {
        if !self.is_placed {
            self.at = construct.start;
            self.is_placed = true;
        }
    }
}
