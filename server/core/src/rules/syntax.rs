use super::{Example, Finding, Input, Rule};
use crate::config::Severity;
use crate::model::Flaw;
use crate::text::{Span, Unreadable, quoted};

pub const RULE: Rule = Rule {
    name: "syntax",
    severity: Severity::Error,
    summary: "Text that cannot be read as a message, or a file that cannot be read as text.",
    explanation: "An `@END` with no message, a `{` or `[` that is never closed, or a TALC part with no colon. A file that is \
        binary, larger than 16 MiB, or in an encoding other than UTF-8 or UTF-16 with a BOM gets one such finding.",
    example: Example { given: &[], file: "a.talc", bad: "T1|T:audit|urgent", good: "T1|T:audit|P:0" },
    check,
};

fn check(input: &Input) -> Vec<Finding> {
    let finding = |&(span, flaw): &(Span, Flaw)| match flaw {
        Flaw::StrayEnd => {
            Finding::new(span, "this `@END` closes no message", "remove it, or start the message with `@MSG`")
        }
        Flaw::UnclosedBrace => Finding::new(span, "this `{` is never closed", "end the block with `}`"),
        Flaw::UnclosedBracket => Finding::new(span, "this `[` is never closed", "end the list with `]`"),
        Flaw::NoVersion => Finding::new(span, "this message has no version", "start it with `T1|`"),
        Flaw::PartWithoutColon if span.is_empty() => Finding::new(span, "this part is empty", "remove one `|`"),
        Flaw::PartWithoutColon => {
            let problem = format!("the part {} has no colon", quoted(input.document.slice(span)));
            Finding::new(span, problem, "write `KEY:value`, or `\\|` for a bar inside a value")
        }
    };
    input.document.facts.flaws.iter().map(finding).collect()
}

/// The one finding of a file that is not read.
pub fn unreadable(cause: Unreadable) -> Finding {
    Finding { rule: RULE.name, ..Finding::new(Span::default(), cause.to_string(), "") }
}
