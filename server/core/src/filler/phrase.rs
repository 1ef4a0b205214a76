//! Decides whether a phrase of the lexicon can go from where it stands, and with what edit.

use super::finder::Hit;
use super::lexicon::{Position, words};
use super::passage::{Opening, Passage, bare};
use super::{Class, Cut, grammar, pleasantry};
use crate::text::{self, Edit, Span};

/// The cuts for `hits`, which lie in `passage`. Of two that share a word the first, then the longer, stays.
pub fn cuts(passage: &Passage, mut hits: Vec<Hit>) -> Vec<Cut> {
    hits.sort_by_key(|hit| (hit.span.start, std::cmp::Reverse(hit.span.end)));
    let mut cuts: Vec<Cut> = Vec::new();
    for hit in hits {
        let group = hit.phrase.group;
        // Each edit was judged with its neighbours in place, so the word after one has to stay.
        let gap = usize::from(!group.class.is_pleasantry()) * 3;
        if cuts.last().is_some_and(|last| hit.span.start < last.span.end + gap) || passage.locks.touch(hit.span) {
            continue;
        }
        if group.class.is_pleasantry() {
            cuts.extend(pleasantry::cut(passage, hit));
        } else if let Some(edit) = edit(passage, hit) {
            cuts.push(Cut::new(hit.span, group.class, group.level(), Some(edit)));
        }
    }
    cuts
}

fn edit(passage: &Passage, hit: Hit) -> Option<Edit> {
    let (span, group) = (hit.span, hit.phrase.group);
    let opening = passage.opening(span.start);
    if !is_written_plainly(passage, hit, opening) || passage.traits().foreign {
        return None;
    }
    match group.class {
        Class::Article => return grammar::article(passage, span),
        // "Please Take A Look" is a title.
        Class::Courtesy
            if passage
                .words_after(span.end)
                .next()
                .is_some_and(|next| next.starts_with(char::is_uppercase) && !text::is_capitals(next)) =>
        {
            return None;
        }
        Class::Transition if hit.phrase.text.ends_with("note that") && !starts_clause(passage, span.end) => {
            return None;
        }
        Class::Hedge if rest_of_sentence(passage, span.end).any(|word| words().doubt.has(word)) => return None,
        Class::Ordinal if !counts_off(passage, span) => return None,
        Class::Subject => return grammar::subject(passage, span, opening),
        _ => {}
    }
    if passage.traits().about_wording {
        return None;
    }
    let has_comma = passage.after(span.end).starts_with(',');
    let opens = matches!(opening, Opening::Sentence | Opening::Pause);
    let is_placed = match group.at {
        Position::Inside | Position::Anywhere => true,
        Position::Clause => opening != Opening::None,
        Position::Sentence => opens,
        Position::Aside => opens && has_comma,
        Position::AfterScene => grammar::follows_scene(passage, span.start),
        Position::LeadIn => {
            opening == Opening::Sentence
                && passage
                    .after(span.end)
                    .split_whitespace()
                    .find(|token| token.ends_with(['.', ':', '?', '!']))
                    .is_some_and(|last| last.ends_with(':'))
        }
    };
    if !is_placed || !fits_neighbours(passage, hit) {
        return None;
    }
    let rest = passage.after(span.end);
    let may_end_clause = group.at == Position::Anywhere && opening == Opening::None;
    let ends_clause = may_end_clause && rest.chars().next().is_none_or(|c| ".,;!?)".contains(c));
    if hit.phrase.twin.is_empty() {
        // A comma goes with a phrase that opens a sentence.
        let takes_comma = has_comma && (opening == Opening::Sentence || group.at == Position::Aside);
        return match passage.next_word(span.end + usize::from(takes_comma)) {
            Some(next) if keeps_a_or_an(passage, span, passage.after(next)) => passage.delete_up_to(span.start, next),
            None if ends_clause && !has_comma => delete_last_words(passage, span),
            _ => None,
        };
    }
    let opens_with_comma = has_comma && opens && group.at != Position::Inside;
    (passage.next_word(span.end).is_some() || ends_clause || opens_with_comma).then(|| twin(passage, hit))?
}

