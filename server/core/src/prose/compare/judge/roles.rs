//! "A writes it, and B checks it" that has become "B writes it, and A checks it".

use std::ops::Range;

use super::findings::Findings;
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Break, Form, Side};
use crate::prose::lexicon::Sense;

/// Each role is tried against so many of those after it.
const REACH: usize = 4;
/// The name of an actor has no more words.
const MAX_ACTOR_WORDS: usize = 3;

/// An actor of the original, and what it does.
struct Role {
    actor: Range<usize>,
    /// Its clause or row, with the actor.
    task: Range<usize>,
    /// The first word of the actor in the rewrite.
    partner: usize,
}

/// Where the words of one task stand in the rewrite.
#[derive(Default)]
struct Shares {
    with_own_actor: usize,
    with_other_actor: usize,
}

pub fn judge(direction: Direction, found: &mut Findings) {
    let roles: Vec<Role> = direction
        .changed()
        .flat_map(|it| roles(direction, it))
        .collect();
    for (index, first) in roles.iter().enumerate() {
        let mut later = roles[index + 1..].iter().take(REACH);
        if let Some(second) = later.find(|it| are_swapped(direction, first, it)) {
            let instead = second.partner..second.partner + 1;
            let difference = direction.replacement(Kind::Swapped, first.actor.clone(), instead);
            found.faults.push(difference);
        }
    }
}

fn roles(direction: Direction, statement: usize) -> Vec<Role> {
    let from = direction.from;
    let mut roles = Vec::new();
    for clause in from.clauses(statement) {
        let named = from.named(clause.clone());
        let follows_by = |at: &usize| {
            *at > clause.start && from.between(at - 1, *at).trim_start().starts_with("by ")
        };
        let start = named.clone().rfind(follows_by).or(named.clone().next());
        roles.extend(start.and_then(|it| role(direction, it)));
        if from.statements[statement].form == Form::Row {
            break;
        }
    }
    roles
}

/// The actor is the word at `start`, and those after it that have gone to the same clause.
fn role(direction: Direction, start: usize) -> Option<Role> {
    let Direction { from, to, .. } = direction;
    let partner = direction.own_partner(start)?;
    // A word that comes twice may have been paired with the wrong one.
    let is_repeated =
        |side: &Side, at: usize| side.is_repeated(at, side.words_of(side.words[at].statement));
    if is_repeated(from, start) || is_repeated(to, partner) {
        return None;
    }
    let stays_joined = |at: &usize| direction.partner(*at) == Some(partner + (at - start));
    let words = (start..from.clause_of(start).end).take(MAX_ACTOR_WORDS);
    Some(Role {
        actor: start..start + words.take_while(stays_joined).count(),
        task: task_around(from, start),
        partner,
    })
}

/// The row of `word`, or else its clause with an opening condition, and with what follows in "B then checks it".
fn task_around(side: &Side, word: usize) -> Range<usize> {
    let statement = &side.statements[side.words[word].statement];
    let all = statement.words.clone();
    if statement.form == Form::Row {
        return all;
    }
    let mut task = side.clause_of(word);
    if task.end < all.end && task.len() <= MAX_ACTOR_WORDS + 1 {
        let next = &side.words[task.end];
        let gap = side.between(task.end - 1, task.end);
        let is_label = statement.form == Form::Item && task.start == all.start && gap.contains(':');
        if is_label || (next.has(Sense::Then) && !gap.contains([',', ';'])) {
            task.end = side.clause_of(task.end).end;
        }
    }
    let is_condition =
        |it: usize| side.words[it].after == Break::None || side.words[it].has(Sense::If);
    if side.words[all.start].has(Sense::If) && (all.start..task.start).all(is_condition) {
        task.start = all.start;
    }
    task
}

fn are_swapped(direction: Direction, first: &Role, second: &Role) -> bool {
    let Direction { from, to, .. } = direction;
    let is_apart = first.task.end <= second.task.start
        && !task_around(to, first.partner).contains(&second.partner)
        && !task_around(to, second.partner).contains(&first.partner);
    if !is_apart {
        return false;
    }
    let [one, other] = [
        shares(direction, first, second),
        shares(direction, second, first),
    ];
    let stayed = one.with_own_actor + other.with_own_actor;
    let crossed = [one.with_other_actor, other.with_other_actor];
    // One task may be reworded beyond recognition, if both are plainly those of actors.
    let are_actors = [first, second]
        .iter()
        .all(|it| from.word_before(it.actor.start).eq_ignore_ascii_case("the"));
    let is_proven = !crossed.contains(&0) || (are_actors && crossed[0] + crossed[1] > 2);
    stayed == 0 && is_proven
}

/// Only the words count that the task of `other` lacks.
fn shares(direction: Direction, own: &Role, other: &Role) -> Shares {
    let Direction { from, to, .. } = direction;
    let [own_task, other_task] = [own, other].map(|it| task_around(to, it.partner));
    let mut shares = Shares::default();
    for at in from.named(own.task.clone()) {
        let key = from.words[at].key;
        if own.actor.contains(&at) || from.has_key(&other.task, key) {
            continue;
        }
        shares.with_own_actor += usize::from(to.has_key(&own_task, key));
        shares.with_other_actor += usize::from(to.has_key(&other_task, key));
    }
    shares
}
