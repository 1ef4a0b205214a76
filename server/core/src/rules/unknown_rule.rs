use super::{Example, Finding, Input, Rule};
use crate::config::Severity;
use crate::document::{Document, Suppression};
use crate::text::{Span, distance, quoted};
use crate::vocabulary::nearest_name;

pub const RULE: Rule = Rule {
    name: "unknown-rule",
    severity: Severity::Note,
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
    input.document.suppressions.iter().flat_map(|comment| findings(input.document, comment)).collect()
}

fn findings(document: &Document, comment: &Suppression) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (name, &span) in comment.rules.iter().zip(&comment.names) {
        if super::named(name).is_some() {
            continue;
        }
        let Some(meant) = meant_by(name) else {
            // The rest is probably a reason, which deserves one note and not one for each word.
            findings.push(finding(document, span, "name a rule, or put ` -- ` before a reason".into()));
            break;
        };
        findings.push(finding(document, span, format!("did you mean `{meant}`?")).guess(meant));
    }
    findings
}

fn finding(document: &Document, name: Span, advice: String) -> Finding {
    Finding::new(name, format!("no rule is called {}", quoted(document.slice(name))), advice)
}

fn meant_by(name: &str) -> Option<&'static str> {
    let is_close = |rule: &&str| distance(rule, name) <= 2 || (name.len() > 4 && rule.starts_with(name));
    nearest_name(name, super::names()).filter(is_close)
}
