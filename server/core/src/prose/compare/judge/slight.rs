//! Words that set no rule by themselves. They are paired like any other, but are not missed.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use crate::prose::compare::read::{Form, Shape, Side};
use crate::prose::lexicon::meaning::{Key, meanings};

const ANYWHERE: &str =
    "situation circumstance scenario occasion moment basis manner fashion procedure
    step guideline rule follow few couple general actual certain course aware mind responsible
    responsibility duty apply regard concern mean involve consist depend exist become seem appear
    believe think want wish need try find see know capable same other another further different
    true relevant somewhere side lot anymore receive possible";

/// In "Use the commands in the table below:", these only point to what follows.
const IN_LEAD_INS: &str =
    "table list command order sequence stage below above show set look work item
    example job time amount type part include cover outline summary overview divide";

static SLIGHT: LazyLock<[FxHashSet<Key>; 2]> = LazyLock::new(|| {
    let keys = |list: &str| {
        list.split_whitespace()
            .map(|it| meanings().key(it))
            .collect()
    };
    [keys(ANYWHERE), keys(IN_LEAD_INS)]
});

pub fn is_slight(side: &Side, at: usize) -> bool {
    let word = &side.words[at];
    let [anywhere, in_lead_ins] = &*SLIGHT;
    let is_in = |set: &FxHashSet<Key>| word.key.is_some_and(|it| set.contains(&it));
    let is_plain = word.shape == Shape::Plain && !word.is_reversed;
    let is_pointer = (is_plain && is_in(in_lead_ins)) || word.shape == Shape::Spelled;
    (is_plain && is_in(anywhere)) || (is_pointer && is_lead_in(side, word.statement))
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
