//! What the rest of the crate knows of teams' formats.

use jiff::civil::DateTime;
use serde::de::Error;

use super::fields;
use super::record::{self, Record};
use super::tree::Tree;
use crate::dialect::facts::{Fields, Message, Slot};
use crate::dialect::{
    CardLayout, Detection, JsonForm, Keys, Language, Lowering, MessageView, Snippet,
};
use crate::schema::{Forms, Scope};

/// It has no words or syntax of its own. Each `Format` brings those, so the search, the card and
/// completion start from the formats and not from here.
pub struct Team;

impl Language for Team {
    fn detection(&self) -> Detection {
        Detection {
            name_endings: &[],
            mark: None,
            delimiters: None,
            runs_on: false,
            is_sent_in_json: false,
        }
    }

    fn scan<'a>(&self, _: &[&'a str], _: &mut Lowering<'a, '_>) {}

    fn fields<'a>(&self, view: MessageView<'a>) -> Option<Fields<'a>> {
        let message = view.message;
        let (head, extent) = (message.head(), message.span);
        Some(fields::of(view.tree(), view.text(), head, extent))
    }

    fn standalone(&self, view: MessageView) -> String {
        view.message.source(view.document).into_owned()
    }

    fn may_go_on(&self, message: &Message) -> bool {
        !message.tree::<Tree>().is_closed()
    }

    fn english(&self, view: MessageView) -> String {
        record::english(view.tree(), view.text())
    }

    fn json(&self) -> JsonForm {
        JsonForm {
            line: |view, _| {
                let record = Record::of(view.tree(), view.text());
                serde_json::to_string(&record).expect("every key is a string")
            },
            keys: |_, _| Keys::new(),
            from_object: |_| Err(Error::custom("a team's format is not written from JSON")),
        }
    }

    fn card(&self) -> CardLayout {
        CardLayout::default()
    }

    fn slot(&self, _: &str, _: Option<&Message>) -> Slot {
        Slot::default()
    }

    fn around_key(&self, is_opening_marker: bool) -> (&'static str, &'static str) {
        if is_opening_marker {
            ("", "\n")
        } else {
            ("\n", "")
        }
    }

    fn snippets(&self, _: &Scope, _: Forms, _: DateTime) -> Vec<Snippet> {
        Vec::new()
    }
}
