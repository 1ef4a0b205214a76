use crate::dialect::facts::MissingPart;
use crate::lint::finding::{Finding, Findings, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "incomplete-message",
    severity: Severity::Warning,
    scope: RuleScope::Message,
    tags: &[Tag::BlocksConversion],
    summary: "An AgentSpeak message leaves out what its receiver needs to act.",
    explanation: "A message with no status, an `epsilon` with no severity, or a `gamma` that does not say what it waits for. \
        Only message files and fences labelled `agentspeak` are held to this.",
    example: Example {
        given: &[],
        file: "a.agentspeak",
        bad: "gammaT6",
        good: "gammaT6 <<T5",
    },
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let missing_parts = input.document.facts.missing_parts.iter();
    Box::new(missing_parts.map(|&(span, part)| {
        let (problem, advice) = problem_and_advice(part);
        Finding::new(span, problem, advice)
    }))
}

fn problem_and_advice(part: MissingPart) -> (&'static str, &'static str) {
    match part {
        MissingPart::Status => (
            "this is no AgentSpeak message",
            "start with a status, such as `beta` (in progress) or `delta` (done)",
        ),
        MissingPart::Severity => (
            "this bug has no severity",
            "write `epsilonP0` (critical) to `epsilonP3` (low)",
        ),
        MissingPart::Blocker => (
            "this does not say what it waits for",
            "add a task, as in `<<T2`, or a few words",
        ),
    }
}
