use crate::base::text::{DecodeError, Span, UnreadFile, quoted};
use crate::dialect::facts::SyntaxError;
use crate::document::Document;
use crate::lint::finding::{Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::lint::rules::wrong_code::may_be_in_unread_protocol;
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "syntax",
    severity: Severity::Error,
    scope: RuleScope::Message,
    tags: &[Tag::BlocksConversion],
    summary: "Text that cannot be read as a message, or a file that cannot be read as text.",
    explanation: "An `@END` with no message, a `{` or `[` that is never closed, or a TALC part with no colon. A file that is \
        binary, larger than 16 MiB, or in an encoding other than UTF-8 or UTF-16 with a BOM gets one such finding. \
        While a protocol file cannot be read, no word that it might declare is called unknown, and pasted cards are \
        left alone: a note on the first of them says why.",
    example: Example {
        given: &[],
        file: "a.talc",
        bad: "T1|T:audit|urgent",
        good: "T1|T:audit|P:0",
    },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let finding = |&(span, syntax_error): &(Span, SyntaxError)| match syntax_error {
        SyntaxError::StrayEnd => Finding::new(
            span,
            "this `@END` closes no message",
            "remove it, or start the message with `@MSG`",
        ),
        SyntaxError::UnclosedBrace => {
            Finding::new(span, "this `{` is never closed", "end the block with `}`")
        }
        SyntaxError::UnclosedBracket => {
            Finding::new(span, "this `[` is never closed", "end the list with `]`")
        }
        SyntaxError::NoVersion => {
            Finding::new(span, "this message has no version", "start it with `T1|`")
        }
        SyntaxError::PartWithoutColon if span.is_empty() => {
            Finding::new(span, "this part is empty", "remove one `|`")
        }
        SyntaxError::PartWithoutColon => {
            let problem = format!(
                "the part {} has no colon",
                quoted(input.document.slice(span))
            );
            Finding::new(
                span,
                problem,
                "write `KEY:value`, or `\\|` for a bar inside a value",
            )
        }
    };
    let unchecked = input
        .document
        .context
        .unread_protocols
        .iter()
        .filter_map(|it| unchecked(input.document, it));
    input
        .document
        .facts
        .syntax_errors
        .iter()
        .map(finding)
        .chain(unchecked)
        .collect()
}

/// The error is the protocol file's own, so the files that depend on it only get a note.
fn unchecked(document: &Document, protocol: &UnreadFile) -> Option<Finding> {
    let code = document
        .facts
        .occurrences
        .iter()
        .find(|code| may_be_in_unread_protocol(document, code));
    let span = code
        .map(|code| code.span)
        .or(document.cards.first().map(|card| card.marker))?;
    let problem = format!(
        "this is not checked, because {} cannot be read",
        document.name_of(&protocol.path)
    );
    Some(Finding::new(span, problem, protocol.cause.to_string()).into_note())
}

/// The one finding of a file that is not read.
pub fn unreadable(cause: DecodeError) -> Finding {
    Finding {
        rule: RULE.name,
        ..Finding::new(Span::default(), cause.to_string(), "")
    }
}
