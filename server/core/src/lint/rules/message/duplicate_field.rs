use crate::dialect::facts::Field;
use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "duplicate-field",
    severity: Severity::Warning,
    scope: RuleScope::Message,
    tags: &[Tag::BlocksConversion],
    summary: "A field is given twice.",
    explanation: "The receiver cannot know which value holds. `OUT`, `OUTPUT`, `CTX`, `NOTE`, `REF` and a team's own fields \
        may repeat, and in a template each branch may give a field once.",
    example: Example {
        given: &[],
        file: "a.talc",
        bad: "T1|T:build|S:w|S:c",
        good: "T1|T:build|S:c",
    },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let mut findings = Vec::new();
    for message in &input.document.facts.messages {
        let Some(fields) = &message.fields else {
            continue;
        };
        let mut single: Vec<&Field> = fields.given.iter().filter(|field| field.single).collect();
        // The sort is stable, so each group starts with the field that was given first.
        single.sort_by_key(|field| (field.branch, &field.name));
        for group in single.chunk_by(|a, b| a.branch == b.branch && a.name == b.name) {
            for repeat in &group[1..] {
                findings.push(finding(repeat, group[0]));
            }
        }
    }
    findings
}

fn finding(repeat: &Field, first: &Field) -> Finding {
    let problem = format!("`{}` is given twice", repeat.name);
    Finding::new(repeat.key, problem, "keep one, or join the values")
        .related(first.key, "first given here")
}
