//! TALC: one message to a line, `T1|KEY:value|…`.

mod english;
mod lower;
mod record;
mod tree;

pub(crate) use record::{TalcRecord, at_level};

use super::{Grammar, Lowering, Snippet, last_word};
use crate::dialect::facts::{Expected, Message, Place, Slot};
use crate::schema::{Dialect, Forms, Kind, Scope, Vocabulary};
use tree::Tree;

pub struct Talc;

impl Grammar for Talc {
    fn scan<'a>(&self, lines: &[&'a str], out: &mut Lowering<'a, '_>) {
        for line in lines.iter().map(|line| line.trim_start()) {
            if out.place == Place::Dedicated && line.starts_with('#') {
                out.comment(line.trim_end());
            } else if starts_message(line, out.place) {
                lower::message(&Tree::of(line), out);
            }
        }
    }

    fn english(&self, source: &str, scope: &Scope) -> String {
        english::read_out(source, scope)
    }

    fn slot(&self, before: &str, _: Option<&Message>) -> Slot {
        let word = last_word(before);
        let lead = before[..before.len() - word.len()].trim_start();
        let tree = Tree::of(lead);
        let fits = match tree.parts.last() {
            _ if lead.is_empty() => vec![Expected::Message],
            Some(part) if part.key == Some("NL") => Vec::new(),
            Some(part) if part.unclosed.is_some() => Vec::from_iter(
                lead.ends_with('|')
                    .then_some(Expected::Code(Kind::Priority, "")),
            ),
            _ if lead.ends_with('|') => vec![Expected::Field],
            Some(part) if part.value.is_empty() => {
                let field = part
                    .key
                    .and_then(|key| Vocabulary::of(Dialect::Talc).codes.exact(Kind::Field, key));
                field
                    .and_then(|field| field.takes)
                    .map(|kind| Expected::Code(kind, ""))
                    .into_iter()
                    .collect()
            }
            _ => Vec::new(),
        };
        Slot {
            typed: word.len(),
            fits,
        }
    }

    fn around_key(&self, _: bool) -> (&'static str, &'static str) {
        ("|", ":")
    }

    fn snippets(&self, _: &Scope, _: Forms, now: jiff::civil::DateTime) -> Vec<Snippet> {
        let seconds = jiff::tz::Offset::UTC
            .to_timestamp(now)
            .map_or(0, |time| time.as_second());
        let bodies = [
            ("results", "R:1[V:${5:key}@${6:location}|${7:2}]"),
            ("values", "K:${5:name}=${6:value}"),
            ("action", "A:${5:action}"),
            ("diff", "D:~${5:path}"),
            ("text", "NL:$5"),
        ];
        let snippet = |(name, body)| Snippet {
            label: format!("T1 {name}"),
            meaning: format!("A message with {name}"),
            body: format!("T1|T:${{1:type}}|S:${{2:c}}|F:$3|TO:$4|TS:{seconds}|{body}"),
        };
        bodies.map(snippet).into()
    }
}

fn starts_message(line: &str, place: Place) -> bool {
    let has_key = || {
        line.split('|').skip(1).any(|part| {
            part.split_once(':')
                .is_some_and(|(key, _)| crate::base::text::is_capitals(key))
        })
    };
    match place {
        Place::Plain => line.starts_with("T1|"),
        // A table row may start with `T1|` too.
        Place::Prose => line.starts_with("T1|") && has_key(),
        Place::Dedicated | Place::Json => {
            let version = line.split('|').next().unwrap_or(line).trim_end();
            let is_version = version
                .strip_prefix(['T', 't'])
                .is_some_and(super::is_digits);
            super::template::control(line).is_none()
                && (is_version || has_key() || version.starts_with("T:"))
        }
    }
}
