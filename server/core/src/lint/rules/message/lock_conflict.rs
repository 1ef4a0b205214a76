use super::locks::{self, Conflict};
use crate::base::text::quoted;
use crate::document::Document;
use crate::lint::finding::{Finding, Findings};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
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
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    Box::new(locks::conflicts(document).map(|conflict| finding(document, &conflict)))
}

fn finding(document: &Document, conflict: &Conflict) -> Finding {
    let file = quoted(document.slice(conflict.claim));
    let problem = format!("{file} is locked by {}", quoted(conflict.owner.sender));
    let advice = "wait for its `-lock`, or tell the lead with `!lock`";
    Finding::new(conflict.claim, problem, advice).related(conflict.owner.claim, "claimed here")
}
