//! Runs every judge. Where two find the same words, the earlier one names the kind.

use super::findings::Findings;
use super::{
    code_blocks, coverage, force, front_matter, literals, names, negation, opposites, order,
    places, preferences, quantities, roles, rows, subjects, swaps,
};
use crate::prose::compare::Original;
use crate::prose::compare::alignment::Direction;

pub fn all(direction: Direction, originals: &[Original]) -> Findings {
    let mut found = Findings::default();
    front_matter::judge(direction, originals, &mut found);
    literals::judge(direction, &mut found);
    code_blocks::judge(direction, originals, &mut found);
    quantities::judge(direction, originals, &mut found);
    swaps::judge(direction, &mut found);
    rows::judge(direction, &mut found);
    subjects::judge(direction, &mut found);
    roles::judge(direction, &mut found);
    preferences::judge(direction, &mut found);
    names::judge(direction, &mut found);
    opposites::judge(direction, &mut found);
    negation::judge(direction, &mut found);
    force::judge(direction, &mut found);
    order::judge(direction, &mut found);
    places::judge(direction, &mut found);
    coverage::judge(direction, &mut found);
    found.tidied(originals)
}
