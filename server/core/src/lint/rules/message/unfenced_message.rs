use std::iter;

use crate::base::text::{Edit, line_break_at};
use crate::dialect::facts::{Message, Place};
use crate::document::kind::is_markdown;
use crate::lint::finding::{Applicability, Finding, Findings};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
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
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    if !is_markdown(&document.path) {
        return Box::new(iter::empty());
    }
    let messages = document.facts.messages.iter();
    let unfenced = messages.filter(|message| message.place == Place::Prose);
    Box::new(unfenced.map(|message| finding(&document.text, message)))
}

fn finding(text: &str, message: &Message) -> Finding {
    let problem = "a Markdown formatter would wreck this message";
    let finding = Finding::new(message.head(), problem, "put it in a fence");
    if message.unclosed || !ends_its_line(text, message) {
        return finding;
    }
    let label = message.dialect.id();
    let line_break = line_break_at(text, message.span.start);
    let edits = vec![
        Edit::insert(message.span.start, format!("```{label}{line_break}")),
        Edit::insert(message.span.end, format!("{line_break}```")),
    ];
    finding.fix(Applicability::Unsafe, "Put it in a fence", edits)
}

fn ends_its_line(text: &str, message: &Message) -> bool {
    let after = &text[message.span.end..];
    // `lines` does not take a lone CR for a line end.
    after.starts_with('\r') || after.lines().next().unwrap_or_default().trim().is_empty()
}
