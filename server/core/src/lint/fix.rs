use std::collections::BTreeMap;

use super::checker::Checker;
use super::finding::{Applicability, Finding, Tag};
use super::rules;
use crate::base::text::{self, Edit};
use crate::document::{Document, Suppressed};

/// One fix can open the way to another, so fixing repeats. Real files settle in two or three passes.
const MAX_PASSES: usize = 10;

pub struct Fixed {
    pub document: Document,
    pub applied: usize,
}

impl Checker<'_> {
    /// Applies the fixes up to `most` until none is left. `None` if there was none.
    pub fn fix(&self, document: &Document, most: Applicability) -> Option<Fixed> {
        self.fix_rules(document, most, |_| true)
    }

    /// Applies the safe fixes that leave people's words alone, and so may run unseen on every save.
    pub fn fix_form(&self, document: &Document) -> Option<Fixed> {
        self.fix_rules(document, Applicability::Safe, |finding| {
            finding.has(Tag::FixOnSave)
        })
    }

    fn fix_rules(
        &self,
        document: &Document,
        most: Applicability,
        is_wanted: fn(&Finding) -> bool,
    ) -> Option<Fixed> {
        settle(document, |document| {
            let findings = self.check(document).into_iter().filter(is_wanted);
            // Among several guesses, only a person can choose.
            let chosen = findings.filter_map(|finding| {
                let mut fixes = finding
                    .fixes
                    .into_iter()
                    .filter(|fix| fix.applicability <= most);
                fixes.next().filter(|first| {
                    first.applicability == Applicability::Safe || fixes.next().is_none()
                })
            });
            chosen.map(|fix| fix.edits).collect()
        })
    }
}

/// Every message in standard form. `None` if they already are.
pub fn format(document: &Document) -> Option<Fixed> {
    settle(document, format_edits)
}

/// One pass towards standard form. The edits of each group go together.
fn format_edits(document: &Document) -> Vec<Vec<Edit>> {
    let silenced = Suppressed::new(&document.suppressions, rules::NONSTANDARD_FORM.name);
    let wanted = document
        .facts
        .rewrites
        .iter()
        .filter(|rewrite| !silenced.covers(rewrite.span));
    wanted
        .filter(|_| !document.settings().excludes(&document.path))
        .map(|rewrite| rewrite.edits.clone())
        .collect()
}

fn settle(document: &Document, step: impl Fn(&Document) -> Vec<Vec<Edit>>) -> Option<Fixed> {
    let mut fixed: Option<Fixed> = None;
    for _ in 0..MAX_PASSES {
        let current = fixed.as_ref().map_or(document, |fixed| &fixed.document);
        let groups = without_overlaps(step(current));
        let text = text::apply(&current.text, groups.iter().flatten());
        if text == current.text {
            break;
        }
        let applied = fixed.as_ref().map_or(0, |fixed| fixed.applied) + groups.len();
        fixed = Some(Fixed {
            document: current.with_text(text),
            applied,
        });
    }
    fixed
}

/// Leaves out each group that touches text that an earlier one changes. The next pass may take it up.
fn without_overlaps(mut groups: Vec<Vec<Edit>>) -> Vec<Vec<Edit>> {
    let mut taken = BTreeMap::new();
    groups.retain(|edits| {
        let collides = |edit: &Edit| {
            let before = taken.range(..(edit.span.end, 0)).next_back();
            before.is_some_and(|(&(_, end), ())| end > edit.span.start)
        };
        let is_free = !edits.iter().any(collides);
        taken.extend(
            edits
                .iter()
                .filter(|_| is_free)
                .map(|edit| ((edit.span.start, edit.span.end), ())),
        );
        is_free
    });
    groups
}
