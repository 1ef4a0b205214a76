//! Statements that are kept word for word, but no longer stand where they did.

use super::findings::Findings;
use crate::prose::compare::Kind;
use crate::prose::compare::alignment::Direction;
use crate::prose::compare::read::{Form, Side};
use crate::prose::lexicon::Sense;

/// A longer lead-in may hold a negation and still forbid nothing: "When the tests do not start".
const MAX_BAN_WORDS: usize = 2;

pub fn judge(direction: Direction, found: &mut Findings) {
    let Direction { from, to, .. } = direction;
    for (index, statement) in from.statements.iter().enumerate() {
        let Some(&twin) = direction.counterparts(index).first() else {
            continue;
        };
        if !direction.is_same(index) || statement.form == Form::Heading {
            continue;
        }
        if direction.is_only_copied(index) {
            if !has_same_place(direction, index, twin) {
                found
                    .review
                    .push(direction.about_statement(Kind::Copy, index));
            }
        } else if (is_banned(from, index) && !to.is_under_negative(twin))
            || (!from.is_under_negative(index) && is_banned(to, twin))
        {
            // If both lead-ins are new, they may have been reworded.
            let is_kept = |it: Direction, at: usize| {
                it.from.statements[at]
                    .lead_in
                    .is_some_and(|lead_in| it.is_same(lead_in))
            };
            let is_sure = is_kept(direction, index) && is_kept(direction.reversed(), twin);
            found.add(direction.about_statement(Kind::Negation, index), is_sure);
        }
    }
}

/// `twin` stands under what `statement` stood under, so only a repetition has gone.
fn has_same_place(direction: Direction, statement: usize, twin: usize) -> bool {
    let old = direction.from.statements[statement].lead_in;
    let new = direction.to.statements[twin].lead_in;
    let source = direction.reversed().counterparts(twin).first();
    let file = |at: usize| direction.from.statements[at].place.file;
    source.is_some_and(|it| file(*it) == file(statement))
        && old.and_then(|it| direction.counterparts(it).first().copied()) == new
}

/// It stands under a "Never:", and has no negation of its own that would only repeat that.
fn is_banned(side: &Side, statement: usize) -> bool {
    let is_ban = |lead_in: usize| {
        side.markers_of(lead_in).has(Sense::Not) && side.words_of(lead_in).len() <= MAX_BAN_WORDS
    };
    side.statements[statement].lead_in.is_some_and(is_ban) && !side.is_negative(statement)
}
