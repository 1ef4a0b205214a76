use crate::base::text::Span;
use crate::dialect::facts::MissingPart;
use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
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
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let finding = |&(span, gap): &(Span, MissingPart)| match gap {
        MissingPart::Status => Finding::new(
            span,
            "this is no AgentSpeak message",
            "start with a status, such as `beta` (in progress) or `delta` (done)",
        ),
        MissingPart::Severity => Finding::new(
            span,
            "this bug has no severity",
            "write `epsilonP0` (critical) to `epsilonP3` (low)",
        ),
        MissingPart::Blocker => Finding::new(
            span,
            "this does not say what it waits for",
            "add a task, as in `<<T2`, or a few words",
        ),
    };
    input
        .document
        .facts
        .missing_parts
        .iter()
        .map(finding)
        .collect()
}
