//! The lines of a code block have to follow each other as they did, and as far indented. New ones are listed.

use rustc_hash::FxHashSet;

use super::findings::Findings;
use super::literals;
use crate::base::text::line_start;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Literal, Side, canonical};
use crate::prose::compare::{Kind, Original, Place};

/// Two lines, and how much further the second is indented.
type Pair<'a> = (&'a str, &'a str, isize);

pub fn judge(direction: Direction, originals: &[Original], found: &mut Findings) {
    judge_order(direction, found);
    judge_added(direction, originals, found);
}

/// Only in the files that were rewritten, since another may have changed for reasons of its own.
fn judge_added(direction: Direction, originals: &[Original], found: &mut Findings) {
    let Direction { from, to, .. } = direction;
    let mut known = FxHashSet::default();
    for (document, literals) in from.documents.iter().zip(&from.literals) {
        known.extend(literals.iter().map(|it| canonical(document.slice(it.span))));
    }
    let rewritten = originals.iter().filter(|it| it.must_be_kept);
    for file in rewritten.filter_map(|it| it.successor) {
        for line in to.literals[file].iter().filter(|it| it.is_line) {
            let place = Place {
                version: to.version,
                file,
                span: line.span,
            };
            if known.insert(canonical(to.text(place))) {
                found.review.push(literals::difference(
                    direction.reversed(),
                    Kind::Code,
                    place,
                ));
            }
        }
    }
}

fn judge_order(direction: Direction, found: &mut Findings) {
    let mut kept_pairs = FxHashSet::default();
    let mut kept_lines = FxHashSet::default();
    for (pair, _, _) in pairs(direction.to) {
        kept_pairs.insert(pair);
        kept_lines.extend([pair.0, pair.1]);
    }
    for (pair, second, is_in_one_block) in pairs(direction.from) {
        // A line that is lost has been reported, and one that became a code span has no neighbours.
        let are_lines = kept_lines.contains(pair.0) && kept_lines.contains(pair.1);
        if is_in_one_block && are_lines && kept_pairs.insert(pair) {
            found
                .faults
                .push(literals::difference(direction, Kind::Code, second));
        }
    }
}

/// Each line of code with the one before it, its place, and whether nothing but space parts the two.
fn pairs<'a>(side: &Side<'a>) -> Vec<(Pair<'a>, Place, bool)> {
    let mut pairs = Vec::new();
    for (file, literals) in side.literals.iter().enumerate() {
        let text = side.documents[file].text.as_str();
        let column =
            |line: &Literal| (line.span.start - line_start(text, line.span.start)).cast_signed();
        let lines: Vec<&Literal> = literals.iter().filter(|it| it.is_line).collect();
        for (first, second) in lines.iter().zip(lines.iter().skip(1)) {
            let pair = (
                first.span.slice(text),
                second.span.slice(text),
                column(second) - column(first),
            );
            let place = Place {
                version: side.version,
                file,
                span: second.span,
            };
            let between = &text[first.span.end..second.span.start];
            pairs.push((pair, place, between.trim().is_empty()));
        }
    }
    pairs
}