fn delete_last_words(passage: &Passage, span: Span) -> Option<Edit> {
    let kept = passage.before(span.start).strip_suffix(' ')?;
    kept.ends_with(char::is_alphanumeric).then(|| Edit::replace(Span::new(span.start - 1, span.end), ""))
}

fn twin(passage: &Passage, hit: Hit) -> Option<Edit> {
    let mut twin = hit.phrase.twin.to_owned();
    if hit.span.slice(passage.text).starts_with(char::is_uppercase) {
        twin[..1].make_ascii_uppercase();
    }
    keeps_a_or_an(passage, hit.span, &twin).then(|| Edit::replace(hit.span, twin))
}

fn rest_of_sentence<'a>(passage: &Passage<'a>, at: usize) -> impl Iterator<Item = &'a str> + use<'a> {
    passage.after(at).split(". ").next().unwrap_or_default().split_whitespace().map(bare)
}

/// In "note that value for later", no clause follows.
fn starts_clause(passage: &Passage, at: usize) -> bool {
    let is_verb = |word: &str| {
        word.ends_with('s')
            || word.ends_with("ed")
            || matches!(word, "are" | "will" | "have")
            || words().force.has(word)
            || words().negates(word)
    };
    let mut following = rest_of_sentence(passage, at);
    following.next().is_some_and(|first| words().function.has(first)) || following.any(is_verb)
}

/// An ordinal that opens a paragraph repeats what the order of paragraphs says. A lone "First," may mean
/// "before that".
fn counts_off(passage: &Passage, span: Span) -> bool {
    let ahead = &passage.text[span.end..passage.text.floor_char_boundary(span.end + 2000)];
    span.start == passage.span.start && (span.slice(passage.text) != "First" || ahead.contains("\nSecond, "))
}

/// After "a" or "an", the word that moves up has to start with the same kind of sound.
fn keeps_a_or_an(passage: &Passage, span: Span, next: &str) -> bool {
    match passage.word_before(span.start) {
        "a" | "A" => next.starts_with(|c: char| c.is_ascii_lowercase() && !"aeiouh".contains(c)),
        "an" | "An" => next.starts_with(['a', 'e', 'i', 'o']),
        _ => true,
    }
}

/// Any capital but a sentence's first marks a name or emphasis.
fn is_written_plainly(passage: &Passage, hit: Hit, opening: Opening) -> bool {
    let mut letters = hit.span.slice(passage.text).chars().zip(hit.phrase.text.chars());
    let may_be_capital = matches!(opening, Opening::Sentence | Opening::Pause);
    letters
        .next()
        .is_some_and(|(found, listed)| found == listed || (listed != 'I' && (may_be_capital || !found.is_uppercase())))
        && letters.all(|(found, listed)| found == listed)
}

fn fits_neighbours(passage: &Passage, hit: Hit) -> bool {
    let group = hit.phrase.group;
    let before = passage.word_before(hit.span.start);
    let rest = passage.after(hit.span.end);
    let rest = if passage.opening(hit.span.start) == Opening::None { rest } else { rest.trim_start_matches(',') };
    let after = rest.strip_prefix(' ').and_then(|rest| rest.split_whitespace().next()).map_or("", bare);
    let rules_out = |word: &str| {
        group.not_in_clause.has(if words().negates(word) || words().near_negation.has(word) { "not" } else { word })
    };
    // A team's own phrases have not been through the lexicon's tests.
    let carries_meaning =
        |word: &str| words().negates(word) || words().force.has(word) || word.contains(char::is_numeric);
    // "Actually and" lists words or joins adverbs.
    let is_joined = hit.phrase.twin.is_empty() && matches!(after, "and" | "or" | "but");
    group.only_before.admits(after)
        && !group.not_before.has(after)
        && group.only_after.admits(before)
        && !group.not_after.has(before)
        && !words().mentions.has(before)
        && !passage.clause_before(hit.span.start).any(rules_out)
        && (group.class != Class::Team || !hit.phrase.text.split(' ').any(carries_meaning))
        && !is_joined
}
