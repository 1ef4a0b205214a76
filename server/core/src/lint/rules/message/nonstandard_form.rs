use crate::base::text::quoted;
use crate::dialect::facts::RewriteReason;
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
    let document = input.document;
    let mut findings = Vec::new();
    for rewrite in &document.facts.rewrites {
        let Some(reason) = &rewrite.reason else {
            continue;
        };
        let (advice, title) = advice_and_title(reason, document.slice(rewrite.span));
        let finding = Finding::new(rewrite.span, "not in standard form", advice);
        findings.push(finding.fix(Applicability::Safe, title, rewrite.edits.clone()));
    }
    findings
}

fn advice_and_title(reason: &RewriteReason, written: &str) -> (String, String) {
    let what = match reason {
        RewriteReason::Spelling(standard) => format!("{} as {}", quoted(written), quoted(standard)),
        RewriteReason::Time(standard) => format!("this time as {}", quoted(standard)),
        RewriteReason::SlashForm => {
            "this message with one field to a line, without the slashes".into()
        }
        RewriteReason::OpeningOrder => "the type, then the priority, then the time".into(),
        RewriteReason::MissingDividers => {
            let advice = "put a `---` line before and after the body";
            return (advice.into(), "Write in standard form".into());
        }
    };
    (format!("write {what}"), format!("Write {what}"))
}
