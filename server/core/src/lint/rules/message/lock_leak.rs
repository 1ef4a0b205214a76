use super::locks::{self, Leak};
use crate::base::text::{list, quoted};
use crate::document::Document;
use crate::lint::finding::{Finding, Findings};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "lock-leak",
    severity: Severity::Warning,
    scope: RuleScope::Message,
    tags: &[],
    summary: "An agent shuts down while it holds a lock.",
    explanation: "Nobody else can take the file. A release counts anywhere up to the end of the line that holds `omega`, and a \
        bare `-lock` releases everything.",
    example: Example {
        given: &[("TEAM_PROTOCOL.md", "## Files\n\nRT = src/router.ts")],
        file: "a.agentspeak",
        bad: "api -> lead: alphaT1 +lockRT\napi -> lead: omega DONE",
        good: "api -> lead: alphaT1 +lockRT\napi -> lead: omega -lockRT. DONE",
    },
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    Box::new(locks::leaks(document).map(|leak| finding(document, &leak)))
}

fn finding(document: &Document, leak: &Leak) -> Finding {
    let files: Vec<&str> = leak.claims.iter().map(|it| document.slice(*it)).collect();
    let held = list(files.iter().map(|file| quoted(file)), "and");
    let problem = format!("{} shuts down while it holds {held}", quoted(leak.sender));
    let release = format!("-lock{}", files.join(","));
    let advice = format!("release with {} first", quoted(&release));
    Finding::new(leak.shutdown, problem, advice).related(leak.claims[0], "claimed here")
}
