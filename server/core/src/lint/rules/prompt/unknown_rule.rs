use crate::base::text::{distance, quoted};
use crate::lint::finding::Finding;
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::nearest_name;
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "unknown-rule",
    severity: Severity::Note,
    scope: RuleScope::Prompt,
    tags: &[],
    summary: "A suppression comment names a rule that does not exist.",
    explanation: "That name silences nothing. Words after ` -- ` are a reason, and are not read as rules.",
    example: Example {
        given: &[],
        file: "a.talc",
        bad: "# liacl: ignore duplicate-feild\nT1|T:audit|P:1",
        good: "# liacl: ignore duplicate-field -- kept as it was sent\nT1|T:audit|P:1",
    },
    check: Check::AtOnce(check),
};

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    let rules = input.workspace.rule_names();
    let mut findings = Vec::new();
    for suppression in &document.suppressions {
        for (name, &span) in suppression.rules.iter().zip(&suppression.names) {
            if rules.contains(&name.as_str()) {
                continue;
            }
            let problem = format!("no rule is called {}", quoted(document.slice(span)));
            let Some(meant) = meant_rule(name, rules) else {
                // The rest is probably a reason, which deserves one note and not one for each word.
                let advice = "name a rule, or put ` -- ` before a reason";
                findings.push(Finding::new(span, problem, advice));
                break;
            };
            let advice = format!("did you mean `{meant}`?");
            findings.push(Finding::new(span, problem, advice).guess(meant));
        }
    }
    findings
}

/// The rule that `name` misspells or cuts short.
fn meant_rule(name: &str, rules: &[&'static str]) -> Option<&'static str> {
    let nearest = nearest_name(name, rules.iter().copied())?;
    let is_misspelt = distance(nearest, name) <= 2;
    let is_cut_short = name.len() > 4 && nearest.starts_with(name);
    (is_misspelt || is_cut_short).then_some(nearest)
}
