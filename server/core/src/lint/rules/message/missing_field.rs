use std::sync::Arc;

use crate::base::text::{Edit, Span, distance, line_break_at, list, quoted};
use crate::dialect::facts::{Fields, FormatFault, Message};
use crate::dialect::language;
use crate::document::Document;
use crate::lint::finding::{Applicability, Finding, Findings, Tag};
use crate::lint::merge::merge;
use crate::lint::rule::{Check, Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use crate::schema::{Dialect, Form, Format, Forms, Need, Part};

pub const RULE: Rule = Rule {
    name: "missing-field",
    severity: Severity::Error,
    scope: RuleScope::Message,
    tags: &[Tag::BlocksConversion],
    summary: "A message lacks a part that its type needs, or leaves it empty.",
    explanation: "Every LIACL message needs a type, a priority, a timestamp, `FROM` and `TO`, and every TALC message needs \
        `T`. liacl also requires some body fields for each type, and `[required]` in liacl.toml replaces that list. A \
        message with a line that is only `...` or a placeholder is an excerpt, and may lack anything. In a team's \
        format, the template says which markers and fields are needed. A real answer may not leave a placeholder in one.",
    example: Example {
        given: &[],
        file: "a.liacl",
        bad: "@MSG RSLT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: DONE\n---\n@END",
        good: "@MSG RSLT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: DONE\nSUMMARY: Certificates renewed\n---\n@END",
    },
    check: Check::InOrder(check),
};

/// A required key that has no value.
struct Missing<'a> {
    key: &'a str,
    cause: Cause,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cause {
    /// The key is there, with nothing after it.
    Empty,
    /// The unknown key at this place was probably meant as it.
    Misspelt(Span),
    Absent,
}

fn check<'a>(input: &Input<'a>) -> Findings<'a> {
    let document = input.document;
    let messages = document.facts.messages.iter();
    let in_messages = Box::new(messages.filter_map(|message| check_message(document, message)));
    if document.facts.format_faults.is_empty() {
        return in_messages;
    }
    let faults = document.facts.format_faults.iter();
    let in_prose = faults.filter_map(|(span, fault)| match fault {
        FormatFault::Prose(formats) => Some(no_message(*span, formats)),
        _ => None,
    });
    Box::new(merge([in_messages as Findings, Box::new(in_prose)]))
}

/// "this text is no `report`; it lacks `Status` and `Commits`"
fn no_message(span: Span, formats: &[Arc<Format>]) -> Finding {
    let mut names: Vec<String> = formats.iter().map(|it| quoted(&it.name)).collect();
    names.dedup();
    let problem = format!("this text is no {}", list(names, "or"));
    let advice = match formats {
        [format] if format.dialect == Dialect::Team => {
            let parts = format.parts.all().iter();
            let needed = parts.filter(|part| part.need == Need::Always);
            format!("it lacks {}", list(needed.map(|it| described(it)), "and"))
        }
        [format] => format!("start it with `@MSG {}`", format.name),
        _ => "follow one of their templates".into(),
    };
    Finding::new(span, problem, advice)
}

/// "`Blocker` (needed if Status is BLOCKED)"
fn described(part: &Part) -> String {
    let condition = part.need.condition().map(|it| format!("needed {it}"));
    let remarks = part.content.description().into_iter().chain(condition);
    match remarks.collect::<Vec<_>>().join(", ") {
        remarks if remarks.is_empty() => quoted(part.title()),
        remarks => format!("{} ({remarks})", quoted(part.title())),
    }
}

fn check_message(document: &Document, message: &Message) -> Option<Finding> {
    let fields = &document.view(message).fields()?;
    if fields.excerpt {
        return None;
    }
    let forms = Forms::new(message.dialect, document.settings());
    let form = forms.get(fields.message_type).declared_by(fields.format);
    let missing = missing_keys(fields, form);
    if missing.is_empty() && fields.absent.is_empty() {
        return None;
    }

    let mut finding = Finding::new(fields.anchor, problem(fields, &missing, form), "");
    finding = offer_rename(finding, document, &missing);
    finding = offer_insert(finding, document, message, fields, &missing, form);
    Some(finding)
}

fn missing_keys<'a>(fields: &Fields, form: Form<'a>) -> Vec<Missing<'a>> {
    let mut missing = Vec::new();
    if !fields.has_form {
        return missing;
    }
    for key in form
        .required()
        .chain(form.required_with(|key| fields.value_of(key)))
    {
        if let Some(cause) = why_missing(key, fields, form) {
            missing.push(Missing { key, cause });
        }
    }
    missing
}

