//! What the rest of the crate knows of AgentSpeak.

use jiff::civil::DateTime;

use super::record::AgentSpeakRecord;
use super::{english, scan, slot, standalone};
use crate::dialect::facts::{Message, Slot};
use crate::dialect::{CardLayout, Detection, JsonForm, Language, Lowering, MessageView, Snippet};
use crate::schema::{Forms, Kind, Scope};

pub struct AgentSpeak;

impl Language for AgentSpeak {
    fn detection(&self) -> Detection {
        Detection {
            name_endings: &["peak", "PEAK"],
            mark: None,
            delimiters: None,
            runs_on: true,
            is_sent_in_json: false,
        }
    }

    fn scan<'a>(&self, lines: &[&'a str], out: &mut Lowering<'a, '_>) {
        scan::lines(lines, out);
    }

    fn standalone(&self, view: MessageView) -> String {
        standalone::source(view)
    }

    fn inherits(&self, message: &Message) -> bool {
        standalone::inherited_route(message).is_some()
    }

    fn may_go_on(&self, _: &Message) -> bool {
        true
    }

    fn english(&self, view: MessageView) -> String {
        english::read_out(view)
    }

    fn json(&self) -> JsonForm {
        JsonForm::of::<AgentSpeakRecord>()
    }

    fn card(&self) -> CardLayout {
        CardLayout {
            syntax: "AgentSpeak: status, task (T3), files, actions, lines (L9-12)",
            kinds: &[Kind::State, Kind::Priority, Kind::Action, Kind::Category],
            labels: &[(Kind::Priority, "Severity")],
            self_explanatory: &[],
            by_alias: &[],
        }
    }

    fn slot(&self, before: &str, within: Option<&Message>) -> Slot {
        slot::at(before, within)
    }

    fn snippets(&self, _: &Scope, _: Forms, _: DateTime) -> Vec<Snippet> {
        slot::snippets()
    }
}
