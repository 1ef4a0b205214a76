use crate::base::text::{plural, quoted};
use crate::lint::finding::Finding;
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use crate::workspace::cost::Price;

pub const RULE: Rule = Rule {
    name: "costly-code",
    severity: Severity::Hint,
    scope: RuleScope::Prompt,
    tags: &[],
    summary: "A team's code costs as many tokens as the words that it stands for, or more.",
    explanation: "Its definition then never pays for itself. Both are counted after a space, as they stand in a message, and \
        always with an exact tokenizer. `liacl codes` gives the figures for every code.",
    example: Example {
        given: &[],
        file: "TEAM_PROTOCOL.md",
        bad: "## Entities\n\nWKQ = queue",
        good: "## Entities\n\nQA = the nightly regression suite",
    },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let tokenizer = input.document.settings().tokenizer.exact();
    let own = input
        .document
        .definitions
        .entries()
        .iter()
        .filter(|entry| !entry.restates());
    let findings = own.filter_map(|entry| {
        let price = Some(Price::of(entry, tokenizer)).filter(|price| price.saving() <= 0)?;
        let problem = format!(
            "`{}` costs {} and {} costs {} ({tokenizer})",
            entry.code,
            plural(price.code, "token"),
            quoted(&price.plain),
            price.meaning
        );
        Some(Finding::new(
            entry.origin.as_ref()?.span,
            problem,
            "the code saves nothing",
        ))
    });
    findings.collect()
}
