//! Words that set no rule by themselves. They are paired like any other, but are not missed.

use crate::prose::compare::read::{Form, Shape, Side};
use crate::prose::lexicon::meaning::meanings;

pub fn is_slight(side: &Side, at: usize) -> bool {
    let word = &side.words[at];
    let is_plain = word.shape == Shape::Plain && !word.is_reversed;
    let key = word.key.filter(|_| is_plain);
    let is_slight = key.is_some_and(|it| meanings().slight.contains(&it));
    let is_pointer =
        key.is_some_and(|it| meanings().pointers.contains(&it)) || word.shape == Shape::Spelled;
    is_slight || (is_pointer && is_lead_in(side, word.statement))
}

/// It announces a list, a table or a block of code.
pub fn is_lead_in(side: &Side, statement: usize) -> bool {
    let own = &side.statements[statement];
    let next = side.statements.get(statement + 1);
    let is_above_list = next.is_some_and(|next| {
        next.place.file == own.place.file
            && matches!(next.form, Form::Item | Form::NumberedItem | Form::Row)
    });
    (own.form == Form::Prose && is_above_list) || side.text(own.place).ends_with(':')
}
