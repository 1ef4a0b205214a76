use crate::base::text::{plural, quoted};
use crate::lint::finding::Finding;
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::Kind;
use crate::schema::settings::Severity;
use crate::workspace::cost::Price;

pub const RULE: Rule = Rule {
    name: "costly-code",
    severity: Severity::Hint,
    scope: RuleScope::Prompt,
    tags: &[],
    summary: "A team's code costs as many tokens as the words that it stands for, or more.",
    explanation: "Its definition then never pays for itself. Both are counted after a space, as they stand in a message, and \
        always with an exact tokenizer. Roles and states are names, and are not reported. `liacl codes` gives the figures for every code.",
    example: Example {
        given: &[],
        file: "TEAM_PROTOCOL.md",
        bad: "## Entities\n\nWKQ = queue",
        good: "## Entities\n\nQA = the nightly regression suite",
    },
    check: Check::AtOnce(check),
};

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    let mut findings = Vec::new();
    for (entry, origin) in document.definitions.team_own() {
        if matches!(entry.kind, Kind::Role | Kind::State) {
            continue;
        }
        let price = Price::of(entry, document.settings().tokenizer);
        if price.saving() > 0 {
            continue;
        }
        let problem = format!(
            "`{}` costs {} and {} costs {} ({})",
            entry.code,
            plural(price.code, "token"),
            quoted(&price.plain),
            price.meaning,
            price.tokenizer
        );
        findings.push(Finding::new(origin.span, problem, "the code saves nothing"));
    }
    findings
}
