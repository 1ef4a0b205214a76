//! The cuts for small talk: sentences and clauses of courtesy, praise, apology, narration or offers of help.

use super::cut::Cut;
use super::delete;
use super::search::Search;
use crate::base::text::{Edit, Span};
use crate::prose::guards::small_talk::{Part, find};
use crate::prose::lexicon::{Class, Level};
use crate::prose::segment::Passage;

/// What the block or message around a passage allows.
pub struct Place<'a> {
    pub may_go: &'a dyn Fn(Span) -> bool,
    pub delete_passage: &'a dyn Fn() -> Option<Edit>,
}

/// In order. `others` are the cuts that the passage has already.
pub fn cuts(search: &Search, passage: &Passage, place: &Place, others: &[Cut]) -> Vec<Cut> {
    let mut pleasantries: Vec<Span> = others
        .iter()
        .filter(|cut| cut.class.is_pleasantry() && !cut.is_guess)
        .map(|cut| cut.span)
        .collect();
    pleasantries.sort();
    let mut found = find(passage, !pleasantries.is_empty());
    // A pleasantry has a finding of its own, whose fix is safe.
    if !search.is_thorough() {
        found.retain(|talk| {
            !holder(&pleasantries, talk.span).is_some_and(|it| it.covers(talk.span))
        });
    }

    let mut cuts = Vec::new();
    let is_one_run = |left: Span, right: Span| {
        let between = Span::new(left.end, right.start).slice(passage.text);
        between.trim().is_empty()
    };
    for run in found.chunk_by(|left, right| {
        (left.part, right.part) == (Part::Sentence, Part::Sentence)
            && is_one_run(left.span, right.span)
    }) {
        let span = run[0].span.to(run[run.len() - 1].span);
        let edit = match run[0].part {
            Part::Sentence if span == passage.span => (place.delete_passage)(),
            Part::Sentence => delete::sentence(passage, span),
            Part::Lead { next } => delete::up_to_word(passage, span.start, next),
            Part::Trail { kept_end } => Some(Edit::replace(Span::new(kept_end, span.end), "")),
        };
        if edit.is_some() && (place.may_go)(span) {
            cuts.push(Cut::new(span, Class::SmallTalk, Level::Terse, edit));
        }
    }
    cuts
}

/// `talk`, and the `others` that it does not make needless. Hints keep every safe cut, since
/// fixing them is the safe level.
pub fn with_others(search: &Search, talk: Vec<Cut>, mut others: Vec<Cut>) -> Vec<Cut> {
    let spans: Vec<Span> = talk.iter().map(|cut| cut.span).collect();
    let is_safe_hint = |cut: &Cut| !search.is_thorough() && cut.is_safe();
    others.retain(|cut| is_safe_hint(cut) || holder(&spans, cut.span).is_none());
    others.extend(talk);
    others
}

/// The first of `spans`, which are in order and apart, that overlaps `span`.
fn holder(spans: &[Span], span: Span) -> Option<Span> {
    let index = spans.partition_point(|it| it.end <= span.start);
    spans.get(index).copied().filter(|it| it.overlaps(span))
}
