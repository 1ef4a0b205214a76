use crate::base::text::{Edit, distance, line_break_at, list};
use crate::dialect::facts::{Field, Fields, Message};
use crate::dialect::grammar;
use crate::document::Document;
use crate::lint::finding::{Applicability, Finding, Tag};
use crate::lint::rule::{Example, Input, Rule, RuleScope};
use crate::schema::settings::Severity;
use crate::schema::{Entry, Kind, Vocabulary};

pub const RULE: Rule = Rule {
    name: "missing-field",
    severity: Severity::Error,
    scope: RuleScope::Message,
    tags: &[Tag::BlocksConversion],
    summary: "A message lacks a part that its type needs, or leaves it empty.",
    explanation: "Every LIACL message needs a type, a priority, a timestamp, `FROM` and `TO`, and every TALC message needs \
        `T`. The required body fields are our choice, and `[required]` in liacl.toml replaces them. A line that is \
        only `...` or a placeholder marks an excerpt, from which nothing is missing.",
    example: Example {
        given: &[],
        file: "a.liacl",
        bad: "@MSG RSLT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: DONE\n---\n@END",
        good: "@MSG RSLT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: DONE\nSUMMARY: Certificates renewed\n---\n@END",
    },
    check,
};

/// The keys that a message must have, by its type and the settings.
pub fn required_fields<'a>(
    document: &'a Document,
    message: &Message,
    fields: &Fields,
) -> Vec<&'a str> {
    let by_type = fields.message_type.as_ref().and_then(|name| {
        document
            .settings()
            .required
            .get(name)
            .or(Vocabulary::of(message.dialect)
                .form(name)
                .map(|form| &form.required))
    });
    let by_type = by_type
        .into_iter()
        .flatten()
        .map(String::as_str)
        .filter(|key| !fields.always.contains(key));
    fields.always.iter().copied().chain(by_type).collect()
}

fn check(input: &Input) -> Vec<Finding> {
    input
        .document
        .facts
        .messages
        .iter()
        .filter_map(|message| finding(input.document, message))
        .collect()
}

fn finding(document: &Document, message: &Message) -> Option<Finding> {
    let fields = message.fields.as_deref().filter(|fields| !fields.excerpt)?;
    let given = |key: &'_ str, filled: bool| {
        fields
            .given
            .iter()
            .any(|field| field.stands_for(key) && !(filled && field.empty))
    };
    let mut missing = required_fields(document, message, fields);
    missing.retain(|key| !given(key, true));
    if missing.is_empty() && fields.absent.is_empty() {
        return None;
    }
    let known = |key: &str| {
        Vocabulary::of(message.dialect)
            .codes
            .exact(Kind::Field, key)
    };
    let named = missing.iter().map(|key| match known(key) {
        _ if given(key, false) => format!("a value for `{key}`"),
        Some(entry) => format!("`{key}` ({})", entry.meaning.to_lowercase()),
        None => format!("`{key}`"),
    });
    let lacks = list(
        fields.absent.iter().map(ToString::to_string).chain(named),
        "and",
    );
    let subject = fields
        .message_type
        .as_ref()
        .map_or("this message".into(), |name| format!("this `{name}`"));
    let mut finding = Finding::new(fields.anchor, format!("{subject} lacks {lacks}"), "");

    let own_fields = || {
        fields
            .given
            .iter()
            .filter(|field| known(&field.name).is_none())
    };
    let (mut renames, mut inserts) = (Vec::new(), Vec::new());
    for key in missing.into_iter().filter(|key| !given(key, false)) {
        match own_fields().find(|field| is_meant_as(field, key, known(key).map(AsRef::as_ref))) {
            Some(field) => renames.push((field.key, key)),
            None => inserts.push(key),
        }
    }
    if !renames.is_empty() {
        let pairs = list(
            renames
                .iter()
                .map(|(span, key)| format!("`{}` to `{key}`", document.slice(*span))),
            "and",
        );
        let edits = renames
            .iter()
            .map(|(span, key)| Edit::replace(*span, *key))
            .collect();
        finding.advice = format!("rename {pairs}");
        finding = finding
            .related(renames[0].0, "this key looks misspelt")
            .fix(Applicability::Unsafe, format!("Rename {pairs}"), edits);
    }
    if let Some((header, body)) = fields.insert_at.filter(|_| !inserts.is_empty()) {
        let line_break = line_break_at(
            &document.text,
            message
                .lines
                .get(1)
                .map_or(message.span.start, |line| line.trim(&document.text).start),
        );
        let edits = inserts.iter().map(|key| {
            let in_header = known(key).is_some_and(|entry| entry.header);
            let (before, after) = grammar(message.dialect).around_key(in_header);
            Edit::insert(
                if in_header { header } else { body },
                format!("{}{key}{after}", before.replace('\n', &line_break)),
            )
        });
        let title = format!(
            "Insert {}",
            list(inserts.iter().map(|key| format!("`{key}`")), "and")
        );
        finding = finding.fix(Applicability::Manual, title, edits.collect());
    }
    Some(finding)
}

/// `OJB`, `OBJECTIVE` or `GOAL` for `OBJ`.
fn is_meant_as(field: &Field, key: &str, known: Option<&Entry>) -> bool {
    let mut synonyms = known
        .into_iter()
        .flat_map(|entry| entry.near.iter().chain([&entry.meaning]));
    distance(&field.name, key) <= 1 + usize::from(key.len() >= 6)
        || synonyms.any(|word| word.eq_ignore_ascii_case(&field.name))
}
