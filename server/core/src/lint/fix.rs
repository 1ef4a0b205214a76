//! Applies fixes until none is left.

use std::collections::BTreeSet;

use super::checker::Checker;
use super::finding::{Applicability, Finding, Tag};
use super::rule::Rule;
use super::rules;
use crate::base::text::{self, Edit, Span};
use crate::document::{Document, Suppressed};

/// One fix can open the way to another, so fixing repeats. Real files settle in two or three passes.
const MAX_PASSES: usize = 10;

pub struct Fixed {
    pub document: Document,
    pub applied: usize,
}

/// The edits of one fix, which are made together or not at all.
type EditGroup = Vec<Edit>;

impl Checker<'_> {
    /// Applies the fixes up to `most`. `None` if there was none.
    pub fn fix(&self, document: &Document, most: Applicability) -> Option<Fixed> {
        self.fix_rules(document, most, |_| true)
    }

    /// The same for the findings that `choose` keeps.
    pub fn fix_chosen(
        &self,
        document: &Document,
        most: Applicability,
        choose: impl Fn(&Document, Vec<Finding>) -> Vec<Finding>,
    ) -> Option<Fixed> {
        settle(document, |document| {
            chosen_fixes(choose(document, self.check(document)), most)
        })
    }

    /// Applies the safe fixes that leave people's words alone, and so may run unseen on every save.
    pub fn fix_form(&self, document: &Document) -> Option<Fixed> {
        self.fix_rules(document, Applicability::Safe, |rule| {
            rule.tags.contains(&Tag::FixOnSave)
        })
    }

    fn fix_rules(
        &self,
        document: &Document,
        most: Applicability,
        is_wanted: fn(&Rule) -> bool,
    ) -> Option<Fixed> {
        settle(document, |document| {
            chosen_fixes(self.check_rules(document, is_wanted), most)
        })
    }
}

fn chosen_fixes(
    findings: impl IntoIterator<Item = Finding>,
    most: Applicability,
) -> Vec<EditGroup> {
    let findings = findings.into_iter();
    findings.filter_map(|it| chosen_fix(it, most)).collect()
}

fn chosen_fix(finding: Finding, most: Applicability) -> Option<EditGroup> {
    let mut allowed = finding
        .fixes
        .into_iter()
        .filter(|fix| fix.applicability <= most);
    let first = allowed.next()?;
    // Among several guesses, only a person can choose.
    let is_clear = first.applicability == Applicability::Safe || allowed.next().is_none();
    is_clear.then_some(first.edits)
}

/// Every message in standard form. `None` if they already are.
pub fn format(document: &Document) -> Option<Fixed> {
    settle(document, steps_to_standard_form)
}

fn steps_to_standard_form(document: &Document) -> Vec<EditGroup> {
    if document.settings().excludes(&document.path) {
        return Vec::new();
    }
    let suppressed = Suppressed::new(&document.suppressions, rules::NONSTANDARD_FORM.name);
    let wanted = document
        .facts
        .rewrites
        .iter()
        .filter(|rewrite| !suppressed.covers(rewrite.span));
    wanted.map(|rewrite| rewrite.edits.clone()).collect()
}

/// Repeats `pass` on its own result until it changes nothing.
fn settle(document: &Document, pass: impl Fn(&Document) -> Vec<EditGroup>) -> Option<Fixed> {
    let mut latest: Option<Document> = None;
    let mut applied = 0;
    for _ in 0..MAX_PASSES {
        let current = latest.as_ref().unwrap_or(document);
        let groups = without_overlaps(pass(current));
        let text = text::apply(&current.text, groups.iter().flatten());
        if text == current.text {
            break;
        }
        applied += groups.len();
        latest = Some(current.with_text(text));
    }
    latest.map(|document| Fixed { document, applied })
}

/// Leaves out each group that touches text that an earlier one changes. The next pass may take it up.
fn without_overlaps(groups: Vec<EditGroup>) -> Vec<EditGroup> {
    let mut taken = BTreeSet::new();
    let mut kept = Vec::new();
    for group in groups {
        if !group.iter().any(|edit| overlaps_any(edit.span, &taken)) {
            taken.extend(group.iter().map(|edit| edit.span));
            kept.push(group);
        }
    }
    kept
}

fn overlaps_any(span: Span, taken: &BTreeSet<Span>) -> bool {
    let last_before_end = taken.range(..Span::empty(span.end)).next_back();
    last_before_end.is_some_and(|other| other.end > span.start)
}
