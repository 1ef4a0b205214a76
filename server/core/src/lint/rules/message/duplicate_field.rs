use rustc_hash::FxHashMap;

use crate::base::text::Span;
use crate::dialect::facts::Field;
use crate::lint::finding::{Finding, Findings, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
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
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    let messages = document.facts.messages.iter();
    let suspects = messages.filter(|message| message.may_repeat_key);
    let fields = suspects.filter_map(|message| document.view(message).fields());
    Box::new(fields.flat_map(|fields| repeats(fields.given)))
}

fn repeats(given: Vec<Field<'_>>) -> impl Iterator<Item = Finding> {
    let mut first_given = FxHashMap::default();
    let single = given.into_iter().filter(|field| field.single);
    single.filter_map(move |field| {
        let first = *first_given
            .entry((field.branch, field.name.clone()))
            .or_insert(field.key);
        (first != field.key).then(|| finding(&field, first))
    })
}

fn finding(repeat: &Field, first: Span) -> Finding {
    let problem = format!("`{}` is given twice", repeat.name);
    Finding::new(repeat.key, problem, "keep one, or join the values")
        .related(first, "first given here")
}
