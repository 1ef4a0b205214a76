//! One file per rule: its name, its severity, its page with examples that tests run, and its check.

mod finding;
mod wrong_code;

mod broken_pointer;
mod costly_code;
mod count_mismatch;
mod dependency_cycle;
mod duplicate_definition;
mod duplicate_field;
mod filler;
mod incomplete_message;
mod invalid_value;
mod lock_conflict;
mod lock_leak;
mod locks;
mod missing_field;
mod nonstandard_form;
mod over_budget;
mod pleasantry;
mod stale_card;
mod state_mismatch;
mod syntax;
mod unclosed_message;
mod undeclared_code;
mod unfenced_message;
mod unknown_code;
mod unknown_rule;
mod unmatched_glob;
mod unused_definition;

pub(crate) use filler::RULE as FILLER;
pub use finding::{Applicability, Finding, Fix};
pub use missing_field::required_fields;
pub(crate) use nonstandard_form::RULE as NONSTANDARD_FORM;
pub(crate) use pleasantry::RULE as PLEASANTRY;
pub(crate) use stale_card::stale_cards;
pub use syntax::unreadable;

use crate::card::Variants;
use crate::config::Severity;
use crate::document::Document;
use crate::project::{Declared, Project};
use crate::tokens::Counter;
use crate::vocabulary::Kind;

/// In the order of the manual.
pub const ALL: &[Rule] = &[
    syntax::RULE,
    unknown_code::RULE,
    missing_field::RULE,
    invalid_value::RULE,
    unclosed_message::RULE,
    over_budget::RULE,
    undeclared_code::RULE,
    duplicate_field::RULE,
    state_mismatch::RULE,
    count_mismatch::RULE,
    incomplete_message::RULE,
    pleasantry::RULE,
    duplicate_definition::RULE,
    broken_pointer::RULE,
    lock_conflict::RULE,
    lock_leak::RULE,
    dependency_cycle::RULE,
    stale_card::RULE,
    unknown_rule::RULE,
    unmatched_glob::RULE,
    nonstandard_form::RULE,
    unfenced_message::RULE,
    filler::RULE,
    unused_definition::RULE,
    costly_code::RULE,
];

pub struct Rule {
    pub name: &'static str,
    pub severity: Severity,
    /// One sentence.
    pub summary: &'static str,
    /// Markdown: why it matters, and where its limits are.
    pub explanation: &'static str,
    pub example: Example,
    pub check: fn(&Input) -> Vec<Finding>,
}

/// `bad` gives a finding of the rule, and `good` gives none of any rule above a hint.
pub struct Example {
    /// Other files of the project, by name.
    pub given: &'static [(&'static str, &'static str)],
    pub file: &'static str,
    pub bad: &'static str,
    pub good: &'static str,
}

/// What a rule may read.
pub struct Input<'a> {
    pub document: &'a Document,
    pub project: &'a Project,
    pub counter: &'a Counter,
    /// These may search the whole project.
    pub unused: &'a dyn Fn() -> Vec<(Kind, String)>,
    pub cards: &'a dyn Fn() -> Variants,
    pub elsewhere: &'a dyn Fn() -> Declared,
    pub unmatched: &'a dyn Fn() -> Vec<String>,
}

pub fn names() -> Vec<&'static str> {
    ALL.iter().map(|rule| rule.name).collect()
}

pub fn named(name: &str) -> Option<&'static Rule> {
    ALL.iter().find(|rule| rule.name == name)
}

impl Rule {
    /// The page in the manual and in `liacl explain`, without a heading.
    pub fn page(&self) -> String {
        let fenced = |title: &str, file: &str, text: &str| {
            let label = file.rsplit('.').next().unwrap_or_default();
            let marks = if text.contains("```") { "````" } else { "```" };
            format!("\n{title} `{file}`:\n\n{marks}{label}\n{text}\n{marks}\n")
        };
        let Example { given, file, bad, good } = self.example;
        let given: String = given.iter().map(|(file, text)| fenced("With", file, text)).collect();
        let (bad, good) = (fenced("Reported, in", file, bad), fenced("Clean, in", file, good));
        format!("{} Default: {}.\n\n{}\n{given}{bad}{good}", self.summary, self.severity.name(), self.explanation)
    }
}
