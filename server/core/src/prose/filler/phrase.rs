//! Decides whether a phrase of the lexicon can go from where it stands, and with what edit.

use super::clause::{Clause, is_verb};
use super::finder::Hit;
use super::lexicon::{Position, words};
use super::passage::{Opening, Passage, bare};
use super::proof::{self, Verdict};
use super::wording::Sentence;
use super::{Class, Cut, grammar, pleasantry, sentence};
use crate::base::text::{self, Edit, Span};

/// The cuts for `hits`, which lie in `passage`. Of two that share a word the first, then the longer, stays.
pub fn cuts(passage: &Passage, mut hits: Vec<Hit>) -> Vec<Cut> {
    hits.sort_by_key(|hit| (hit.span.start, std::cmp::Reverse(hit.span.end)));
    let mut cuts: Vec<Cut> = Vec::new();
    let mut idiom_end = 0;
    for (index, &hit) in hits.iter().enumerate() {
        let group = hit.phrase.group;
        if group.class == Class::Wordy {
            idiom_end = idiom_end.max(hit.span.end);
        }
        // A phrase that stays needs its articles: "take a look at".
        if group.class == Class::Article
            && (hit.span.end < idiom_end || rules_out_next(hit, hits.get(index + 1)))
        {
            continue;
        }
        // Each edit was judged with its neighbours in place, so the word after one has to stay.
        let gap = usize::from(!group.class.is_pleasantry()) * 3;
        if cuts
            .last()
            .is_some_and(|last| hit.span.start < last.span.end + gap)
            || passage.locks.touch(hit.span)
        {
            continue;
        }
        if group.class.is_pleasantry() {
            cuts.extend(pleasantry::cut(passage, hit));
        } else {
            cuts.extend(cut(passage, hit));
        }
    }
    cuts
}

/// Without the article of "the prior to", a later search would take the phrase in its other sense.
fn rules_out_next(article: Hit, next: Option<&Hit>) -> bool {
    next.is_some_and(|next| {
        next.span.start == article.span.end + 1
            && next.phrase.group.not_after.has(&article.phrase.text)
    })
}

fn cut(passage: &Passage, hit: Hit) -> Option<Cut> {
    let (edit, group) = (edit(passage, hit)?, hit.phrase.group);
    let is_guess = match judge(passage, hit) {
        Verdict::Sure => false,
        Verdict::Guess if group.hint => true,
        _ => return None,
    };
    Some(Cut {
        is_guess,
        ..Cut::new(hit.span, group.class, group.level(), Some(edit))
    })
}

/// Whether the context proves that the phrase has the sense for which it is listed.
fn judge(passage: &Passage, hit: Hit) -> Verdict {
    let group = hit.phrase.group;
    if matches!(group.class, Class::Article | Class::Subject) {
        return Verdict::Sure;
    }
    let clause = Clause::around(passage, hit.span);
    if is_mentioned(passage, hit.span)
        || proof::is_echoed(&clause, &hit.phrase.text, hit.phrase.twin)
    {
        return Verdict::Wrong;
    }
    let has_sure_neighbours = group.sure_before.admits(clause.rest.first().unwrap_or(&""))
        && group.sure_after.admits(clause.previous())
        && (group.sure_ahead.admits("")
            || clause.after.iter().any(|word| group.sure_ahead.has(word)));
    let verdicts = group.proofs.iter().map(|proof| proof.judge(&clause));
    verdicts.fold(
        Verdict::sure_if(has_sure_neighbours && !group.is_guess),
        Verdict::min,
    )
}

/// The sentence around `span` is about wording, so the phrase may be an example.
pub fn is_mentioned(passage: &Passage, span: Span) -> bool {
    let whole = passage.sentence(span);
    let parts = [
        Span::new(whole.start, span.start),
        Span::new(span.end, whole.end),
    ];
    parts
        .iter()
        .any(|part| Sentence::read(part.slice(passage.text)).is_about_wording())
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
            if passage.words_after(span.end).next().is_some_and(|next| {
                next.starts_with(char::is_uppercase) && !text::is_capitals(next)
            }) =>
        {
            return None;
        }
        Class::Hedge if rest_of_sentence(passage, span.end).any(|word| words().doubt.has(word)) => {
            return None;
        }
        Class::Ordinal if !counts_off(passage, span) => return None,
        Class::Subject => return grammar::subject(passage, span, opening),
        _ => {}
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
                    .find(|token| token.ends_with(['.', ',', ':', '?', '!']))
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
        let takes_comma =
            has_comma && (opening == Opening::Sentence || group.at == Position::Aside);
        return match passage.next_word(span.end + usize::from(takes_comma)) {
            Some(next) if keeps_a_or_an(passage, span, passage.after(next)) => {
                passage.delete_up_to(span.start, next)
            }
            None if ends_clause && !has_comma => delete_last_words(passage, span),
            _ => None,
        };
    }
    let opens_with_comma = has_comma && opens && group.at != Position::Inside;
    (passage.next_word(span.end).is_some() || ends_clause || opens_with_comma)
        .then(|| twin(passage, hit))?
}

