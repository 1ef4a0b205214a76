//! Steps that now come in another order: the items of a numbered list, and what "then", "before" or "after" joins.

use std::ops::Range;

use super::findings::Findings;
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Break, Form, Shape, Side};
use crate::prose::lexicon::Sense;

/// Steps that end up further apart are in other lists.
const MAX_STATEMENTS_APART: usize = 12;
/// Between two literals, these say which is the source and which the goal.
const DIRECTIONS: [&str; 5] = ["to", "into", "onto", "from", "with"];

/// The words of two steps.
struct Steps {
    earlier: Range<usize>,
    later: Range<usize>,
    /// They are two of a series, which a rewrite can keep by its commas alone.
    are_in_series: bool,
}

pub fn judge(direction: Direction, found: &mut Findings) {
    let from = direction.from;
    for statement in 0..from.statements.len() {
        let in_list = in_list(from, statement).into_iter();
        for steps in in_list
            .chain(joined_by_then(from, statement))
            .chain(joined_by_time(from, statement))
        {
            let first = position(direction, &steps.earlier, &steps.later);
            let second = position(direction, &steps.later, &steps.earlier);
            if let (Some(first), Some(second)) = (first, second)
                && comes_first(direction.to, second, first, steps.are_in_series)
            {
                let mut difference =
                    direction.replacement(Kind::Order, steps.later, second..second + 1);
                difference.instead = None;
                found.faults.push(difference);
            }
        }
    }
    for (at, _) in direction.changed_words() {
        if let Some(instead) = swapped_literals(direction, at) {
            found
                .faults
                .push(direction.replacement(Kind::Order, at..at + 2, instead));
        }
    }
}

fn in_list(side: &Side, statement: usize) -> Option<Steps> {
    Some(Steps {
        earlier: side.words_of(side.statements[statement].step?.previous?),
        later: side.words_of(statement),
        are_in_series: true,
    })
}

fn joined_by_then(side: &Side, statement: usize) -> Vec<Steps> {
    let words = side.words_of(statement);
    let starts: Vec<usize> = words.clone().filter(|at| starts_step(side, *at)).collect();
    let above = statement.checked_sub(1).filter(|it| {
        let [above, own] = [*it, statement].map(|it| &side.statements[it]);
        above.place.file == own.place.file && above.form != Form::Heading
    });
    let mut steps = Vec::new();
    for (index, &at) in starts.iter().enumerate() {
        let opens = side.named(words.start..at).next().is_none();
        let before = if opens {
            above.map(|it| side.words_of(it))
        } else {
            Some(words.start..at)
        };
        steps.extend(before.map(|before| Steps {
            earlier: last_step(side, before),
            later: at..starts.get(index + 1).copied().unwrap_or(words.end),
            are_in_series: true,
        }));
    }
    steps
}

/// The "then" of "if … then" starts none.
fn starts_step(side: &Side, at: usize) -> bool {
    let word = &side.words[at];
    let follows_condition = || {
        let is_first = at == side.words_of(word.statement).start;
        !is_first && side.words[side.run_around(at - 1, Break::Hard).start].has(Sense::If)
    };
    word.has(Sense::Then) && !follows_condition()
}

/// `words` from their last "then" on, or else without what leads up to the first step.
fn last_step(side: &Side, words: Range<usize>) -> Range<usize> {
    let then = words.clone().rfind(|it| side.words[*it].has(Sense::Then));
    let first = words.clone().find(|it| side.words[*it].has(Sense::First));
    let first_clause = first.map(|it| side.clause_of(it).start.max(words.start));
    then.or(first_clause).unwrap_or(words.start)..words.end
}

