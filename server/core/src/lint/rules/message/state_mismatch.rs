use crate::base::text::list;
use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use crate::schema::{Kind, Vocabulary};

pub const RULE: Rule = Rule {
    name: "state-mismatch",
    severity: Severity::Warning,
    scope: RuleScope::Message,
    tags: &[Tag::BlocksConversion],
    summary: "A state does not fit the type of its message.",
    explanation: "A `RSLT` is `DONE` or `FAILED`, and an `ESCL` is `BLOCKED`, `WAITING` or `FAILED`. A `STAT` may be in any \
        state, and a team's own states fit every type.",
    example: Example {
        given: &[],
        file: "a.liacl",
        bad: "@MSG RSLT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: WAITING\nSUMMARY: Two of five hosts patched\n---\n@END",
        good: "@MSG STAT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: WAITING\nPROGRESS: Two of five hosts patched\n---\n@END",
    },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let mut findings = Vec::new();
    for message in &input.document.facts.messages {
        let vocabulary = Vocabulary::of(message.dialect);
        let Some((fields, name)) = message
            .fields
            .as_ref()
            .and_then(|fields| Some((fields, fields.message_type.as_ref()?)))
        else {
            continue;
        };
        let Some(form) = vocabulary.form(name) else {
            continue;
        };
        let misfits = fields.states.iter().filter(|(_, state)| {
            !form.states.contains(state) && vocabulary.codes.exact(Kind::State, state).is_some()
        });
        findings.extend(misfits.map(|(span, state)| {
            let fitting = list(form.states.iter().map(|state| format!("`{state}`")), "or");
            Finding::new(
                *span,
                format!("`{state}` does not fit a message of type `{name}`"),
                format!("use {fitting}, or send a `STAT`"),
            )
        }));
    }
    findings
}
