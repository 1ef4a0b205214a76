//! What the rest of the crate knows of TALC.

use jiff::civil::DateTime;

use super::record::{self, TalcRecord};
use super::{english, scan, slot};
use crate::dialect::facts::{Message, Slot};
use crate::dialect::{CardLayout, Detection, Grammar, JsonForm, Level, Lowering, Snippet};
use crate::schema::{Forms, Kind, Scope};

pub struct Talc;

impl Grammar for Talc {
    fn detection(&self) -> Detection {
        Detection {
            // Lower-case "talc" is a mineral.
            name_endings: &["TALC"],
            mark: Some(b'|'),
            delimiters: None,
            runs_on: false,
            is_sent_in_json: true,
        }
    }

    fn scan<'a>(&self, lines: &[&'a str], out: &mut Lowering<'a, '_>) {
        scan::lines(lines, out);
    }

    /// A message is trimmed, so it gets back a last space that it escapes.
    fn standalone(&self, text: &str, message: &Message) -> String {
        let mut source = message.source(text).into_owned();
        let backslashes = source.len() - source.trim_end_matches('\\').len();
        if backslashes % 2 == 1 && text[message.span.end..].starts_with(' ') {
            source.push(' ');
        }
        source
    }

    fn may_go_on(&self, _: &str, _: &Message) -> bool {
        false
    }

    fn english(&self, source: &str, scope: &Scope) -> String {
        english::read_out(source, scope)
    }

    fn json(&self) -> JsonForm {
        JsonForm::of::<TalcRecord>()
    }

    fn has_levels(&self) -> bool {
        true
    }

    fn at_level(&self, source: &str, level: Level) -> String {
        record::at_level(source, level)
    }

    fn card(&self) -> CardLayout {
        CardLayout {
            syntax: "TALC line: T1|KEY:value|KEY:value",
            kinds: &[Kind::Field, Kind::State, Kind::Priority],
            labels: &[],
            self_explanatory: &[],
            by_alias: &[Kind::State],
        }
    }

    fn slot(&self, before: &str, _: Option<&Message>) -> Slot {
        slot::at(before)
    }

    fn around_key(&self, _: bool) -> (&'static str, &'static str) {
        ("|", ":")
    }

    fn snippets(&self, _: &Scope, _: Forms, now: DateTime) -> Vec<Snippet> {
        slot::snippets(now)
    }
}
