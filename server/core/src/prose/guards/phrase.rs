//! Whether a phrase of the lexicon can go from where it stands.

use super::proof::{self, Verdict};
use super::subject::follows_scene;
use super::wording::Sentence;
use crate::base::text::{self, Span};
use crate::prose::lexicon::word::{bare, is_verb};
use crate::prose::lexicon::{Class, Hit, Placement, words};
use crate::prose::segment::{Clause, Opening, Passage, sentence};

/// How far below a "First," its "Second," is looked for.
const MAX_ORDINAL_DISTANCE: usize = 2000;

/// Whether the context proves that the phrase has the sense for which it is listed.
pub fn judge(passage: &Passage, hit: Hit) -> Verdict {
    let phrase = hit.phrase;
    let group = phrase.group;
    // These have guards of their own.
    if matches!(group.class, Class::Article | Class::Subject) {
        return Verdict::Sure;
    }
    let clause = Clause::around(passage, hit.span);
    if is_mentioned(passage, hit.span)
        || proof::is_echoed(&clause, &phrase.text, phrase.replacement)
    {
        return Verdict::Wrong;
    }
    let has_sure_neighbours = group.sure_before.admits(clause.rest.first().unwrap_or(&""))
        && group.sure_after.admits(clause.previous())
        && (group.sure_ahead.admits("")
            || clause.after.iter().any(|word| group.sure_ahead.has(word)));
    let mut verdict = Verdict::sure_if(has_sure_neighbours && !group.is_guess);
    for &wanted in &group.proofs {
        verdict = verdict.min(proof::judge(wanted, &clause));
    }
    verdict
}

/// The sentence around `span` is about wording, so the phrase may be an example.
pub fn is_mentioned(passage: &Passage, span: Span) -> bool {
    let whole = passage.sentence(span);
    let before = Span::new(whole.start, span.start).slice(passage.text);
    let after = Span::new(span.end, whole.end).slice(passage.text);
    Sentence::new(before).is_about_wording() || Sentence::new(after).is_about_wording()
}

/// The phrase stands where its group asks, and no word around it rules it out.
pub fn fits(passage: &Passage, hit: Hit, opening: Opening) -> bool {
    fits_class(passage, hit)
        && is_placed(passage, hit, opening)
        && fits_neighbours(passage, hit, opening)
}

fn fits_class(passage: &Passage, hit: Hit) -> bool {
    let span = hit.span;
    match hit.phrase.group.class {
        // "Please Take A Look" is a title.
        Class::Courtesy => {
            let next = passage.words_after(span.end).next().unwrap_or_default();
            !next.starts_with(char::is_uppercase) || text::is_capitals(next)
        }
        Class::Hedge => {
            let mut rest = sentence::first(passage.after(span.end)).split_whitespace();
            !rest.any(|token| words().doubt.has(bare(token)))
        }
        Class::Ordinal => counts_off(passage, span),
        // A team's own phrases have not been through the lexicon's tests.
        Class::Team => !hit.phrase.text.split(' ').any(carries_meaning),
        _ => true,
    }
}

fn carries_meaning(word: &str) -> bool {
    words().negates(word) || words().constraints.has(word) || word.contains(char::is_numeric)
}

fn is_placed(passage: &Passage, hit: Hit, opening: Opening) -> bool {
    let rest = passage.after(hit.span.end);
    match hit.phrase.group.at {
        Placement::Inside | Placement::Anywhere => true,
        Placement::Clause => opening != Opening::None,
        Placement::Sentence => opening.is_full_break(),
        Placement::Aside => opening.is_full_break() && rest.starts_with(','),
        Placement::AfterScene => follows_scene(passage, hit.span.start),
        Placement::LeadIn => opening == Opening::Sentence && runs_to_colon(rest),
    }
}

fn runs_to_colon(rest: &str) -> bool {
    let last = rest
        .split_whitespace()
        .find(|token| token.ends_with(['.', ',', ':', '?', '!']));
    last.is_some_and(|last| last.ends_with(':'))
}

/// An ordinal that opens a paragraph repeats what the order of paragraphs says. A lone "First," may mean
/// "before that", and before an order each one says when to carry it out.
fn counts_off(passage: &Passage, span: Span) -> bool {
    let next = passage.words_after(span.end).find(|word| !word.is_empty());
    if span.start != passage.span.start || next.is_some_and(is_verb) {
        return false;
    }
    let end = passage
        .text
        .floor_char_boundary(span.end + MAX_ORDINAL_DISTANCE);
    span.slice(passage.text) != "First" || passage.text[span.end..end].contains("\nSecond, ")
}

/// After "a" or "an", the word that moves up has to start with the same kind of sound.
pub fn keeps_a_or_an(passage: &Passage, span: Span, next: &str) -> bool {
    match passage.word_before(span.start) {
        "a" | "A" => next.starts_with(|c: char| c.is_ascii_lowercase() && !"aeiouh".contains(c)),
        "an" | "An" => next.starts_with(['a', 'e', 'i', 'o']),
        _ => true,
    }
}

/// Any capital but a sentence's first marks a name or emphasis.
pub fn is_written_plainly(passage: &Passage, hit: Hit, opening: Opening) -> bool {
    let mut found = hit.span.slice(passage.text).chars();
    let mut listed = hit.phrase.text.chars();
    let (Some(found_first), Some(listed_first)) = (found.next(), listed.next()) else {
        return false;
    };
    let may_differ =
        listed_first != 'I' && (opening.is_full_break() || !found_first.is_uppercase());
    (found_first == listed_first || may_differ) && found.eq(listed)
}

/// "Honestly, clearly and briefly".
fn joins_adverbs(rest: &str) -> bool {
    let mut tokens = rest.split_whitespace();
    let Some(first) = tokens.next() else {
        return false;
    };
    first.ends_with("ly") && matches!(tokens.next(), Some("and" | "or"))
}

fn fits_neighbours(passage: &Passage, hit: Hit, opening: Opening) -> bool {
    let group = hit.phrase.group;
    let before = passage.word_before(hit.span.start);
    let mut rest = passage.after(hit.span.end);
    if opening != Opening::None {
        rest = rest.trim_start_matches(',');
    }
    let after = match rest.strip_prefix(' ') {
        Some(rest) => rest.split_whitespace().next().map_or("", bare),
        None => "",
    };
    // "Actually and" lists words or joins adverbs.
    let is_joined = matches!(after, "and" | "or" | "but")
        || (group.at == Placement::Aside && joins_adverbs(rest));
    if is_joined && hit.phrase.replacement.is_empty() {
        return false;
    }
    let earlier = || passage.clause_before(hit.span.start).map(negation_as_not);
    group.only_before.admits(after)
        && !group.not_before.matches(after)
        && group.only_after.admits(before)
        && !group.not_after.has(before)
        && !words().mentions.has(before)
        && !earlier().any(|word| group.not_in_clause.has(word))
        && (group.only_in_clause.is_empty() || earlier().any(|word| group.only_in_clause.has(word)))
}

fn negation_as_not(word: &str) -> &str {
    if words().negates(word) || words().near_negation.has(word) {
        "not"
    } else {
        word
    }
}
