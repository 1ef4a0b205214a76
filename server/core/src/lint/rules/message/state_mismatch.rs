use crate::base::text::{Span, list};
use crate::dialect::facts::Usage;
use crate::lint::finding::{Finding, Findings, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use crate::schema::{Form, Forms, Kind};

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
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    let mut messages = document.facts.messages.as_slice();
    // The type of a message stands before its states.
    let mut last_type = None;
    let codes = document.facts.occurrences.iter();
    let closed = codes.filter(|code| code.usage == Usage::Closed);
    Box::new(closed.filter_map(move |state| {
        while let [message, later @ ..] = messages
            && message.span.start <= state.span.start
        {
            (messages, last_type) = (later, None);
        }
        let code = &state.entry.as_ref()?.code;
        if state.kind == Kind::Type {
            last_type = Some(code);
        }
        let message_type = last_type.filter(|_| state.kind == Kind::State)?;
        let form = Forms::new(state.dialect?, document.settings()).get(Some(message_type));
        (!form.allows_state(code)).then(|| finding(state.span, code, message_type, form))
    }))
}

fn finding(span: Span, state: &str, message_type: &str, form: Form) -> Finding {
    let problem = format!("`{state}` does not fit a message of type `{message_type}`");
    let fitting = list(form.states().iter().map(|state| format!("`{state}`")), "or");
    Finding::new(span, problem, format!("use {fitting}, or send a `STAT`"))
}
