use crate::base::text::{Edit, line_break_at};
use crate::dialect::facts::{Message, Place};
use crate::document::kind::is_markdown;
use crate::lint::finding::{Applicability, Finding};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "unfenced-message",
    severity: Severity::Hint,
    scope: RuleScope::Message,
    tags: &[],
    summary: "A message in Markdown stands outside a fence.",
    explanation: "Markdown formatters join its lines, escape its signs and turn its `---` into a heading. Templates and plain \
        text files are not reported.",
    example: Example {
        given: &[],
        file: "CLAUDE.md",
        bad: "T1|T:ping|F:lead",
        good: "```talc\nT1|T:ping|F:lead\n```",
    },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let document = input.document;
    let finding = |message: &Message| {
        let line_break = line_break_at(&document.text, message.span.start);
        let open = Edit::insert(
            message.span.start,
            format!("```{}{line_break}", message.dialect.id()),
        );
        let close = Edit::insert(message.span.end, format!("{line_break}```"));
        let finding = Finding::new(
            message.head,
            "a Markdown formatter would wreck this message",
            "put it in a fence",
        );
        let ends_line = document.text[message.span.end..]
            .lines()
            .next()
            .is_none_or(|rest| rest.trim().is_empty() || rest.starts_with('\r'));
        if ends_line && !message.unclosed {
            finding.fix(
                Applicability::Unsafe,
                "Put it in a fence",
                vec![open, close],
            )
        } else {
            finding
        }
    };
    let unfenced = document
        .facts
        .messages
        .iter()
        .filter(|message| message.place == Place::Prose && is_markdown(&document.path));
    unfenced.map(finding).collect()
}
