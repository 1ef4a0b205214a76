use crate::base::text::{Span, list};
use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use crate::schema::{Form, Forms};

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
    let document = input.document;
    let mut findings = Vec::new();
    for message in &document.facts.messages {
        let Some(fields) = &message.fields else {
            continue;
        };
        let Some(message_type) = &fields.message_type else {
            continue;
        };
        let form = Forms::new(message.dialect, document.settings()).get(Some(message_type));
        for (span, state) in &fields.states {
            if !form.allows_state(state) {
                findings.push(finding(*span, state, message_type, form));
            }
        }
    }
    findings
}

fn finding(span: Span, state: &str, message_type: &str, form: Form) -> Finding {
    let problem = format!("`{state}` does not fit a message of type `{message_type}`");
    let fitting = list(form.states().iter().map(|state| format!("`{state}`")), "or");
    Finding::new(span, problem, format!("use {fitting}, or send a `STAT`"))
}
