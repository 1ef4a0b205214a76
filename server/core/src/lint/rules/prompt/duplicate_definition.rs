use rustc_hash::FxHashMap;

use crate::base::text::quoted;
use crate::lint::finding::Finding;
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "duplicate-definition",
    severity: Severity::Warning,
    scope: RuleScope::Prompt,
    tags: &[],
    summary: "One of the team's codes has two meanings under one heading.",
    explanation: "The first one holds, but an agent may take the other. Restating a built-in is no finding, and a nearer file \
        may redefine a code.",
    example: Example {
        given: &[],
        file: "TEAM_PROTOCOL.md",
        bad: "## Files\n\nRT = src/router.ts\nRT = src/retry.ts",
        good: "## Files\n\nRT = src/router.ts\nRY = src/retry.ts",
    },
    check: Check::AtOnce(check),
};

fn check(input: &Input) -> Vec<Finding> {
    let mut first_definitions = FxHashMap::default();
    let mut findings = Vec::new();
    for (entry, origin) in input.document.definitions.team_own() {
        let key = (origin.section, entry.kind, &entry.code);
        let (first, first_origin) = *first_definitions.entry(key).or_insert((entry, origin));
        if first.meaning.eq_ignore_ascii_case(&entry.meaning) {
            continue;
        }
        let problem = format!("`{}` already means {}", entry.code, quoted(&first.meaning));
        let advice = format!("choose another code for {}", quoted(&entry.meaning));
        let finding = Finding::new(origin.span, problem, advice);
        findings.push(finding.related(first_origin.span, "first defined here"));
    }
    findings
}
