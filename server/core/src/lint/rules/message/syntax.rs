use crate::base::text::{DecodeError, Span, UnreadFile, quoted};
use crate::dialect::facts::SyntaxError;
use crate::document::{Document, FileKind, Template};
use crate::lint::finding::{Finding, Findings, Tag};
use crate::lint::merge::merge;
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::lint::rules::wrong_code::may_be_in_unread_protocol;
use crate::schema::settings::Severity;

pub const RULE: Rule = Rule {
    name: "syntax",
    severity: Severity::Error,
    scope: RuleScope::Message,
    tags: &[Tag::BlocksConversion],
    summary: "Text that cannot be read as a message, or a file that cannot be read as text.",
    explanation: "An `@END` with no message, a `{`, `[` or tag that is never closed, a TALC part with no colon, or a faulty line in a \
        format's comment or template. A file that is \
        binary, larger than 16 MiB, or in an encoding other than UTF-8 or UTF-16 with a BOM gets one such finding. \
        While a protocol file cannot be read, no word that it might declare is called unknown, and pasted cards are \
        left alone: a note on the first of them says why.",
    example: Example {
        given: &[],
        file: "a.talc",
        bad: "T1|T:audit|urgent",
        good: "T1|T:audit|P:0",
    },
    check: Check::InOrder(check),
};

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    let errors = document.facts.syntax_errors.iter();
    let mut errors: Findings =
        Box::new(errors.map(|&(span, error)| finding(document, span, error)));
    if !document.templates.is_empty() {
        let templates = document.templates.iter();
        let in_templates = templates.flat_map(|template| template_findings(document, template));
        errors = Box::new(merge([errors, Box::new(in_templates)]));
    }
    let unread = &document.context.unread_protocols;
    if unread.is_empty() {
        return errors;
    }
    let Some(span) = first_unchecked_place(document) else {
        return errors;
    };
    let notes = unread
        .iter()
        .map(move |protocol| unchecked_note(document, span, protocol));
    Box::new(merge([errors, Box::new(notes)]))
}

fn finding(document: &Document, span: Span, error: SyntaxError) -> Finding {
    let (problem, advice) = match error {
        SyntaxError::StrayEnd => (
            "this `@END` closes no message",
            "remove it, or start the message with `@MSG`",
        ),
        SyntaxError::UnclosedBrace => ("this `{` is never closed", "end the block with `}`"),
        SyntaxError::UnclosedBracket => ("this `[` is never closed", "end the list with `]`"),
        SyntaxError::UnclosedTag => {
            let advice = format!("end its value with `</{}>`", document.slice(span));
            return Finding::new(span, "this tag is never closed", advice);
        }
        SyntaxError::NoVersion => ("this message has no version", "start it with `T1|`"),
        SyntaxError::PartWithoutColon if span.is_empty() => {
            ("this part is empty", "remove one `|`")
        }
        SyntaxError::PartWithoutColon => {
            let problem = format!("the part {} has no colon", quoted(document.slice(span)));
            let advice = "write `KEY:value`, or `\\|` for a bar inside a value";
            return Finding::new(span, problem, advice);
        }
    };
    Finding::new(span, problem, advice)
}

fn template_findings(document: &Document, template: &Template) -> Vec<Finding> {
    let mut findings = Vec::from_iter(unshared_note(document, template));
    for (span, error) in &template.errors {
        let finding = Finding::new(*span, error.problem(document.slice(*span)), error.advice());
        findings.push(match error.guess() {
            Some(meant) => finding.guess(meant),
            None => finding,
        });
    }
    findings
}

/// A format that names agents is meant for the hook, which would never see it.
fn unshared_note(document: &Document, template: &Template) -> Option<Finding> {
    let format = template.format.as_ref()?;
    let names_agents = !format.from.is_empty() || !format.to.is_empty();
    if !names_agents || document.kind != FileKind::Markdown || document.shares_formats() {
        return None;
    }
    let problem = "this format holds only in this file, so no agent is held to it";
    let advice = "add the file to `protocol` in liacl.toml";
    Some(Finding::new(template.comment, problem, advice).into_note())
}

/// The first code that an unread protocol file might declare, or else the first pasted card.
fn first_unchecked_place(document: &Document) -> Option<Span> {
    for code in &document.facts.occurrences {
        if may_be_in_unread_protocol(document, code) {
            return Some(code.span);
        }
    }
    document.cards.first().map(|card| card.marker)
}

/// The error is the protocol file's own, so the files that depend on it only get a note.
fn unchecked_note(document: &Document, span: Span, protocol: &UnreadFile) -> Finding {
    let name = document.name_of(&protocol.path);
    let problem = format!("this is not checked, because {name} cannot be read");
    Finding::new(span, problem, protocol.cause.to_string()).into_note()
}

/// The one finding of a file that is not read.
pub fn unreadable(cause: DecodeError) -> Finding {
    Finding {
        rule: RULE.name,
        ..Finding::new(Span::default(), cause.to_string(), "")
    }
}
