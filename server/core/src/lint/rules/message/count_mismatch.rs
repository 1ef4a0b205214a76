use crate::base::text::{plural, quoted};
use crate::dialect::facts::StatedCount;
use crate::document::Document;
use crate::lint::finding::{Finding, Findings, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "count-mismatch",
    severity: Severity::Warning,
    scope: RuleScope::Message,
    tags: &[Tag::BlocksConversion],
    summary: "A stated number of items differs from the items listed.",
    explanation: "Either the number is wrong or an item was lost, so the fix that corrects the number is not safe. A list with \
        `...` or a placeholder for an item is not counted.",
    example: Example {
        given: &[],
        file: "a.talc",
        bad: "T1|T:lint|R:3[V:unused@main|3 V:shadow@cli|2]",
        good: "T1|T:lint|R:2[V:unused@main|3 V:shadow@cli|2]",
    },
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    let counts = document.facts.stated_counts.iter();
    let wrong = counts.filter(|count| count.stated != count.listed as u64);
    Box::new(wrong.map(|count| finding(document, count)))
}

fn finding(document: &Document, count: &StatedCount) -> Finding {
    let stated = quoted(document.slice(count.span));
    let listed = plural(count.listed, count.noun);
    let verb = if count.listed == 1 { "is" } else { "are" };
    let problem = format!("the count says {stated}, but {listed} {verb} listed");
    let finding = Finding::new(count.span, problem, "correct the count or the list");
    finding.guess(&count.listed.to_string())
}
