//! What completion offers.

use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::tree::Tree;
use crate::dialect::facts::{Expected, Slot};
use crate::dialect::{Snippet, last_word};
use crate::schema::{Dialect, Kind, Vocabulary};

pub fn at(before: &str) -> Slot {
    let word = last_word(before);
    let lead = before[..before.len() - word.len()].trim_start();
    Slot {
        typed: word.len(),
        fits: expected_after(lead).into_iter().collect(),
    }
}

fn expected_after(lead: &str) -> Option<Expected> {
    if lead.is_empty() {
        return Some(Expected::Message);
    }
    let after_bar = lead.ends_with('|');
    match Tree::of(lead).parts.last() {
        Some(part) if part.key == Some("NL") => None,
        Some(part) if part.unclosed.is_some() => {
            after_bar.then_some(Expected::Code(Kind::Priority, ""))
        }
        _ if after_bar => Some(Expected::Field),
        Some(part) if part.value.is_empty() => {
            let field = Vocabulary::of(Dialect::Talc)
                .codes
                .exact(Kind::Field, part.key?)?;
            Some(Expected::Code(field.takes?, ""))
        }
        _ => None,
    }
}

pub fn snippets(now: DateTime) -> Vec<Snippet> {
    let seconds = Offset::UTC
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
