//! What completion offers.

use jiff::civil::DateTime;
use jiff::tz::Offset;

use super::fields::known_key;
use super::grammar;
use super::lexer::{self, Tokens};
use super::tree::Part;
use crate::dialect::dress::Line;
use crate::dialect::facts::{Expected, Place, Slot};
use crate::dialect::{Snippet, last_word};
use crate::schema::Kind;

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
    let line = lexer::find_message(lead, Place::Dedicated).unwrap_or(Line::bare(lead));
    let mut tokens = Tokens::new(lead);
    lexer::lex(&line, &mut tokens);
    let mut last_part = None;
    grammar::parse(&tokens.list, |item| {
        last_part = item.tree.and_then(|tree| tree.parts.into_vec().pop());
    });

    let after_bar = lead.ends_with('|');
    if let Some(Part::Unclosed(_)) = last_part {
        return after_bar.then_some(Expected::Code(Kind::Priority, ""));
    }
    match last_part.as_ref().and_then(Part::field) {
        Some(field) if field.key.slice(lead) == "NL" => None,
        _ if after_bar => Some(Expected::Field),
        Some(field) if field.value.is_empty() => {
            let kind = known_key(field.key.slice(lead))?.takes?;
            Some(Expected::Code(kind, ""))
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
