use super::locks;
use crate::base::text::quoted;
use crate::lint::finding::Finding;
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "lock-conflict",
    severity: Severity::Warning,
    scope: RuleScope::Message,
    tags: &[],
    summary: "An agent claims a file that another one holds.",
    explanation: "A message file or one labelled fence is a conversation, and its messages need `sender -> receiver:`. A claim \
        counts only on a message's first line and outside parentheses. A lock with a qualifier, such as `RT(docs)`, \
        can be shared.",
    example: Example {
        given: &[("TEAM_PROTOCOL.md", "## Files\n\nRT = src/router.ts")],
        file: "a.agentspeak",
        bad: "api -> lead: alphaT1 +lockRT\nui -> lead: alphaT2 +lockRT",
        good: "api -> lead: alphaT1 +lockRT\napi -> lead: deltaT1 -lockRT\nui -> lead: alphaT2 +lockRT",
    },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    let mut findings = Vec::new();
    for conflict in locks::violations(document).conflicts {
        let file = quoted(document.slice(conflict.claim));
        let problem = format!("{file} is locked by {}", quoted(conflict.owner.sender));
        let advice = "wait for its `-lock`, or tell the lead with `!lock`";
        let finding = Finding::new(conflict.claim, problem, advice);
        findings.push(finding.related(conflict.owner.claim, "claimed here"));
    }
    findings
}
