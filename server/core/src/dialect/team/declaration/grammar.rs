//! The grammar of what a template has after a key: the values, and when the field is needed.

use chumsky::prelude::*;

use crate::base::text::{Span, is_word_char};
use crate::dialect::dress::{MARKS, unwrap};
use crate::dialect::parts::{leading, run, spaces};
use crate::dialect::team::line::{bare, before_spaced};
use crate::dialect::template::{has_placeholder, is_ellipsis};

/// A longer alternative is a description, and no value.
const MAX_VALUE_WORDS: usize = 5;

#[derive(Debug, PartialEq)]
pub enum Values<'a> {
    Text,
    Number,
    /// Each without its dress, so it may be empty.
    OneOf(Vec<&'a str>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Need<'a> {
    Always,
    Optional,
    If {
        key: &'a str,
        is_negated: bool,
        values: Vec<&'a str>,
    },
    /// It has `if` and `is`, but is not whole.
    Unclear(&'a str),
}

/// `value` without the `(optional)` or `(if …)` at its end, and what that says.
pub fn split_need(value: &str) -> (&str, Need<'_>) {
    let closed =
        value.trim_end_matches(|c: char| MARKS.contains(&c) || c == '.' || c.is_whitespace());
    if let Some((before, remark)) = closed.strip_suffix(')').and_then(|it| it.rsplit_once('('))
        && let Some(need) = need(remark)
    {
        let own_marks = value[closed.len()..].trim().trim_matches('.');
        return (
            before.strip_suffix(own_marks).unwrap_or(before).trim_end(),
            need,
        );
    }
    (value, Need::Always)
}

/// As `split_need`, but the remark may also start the value or have more words after it.
pub fn split_need_of_field(value: &str) -> (&str, Need<'_>) {
    match split_need(value) {
        (_, Need::Always) => split_inner_need(value).unwrap_or((value, Need::Always)),
        at_the_end => at_the_end,
    }
}

fn split_inner_need(value: &str) -> Option<(&str, Need<'_>)> {
    let pieces = value.split('(').skip(1);
    let mut remarks = pieces.filter_map(|piece| Some(piece.split_once(')')?.0));
    let (inside, need) = remarks.find_map(|it| Some((Span::of(value, it), need(it)?)))?;
    let before = &value[..inside.start - 1];
    let after = &value[inside.end + 1..];
    if before.trim_matches(MARKS).is_empty() {
        return Some((after.strip_prefix(before).unwrap_or(after).trim(), need));
    }
    // There it speaks of one alternative, or belongs to a placeholder.
    let is_enclosed =
        before.matches(['<', '[', '{']).count() > before.matches(['>', ']', '}']).count();
    (!is_enclosed && !after.contains('|')).then_some((before.trim_end(), need))
}

/// The inside of a remark in parentheses. `None` if it says nothing about that.
pub fn need(remark: &str) -> Option<Need<'_>> {
    let word = || run(|c| !c.is_whitespace() && c != ',' && c != '|').padded_by(spaces());
    let keyword = |wanted: &'static str| {
        word().filter(move |word: &&str| {
            bare(word)
                .trim_end_matches([':', ';'])
                .eq_ignore_ascii_case(wanted)
        })
    };
    let is = keyword("is").or(keyword("=")).or(keyword("=="));
    let key = word().and_is(is.not()).repeated().at_least(1).to_slice();
    let value = word().and_is(keyword("or").not()).repeated().at_least(1);
    let separator = one_of(",|").padded_by(spaces()).ignored();
    let separators = separator.or(keyword("or").ignored()).repeated().at_least(1);
    let values = value
        .to_slice()
        .map(without_quotes)
        .separated_by(separators);
    // In capitals, `NOT` starts a value.
    let not = word().filter(|word: &&str| *word == "not").or_not();
    let comparison = group((key, is, not, values.at_least(1).collect::<Vec<_>>(), end()));
    let comparison = comparison.map(|(key, _, not, values, ())| Need::If {
        key: without_quotes(key),
        is_negated: not.is_some(),
        values,
    });

    // "if there is one" and "if any" name no field.
    let no_field = choice(["there", "it", "one", "this"].map(keyword));
    let condition = choice((
        no_field.to(Need::Optional),
        comparison,
        key.or_not().then(is).to(Need::Unclear(remark)),
        empty().to(Need::Optional),
    ));
    let lead_in = keyword("only").or(keyword("required")).or_not();
    let need = choice((
        keyword("optional").or(keyword("omit")).to(Need::Optional),
        lead_in
            .then(keyword("if").or(keyword("when")))
            .ignore_then(condition.clone()),
        lead_in
            .then(keyword("unless"))
            .ignore_then(condition)
            .map(Need::negated),
    ));
    leading(need, remark).map(|(need, _)| need)
}

