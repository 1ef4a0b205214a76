//! Ranges and lists, written shorter. Their numbers and items stay as they are.

use super::lexicon::words;
use super::passage::{Passage, bare};
use super::{Class, Cut, Level};
use crate::base::text::{Edit, Span};

pub fn cuts(passage: &Passage) -> Vec<Cut> {
    let tokens: Vec<&str> = passage.span.slice(passage.text).split(' ').collect();
    let edits = (0..tokens.len()).filter_map(|at| {
        range(passage.text, &tokens[at..]).or_else(|| comma(passage.text, &tokens[at..]))
    });
    let edits = edits.filter(|edit| !passage.locks.touch(edit.span) && !passage.traits().foreign);
    edits
        .map(|edit| Cut::new(edit.span, Class::Wordy, Level::Terse, Some(edit)))
        .collect()
}

/// "from 2 seconds to 5 seconds" needs its unit once, and "lines 3 through 9" are "lines 3-9".
fn range(text: &str, tokens: &[&str]) -> Option<Edit> {
    let is_number =
        |token: &str| !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit());
    let end = |token: &str| Span::of(text, token).end;
    match *tokens {
        ["from", low, unit, "to", high, last, ..]
            if is_number(low) && is_number(high) && unit == bare(last) =>
        {
            // "Copy from 3 disks to 5 disks" is no range.
            words()
                .units
                .has(unit)
                .then(|| Edit::replace(Span::new(end(low), end(unit)), ""))
        }
        [
            "lines" | "steps" | "pages" | "rows",
            low,
            "through",
            high,
            ..,
        ] if is_number(low) && is_number(high.trim_end_matches(['.', ',', ';', ':', ')'])) => Some(
            Edit::replace(Span::new(end(low), Span::of(text, high).start), "-"),
        ),
        _ => None,
    }
}

/// In "the owners, Ana and Bob", the names would be those of the owners.
fn may_be_named(earlier: &str, item: &str) -> bool {
    earlier.starts_with(char::is_lowercase) && !item.starts_with(char::is_lowercase)
}

/// After one of these, "but" would mean "except".
fn takes_but(word: &str) -> bool {
    matches!(word, "all" | "any" | "none" | "help" | "last" | "choice")
        || ["thing", "one", "body", "where"]
            .iter()
            .any(|ending| word.ends_with(ending))
}

/// The comma before "but", and the last one of a list of single words. Any other may decide what belongs to what.
fn comma(text: &str, tokens: &[&str]) -> Option<Edit> {
    let is_item = |token: &str| {
        token.ends_with(',') && !bare(token).is_empty() && !words().function.has(bare(token))
    };
    let item = match *tokens {
        [earlier, item, "and" | "or", ref rest @ ..]
            if is_item(earlier) && is_item(item) && !may_be_named(earlier, item) =>
        {
            (!rest
                .iter()
                .take(4)
                .any(|word| matches!(*word, "and" | "or")))
            .then_some(item)?
        }
        [item, "but", ..] if is_item(item) && !takes_but(bare(item)) => item,
        _ => return None,
    };
    let end = Span::of(text, item).end;
    item[..item.len() - 1]
        .ends_with(|c: char| c.is_alphanumeric() || c == '`')
        .then(|| Edit::replace(Span::new(end - 1, end), ""))
}
