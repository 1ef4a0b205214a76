//! An AgentSpeak message as JSON.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::head::{Head, Opening, Status};
use super::lower::Lead;
use super::token::{self, Is, Range, Token};
use super::tree::{self, Utterance};
use crate::base::text::Span;
use crate::dialect::facts::Place;
use crate::dialect::json::Record;
use crate::dialect::record::Number;
use crate::schema::Scope;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AgentSpeakRecord {
    from: Option<String>,
    to: Option<String>,
    /// Text between the route and the message proper.
    preamble: Option<String>,
    urgency: Option<Urgency>,
    status: Option<String>,
    progress: Option<Number>,
    /// `BATCH`, `?`, `!retry` or `:partial`, with its sign.
    qualifier: Option<String>,
    tasks: Vec<u64>,
    severity: Option<String>,
    subjects: Vec<String>,
    details: Option<String>,
    comment: Option<String>,
    #[serde(skip_serializing)]
    dialect: IgnoredAny,
    #[serde(skip_serializing)]
    derived: IgnoredAny,
    #[serde(skip_serializing)]
    source: IgnoredAny,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Urgency {
    Urgent,
    Info,
}

const URGENCIES: [(&str, Urgency); 2] = [("!!", Urgency::Urgent), ("..", Urgency::Info)];
/// Parts the details from the status where they would be read as a task, a severity or a subject.
const SEPARATOR: &str = ": ";
/// A longer range of tasks is given by its ends, so that the output stays in proportion to the input.
const MAX_IN_A_RANGE: u64 = 100;

fn first_utterance<'a>(source: &'a str, scope: &Scope) -> Option<Utterance<'a>> {
    tree::read(&source.lines().collect::<Vec<_>>(), Place::Dedicated, scope)
        .utterances
        .into_iter()
        .next()
}

impl Record for AgentSpeakRecord {
    fn read(source: &str, scope: &Scope) -> Self {
        let Some(utterance) = first_utterance(source, scope) else {
            return Self::default();
        };
        let end = utterance
            .lines
            .last()
            .map_or(0, |line| Span::of(source, line).end);
        let comment = source[end..]
            .lines()
            .next()
            .and_then(|rest| rest.trim().strip_prefix('#'));
        let mut record = Self {
            from: utterance.route.map(|route| route.sender.into()),
            to: utterance.route.map(|route| route.receivers.into()),
            preamble: (!utterance.preamble.is_empty()).then(|| utterance.preamble.join("\n")),
            comment: comment.map(|comment| comment.trim_start().into()),
            ..Self::default()
        };
        if let Some(head) = &utterance.head {
            record.urgency = URGENCIES
                .into_iter()
                .find(|(sign, _)| Some(*sign) == head.urgency)
                .map(|(_, it)| it);
            let start = record.read_opening(source, head, &utterance.tokens);
            let details = Span::new(start, end).slice(source);
            let details = details
                .strip_prefix(SEPARATOR)
                .unwrap_or(details)
                .trim_start_matches([' ', '\t']);
            record.details = Some(details.into());
        }
        record.normalized()
    }

    fn write(&self) -> String {
        let mut text = String::new();
        if self.from.is_some() || self.to.is_some() {
            let [from, to] = [&self.from, &self.to].map(|name| name.as_deref().unwrap_or_default());
            text = format!("{from} -> {to}: ");
        }
        text.extend(
            self.preamble
                .as_ref()
                .map(|preamble| format!("{preamble}\n")),
        );
        text.extend(
            URGENCIES
                .into_iter()
                .find(|(_, it)| Some(*it) == self.urgency)
                .map(|(sign, _)| sign),
        );
        let opening = self.opening();
        text += &opening;
        if let Some(details) = &self.details {
            text.extend([
                if opening.is_empty() {
                    ""
                } else {
                    self.before_details(details)
                },
                details,
            ]);
        } else {
            text.truncate(text.trim_end().len());
        }
        text.extend(self.comment.as_ref().map(|comment| format!(" # {comment}")));
        text
    }

