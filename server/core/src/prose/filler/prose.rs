//! The filler in one stretch of prose.

use super::finder::Hit;
use super::inline::{Inline, Run, same_structure};
use super::passage::Passage;
use super::prescribed::{self, Standing};
use super::search::Search;
use super::stretch::Stretch;
use super::{Cut, Level, addressee, markup, phrase, pleasantry, shorthand, wraps};
use crate::base::markdown::BlockKind;
use crate::base::text::{self, Edit, Span};
use crate::schema::Dialect;

/// `hits` lie in `stretch`, in the order of their starts.
pub fn cuts(search: &Search, stretch: &Stretch, standing: Standing, hits: &[Hit]) -> Vec<Cut> {
    let text = &search.document.text;
    let inline = Inline::read(text, stretch, &search.document.settings().filler.allow);
    let mut cuts: Vec<Cut> = inline
        .tables
        .iter()
        .filter_map(|table| markup::table_padding(text, *table))
        .collect();
    cuts.retain(|cut| search.thorough || cut.level == Level::Safe);
    if stretch.blocks[0].kind == BlockKind::Heading {
        let heading = stretch.blocks[0].span.trim(text);
        cuts.extend(markup::trailing_space(text, heading.end));
    }
    for mut run in inline.runs {
        let hits = hits_in(run.passage.span, hits);
        // Where only spaces can go, the sentences need not be read.
        if search.thorough || !hits.is_empty() {
            prescribed::within(text, run.passage.span)
                .into_iter()
                .for_each(|wording| run.passage.locks.lock(wording));
        }
        let mut phrases = phrase::cuts(&run.passage, hits);
        addressee::mark_guesses(&run.passage, stretch, standing, &mut phrases);
        if !pleasantry::fill(&run.passage, &phrases) {
            cuts.extend(phrases.into_iter().filter(|cut| cut.edit.is_some()));
        } else if let Some(cut) = whole_paragraph(&run.passage, stretch, &phrases) {
            return search.worthwhile(vec![cut]);
        }
        cuts.extend(markup::trailing_spaces(&run));
        if search.thorough {
            cuts.extend(terse_cuts(search, &run));
        }
    }
    let cuts = search.worthwhile(cuts);
    if keep_structure(text, stretch, &cuts) {
        cuts
    } else {
        Vec::new()
    }
}

fn hits_in<'a>(span: Span, hits: &[Hit<'a>]) -> Vec<Hit<'a>> {
    let from = hits.partition_point(|hit| hit.span.start < span.start);
    let started = hits[from..]
        .iter()
        .take_while(|hit| hit.span.start < span.end);
    started
        .filter(|hit| hit.span.end <= span.end)
        .copied()
        .collect()
}

/// One cut for a paragraph that is nothing but `pleasantries`.
fn whole_paragraph(passage: &Passage, stretch: &Stretch, pleasantries: &[Cut]) -> Option<Cut> {
    let edit = removal(passage.text, stretch)
        .filter(|_| stretch.span.trim(passage.text) == passage.span)?;
    let is_guess = pleasantries.iter().any(|cut| cut.is_guess);
    Some(Cut {
        edit: Some(edit),
        is_guess,
        ..*pleasantries.first()?
    })
}

/// The cuts that are no phrase, and too many for hints.
fn terse_cuts(search: &Search, run: &Run) -> Vec<Cut> {
    let (passage, legend) = (&run.passage, search.legend());
    let mut cuts = shorthand::cuts(passage);
    cuts.extend(wraps::cuts(run));
    if !legend.bold {
        cuts.extend(markup::bold(run));
    }
    if !legend.emoji {
        cuts.extend(markup::confetti(passage));
    }
    if search.options.snippet {
        cuts.extend(search.codes(passage, Dialect::Liacl));
    }
    cuts
}

/// Deletes a whole paragraph, unless the blocks around it would then run together or open front matter.
pub fn removal(text: &str, stretch: &Stretch) -> Option<Edit> {
    let span = match (stretch.above, stretch.below) {
        (None, None) => return None,
        (None, Some(below)) if below.span.slice(text).starts_with("---") => return None,
        (Some(above), _) if above.kind == BlockKind::Comment => return None,
        (Some(above), Some(below)) if above.nested && below.nested => return None,
        (Some(above), None) => Span::new(above.span.end, stretch.span.end),
        (_, Some(below)) => Span::new(stretch.span.start, below.span.start),
    };
    Some(Edit::replace(span, ""))
}

fn keep_structure(text: &str, stretch: &Stretch, cuts: &[Cut]) -> bool {
    let start = stretch.span.start;
    let local = |edit: &Edit| {
        Edit::replace(
            Span::new(edit.span.start - start, edit.span.end - start),
            &*edit.text,
        )
    };
    let edits: Vec<Edit> = cuts
        .iter()
        .filter_map(|cut| cut.edit.as_ref())
        .map(local)
        .collect();
    let before = stretch.span.slice(text);
    edits.is_empty() || same_structure(before, &text::apply(before, &edits))
}
