use crate::base::text::quoted;
use crate::dialect::facts::{Rewrite, RewriteReason};
use crate::document::Document;
use crate::lint::finding::{Applicability, Finding, Findings, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "nonstandard-form",
    severity: Severity::Hint,
    scope: RuleScope::Message,
    tags: &[Tag::FixOnSave],
    summary: "A message is understood, but not written in standard form.",
    explanation: "Another letter case, a meaning spelled out for its code, an ISO timestamp, missing `---` lines, the slash \
        form, or dress: emphasis, backticks, a bullet, a lead-in, a tag, another dash or colon, or a stop after a code. \
        A dressed message is checked and converted as a bare one. The fix is safe, and `liacl fmt` applies it.",
    example: Example {
        given: &[],
        file: "a.liacl",
        bad: "@msg stat P3 2027-01-12T08:40Z / FROM:INF TO:PRI / STATE: done / @END",
        good: "@MSG STAT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: DONE\n---\n@END",
    },
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    let rewrites = document.facts.rewrites.iter();
    Box::new(rewrites.filter_map(|rewrite| finding(document, rewrite)))
}

/// `None` for spacing.
fn finding(document: &Document, rewrite: &Rewrite) -> Option<Finding> {
    let reason = rewrite.reason.as_ref()?;
    let (advice, title) = advice_and_title(reason, document.slice(rewrite.span));
    let finding = Finding::new(rewrite.span, "not in standard form", advice);
    Some(finding.fix(Applicability::Safe, title, rewrite.edits.clone()))
}

fn advice_and_title(reason: &RewriteReason, written: &str) -> (String, String) {
    let what = match reason {
        RewriteReason::Spelling(standard) => format!("{} as {}", quoted(written), quoted(standard)),
        RewriteReason::Time(standard) => format!("this time as {}", quoted(standard)),
        RewriteReason::SlashForm => {
            "this message with one field to a line, without the slashes".into()
        }
        RewriteReason::OpeningOrder => "the type, then the priority, then the time".into(),
        RewriteReason::Dress => {
            let advice = "write the message bare, without markup or other punctuation";
            return (advice.into(), "Write the message bare".into());
        }
        RewriteReason::MissingDividers => {
            let advice = "put a `---` line before and after the body";
            return (advice.into(), "Write in standard form".into());
        }
    };
    (format!("write {what}"), format!("Write {what}"))
}
