use crate::lint::finding::{Applicability, Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "nonstandard-form",
    severity: Severity::Hint,
    scope: RuleScope::Message,
    tags: &[Tag::FixOnSave],
    summary: "A message is understood, but not written in standard form.",
    explanation: "Another letter case, a meaning spelled out for its code, an ISO timestamp, missing `---` lines, or the slash \
        form. The fix is safe, and `liacl fmt` applies it.",
    example: Example {
        given: &[],
        file: "a.liacl",
        bad: "@msg stat P3 2027-01-12T08:40Z / FROM:INF TO:PRI / STATE: done / @END",
        good: "@MSG STAT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: DONE\n---\n@END",
    },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let findings = input.document.facts.rewrites.iter().filter_map(|rewrite| {
        let advice = rewrite.advice.as_ref()?;
        let title = format!(
            "W{}",
            advice.strip_prefix('w').unwrap_or("rite in standard form")
        );
        Some(
            Finding::new(rewrite.span, "not in standard form", advice).fix(
                Applicability::Safe,
                title,
                rewrite.edits.clone(),
            ),
        )
    });
    findings.collect()
}
