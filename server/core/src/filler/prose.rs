//! The filler in one stretch of prose.

use super::finder::Hit;
use super::inline::{Inline, same_structure};
use super::search::Search;
use super::stretch::Stretch;
use super::{Cut, Level, markup, phrase, pleasantry, shorthand};
use crate::markdown::BlockKind;
use crate::text::{self, Edit, Span};
use crate::vocabulary::Dialect;

/// `hits` lie in `stretch`, in the order of their starts.
pub fn cuts(search: &Search, stretch: &Stretch, hits: &[Hit]) -> Vec<Cut> {
    let text = &search.document.text;
    let inline = Inline::read(text, stretch, &search.document.settings().filler.allow);
    let mut cuts: Vec<Cut> = inline.tables.iter().filter_map(|table| markup::table_padding(text, *table)).collect();
    cuts.retain(|cut| search.thorough || cut.level == Level::Safe);
    if stretch.blocks[0].kind == BlockKind::Heading {
        let heading = stretch.blocks[0].span.trim(text);
        cuts.extend(markup::trailing_space(text, heading.end));
    }
    for run in &inline.runs {
        let passage = &run.passage;
        let from = hits.partition_point(|hit| hit.span.start < passage.span.start);
        let inside = hits[from..].iter().take_while(|hit| hit.span.start < passage.span.end);
        let mut phrases =
            phrase::cuts(passage, inside.filter(|hit| hit.span.end <= passage.span.end).copied().collect());
        if pleasantry::fill(passage, &phrases) {
            phrases.iter_mut().for_each(|cut| cut.edit = None);
            phrases[0].edit = removal(text, stretch).filter(|_| stretch.span.trim(text) == passage.span);
            phrases.retain(|cut| cut.edit.is_some());
            if !phrases.is_empty() {
                return search.worthwhile(phrases);
            }
        }
        cuts.extend(phrases.into_iter().filter(|cut| cut.edit.is_some()));
        cuts.extend(markup::trailing_spaces(run));
        if search.thorough {
            cuts.extend(shorthand::cuts(passage));
            cuts.extend(markup::wraps(run).chain(markup::bold(run)).chain(markup::confetti(passage)));
        }
        if search.thorough && search.options.snippet {
            cuts.extend(search.codes(passage, Dialect::Liacl));
        }
    }
    let cuts = search.worthwhile(cuts);
    if keep_structure(text, stretch, &cuts) { cuts } else { Vec::new() }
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
    let local = |edit: &Edit| Edit::replace(Span::new(edit.span.start - start, edit.span.end - start), &*edit.text);
    let edits: Vec<Edit> = cuts.iter().filter_map(|cut| cut.edit.as_ref()).map(local).collect();
    let before = stretch.span.slice(text);
    edits.is_empty() || same_structure(before, &text::apply(before, &edits))
}
