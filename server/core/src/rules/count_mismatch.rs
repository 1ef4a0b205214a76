use super::{Example, Finding, Input, Rule};
use crate::config::Severity;
use crate::model::Tally;
use crate::text::{plural, quoted};

pub const RULE: Rule = Rule {
    name: "count-mismatch",
    severity: Severity::Warning,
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
    let finding = |tally: &Tally| {
        let (stated, verb) = (quoted(input.document.slice(tally.span)), if tally.listed == 1 { "is" } else { "are" });
        let problem = format!("the count says {stated}, but {} {verb} listed", plural(tally.listed, tally.noun));
        Finding::new(tally.span, problem, "correct the count or the list").guess(&tally.listed.to_string())
    };
    input.document.facts.tallies.iter().filter(|tally| tally.stated != tally.listed as u64).map(finding).collect()
}
