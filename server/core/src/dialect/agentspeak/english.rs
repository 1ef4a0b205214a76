use super::head::{Opening, Status};
use super::lower::Lead;
use super::scan;
use super::token::{Is, Range, Token};
use super::tree::{self, Utterance};
use crate::base::text::list;
use crate::dialect::expand::Expander;
use crate::dialect::facts::Place;
use crate::dialect::is_digits;
use crate::schema::{Dialect, Kind, Scope};

pub fn read_out(source: &str, scope: &Scope) -> String {
    let lines: Vec<&str> = source.lines().collect();
    let narrator = Narrator {
        scope,
        expander: Expander::new(source, scan::alone(source, scope)),
    };
    let utterances = tree::read(&lines, Place::Dedicated, scope).utterances;
    utterances
        .iter()
        .map(|utterance| narrator.utterance(utterance))
        .collect::<Vec<_>>()
        .join("\n")
}

struct Narrator<'a> {
    scope: &'a Scope,
    expander: Expander<'a>,
}

impl Narrator<'_> {
    fn meaning(&self, kind: Kind, code: &str) -> String {
        self.scope
            .any_case(Dialect::AgentSpeak, kind, code)
            .map_or(code.into(), |entry| entry.meaning.clone())
    }

    fn utterance(&self, utterance: &Utterance) -> String {
        let expand = |text| self.expander.expand(text);
        let mut lines = Vec::from_iter(utterance.route.map(|route| {
            format!(
                "From {} to {}.",
                expand(route.sender),
                expand(route.receivers)
            )
        }));
        lines.extend(utterance.preamble.iter().map(|text| expand(text)));
        if let Some(head) = &utterance.head {
            let tokens = utterance.tokens.as_slice();
            let (opening, details) = match &head.opening {
                Opening::Status(status) => {
                    // In `omega DONE` the capitals name no file.
                    let lead = Lead::of(
                        &tokens[..tokens
                            .iter()
                            .take_while(|token| token.text != "DONE")
                            .count()],
                    );
                    (self.status(status, &lead, tokens), &tokens[lead.end..])
                }
                Opening::Address { sign: "?", agent } => (format!("Question for {agent}"), tokens),
                Opening::Address { sign: "!", agent } => (format!("Problem for {agent}"), tokens),
                Opening::Address { agent, .. } => (format!("Over to {agent}"), tokens),
                Opening::Bare => (String::new(), tokens),
            };
            let details = self.details(details);
            let details = details.trim_start_matches([':', ',', '.', ';', ' ']);
            let mut english = head
                .urgency
                .map(|sign| format!("{}. ", self.meaning(Kind::Action, sign)))
                .unwrap_or_default();
            english += &match (opening.is_empty(), details.is_empty()) {
                (true, _) => capitalized(details),
                (_, true) => opening,
                _ => format!(
                    "{opening}:{}{details}",
                    if details.starts_with('\n') { "" } else { " " }
                ),
            };
            if !english.ends_with(['.', '!', '?', ':']) {
                english.push('.');
            }
            lines.push(english);
        }
        lines.join("\n")
    }

    fn status(&self, status: &Status, lead: &Lead, tokens: &[Token]) -> String {
        let mut english = self.meaning(Kind::State, status.word);
        let is_bug = status.meant == "epsilon";
        let severity = status
            .digits
            .filter(|_| is_bug)
            .or(lead.severity.map(|index| tokens[index].text));
        let mut notes = Vec::from_iter(severity.map(|code| {
            format!(
                "{} severity",
                self.meaning(Kind::Priority, code).to_lowercase()
            )
        }));
        notes.extend(
            status
                .digits
                .filter(|_| !is_bug)
                .map(|digits| format!("{digits}%")),
        );
        notes.extend(lead.qualifier.map(|word| {
            match word {
                "?" => "needs an answer".into(),
                "BATCH" => self.meaning(Kind::Keyword, word).to_lowercase(),
                "retry" | "fail" => self
                    .meaning(Kind::Keyword, &format!("!{word}"))
                    .to_lowercase(),
                _ if is_digits(word) => items(word),
                _ => self.meaning(Kind::Category, word).to_lowercase(),
            }
        }));
        notes.extend(
            tokens[..lead.end]
                .iter()
                .filter(|token| token.kind == Is::Placeholder)
                .map(|token| token.text.to_owned()),
        );
        if !notes.is_empty() {
            english += &format!(" ({})", notes.join(", "));
        }
        if !lead.tasks.is_empty() {
            english += &format!(
                ", task{} {}",
                if lead.tasks.len() > 1 { "s" } else { "" },
                list(lead.tasks.iter().map(u64::to_string), "and")
            );
        }
        if !lead.subjects.is_empty() {
            english += &format!(
                ", {}",
                list(
                    lead.subjects
                        .iter()
                        .map(|&index| self.expander.expand(tokens[index].text)),
                    "and"
                )
            );
        }
        english
    }

    fn is_spelled_out(&self, token: &Token) -> bool {
        matches!(token.kind, Is::Severity | Is::Task(_))
            || self.expander.expand(token.text) != token.text
    }

    fn details(&self, tokens: &[Token]) -> String {
        let mut english = String::new();
        let (mut changing, mut owes_space) = (false, false);
        for (index, token) in tokens.iter().enumerate() {
            let verb = |code: &str| self.meaning(Kind::Action, code).to_lowercase();
            let in_list = tokens.get(index + 1).is_some_and(|next| next.is(':'));
            let (words, is_clause) = match &token.kind {
                Is::Break => ("\n".into(), false),
                // The `+` of `VF+VS` joins.
                Is::Action
                    if token.text == "+"
                        && !token.spaced
                        && index > 0
                        && tokens[index - 1].kind == Is::Word =>
                {
                    ("and".into(), false)
                }
                Is::Action => (verb(token.text), true),
                Is::Arrow => (if changing { "to".into() } else { verb("->") }, false),
                Is::Lock(lock) if lock.files.is_empty() => {
                    (format!("{} all files", verb(lock.verb)), true)
                }
                Is::Lock(lock) => {
                    let file = |(name, note): &(&str, Option<&str>)| {
                        self.expander.expand(name)
                            + &note.map(|note| format!(" ({note})")).unwrap_or_default()
                    };
                    (
                        format!(
                            "{} {}",
                            verb(lock.verb),
                            list(lock.files.iter().map(file), "and")
                        ),
                        true,
                    )
                }
                Is::Depends { arrow, tasks } => (
                    format!("{} {}", verb(arrow), ranges("task", tasks))
                        .trim_end()
                        .into(),
                    true,
                ),
                Is::Lines(lines) => (format!("at {}", ranges("line", lines)), false),
                Is::Task(id) => (format!("task {id}"), false),
                Is::Severity if in_list || index == 0 || tokens[index - 1].kind == Is::Break => (
                    self.meaning(Kind::Priority, token.text).to_lowercase(),
                    false,
                ),
                Is::Attempt { number, of, .. } => (format!("attempt {number} of {of}"), true),
                Is::Items(count) => (items(count), false),
                Is::Keyword(word) => (
                    format!(
                        "{} {}",
                        self.meaning(Kind::Keyword, word).to_lowercase(),
                        token.text[word.len()..].trim_start_matches(':')
                    )
                    .trim_end()
                    .into(),
                    true,
                ),
                Is::Agent => (
                    format!("for {}", self.expander.expand(&token.text[1..])),
                    false,
                ),
                Is::Word if token.text == "DONE" => {
                    (self.meaning(Kind::Keyword, "DONE").to_lowercase(), false)
                }
                _ => (self.expander.expand(token.text), false),
            };
            if is_clause {
                changing = token.text == "~";
                if token.spaced && english.ends_with(|c: char| c.is_alphanumeric() || c == ')') {
                    english.push(',');
                }
            }
            let is_sign = matches!(token.kind, Is::Action | Is::Arrow)
                || matches!(&token.kind, Is::Depends { tasks, .. } if tasks.is_empty());
            if (token.spaced || is_sign || owes_space)
                && token.kind != Is::Break
                && !english.ends_with(['\n', '(', '['])
            {
                english.push(' ');
            }
            english += &words;
            owes_space =
                is_sign || (token.is(':') && index > 0 && self.is_spelled_out(&tokens[index - 1]));
        }
        english
    }
}

fn items(count: &str) -> String {
    format!("{count} item{}", if count == "1" { "" } else { "s" })
}

fn ranges(noun: &str, ranges: &[Range]) -> String {
    let one = |range: &Range| {
        if range.from == range.to {
            range.from.to_string()
        } else {
            format!("{} to {}", range.from, range.to)
        }
    };
    match ranges {
        [] => String::new(),
        [only] if only.from == only.to => format!("{noun} {}", only.from),
        _ => format!("{noun}s {}", list(ranges.iter().map(one), "and")),
    }
}

fn capitalized(text: &str) -> String {
    let mut chars = text.chars();
    chars
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(chars)
        .collect()
}
