use crate::base::text::quoted;
use crate::lint::finding::Finding;
use crate::lint::rule::{Example, Input, Rule, RuleScope};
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
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let mut first = rustc_hash::FxHashMap::default();
    let own = input
        .document
        .definitions
        .entries()
        .iter()
        .filter(|entry| !entry.restates());
    let repeated = own.filter_map(|entry| {
        let origin = entry.origin.as_ref()?;
        let (span, meaning) = *first
            .entry((origin.section, entry.kind, &entry.code))
            .or_insert((origin.span, &entry.meaning));
        let problem = format!("`{}` already means {}", entry.code, quoted(meaning));
        let finding = Finding::new(
            origin.span,
            problem,
            format!("choose another code for {}", quoted(&entry.meaning)),
        );
        (!meaning.eq_ignore_ascii_case(&entry.meaning))
            .then(|| finding.related(span, "first defined here"))
    });
    repeated.collect()
}
