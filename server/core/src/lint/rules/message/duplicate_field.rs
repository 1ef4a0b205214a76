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
    for fields in input
        .document
        .facts
        .messages
        .iter()
        .filter_map(|message| message.fields.as_ref())
    {
        let mut fields: Vec<&Field> = fields.given.iter().filter(|field| field.single).collect();
        fields.sort_by_key(|field| (field.branch, &field.name));
        for same in fields.chunk_by(|a, b| a.branch == b.branch && a.name == b.name) {
            findings.extend(same[1..].iter().map(|field| {
                let finding = Finding::new(
                    field.key,
                    format!("`{}` is given twice", field.name),
                    "keep one, or join the values",
                );
                finding.related(same[0].key, "first given here")
            }));
        }
    }
    findings
}
