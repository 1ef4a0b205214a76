use crate::base::text::{Edit, Span, line_break_at};
use crate::dialect::facts::Message;
use crate::lint::finding::{Applicability, Finding, Findings, Tag};
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "unclosed-message",
    severity: Severity::Error,
    scope: RuleScope::Message,
    tags: &[Tag::BlocksConversion],
    summary: "A LIACL message has no `@END`.",
    explanation: "Without it the receiver cannot tell a whole message from one that was cut off. For the same reason, adding \
        it is not a safe fix.",
    example: Example {
        given: &[],
        file: "a.liacl",
        bad: "@MSG STAT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: WORKING\n---",
        good: "@MSG STAT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: WORKING\n---\n@END",
    },
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    let messages = document.facts.messages.iter();
    let unclosed = messages.filter(|message| message.unclosed);
    Box::new(unclosed.map(|message| finding(&document.text, message)))
}

fn finding(text: &str, message: &Message) -> Finding {
    let first_line = message.first_line().slice(text);
    let keyword = first_line.split_whitespace().next().unwrap_or(first_line);
    let span = Span::of(text, keyword);

    let line_break = line_break_at(text, message.span.start);
    let edit = Edit::insert(message.span.end, format!("{line_break}@END"));

    let finding = Finding::new(span, "this message is never closed", "end it with `@END`");
    finding.fix(Applicability::Unsafe, "Add `@END`", vec![edit])
}
