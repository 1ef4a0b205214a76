use crate::base::text::{Span, distance, quoted};
use crate::document::{Document, Suppression};
use crate::lint::finding::Finding;
use crate::lint::rule::{Example, Input, Rule, RuleScope};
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
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    input
        .document
        .suppressions
        .iter()
        .flat_map(|comment| findings(input.document, comment, input.workspace.rule_names()))
        .collect()
}

fn findings(document: &Document, comment: &Suppression, rules: &[&'static str]) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (name, &span) in comment.rules.iter().zip(&comment.names) {
        if rules.contains(&name.as_str()) {
            continue;
        }
        let Some(meant) = meant_by(name, rules) else {
            // The rest is probably a reason, which deserves one note and not one for each word.
            findings.push(finding(
                document,
                span,
                "name a rule, or put ` -- ` before a reason".into(),
            ));
            break;
        };
        findings.push(finding(document, span, format!("did you mean `{meant}`?")).guess(meant));
    }
    findings
}

fn finding(document: &Document, name: Span, advice: String) -> Finding {
    Finding::new(
        name,
        format!("no rule is called {}", quoted(document.slice(name))),
        advice,
    )
}

fn meant_by(name: &str, rules: &[&'static str]) -> Option<&'static str> {
    let is_close =
        |rule: &&str| distance(rule, name) <= 2 || (name.len() > 4 && rule.starts_with(name));
    nearest_name(name, rules.iter().copied()).filter(is_close)
}