/// `None` if the message has a value for `key`.
fn why_missing(key: &str, fields: &Fields, form: Form) -> Option<Cause> {
    // Most keys are given by their own name, which is quicker to test than `stands_for`.
    let mut given = fields.given.iter();
    if given.any(|field| field.name == key && !field.empty) {
        return None;
    }
    let mut is_given = false;
    for field in &fields.given {
        if form.stands_for(&field.name, key) {
            if !field.empty {
                return None;
            }
            is_given = true;
        }
    }
    if is_given {
        return Some(Cause::Empty);
    }
    for field in &fields.given {
        let is_unknown = form.field(&field.name).is_none();
        if is_unknown && is_meant_as(&field.name, key, form) {
            return Some(Cause::Misspelt(field.key));
        }
    }
    Some(Cause::Absent)
}

/// `OJB`, `OBJECTIVE` or `GOAL` for `OBJ`.
fn is_meant_as(written: &str, key: &str, form: Form) -> bool {
    if form.part(key).is_some_and(Part::is_marker) {
        return false;
    }
    let max_typos = if key.len() >= 6 { 2 } else { 1 };
    if distance(written, key) <= max_typos {
        return true;
    }
    let Some(field) = form.field(key) else {
        return false;
    };
    let mut synonyms = field.near.iter().chain([&field.meaning]);
    synonyms.any(|synonym| synonym.eq_ignore_ascii_case(written))
}

/// "this `TASK` lacks a timestamp and `OP` (operation)"
fn problem(fields: &Fields, missing: &[Missing], form: Form) -> String {
    let mut parts: Vec<String> = fields.absent.iter().map(ToString::to_string).collect();
    for &Missing { key, cause } in missing {
        parts.push(match (cause, form.part(key), form.field(key)) {
            (Cause::Empty, Some(part), _) => format!("a value for {}", described(part)),
            (Cause::Empty, ..) => format!("a value for `{key}`"),
            (_, Some(part), _) => described(part),
            (_, _, Some(field)) => format!("`{key}` ({})", field.meaning.to_lowercase()),
            (_, _, None) => format!("`{key}`"),
        });
    }
    let parts = list(parts, "and");
    match &fields.message_type {
        Some(message_type) => format!("this `{message_type}` lacks {parts}"),
        None => format!("this message lacks {parts}"),
    }
}

/// Adds the advice and the fix that rename misspelt keys, if there are any.
fn offer_rename(mut finding: Finding, document: &Document, missing: &[Missing]) -> Finding {
    let mut renames = Vec::new();
    let mut edits = Vec::new();
    for &Missing { key, cause } in missing {
        if let Cause::Misspelt(span) = cause {
            renames.push(format!("`{}` to `{key}`", document.slice(span)));
            edits.push(Edit::replace(span, key));
        }
    }
    let Some(first) = edits.first() else {
        return finding;
    };
    let renames = list(renames, "and");
    finding.advice = format!("rename {renames}");
    finding.related(first.span, "this key looks misspelt").fix(
        Applicability::Unsafe,
        format!("Rename {renames}"),
        edits,
    )
}

/// Adds the fix that inserts absent keys, if there are any and the message has a place for them.
fn offer_insert(
    finding: Finding,
    document: &Document,
    message: &Message,
    fields: &Fields,
    missing: &[Missing],
    form: Form,
) -> Finding {
    let Some((header_end, body_end)) = fields.insert_at else {
        return finding;
    };
    let absent: Vec<&str> = missing
        .iter()
        .filter(|missing| missing.cause == Cause::Absent)
        .map(|missing| missing.key)
        .collect();
    if absent.is_empty() {
        return finding;
    }

    let line_break = line_break_in(&document.text, message);
    let mut edits = Vec::new();
    for key in &absent {
        let in_header = form.is_header(key);
        let offset = if in_header { header_end } else { body_end };
        let (before, after) = language(message.dialect).around_key(in_header);
        let line = match form.dress(key) {
            Some((opening, closing)) => format!("{before}{opening}{closing}{after}"),
            None => format!("{before}{key}{after}"),
        };
        edits.push(Edit::insert(offset, line.replace('\n', &line_break)));
    }
    let keys = list(absent.iter().map(|key| format!("`{key}`")), "and");
    finding.fix(Applicability::Manual, format!("Insert {keys}"), edits)
}

/// What starts a new line in `message`, indented like its second line.
fn line_break_in(text: &str, message: &Message) -> String {
    let model = match message.lines().get(1) {
        Some(second_line) if message.dialect != Dialect::Team => second_line.trim(text),
        _ => message.span,
    };
    line_break_at(text, model.start)
}