impl Need<'_> {
    fn negated(mut self) -> Self {
        if let Self::If { is_negated, .. } = &mut self {
            *is_negated = !*is_negated;
        }
        self
    }
}

/// What stands between the key and the need.
pub fn values(value: &str) -> Values<'_> {
    let value = unwrap(value).unwrap_or(value);
    let enclosed = enclosed(value);
    if let Some(alternatives) =
        alternatives(enclosed.filter(|it| it.contains('|')).unwrap_or(value))
        && !value.starts_with("{{")
    {
        return Values::OneOf(alternatives);
    }
    let is_bare_word = value.eq_ignore_ascii_case("number");
    // `{number} - {name}` is a title.
    let is_alone = |inside: &str| !is_placeholder(&value[Span::of(value, inside).end..]);
    if is_bare_word || enclosed.is_some_and(|inside| says_number(inside) && is_alone(inside)) {
        return Values::Number;
    }
    Values::Text
}

/// Whether `words` would be read as one value in a set and in a condition alike.
pub fn is_value(words: &str) -> bool {
    let is_plain =
        |word: &str| word.chars().all(is_word_char) && !["or", "is", "not"].contains(&word);
    words.split(' ').all(is_plain)
        && values(&format!("{words} | {words}")) == Values::OneOf(vec![words; 2])
        && words.starts_with(char::is_alphanumeric)
}

/// Whether `value` stands for something to fill in, and is not only ordinary words.
pub fn is_placeholder(value: &str) -> bool {
    has_placeholder(value)
        || is_ellipsis(value)
        || value.contains(['<', '{'])
        || has_bracketed_words(value)
}

/// `[what you did]`, but neither `[DONE]` nor a link.
fn has_bracketed_words(text: &str) -> bool {
    let inside = text
        .split_once('[')
        .and_then(|(_, rest)| rest.split_once(']'));
    inside.is_some_and(|(inside, after)| {
        (inside.contains(char::is_lowercase) || matches!(inside, "N" | "X"))
            && !after.starts_with('(')
    })
}

/// The inside of the brackets that start `value`.
fn enclosed(value: &str) -> Option<&str> {
    let between = |open, close| {
        let inside = none_of([open, close]).repeated().to_slice();
        just(open)
            .repeated()
            .at_least(1)
            .ignore_then(inside)
            .then_ignore(just(close))
    };
    let brackets = choice((between('[', ']'), between('<', '>'), between('{', '}')));
    leading(brackets, value).map(|(inside, _)| inside)
}

/// `A | B | C`. `None` if there is one, or if any is a placeholder or a sentence.
fn alternatives(text: &str) -> Option<Vec<&str>> {
    let alternative = none_of("|").repeated().to_slice().map(without_note);
    let list = alternative.separated_by(just('|')).at_least(2);
    let (alternatives, _) = leading(list.collect::<Vec<&str>>(), text)?;
    let is_value =
        |it: &&str| !is_placeholder(it) && it.split_whitespace().nth(MAX_VALUE_WORDS).is_none();
    let is_set = alternatives.iter().all(is_value);
    is_set.then(|| alternatives.into_iter().map(without_quotes).collect())
}

fn without_note(alternative: &str) -> &str {
    let start = alternative.trim_start();
    before_spaced(start, &["(", "-", "—", "–", "#", "//"]).trim_end()
}

/// Also without marks and a pictogram, unless that is all there is.
fn without_quotes(word: &str) -> &str {
    let word = word.trim().trim_end_matches('\\').trim_end();
    let is_sign = |c: char| "\"'[].".contains(c);
    match bare(bare(word).trim_matches(is_sign)) {
        "" => word.trim_matches(MARKS),
        bare => bare,
    }
}

/// `<number>` and `{number of files}` do. `<number or "none">` allows more.
fn says_number(placeholder: &str) -> bool {
    let has = |wanted: &str| {
        let mut words = placeholder.split(|c: char| !c.is_alphabetic());
        words.any(|word| word.eq_ignore_ascii_case(wanted))
    };
    has("number") && !has("or") && !has("and") && !placeholder.contains(['|', '/'])
}