fn delete_last_words(passage: &Passage, span: Span) -> Option<Edit> {
    let kept = passage.before(span.start).strip_suffix(' ')?;
    kept.ends_with(char::is_alphanumeric)
        .then(|| Edit::replace(Span::new(span.start - 1, span.end), ""))
}

fn twin(passage: &Passage, hit: Hit) -> Option<Edit> {
    let mut twin = hit.phrase.twin.to_owned();
    if hit.span.slice(passage.text).starts_with(char::is_uppercase) {
        twin[..1].make_ascii_uppercase();
    }
    keeps_a_or_an(passage, hit.span, &twin).then(|| Edit::replace(hit.span, twin))
}

fn rest_of_sentence<'a>(
    passage: &Passage<'a>,
    at: usize,
) -> impl Iterator<Item = &'a str> + use<'a> {
    sentence::first(passage.after(at))
        .split_whitespace()
        .map(bare)
}

/// An ordinal that opens a paragraph repeats what the order of paragraphs says. A lone "First," may mean
/// "before that", and before an order each one says when to carry it out.
fn counts_off(passage: &Passage, span: Span) -> bool {
    let ahead = &passage.text[span.end..passage.text.floor_char_boundary(span.end + 2000)];
    let is_step = passage
        .words_after(span.end)
        .find(|word| !word.is_empty())
        .is_some_and(is_verb);
    span.start == passage.span.start
        && !is_step
        && (span.slice(passage.text) != "First" || ahead.contains("\nSecond, "))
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
    let mut letters = hit
        .span
        .slice(passage.text)
        .chars()
        .zip(hit.phrase.text.chars());
    let may_be_capital = matches!(opening, Opening::Sentence | Opening::Pause);
    letters.next().is_some_and(|(found, listed)| {
        found == listed || (listed != 'I' && (may_be_capital || !found.is_uppercase()))
    }) && letters.all(|(found, listed)| found == listed)
}

/// "Honestly, clearly and briefly".
fn joins_adverbs(rest: &str) -> bool {
    let mut tokens = rest.split_whitespace();
    let Some(first) = tokens.next() else {
        return false;
    };
    first.ends_with("ly") && matches!(tokens.next(), Some("and" | "or"))
}

fn fits_neighbours(passage: &Passage, hit: Hit) -> bool {
    let group = hit.phrase.group;
    let before = passage.word_before(hit.span.start);
    let rest = passage.after(hit.span.end);
    let rest = if passage.opening(hit.span.start) == Opening::None {
        rest
    } else {
        rest.trim_start_matches(',')
    };
    let after = rest
        .strip_prefix(' ')
        .and_then(|rest| rest.split_whitespace().next())
        .map_or("", bare);
    let rules_out = |word: &str| {
        group.not_in_clause.has(
            if words().negates(word) || words().near_negation.has(word) {
                "not"
            } else {
                word
            },
        )
    };
    // A team's own phrases have not been through the lexicon's tests.
    let carries_meaning = |word: &str| {
        words().negates(word) || words().force.has(word) || word.contains(char::is_numeric)
    };
    // "Actually and" lists words or joins adverbs.
    let is_joined = hit.phrase.twin.is_empty()
        && (matches!(after, "and" | "or" | "but")
            || (group.at == Position::Aside && joins_adverbs(rest)));
    group.only_before.admits(after)
        && !group.not_before.matches(after)
        && group.only_after.admits(before)
        && !group.not_after.has(before)
        && !words().mentions.has(before)
        && !passage.clause_before(hit.span.start).any(rules_out)
        && (group.class != Class::Team || !hit.phrase.text.split(' ').any(carries_meaning))
        && !is_joined
}
