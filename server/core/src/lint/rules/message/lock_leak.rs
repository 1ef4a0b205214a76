use super::locks::{self, Fault};
use crate::base::text::{list, quoted};
use crate::lint::finding::Finding;
use crate::lint::rule::{Example, Input, Rule, RuleScope};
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
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let findings = locks::faults(input.document)
        .into_iter()
        .filter_map(|fault| {
            let Fault::Leak {
                shutdown,
                sender,
                held,
            } = fault
            else {
                return None;
            };
            let files = || held.iter().map(|file| input.document.slice(*file));
            let problem = format!(
                "{} shuts down while it holds {}",
                quoted(sender),
                list(files().map(quoted), "and")
            );
            let advice = format!(
                "release with {} first",
                quoted(&format!("-lock{}", files().collect::<Vec<_>>().join(",")))
            );
            Some(Finding::new(shutdown, problem, advice).related(*held.first()?, "claimed here"))
        });
    findings.collect()
}
