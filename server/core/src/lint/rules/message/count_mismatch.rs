use crate::base::text::{plural, quoted};
use crate::dialect::facts::StatedCount;
use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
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
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let finding = |stated_count: &StatedCount| {
        let (stated, verb) = (
            quoted(input.document.slice(stated_count.span)),
            if stated_count.listed == 1 {
                "is"
            } else {
                "are"
            },
        );
        let problem = format!(
            "the count says {stated}, but {} {verb} listed",
            plural(stated_count.listed, stated_count.noun)
        );
        Finding::new(stated_count.span, problem, "correct the count or the list")
            .guess(&stated_count.listed.to_string())
    };
    input
        .document
        .facts
        .stated_counts
        .iter()
        .filter(|stated_count| stated_count.stated != stated_count.listed as u64)
        .map(finding)
        .collect()
}
