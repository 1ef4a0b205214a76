use super::{Example, Finding, Input, Rule};
use crate::config::Severity;
use crate::model::Usage;
use crate::project::Declared;

pub const RULE: Rule = Rule {
    name: "unknown-code",
    severity: Severity::Error,
    summary: "A word that the protocol does not have, where it allows only its own.",
    explanation: "The receiver has to guess what it means. Suggestions go by spelling and by meaning, so `FINISHED` leads to \
        `DONE`; they are guesses, and `--fix` applies them only with `--unsafe-fixes`. A team can declare its own \
        types, operations, errors and states in TEAM_PROTOCOL.md.",
    example: Example {
        given: &[],
        file: "a.liacl",
        bad: "@MSG STAT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: STUCK\n---\n@END",
        good: "@MSG STAT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: BLOCKED\n---\n@END",
    },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    super::wrong_code::findings(input.document, Usage::Closed, "unknown", &Declared::default())
}
