//! The words after `@MSG` as tokens. They are told apart by shape, so that one left out does not shift
//! the others.

use super::keyword::is_priority;
use super::piece::words;
use super::token::{Kind, Tokens};
use crate::base::text::Span;
use crate::dialect::dress::bare_word;
use crate::schema::{self, Dialect, Scope};

pub fn lex<'a>(arguments: &'a str, scope: &Scope, tokens: &mut Tokens<'a>) {
    let words: Vec<&str> = words(arguments)
        .take_while(|word| !word.starts_with(['#', '(']))
        .filter(|word| !matches!(*word, "|" | "—" | "–" | "·"))
        .map(undressed)
        .collect();
    let joined = |words: &[&str]| {
        let (first, last) = (words.first()?, words.last()?);
        let span = Span::of(arguments, first).to(Span::of(arguments, last));
        Some(span.slice(arguments))
    };
    let names_type = |text| {
        scope
            .loose(Dialect::Liacl, schema::Kind::Type, text)
            .is_some()
    };

    let (early_priority, rest) = split_first_if(&words, is_priority);
    let two_words = rest.get(..2).filter(|two| !is_priority(two[1]));
    let (message_type, rest) = match two_words.and_then(joined) {
        Some(text) if names_type(text) => rest.split_at(2),
        _ => split_first_if(rest, |word| !is_time(word)),
    };
    let (priority, rest) = split_first_if(rest, |word| early_priority.is_empty() && !is_time(word));
    let lacks_priority = early_priority.is_empty() && priority.is_empty();
    let is_late = lacks_priority && rest.last().is_some_and(|last| is_priority(last));
    let (time, late_priority) = rest.split_at(rest.len() - usize::from(is_late));

    for (kind, words) in [
        (Kind::Priority, early_priority),
        (Kind::Type, message_type),
        (Kind::Priority, priority),
        (Kind::Time, time),
        (Kind::Priority, late_priority),
    ] {
        if let Some(text) = joined(words) {
            tokens.push(kind, text);
        }
    }
}

/// The marks around a whole message may close on its opening alone.
fn undressed(word: &str) -> &str {
    let bare = bare_word(word);
    let unmarked = bare.trim_end_matches(['*', '`']);
    if unmarked.is_empty() { bare } else { unmarked }
}

fn split_first_if<'w, 'a>(
    words: &'w [&'a str],
    fits: impl Fn(&str) -> bool,
) -> (&'w [&'a str], &'w [&'a str]) {
    words.split_at(usize::from(words.first().is_some_and(|word| fits(word))))
}

fn is_time(word: &str) -> bool {
    (word.len() > 2 && word.starts_with(|c: char| c.is_ascii_digit())) || word.starts_with("YYYY")
}
