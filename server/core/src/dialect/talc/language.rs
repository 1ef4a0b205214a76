//! What the rest of the crate knows of TALC.

use jiff::civil::DateTime;

use super::record::{self, TalcRecord};
use super::{english, fields, scan, slot};
use crate::dialect::facts::{Fields, Message, Occurrence, Slot};
use crate::dialect::{
    CardLayout, Detection, JsonForm, Language, Level, Lowering, MessageView, Snippet,
};
use crate::schema::{Forms, Kind, Scope};

pub struct Talc;

impl Language for Talc {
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

    fn fields<'a>(&self, view: MessageView<'a>) -> Option<Fields<'a>> {
        Some(fields::of(view))
    }

    fn quiet_codes(&self, view: MessageView) -> Vec<Occurrence> {
        fields::codes(view)
    }

    fn standalone(&self, view: MessageView) -> String {
        view.message.source(view.document).into_owned()
    }

    fn may_go_on(&self, _: &Message) -> bool {
        false
    }

    fn english(&self, view: MessageView) -> String {
        english::read_out(view)
    }

    fn json(&self) -> JsonForm {
        JsonForm::of::<TalcRecord>()
    }

    fn has_levels(&self) -> bool {
        true
    }

    fn at_level(&self, view: MessageView, level: Level) -> String {
        record::at_level(view, level)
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