    /// The dependencies and locks in the details.
    fn derived(source: &str, scope: &Scope) -> Map<String, Value> {
        let mut derived = Map::new();
        for token in first_utterance(source, scope)
            .map(|utterance| utterance.tokens)
            .unwrap_or_default()
        {
            let (key, values): (_, Vec<Value>) = match token.kind {
                Is::Depends { arrow, tasks } if !tasks.is_empty() => (
                    if arrow == ">>" {
                        "unblocks"
                    } else {
                        "waits_for"
                    },
                    tasks.iter().flat_map(task_ids).collect(),
                ),
                Is::Lock(lock) if lock.files.is_empty() && lock.verb == "-lock" => {
                    ("releases", vec!["*".into()])
                }
                Is::Lock(lock) if lock.verb != "!lock" => {
                    let files = lock
                        .files
                        .iter()
                        .map(|(name, _)| Value::from(*name))
                        .collect();
                    (
                        if lock.verb == "+lock" {
                            "locks"
                        } else {
                            "releases"
                        },
                        files,
                    )
                }
                _ => continue,
            };
            if let Value::Array(list) = derived.entry(key).or_insert(Value::Array(Vec::new())) {
                list.extend(values);
            }
        }
        derived
    }

    fn normalized(self) -> Self {
        Self {
            details: self.details.filter(|details| !details.is_empty()),
            ..self
        }
    }
}

fn task_ids(range: &Range) -> Vec<Value> {
    match range.to.checked_sub(range.from) {
        Some(..MAX_IN_A_RANGE) => (range.from..=range.to).map(Value::from).collect(),
        _ => vec![format!("{}-{}", range.from, range.to).into()],
    }
}

impl AgentSpeakRecord {
    /// Returns where the details start.
    fn read_opening(&mut self, source: &str, head: &Head, tokens: &[Token]) -> usize {
        let start = |part| Span::of(source, part).start;
        match &head.opening {
            Opening::Status(status) => self
                .read_status(source, status, tokens)
                .unwrap_or(start(head.rest)),
            Opening::Address { sign, .. } => start(sign),
            Opening::Bare => start(head.rest),
        }
    }

    /// Returns the end of the last token that a key holds.
    fn read_status(&mut self, source: &str, status: &Status, tokens: &[Token]) -> Option<usize> {
        self.status = Some(status.word.into());
        match status.digits {
            Some(digits) if status.meant == "epsilon" => self.severity = Some(format!("P{digits}")),
            digits => self.progress = digits.map(Number::new),
        }
        // The details start at a placeholder, a second severity or `DONE`, for which there is no key.
        let has_key = |token: &Token| match token.kind {
            Is::Placeholder => false,
            Is::Severity => self.severity.is_none(),
            _ => token.text != "DONE",
        };
        let lead = Lead::of(&tokens[..tokens.iter().take_while(|token| has_key(token)).count()]);
        let through = |last: &str| Span::of(source, tokens[0].text).to(Span::of(source, last));
        self.qualifier = lead
            .qualifier
            .map(|word| through(word).slice(source).into());
        self.severity = self
            .severity
            .take()
            .or(lead.severity.map(|index| tokens[index].text.into()));
        self.subjects = lead
            .subjects
            .iter()
            .map(|&index| tokens[index].text.into())
            .collect();
        self.tasks = lead.tasks;
        tokens[..lead.end].last().map(|last| through(last.text).end)
    }

    fn opening(&self) -> String {
        let fused = [
            self.status.as_deref(),
            self.progress.as_ref().map(Number::as_str),
            self.qualifier.as_deref(),
        ];
        let tasks = self
            .tasks
            .iter()
            .map(|id| format!("T{id}"))
            .collect::<Vec<_>>()
            .join(",");
        let mut text: String = fused.into_iter().flatten().collect();
        let mut fuses = self.qualifier.is_none();
        for part in [tasks.as_str(), self.severity.as_deref().unwrap_or_default()] {
            if !part.is_empty() {
                text.extend([if std::mem::take(&mut fuses) { "" } else { " " }, part]);
            }
        }
        if self.subjects.is_empty() {
            text
        } else {
            format!("{text} {}", self.subjects.join("+"))
        }
    }

    fn before_details(&self, details: &str) -> &'static str {
        let mut tokens = Vec::new();
        let first_line = format!(" {}", details.lines().next().unwrap_or_default());
        token::read(&first_line, &mut tokens);
        let has_no_key = tokens
            .first()
            .is_some_and(|token| token.kind == Is::Placeholder || token.text == "DONE");
        let after_mark = details.strip_prefix(['.', ',', ';']);
        if details.starts_with('\n')
            || after_mark.is_some_and(|rest| !rest.starts_with(|c: char| !c.is_whitespace()))
        {
            ""
        } else if self.subjects.is_empty() && Lead::of(&tokens).end > 0 && !has_no_key {
            SEPARATOR
        } else {
            " "
        }
    }
}