/// "A before B", "after A, B" and their like.
fn joined_by_time(side: &Side, statement: usize) -> Vec<Steps> {
    let words = side.words_of(statement);
    let is_time = |at: &usize| {
        side.words[*at]
            .senses
            .has_any(&[Sense::Before, Sense::After])
    };
    let mut steps = Vec::new();
    // "Never merge before it passes" orders its steps the other way.
    if side.markers_of(statement).has(Sense::Not) {
        return steps;
    }
    for at in words.clone().filter(is_time) {
        let own = side.clause_of(at);
        let opens = side.named(words.start..at).next().is_none();
        let main = match opens {
            true if own.end < words.end => side.clause_of(own.end),
            true => continue,
            false => side.clause_of(at - 1),
        };
        let (earlier, later) = if side.words[at].has(Sense::Before) {
            (main, own)
        } else {
            (own, main)
        };
        steps.push(Steps {
            earlier,
            later,
            are_in_series: false,
        });
    }
    steps
}

/// The middle one of the places of those words of `step` that `other` lacks.
fn position(direction: Direction, step: &Range<usize>, other: &Range<usize>) -> Option<usize> {
    let Direction { from, to, .. } = direction;
    let statement = from.words[step.clone().next()?].statement;
    if direction.is_same(statement) {
        let mut twin = to.words_of(*direction.counterparts(statement).first()?);
        return twin.nth(step.start - from.words_of(statement).start);
    }
    // A word that comes twice may have been paired with the wrong one.
    let is_own = |at: &usize| {
        let mut others = other.clone().chain(from.words_of(statement));
        !others.any(|it| it != *at && from.words[it].key == from.words[*at].key)
    };
    let own = from.named(step.clone()).filter(is_own);
    let mut places: Vec<usize> = own.filter_map(|it| direction.own_partner(it)).collect();
    places.sort_unstable();
    places.get(places.len() / 2).copied()
}

/// The rewrite says that what the word `first` names is done before what `second` names.
fn comes_first(side: &Side, first: usize, second: usize, are_in_series: bool) -> bool {
    let [one, other] = [first, second].map(|it| side.words[it].statement);
    let is_near = side.statements[one].place.file == side.statements[other].place.file
        && one.abs_diff(other) <= MAX_STATEMENTS_APART;
    if !is_near || first > second || side.clause_of(first).contains(&second) {
        return false;
    }
    let opens_with = |word: usize, sense| side.words[side.clause_of(word).start].has(sense);
    // "Tag it after the build" and "Before you tag it, build" name the later step first.
    if opens_with(second, Sense::After) || opens_with(first, Sense::Before) {
        return false;
    }
    let is_next = side.clause_of(first).end == side.clause_of(second).start;
    if !are_in_series {
        let is_said = opens_with(second, Sense::Before) || opens_with(second, Sense::Then);
        return is_next && is_said && !side.markers_of(other).has(Sense::Not);
    }
    let [a, b] = [one, other].map(|it| &side.statements[it]);
    let is_list =
        a.form == Form::NumberedItem && b.form == Form::NumberedItem && a.lead_in == b.lead_in;
    one == other || is_list || side.has_any(first..second + 1, &[Sense::Then])
}

/// "Copy `a` to `b`" has become "copy `b` to `a`". Gives the words of the rewrite.
fn swapped_literals(direction: Direction, at: usize) -> Option<Range<usize>> {
    let joint = joint_of_literals(direction.from, at)?;
    let second = direction.partner(at + 1)?;
    let is_swapped =
        direction.partner(at)? == second + 1 && joint_of_literals(direction.to, second)? == joint;
    is_swapped.then_some(second..second + 2)
}

/// The word of direction between the literal at `at` and the next.
fn joint_of_literals<'a>(side: &Side<'a>, at: usize) -> Option<&'a str> {
    let pair = side.words.get(at..at + 2)?;
    if pair.iter().any(|it| it.shape != Shape::Literal) || pair[0].statement != pair[1].statement {
        return None;
    }
    let document = side.documents[side.statements[pair[0].statement].place.file];
    let between =
        document.text[pair[0].span.end..pair[1].span.start].trim_matches(['`', ' ', '\r', '\n']);
    DIRECTIONS.contains(&between).then_some(between)
}
