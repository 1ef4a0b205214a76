use crate::base::text::{Edit, Span, line_break_at};
use crate::dialect::facts::Message;
use crate::lint::finding::{Applicability, Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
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
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let text = &input.document.text;
    let finding = |message: &Message| {
        let first_line = message.first_line().slice(text);
        let keyword = Span::of(
            text,
            first_line.split_whitespace().next().unwrap_or(first_line),
        );
        let close = Edit::insert(
            message.span.end,
            line_break_at(text, message.span.start) + "@END",
        );
        Finding::new(
            keyword,
            "this message is never closed",
            "end it with `@END`",
        )
        .fix(Applicability::Unsafe, "Add `@END`", vec![close])
    };
    input
        .document
        .facts
        .messages
        .iter()
        .filter(|message| message.unclosed)
        .map(finding)
        .collect()
}
