//! Statements, conditions, list items and clauses that have no counterpart, and those that are new.

use std::ops::Range;

use super::findings::Findings;
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Break, Form, Shape, Side};

/// A statement or clause is gone if it has kept less than this share of its words.
const MIN_KEPT_SHARE: f64 = 0.3;
/// A condition is short, and its subject often stays without it.
const MIN_KEPT_SHARE_OF_CONDITION: f64 = 0.5;
/// Fewer words are too slight to list, unless they are a condition or an item.
const MIN_CLAUSE_WORDS: usize = 3;
/// A reason is listed only if it is long.
const MIN_REASON_WORDS: usize = 6;

pub fn judge(direction: Direction, found: &mut Findings) {
    let from = direction.from;
    for statement in direction.changed() {
        let read = &from.statements[statement];
        if is_statement_gone(direction, statement) {
            let kind = match read.form {
                Form::Heading => Kind::Heading,
                Form::Item | Form::NumberedItem => Kind::Item,
                _ => Kind::Statement,
            };
            found
                .review
                .push(direction.about_statement(kind, statement));
        } else if read.is_wording {
            found
                .review
                .push(direction.about_statement(Kind::Wording, statement));
        } else if read.form != Form::Heading {
            let parts = from
                .clauses(statement)
                .filter_map(|it| lost_part(direction, it));
            found
                .review
                .extend(parts.map(|(kind, words)| direction.difference(kind, words)));
        }
    }
    judge_added(direction.reversed(), found);
}

fn lost_part(direction: Direction, clause: Range<usize>) -> Option<(Kind, Range<usize>)> {
    let from = direction.from;
    let count = from.named(clause.clone()).count();
    if from.words[clause.start].opens_condition() {
        if is_clause_gone(direction, &clause, MIN_KEPT_SHARE_OF_CONDITION)
            && !is_reworded(direction, &clause)
        {
            return Some((Kind::Condition, clause));
        }
    } else if from.is_in_reason(clause.start) && count < MIN_REASON_WORDS {
        return lost_literal(direction, clause);
    } else if is_clause_gone(direction, &clause, MIN_KEPT_SHARE) && !is_reworded(direction, &clause)
    {
        if count <= MIN_CLAUSE_WORDS && is_in_list(from, &clause) {
            return Some((Kind::Item, clause));
        } else if count >= MIN_CLAUSE_WORDS {
            return Some((Kind::Clause, clause));
        }
    }
    lost_run(direction, &clause).or_else(|| lost_literal(direction, clause))
}

fn is_in_list(side: &Side, clause: &Range<usize>) -> bool {
    let is_soft = |at: usize| side.words.get(at).is_some_and(|it| it.after == Break::Soft);
    is_soft(clause.start) || is_soft(clause.end)
}

/// Several words in a row that are lost, with nothing new in their place.
fn lost_run(direction: Direction, clause: &Range<usize>) -> Option<(Kind, Range<usize>)> {
    let named: Vec<usize> = direction.from.named(clause.clone()).collect();
    let runs = named.split(|it| !direction.is_lost(*it));
    let mut runs = runs
        .filter(|it| it.len() >= MIN_CLAUSE_WORDS)
        .map(|it| it[0]..it[it.len() - 1] + 1);
    let run = runs.find(|run| new_words(direction, run).is_empty())?;
    Some((Kind::Clause, run))
}

/// It stands somewhere in the rewrite, or it would be a fault, but no longer with this statement.
fn lost_literal(direction: Direction, mut clause: Range<usize>) -> Option<(Kind, Range<usize>)> {
    let at = clause
        .find(|it| direction.from.words[*it].shape == Shape::Literal && direction.is_lost(*it))?;
    Some((Kind::Name, at..at + 1))
}

fn new_words(direction: Direction, words: &Range<usize>) -> Vec<usize> {
    let mut facing = direction.facing(words.clone());
    facing.retain(|it| direction.is_new(*it));
    facing
}

/// In its place stands a new clause, or about as many new words.
fn is_reworded(direction: Direction, clause: &Range<usize>) -> bool {
    let new = new_words(direction, clause);
    let lost = clause.clone().filter(|it| direction.is_lost(*it)).count();
    let is_new_clause = |at: &usize| {
        is_clause_gone(
            direction.reversed(),
            &direction.to.clause_of(*at),
            MIN_KEPT_SHARE,
        )
    };
    let is_item = is_in_list(direction.from, clause) && clause.len() <= MIN_CLAUSE_WORDS;
    new.iter().any(is_new_clause) || (!is_item && 2 * new.len() > lost)
}

fn is_statement_gone(direction: Direction, statement: usize) -> bool {
    let words = direction.from.words_of(statement);
    let kept = words
        .clone()
        .filter(|it| direction.own_partner(*it).is_some());
    is_mostly_lost(direction, words, kept.count(), MIN_KEPT_SHARE)
}

fn is_clause_gone(direction: Direction, clause: &Range<usize>, min_share: f64) -> bool {
    let source = |word: usize| direction.reversed().partner(direction.partner(word)?);
    let kept = clause
        .clone()
        .filter(|it| source(*it).is_some_and(|source| clause.contains(&source)));
    is_mostly_lost(direction, clause.clone(), kept.count(), min_share)
}

/// A word whose partner belongs to other text is neither `kept` nor lost.
fn is_mostly_lost(direction: Direction, words: Range<usize>, kept: usize, min_share: f64) -> bool {
    let lost = words.filter(|it| direction.is_lost(*it)).count();
    (kept as f64) < min_share * (kept + lost) as f64
}

/// `back` looks from the rewrites to the originals.
fn judge_added(back: Direction, found: &mut Findings) {
    let from = back.from;
    for statement in back
        .changed()
        .filter(|it| from.statements[*it].form != Form::Heading)
    {
        if from.words_of(statement).len() > 1 && is_statement_gone(back, statement) {
            found
                .review
                .push(back.about_statement(Kind::Added, statement));
            continue;
        }
        for clause in from.clauses(statement) {
            let is_slight = from.named(clause.clone()).count() < 2;
            if !is_slight
                && is_clause_gone(back, &clause, MIN_KEPT_SHARE)
                && !is_reworded(back, &clause)
            {
                found.review.push(back.difference(Kind::Added, clause));
            }
        }
    }
}
