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

/// Few messages have more.
const USUAL_FIELDS: usize = 14;

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    let messages = document.facts.messages.iter();
    let fields = messages.filter_map(|message| document.view(message).fields());
    let suspects = fields.filter(|fields| may_repeat(&fields.given));
    Box::new(suspects.flat_map(|fields| repeats(fields.given)))
}

/// Comparing a few keys with each other is quicker than hashing them.
fn may_repeat(given: &[Field]) -> bool {
    let stands_later = |(index, field): (usize, &Field)| {
        given[index + 1..]
            .iter()
            .any(|later| later.name == field.name)
    };
    given.len() > USUAL_FIELDS || given.iter().enumerate().any(stands_later)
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
