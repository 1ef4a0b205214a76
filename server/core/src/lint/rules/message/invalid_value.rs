use crate::base::text::quoted;
use crate::dialect::facts::{Value, ValueKind};
use crate::document::Document;
use crate::lint::finding::{Finding, Findings, Tag};
use crate::lint::merge::merge;
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::lint::rules::wrong_value;
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "invalid-value",
    severity: Severity::Error,
    scope: RuleScope::Message,
    tags: &[Tag::BlocksConversion],
    summary: "A time, percentage, range or rank that cannot be right.",
    explanation: "A date that does not exist or can be read two ways, progress outside 0 to 100, lines that run backwards, an \
        attempt past the last, a memory rank that the index above lacks, and in TALC a `TS` that is no number or a \
        `K` with no `=`. The hook also reports a placeholder in an agent's answer. In a team's format, this is \
        no number where the template asks for one, or two different values from one set.",
    example: Example {
        given: &[],
        file: "a.agentspeak",
        bad: "epsilonP2 router.ts !loop L88-70",
        good: "epsilonP2 router.ts !loop L70-88",
    },
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    let values = document.facts.values.iter();
    let values: Findings = Box::new(values.filter_map(|value| check_value(document, value)));
    if document.facts.format_faults.is_empty() {
        return values;
    }
    Box::new(merge([values, wrong_value::invalid(document)]))
}

fn check_value(document: &Document, value: &Value) -> Option<Finding> {
    let (problem, advice) = problem_and_advice(&value.kind)?;
    let problem = match document.slice(value.span) {
        "" => format!("this value {problem}"),
        written => format!("{} {problem}", quoted(written)),
    };
    Some(Finding::new(value.span, problem, advice))
}

/// `None` for a valid value. The problem continues a sentence that starts with the value.
fn problem_and_advice(value: &ValueKind) -> Option<(&'static str, &'static str)> {
    let wording = match *value {
        ValueKind::Time(Err(error)) => (error.problem(), error.advice()),
        ValueKind::Percent(number) if !(0.0..=100.0).contains(&number) => {
            ("is no percentage", "write a number from 0 to 100")
        }
        ValueKind::Lines { from, to } if from > to => (
            "runs backwards",
            "write the first line first, and both in full",
        ),
        ValueKind::Attempt { number, of } if number > of => (
            "is past the last attempt",
            "write this attempt, then the most allowed",
        ),
        ValueKind::Rank { listed: false } => (
            "is no rank in the memory index above",
            "fetch one that it lists",
        ),
        ValueKind::Pair { complete: false } => ("has no `=`", "write `K:name=value`"),
        ValueKind::Unfilled => ("is a placeholder", "write the real value"),
        _ => return None,
    };
    Some(wording)
}
