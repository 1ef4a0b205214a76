//! Ranges and lists, written shorter. Their numbers and items stay as they are.

use super::lexicon::words;
use super::passage::{Passage, bare};
use super::{Class, Cut, Level};
use crate::text::{Edit, Span};

pub fn cuts(passage: &Passage) -> Vec<Cut> {
    let tokens: Vec<&str> = passage.span.slice(passage.text).split(' ').collect();
    let edits = (0..tokens.len())
        .filter_map(|at| range(passage.text, &tokens[at..]).or_else(|| comma(passage.text, &tokens[at..])));
    let edits = edits.filter(|edit| !passage.locks.touch(edit.span) && !passage.traits().foreign);
    edits.map(|edit| Cut::new(edit.span, Class::Wordy, Level::Terse, Some(edit))).collect()
}

/// "from 2 seconds to 5 seconds" needs its unit once, and "lines 3 through 9" are "lines 3-9".
fn range(text: &str, tokens: &[&str]) -> Option<Edit> {
    let is_number = |token: &str| !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_digit());
    let end = |token: &str| Span::of(text, token).end;
    match *tokens {
        ["from", low, unit, "to", high, last, ..] if is_number(low) && is_number(high) && unit == bare(last) => {
            (unit.len() > 3 && unit.ends_with('s')).then(|| Edit::replace(Span::new(end(low), end(unit)), ""))
        }
        ["lines" | "steps" | "pages" | "rows", low, "through", high, ..]
            if is_number(low) && is_number(high.trim_end_matches(['.', ',', ';', ':', ')'])) =>
        {
            Some(Edit::replace(Span::new(end(low), Span::of(text, high).start), "-"))
        }
        _ => None,
    }
}

/// The comma before "but", and the last one of a list of single words. Any other may decide what belongs to what.
fn comma(text: &str, tokens: &[&str]) -> Option<Edit> {
    let is_item = |token: &str| token.ends_with(',') && !bare(token).is_empty() && !words().function.has(bare(token));
    let item = match *tokens {
        [earlier, item, "and" | "or", ref rest @ ..] if is_item(earlier) && is_item(item) => {
            (!rest.iter().take(4).any(|word| matches!(*word, "and" | "or"))).then_some(item)?
        }
        // "All but" and "nothing but" would mean "except".
        [item, "but", ..]
            if is_item(item) && !matches!(bare(item), "all" | "any") && !bare(item).ends_with("thing") =>
        {
            item
        }
        _ => return None,
    };
    let end = Span::of(text, item).end;
    item[..item.len() - 1]
        .ends_with(|c: char| c.is_alphanumeric() || c == '`')
        .then(|| Edit::replace(Span::new(end - 1, end), ""))
}
