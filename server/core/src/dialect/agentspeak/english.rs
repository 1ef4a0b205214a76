//! A message in plain English.

use super::lexer::{Is, Lock, Meaning, Range, Token, Word, ranges};
use super::tree::{Head, Lead, Opening, Status, Tree};
use crate::base::text::list;
use crate::dialect::expand::Expander;
use crate::dialect::{MessageView, is_digits, number};
use crate::schema::{Dialect, Kind};

pub fn read_out(view: MessageView) -> String {
    let tree: &Tree = view.tree();
    let narrator = Narrator {
        view,
        expander: Expander::new(view),
    };
    let mut lines = Vec::new();
    if let Some(route) = tree.route {
        let [from, to] = [route.sender, route.receivers].map(|name| narrator.expander.expand(name));
        lines.push(format!("From {from} to {to}."));
    }
    lines.extend(
        tree.preamble
            .iter()
            .map(|line| narrator.expander.expand(*line)),
    );
    lines.extend(tree.head.map(|head| narrator.sentence(head, tree)));
    lines.join("\n")
}

struct Narrator<'a> {
    view: MessageView<'a>,
    expander: Expander<'a>,
}

impl Narrator<'_> {
    fn meaning(&self, kind: Kind, code: &str) -> String {
        let entry = self.view.scope.any_case(Dialect::AgentSpeak, kind, code);
        entry.map_or(code.into(), |entry| entry.meaning.clone())
    }

    /// The meaning, for the middle of a sentence.
    fn words(&self, kind: Kind, code: &str) -> String {
        self.meaning(kind, code).to_lowercase()
    }

    fn sentence(&self, head: Head, tree: &Tree) -> String {
        let opening = match head.opening {
            Opening::Status(status) => self.status(status, tree.lead()),
            Opening::Address { sign, agent } => {
                let words = match self.view.slice(sign) {
                    "?" => "Question for",
                    "!" => "Problem for",
                    _ => "Over to",
                };
                format!("{words} {}", self.view.slice(agent))
            }
            Opening::Bare(_) => String::new(),
        };
        let details = self.details(tree.details());
        let details = details.trim_start_matches([':', ',', '.', ';', ' ']);

        let mut english = match head.urgency {
            Some(sign) => format!("{}. ", self.meaning(Kind::Action, self.view.slice(sign))),
            None => String::new(),
        };
        english += &match details {
            _ if opening.is_empty() => capitalized(details),
            "" => opening,
            _ if details.starts_with('\n') => format!("{opening}:{details}"),
            _ => format!("{opening}: {details}"),
        };
        if !english.ends_with(['.', '!', '?', ':']) {
            english.push('.');
        }
        english
    }

    fn status(&self, status: Status, lead: Lead) -> String {
        let mut english = self.meaning(Kind::State, self.view.slice(status.word));
        let notes = self.notes(status, lead);
        if !notes.is_empty() {
            english += &format!(" ({})", notes.join(", "));
        }
        let tasks: Vec<String> = lead
            .task_ids(self.view.text())
            .map(|id| id.to_string())
            .collect();
        match tasks.as_slice() {
            [] => {}
            [only] => english += &format!(", task {only}"),
            _ => english += &format!(", tasks {}", list(tasks, "and")),
        }
        if !lead.subjects.is_empty() {
            let names = lead.names().map(|name| self.expander.expand(name));
            english += &format!(", {}", list(names, "and"));
        }
        english
    }

    /// What goes in parentheses after the status.
    fn notes(&self, status: Status, lead: Lead) -> Vec<String> {
        let view = self.view;
        let (grade, progress) = match status.meaning {
            Meaning::Bug => (status.digits, None),
            _ => (None, status.digits),
        };
        let severity = grade.or(lead.severity().map(|severity| severity.range));
        let mut notes = Vec::new();
        notes.extend(
            severity
                .map(|code| format!("{} severity", self.words(Kind::Priority, view.slice(code)))),
        );
        notes.extend(progress.map(|digits| format!("{}%", view.slice(digits))));
        notes.extend(lead.qualifier_word(view.text()).map(|word| match word {
            "?" => "needs an answer".into(),
            "BATCH" => self.words(Kind::Keyword, word),
            "retry" | "fail" => self.words(Kind::Keyword, &format!("!{word}")),
            _ if is_digits(word) => items(word),
            _ => self.words(Kind::Category, word),
        }));
        notes.extend(
            lead.all(Is::Placeholder)
                .map(|token| view.slice(token.range).to_owned()),
        );
        notes
    }

    fn details(&self, tokens: &[Token]) -> String {
        let mut english = String::new();
        let (mut is_changing, mut owes_space) = (false, false);
        for (index, token) in tokens.iter().enumerate() {
            let (kind, before) = (token.kind, tokens[..index].last());
            let joins_words = kind.is == Is::Action(b'+')
                && kind.joins()
                && before.is_some_and(|word| word.kind.is_word());
            let starts_line = before.is_none_or(|before| before.kind.is == Is::Break);
            let heads_list = tokens
                .get(index + 1)
                .is_some_and(|next| next.kind.is_mark(b':'));
            let words = match kind.is {
                _ if joins_words => "and".into(),
                Is::Arrow if is_changing => "to".into(),
                Is::Severity if starts_line || heads_list => {
                    self.words(Kind::Priority, self.view.slice(token.range))
                }
                _ => self.token(token),
            };

            let starts_clause = matches!(
                kind.is,
                Is::Action(_) | Is::Lock | Is::Depends | Is::Attempt | Is::Keyword
            );
            if starts_clause && !joins_words {
                is_changing = kind.is == Is::Action(b'~');
                if kind.spaced && english.ends_with(|c: char| c.is_alphanumeric() || c == ')') {
                    english.push(',');
                }
            }
            let is_bare_arrow = kind.is == Is::Depends && self.view.slice(token.range).len() == 2;
            let is_sign = matches!(kind.is, Is::Action(_) | Is::Arrow) || is_bare_arrow;
            let needs_space = kind.is != Is::Break && (kind.spaced || is_sign || owes_space);
            if needs_space && !english.ends_with(['\n', '(', '[']) {
                english.push(' ');
            }
            english += &words;
            owes_space = is_sign
                || (kind.is_mark(b':') && before.is_some_and(|label| self.is_spelled_out(label)));
        }
        english
    }

    fn is_spelled_out(&self, token: &Token) -> bool {
        matches!(token.kind.is, Is::Severity | Is::Task)
            || self.expander.expand(token.range) != self.view.slice(token.range)
    }

    /// What a token says wherever it stands.
    fn token(&self, token: &Token) -> String {
        let text = self.view.slice(token.range);
        match token.kind.is {
            Is::Break => "\n".into(),
            Is::Action(_) => self.words(Kind::Action, text),
            Is::Arrow => self.words(Kind::Action, "->"),
            Is::Lock => Lock::leading(text).map_or(text.into(), |lock| self.lock(&lock)),
            Is::Depends => {
                let (arrow, tasks) = text.split_at(2);
                spaced(
                    self.words(Kind::Action, arrow),
                    &read_ranges("task", tasks.trim_start(), 'T'),
                )
            }
            Is::Lines => format!("at {}", read_ranges("line", text, 'L')),
            Is::Task => format!("task {}", number(&text[1..])),
            Is::Attempt => {
                let fraction = text.trim_start_matches(|c: char| !c.is_ascii_digit());
                format!("attempt {}", fraction.replace('/', " of "))
            }
            Is::Items => items(text.trim_end_matches(|c: char| !c.is_ascii_digit())),
            Is::Keyword => {
                let (keyword, value) = text.split_once(':').unwrap_or((text, ""));
                spaced(self.words(Kind::Keyword, keyword), value)
            }
            Is::Agent => format!("for {}", self.expander.expand_text(&text[1..])),
            Is::Word(Word::Done) => self.words(Kind::Keyword, text),
            _ => self.expander.expand(token.range),
        }
    }

    fn lock(&self, lock: &Lock) -> String {
        let verb = self.words(Kind::Action, lock.verb);
        if lock.files.is_empty() {
            return format!("{verb} all files");
        }
        let files = lock.files.iter().map(|file| {
            let name = self.expander.expand_text(file.name);
            file.qualifier
                .map_or(name.clone(), |note| format!("{name} ({note})"))
        });
        format!("{verb} {}", list(files, "and"))
    }
}

fn spaced(first: String, second: &str) -> String {
    if second.is_empty() {
        first
    } else {
        format!("{first} {second}")
    }
}

fn items(count: &str) -> String {
    format!("{count} item{}", if count == "1" { "" } else { "s" })
}

fn read_ranges(noun: &str, text: &str, letter: char) -> String {
    let ranges: Vec<Range> = ranges(text, letter).collect();
    let one = |range: &Range| {
        if range.from == range.to {
            range.from.to_string()
        } else {
            format!("{} to {}", range.from, range.to)
        }
    };
    match ranges.as_slice() {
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
