//! Ranges and lists, written shorter. Their numbers and items stay as they are.

use super::cut::Cut;
use crate::base::text::{Edit, Span};
use crate::prose::lexicon::word::{bare, ends_with_any};
use crate::prose::lexicon::{Class, Level, words};
use crate::prose::segment::Passage;

pub fn cuts(passage: &Passage) -> Vec<Cut> {
    let tokens: Vec<&str> = passage.written().split(' ').collect();
    let mut cuts = Vec::new();
    for at in 0..tokens.len() {
        let rest = &tokens[at..];
        let Some(edit) = range(passage.text, rest).or_else(|| comma(passage.text, rest)) else {
            continue;
        };
        if !passage.is_protected(edit.span) && !passage.language().is_foreign {
            cuts.push(Cut::of_edit(Class::Wordy, Level::Terse, edit));
        }
    }
    cuts
}

/// "from 2 seconds to 5 seconds" needs its unit once, and "lines 3 through 9" are "lines 3-9".
fn range(text: &str, tokens: &[&str]) -> Option<Edit> {
    let span = |token: &str| Span::of(text, token);
    match *tokens {
        ["from", low, unit, "to", high, last, ..] => {
            // "Copy from 3 disks to 5 disks" is no range.
            let repeats_unit = unit == bare(last) && words().units.has(unit);
            if !is_number(low) || !is_number(high) || !repeats_unit {
                return None;
            }
            Some(Edit::replace(Span::new(span(low).end, span(unit).end), ""))
        }
        [
            "lines" | "steps" | "pages" | "rows",
            low,
            "through",
            high,
            ..,
        ] => {
            if !is_number(low) || !is_number(high.trim_end_matches(['.', ',', ';', ':', ')'])) {
                return None;
            }
            Some(Edit::replace(
                Span::new(span(low).end, span(high).start),
                "-",
            ))
        }
        _ => None,
    }
}

fn is_number(token: &str) -> bool {
    !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit())
}

/// In "the owners, Ana and Bob", the names would be those of the owners.
fn may_be_named(earlier: &str, item: &str) -> bool {
    earlier.starts_with(char::is_lowercase) && !item.starts_with(char::is_lowercase)
}

/// After one of these, "but" would mean "except".
fn takes_but(word: &str) -> bool {
    matches!(word, "all" | "any" | "none" | "help" | "last" | "choice")
        || ends_with_any(word, &["thing", "one", "body", "where"])
}

/// The comma before "but", and the last one of a list of single words. Any other may decide what belongs to what.
fn comma(text: &str, tokens: &[&str]) -> Option<Edit> {
    let item = match *tokens {
        [earlier, item, "and" | "or", ref rest @ ..] if ends_list(earlier, item, rest) => item,
        [item, "but", ..] if is_item(item) && !takes_but(bare(item)) => item,
        _ => return None,
    };
    let word = item.strip_suffix(',')?;
    if !word.ends_with(|c: char| c.is_alphanumeric() || c == '`') {
        return None;
    }
    let comma = Span::of(text, word).end;
    Some(Edit::replace(Span::new(comma, comma + 1), ""))
}

/// `earlier` and `item` come before the only "and" of a list, and `rest` after it.
fn ends_list(earlier: &str, item: &str, rest: &[&str]) -> bool {
    let has_second_and = rest
        .iter()
        .take(4)
        .any(|word| matches!(*word, "and" | "or"));
    let subject = rest.first().and_then(|word| word.split(['\'', '’']).next());
    let starts_clause = matches!(subject, Some("I" | "we" | "you" | "it" | "they"));
    let is_list = is_item(earlier) && is_item(item) && !starts_clause;
    is_list && !may_be_named(earlier, item) && !has_second_and
}

fn is_item(token: &str) -> bool {
    token.ends_with(',') && !bare(token).is_empty() && !words().function.has(bare(token))
}
