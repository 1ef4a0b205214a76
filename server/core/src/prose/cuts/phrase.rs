//! The cuts for the phrases of the lexicon that were found in a passage.

use std::cmp::Reverse;

use super::cut::Cut;
use super::{delete, pleasantry};
use crate::base::text::{Edit, Span};
use crate::prose::guards::phrase::{fits, is_written_plainly, judge, keeps_a_or_an};
use crate::prose::guards::{Verdict, article, subject};
use crate::prose::lexicon::{Class, Hit, Placement};
use crate::prose::segment::{Opening, Passage};

/// Each edit was judged with its neighbours in place, so the word after one has to stay. No phrase
/// goes that starts fewer bytes than this after another cut.
const MIN_DISTANCE: usize = 3;

/// The cuts for `hits`, which lie in `passage`. Of two that share a word the first, then the longer, stays.
pub fn cuts(passage: &Passage, mut hits: Vec<Hit>) -> Vec<Cut> {
    hits.sort_by_key(|hit| (hit.span.start, Reverse(hit.span.end)));
    let mut cuts: Vec<Cut> = Vec::new();
    let mut idiom_end = 0;
    for (index, &hit) in hits.iter().enumerate() {
        let class = hit.phrase.group.class;
        if class == Class::Wordy {
            idiom_end = idiom_end.max(hit.span.end);
        }
        // A phrase that stays needs its articles: "take a look at".
        if class == Class::Article
            && (hit.span.end < idiom_end || rules_out_next(hit, hits.get(index + 1)))
        {
            continue;
        }
        let distance = if class.is_pleasantry() {
            0
        } else {
            MIN_DISTANCE
        };
        let is_too_near = cuts
            .last()
            .is_some_and(|last| hit.span.start < last.span.end + distance);
        if is_too_near || passage.is_protected(hit.span) {
            continue;
        }
        if let Some(cut) = cut(passage, hit) {
            cuts.push(cut);
        }
    }
    cuts
}

/// Without the article of "the prior to", a later search would take the phrase in its other sense.
fn rules_out_next(article: Hit, next: Option<&Hit>) -> bool {
    let Some(next) = next else {
        return false;
    };
    next.span.start == article.span.end + 1 && next.phrase.group.not_after.has(&article.phrase.text)
}

fn cut(passage: &Passage, hit: Hit) -> Option<Cut> {
    let group = hit.phrase.group;
    if group.class.is_pleasantry() {
        return pleasantry::cut(passage, hit);
    }
    let edit = edit(passage, hit)?;
    let mut cut = Cut::new(hit.span, group.class, group.level(), Some(edit));
    match judge(passage, hit) {
        Verdict::Sure => {}
        Verdict::Guess if group.hint => cut.is_guess = true,
        Verdict::Guess | Verdict::Wrong => return None,
    }
    Some(cut)
}

fn edit(passage: &Passage, hit: Hit) -> Option<Edit> {
    let opening = passage.opening(hit.span.start);
    if !is_written_plainly(passage, hit, opening) || passage.language().is_foreign {
        return None;
    }
    match hit.phrase.group.class {
        Class::Article => delete_article(passage, hit.span),
        Class::Subject => delete_subject(passage, hit.span, opening),
        _ if !fits(passage, hit, opening) => None,
        _ if hit.phrase.replacement.is_empty() => delete_phrase(passage, hit, opening),
        _ => replace_phrase(passage, hit, opening),
    }
}

fn delete_article(passage: &Passage, span: Span) -> Option<Edit> {
    let next = passage.next_word(span.end)?;
    if !article::may_go(passage, span, next) {
        return None;
    }
    delete::up_to_word(passage, span.start, next)
}

fn delete_subject(passage: &Passage, span: Span, opening: Opening) -> Option<Edit> {
    let next = passage.next_word(span.end)?;
    if !subject::may_go(passage, span, next) {
        return None;
    }
    // In the middle of a sentence, "I" has no capital to pass on.
    if opening == Opening::Comma {
        return Some(Edit::replace(Span::new(span.start, next), ""));
    }
    delete::up_to_word(passage, span.start, next)
}

fn delete_phrase(passage: &Passage, hit: Hit, opening: Opening) -> Option<Edit> {
    let span = hit.span;
    let has_comma = passage.after(span.end).starts_with(',');
    // A comma goes with a phrase that opens a sentence.
    let takes_comma =
        has_comma && (opening == Opening::Sentence || hit.phrase.group.at == Placement::Aside);
    if let Some(next) = passage.next_word(span.end + usize::from(takes_comma)) {
        if !keeps_a_or_an(passage, span, passage.after(next)) {
            return None;
        }
        return delete::up_to_word(passage, span.start, next);
    }
    if has_comma || !may_go_from_clause_end(passage, hit, opening) {
        return None;
    }
    let kept = passage.before(span.start).strip_suffix(' ')?;
    if !kept.ends_with(char::is_alphanumeric) {
        return None;
    }
    Some(delete::after(passage, kept, span.end))
}

fn replace_phrase(passage: &Passage, hit: Hit, opening: Opening) -> Option<Edit> {
    let span = hit.span;
    let opens_with_comma = opening.is_full_break()
        && passage.after(span.end).starts_with(',')
        && hit.phrase.group.at != Placement::Inside;
    let has_next_word = passage.next_word(span.end).is_some();
    if !has_next_word && !opens_with_comma && !may_go_from_clause_end(passage, hit, opening) {
        return None;
    }
    let mut replacement = hit.phrase.replacement.to_owned();
    if span.slice(passage.text).starts_with(char::is_uppercase) {
        replacement[..1].make_ascii_uppercase();
    }
    if !keeps_a_or_an(passage, span, &replacement) {
        return None;
    }
    Some(Edit::replace(span, replacement))
}

/// The phrase ends a clause that has other words, and its group allows that.
fn may_go_from_clause_end(passage: &Passage, hit: Hit, opening: Opening) -> bool {
    let next = passage.after(hit.span.end).chars().next();
    let ends_clause = next.is_none_or(|c| ".,;!?)".contains(c));
    ends_clause && opening == Opening::None && hit.phrase.group.at == Placement::Anywhere
}
