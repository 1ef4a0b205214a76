use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "unused-definition",
    severity: Severity::Hint,
    scope: RuleScope::Project,
    tags: &[Tag::Unnecessary, Tag::NeedsOtherFiles],
    summary: "No file uses a code that the team declares.",
    explanation: "Every agent that reads the definition pays for it. Uses are looked for in every file that sees the \
        definition, in messages and in the prose of prompts. Agents may still use the code in messages that are not \
        kept, so nothing is removed for you.",
    example: Example {
        given: &[("a.agentspeak", "deltaT2 RT +redirects")],
        file: "TEAM_PROTOCOL.md",
        bad: "## Files\n\nRT = src/router.ts\nDB = db/schema.sql",
        good: "## Files\n\nRT = src/router.ts",
    },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let entries = input.document.definitions.entries();
    let unused = if entries.is_empty() {
        Vec::new()
    } else {
        (input.unused)()
    };
    let is_unused = |kind, code: &String| {
        unused
            .binary_search_by(|(a, b)| (*a, b).cmp(&(kind, code)))
            .is_ok()
    };
    let findings = entries
        .iter()
        .filter(|entry| is_unused(entry.kind, &entry.code))
        .filter_map(|entry| {
            Some(Finding::new(
                entry.origin.as_ref()?.span,
                format!("no file uses `{}`", entry.code),
                "remove it if agents do not use it either",
            ))
        });
    findings.collect()
}
