//! Statements, conditions, list items and clauses that have no counterpart, and those that are new.

use std::ops::Range;

use super::conditions;
use super::findings::Findings;
use super::slight::is_lead_in;
use super::trace::{MIN_KEPT_SHARE, Trace, is_missing, new_words};
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Break, Form, Shape, Side};
use crate::prose::lexicon::Sense;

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
    let trace = Trace::of_clause(direction, &clause);
    if from.words[clause.start].opens_condition() {
        if conditions::is_gone(direction, &clause, &trace) {
            return Some((Kind::Condition, clause));
        }
    } else if from.is_in_reason(clause.start) && count < MIN_REASON_WORDS {
        return lost_literal(direction, clause);
    } else if is_clause_gone(direction, &clause, &trace) && !is_reworded(direction, &clause, &trace)
    {
        if count <= MIN_CLAUSE_WORDS && is_in_list(from, &clause) {
            return Some((Kind::Item, clause));
        } else if count >= MIN_CLAUSE_WORDS {
            return Some((Kind::Clause, clause));
        }
    }
    lost_run(direction, &clause).or_else(|| lost_literal(direction, clause))
}

fn is_clause_gone(direction: Direction, clause: &Range<usize>, trace: &Trace) -> bool {
    let from = direction.from;
    let is_joined = from.words[clause.start].after == Break::Soft
        && (from.words[clause.start].has(Sense::And) || is_soft(from, clause.end));
    // In "the date, the basis and the sum", a slight word is a whole item.
    if is_joined && trace.kept.is_empty() {
        return trace.lost() > 0;
    }
    trace.is_gone(direction, MIN_KEPT_SHARE)
}

fn is_soft(side: &Side, at: usize) -> bool {
    side.words.get(at).is_some_and(|it| it.after == Break::Soft)
}

fn is_in_list(side: &Side, clause: &Range<usize>) -> bool {
    is_soft(side, clause.start) || is_soft(side, clause.end)
}

/// Several words in a row that are lost, with nothing new in their place.
fn lost_run(direction: Direction, clause: &Range<usize>) -> Option<(Kind, Range<usize>)> {
    let named: Vec<usize> = direction.from.named(clause.clone()).collect();
    let is_long = |run: &&[usize]| {
        let missing = run.iter().filter(|it| is_missing(direction, **it));
        run.len() >= MIN_CLAUSE_WORDS && missing.count() > 1
    };
    let runs = named.split(|it| !direction.is_lost(*it)).filter(is_long);
    let mut runs = runs.map(|it| it[0]..it[it.len() - 1] + 1);
    let run = runs.find(|run| new_words(direction, run).is_empty())?;
    Some((Kind::Clause, run))
}

/// It stands somewhere in the rewrite, or it would be a fault, but no longer with this statement.
fn lost_literal(direction: Direction, mut clause: Range<usize>) -> Option<(Kind, Range<usize>)> {
    let at = clause
        .find(|it| direction.from.words[*it].shape == Shape::Literal && direction.is_lost(*it))?;
    Some((Kind::Name, at..at + 1))
}

/// In its place stands a new clause, or about as many new words.
fn is_reworded(direction: Direction, clause: &Range<usize>, trace: &Trace) -> bool {
    let new = new_words(direction, clause);
    let is_new_clause = |at: &usize| {
        let trace = Trace::of_clause(direction.reversed(), &direction.to.clause_of(*at));
        trace.is_mostly_lost(MIN_KEPT_SHARE)
    };
    let is_item = is_in_list(direction.from, clause) && clause.len() <= MIN_CLAUSE_WORDS;
    new.iter().any(is_new_clause) || (!is_item && 2 * new.len() > trace.lost())
}

fn is_statement_gone(direction: Direction, statement: usize) -> bool {
    let trace = Trace::of_statement(direction, statement);
    // With nothing of it left, even a statement of slight words is listed.
    if trace.kept.is_empty() && !only_announces(direction.from, statement) {
        return trace.lost() > 0;
    }
    trace.is_gone(direction, MIN_KEPT_SHARE)
}

/// It is a lead-in with no word that binds what follows.
fn only_announces(side: &Side, statement: usize) -> bool {
    let binding = [
        Sense::Must,
        Sense::Always,
        Sense::Only,
        Sense::Not,
        Sense::If,
    ];
    is_lead_in(side, statement) && !side.markers_of(statement).has_any(&binding)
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
            if is_clause_added(back, &clause) {
                found.review.push(back.difference(Kind::Added, clause));
            }
        }
    }
}

/// A wordy original loses words everywhere, so only those that say something can explain new ones.
fn is_clause_added(back: Direction, clause: &Range<usize>) -> bool {
    let trace = Trace::of_clause(back, clause);
    if back.from.named(clause.clone()).count() < 2 || !trace.is_mostly_lost(MIN_KEPT_SHARE) {
        return false;
    }
    let mut replaced = back.facing(clause.clone());
    replaced.retain(|it| is_missing(back.reversed(), *it));
    trace.missing > 0 && 2 * replaced.len() <= trace.missing
}
