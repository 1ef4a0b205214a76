//! An AgentSpeak message as JSON.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::grammar;
use super::lexer::{Is, Lock, Meaning, Range, Word, ranges, tokens_of};
use super::standalone::with_comment;
use super::tree::{Lead, Opening, Status, Tree};
use crate::base::text::Span;
use crate::dialect::json::{Derived, Record};
use crate::dialect::parse::range_of;
use crate::dialect::record::Number;
use crate::dialect::{MessageView, Spelling};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AgentSpeakRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<String>,
    /// Text between the route and the message proper.
    #[serde(skip_serializing_if = "Option::is_none")]
    preamble: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    urgency: Option<Urgency>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    progress: Option<Number>,
    /// `BATCH`, `?`, `!retry` or `:partial`, with its sign.
    #[serde(skip_serializing_if = "Option::is_none")]
    qualifier: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tasks: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    severity: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    subjects: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    details: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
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

impl Record for AgentSpeakRecord {
    fn read(view: MessageView, spelling: &Spelling) -> Self {
        let tree: &Tree = view.tree();
        let spelled = |range| spelling.of(range).into_owned();
        let preamble: Vec<String> = tree.preamble.iter().copied().map(spelled).collect();
        let mut record = Self {
            from: tree.route.map(|route| spelled(route.sender)),
            to: tree.route.map(|route| spelled(route.receivers)),
            preamble: (!preamble.is_empty()).then(|| preamble.join("\n")),
            comment: last_comment(view).map(Into::into),
            ..Self::default()
        };
        let Some(head) = tree.head else { return record };
        let sign = head.urgency.map(|sign| view.slice(sign));
        let urgency = URGENCIES
            .into_iter()
            .find(|(known, _)| Some(*known) == sign);
        record.urgency = urgency.map(|(_, urgency)| urgency);
        let details_start = match head.opening {
            Opening::Status(status) => record.read_status(status, tree.lead(), view, spelling),
            Opening::Address { sign: start, .. } | Opening::Bare(start) => start.start(),
        };
        record.details = Some(details(details_start, view, spelling));
        record.normalized()
    }

    fn write(&self) -> String {
        let mut text = String::with_capacity(128);
        if self.from.is_some() || self.to.is_some() {
            let [from, to] = [&self.from, &self.to].map(|name| name.as_deref().unwrap_or_default());
            text.extend([from, " -> ", to, ": "]);
        }
        if let Some(preamble) = &self.preamble {
            text.extend([preamble, "\n"]);
        }
        let urgency = URGENCIES
            .into_iter()
            .find(|(_, urgency)| Some(*urgency) == self.urgency);
        text.extend(urgency.map(|(sign, _)| sign));
        let opening_start = text.len();
        self.write_opening(&mut text);
        match &self.details {
            Some(details) if text.len() == opening_start => text += details,
            Some(details) => text.extend([self.before_details(details), details]),
            None => text.truncate(text.trim_end().len()),
        }
        if let Some(comment) = &self.comment {
            text.extend([" # ", comment]);
        }
        text
    }

    /// The dependencies and locks in the details.
    fn derived(view: MessageView, _: &Spelling) -> Derived {
        let mut derived = Derived::default();
        for token in &view.tree::<Tree>().tokens {
            let text = view.slice(token.range);
            match token.kind.is {
                Is::Depends if text.len() > 2 => {
                    let key = if text.starts_with(">>") {
                        "unblocks"
                    } else {
                        "waits_for"
                    };
                    derived.extend(key, ranges(text[2..].trim_start(), 'T').flat_map(task_ids));
                }
                Is::Lock => {
                    let Some(lock) = Lock::leading(text) else {
                        continue;
                    };
                    let files = lock.files.iter().map(|file| file.name.into());
                    match lock.verb {
                        "+lock" => derived.extend("locks", files),
                        "-lock" if lock.files.is_empty() => {
                            derived.extend("releases", ["*".into()])
                        }
                        "-lock" => derived.extend("releases", files),
                        _ => {}
                    }
                }
                _ => {}
            }
        }
        derived
    }

    fn normalized(mut self) -> Self {
        self.details.take_if(|details| details.is_empty());
        self
    }
}

fn task_ids(range: Range) -> Vec<Value> {
    match range.to.checked_sub(range.from) {
        Some(..MAX_IN_A_RANGE) => (range.from..=range.to).map(Value::from).collect(),
        _ => vec![format!("{}-{}", range.from, range.to).into()],
    }
}

