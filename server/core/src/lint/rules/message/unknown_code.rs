use crate::dialect::facts::Usage;
use crate::lint::finding::{Findings, Tag};
use crate::lint::merge::merge;
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::lint::rules::wrong_code::{Adviser, wrong_codes};
use crate::lint::rules::wrong_value;
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "unknown-code",
    severity: Severity::Error,
    scope: RuleScope::Message,
    tags: &[Tag::BlocksConversion, Tag::Declarable],
    summary: "A word that the protocol does not have, where it allows only its own.",
    explanation: "The receiver has to guess what it means. Suggestions go by spelling and by meaning, so `FINISHED` leads to \
        `DONE`; they are guesses, and `--fix` applies them only with `--unsafe-fixes`. A team can declare its own \
        types, operations, errors and states in TEAM_PROTOCOL.md. In a team's format, this is a value that the template \
        does not list.",
    example: Example {
        given: &[],
        file: "a.liacl",
        bad: "@MSG STAT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: STUCK\n---\n@END",
        good: "@MSG STAT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: BLOCKED\n---\n@END",
    },
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let mut adviser = Adviser::new(input.document);
    let codes = wrong_codes(input.document, Usage::Closed);
    let codes: Findings = Box::new(codes.filter_map(move |code| adviser.finding("unknown", code)));
    if input.document.facts.format_faults.is_empty() {
        return codes;
    }
    Box::new(merge([codes, wrong_value::outside_the_set(input.document)]))
}