/// The comment at the end of the message, without its `#`.
fn last_comment(view: MessageView<'_>) -> Option<&str> {
    let message = view.message.span;
    let after = Span::new(message.end, with_comment(view.document, message).end);
    after
        .slice(view.document)
        .trim_start()
        .strip_prefix('#')
        .map(str::trim_start)
}

/// The text from `start` on, with the comments on all its lines but the last.
fn details(start: usize, view: MessageView, spelling: &Spelling) -> String {
    let lines = view.message.lines();
    let lines = &lines[lines.partition_point(|line| line.end < start)..];
    let mut details = String::new();
    for (index, line) in lines.iter().enumerate() {
        let is_last = index + 1 == lines.len();
        let end = if is_last {
            line.end
        } else {
            with_comment(view.document, *line).end
        };
        let text = spelling.between(Span::new(line.start.max(start), end));
        if index == 0 {
            details += text
                .strip_prefix(SEPARATOR)
                .unwrap_or(&text)
                .trim_start_matches([' ', '\t']);
        } else {
            details.extend(["\n", &text]);
        }
    }
    details
}

impl AgentSpeakRecord {
    /// Returns the end of the last token that a key holds.
    fn read_status(
        &mut self,
        status: Status,
        mut lead: Lead,
        view: MessageView,
        spelling: &Spelling,
    ) -> usize {
        self.status = Some(spelling.of(status.word).into_owned());
        match status.digits.map(|digits| view.slice(digits)) {
            Some(digits) if status.meaning == Meaning::Bug => {
                self.severity = Some(format!("P{digits}"))
            }
            digits => self.progress = digits.map(Number::new),
        }
        // The details start at a placeholder or a second severity, for which there is no key.
        let has_no_key =
            |is| is == Is::Placeholder || (is == Is::Severity && self.severity.is_some());
        if let Some(keyless) = lead
            .tasks
            .iter()
            .position(|token| has_no_key(token.kind.is))
        {
            (lead.tasks, lead.subjects) = (&lead.tasks[..keyless], &[]);
        }
        if !lead.qualifier.is_empty() {
            self.qualifier = Some(view.slice(range_of(lead.qualifier)).into());
        }
        if let Some(severity) = lead.severity() {
            self.severity = Some(view.slice(severity.range).into());
        }
        self.tasks = lead.task_ids(view.text()).collect();
        self.subjects = lead.names().map(|name| view.slice(name).into()).collect();

        let parts = [lead.subjects, lead.tasks, lead.qualifier];
        let last = parts.into_iter().find_map(|part| part.last());
        let last = last.map(|token| token.range).or(status.digits);
        last.unwrap_or(status.word).end()
    }

    fn write_opening(&self, text: &mut String) {
        let progress = self.progress.as_ref().map(Number::as_str);
        text.extend(
            [self.status.as_deref(), progress, self.qualifier.as_deref()]
                .into_iter()
                .flatten(),
        );
        let mut gap = if self.qualifier.is_some() { " " } else { "" };
        for (index, id) in self.tasks.iter().enumerate() {
            text.extend([if index == 0 { gap } else { "," }, "T", &id.to_string()]);
            gap = " ";
        }
        if let Some(severity) = self
            .severity
            .as_deref()
            .filter(|severity| !severity.is_empty())
        {
            text.extend([gap, severity]);
        }
        for (index, subject) in self.subjects.iter().enumerate() {
            text.extend([if index == 0 { " " } else { "+" }, subject]);
        }
    }

    fn before_details(&self, details: &str) -> &'static str {
        let after_mark = details.strip_prefix(['.', ',', ';']);
        let starts_with_mark =
            after_mark.is_some_and(|rest| !rest.starts_with(|c: char| !c.is_whitespace()));
        if details.starts_with('\n') || starts_with_mark {
            ""
        } else if self.subjects.is_empty() && reads_as_lead(details) {
            SEPARATOR
        } else {
            " "
        }
    }
}

/// Whether the start of `details` would go into a key, if it followed the status.
fn reads_as_lead(details: &str) -> bool {
    let first_line = format!(" {}", details.lines().next().unwrap_or_default());
    let tokens = tokens_of(&first_line, &first_line);
    let first = tokens.first().map(|token| token.kind.is);
    let has_key = !matches!(first, Some(Is::Placeholder | Is::Word(Word::Done)));
    has_key && Lead::new(&tokens, grammar::lead_of(&tokens)).len() > 0
}
