//! What the rest of the crate knows of LIACL.

use jiff::civil::DateTime;

use super::record::LiaclRecord;
use super::tree::Tree;
use super::{english, fields, scan, slot};
use crate::dialect::facts::{Fields, Message, Occurrence, Slot};
use crate::dialect::{
    CardLayout, Delimiters, Detection, JsonForm, Language, Lowering, MessageView, Snippet,
};
use crate::schema::{Forms, Kind, Scope};

const DELIMITERS: Delimiters = Delimiters {
    opening: "@MSG",
    closing: "@END",
    opening_prefix: "@M",
    sign: '@',
};

pub struct Liacl;

impl Language for Liacl {
    fn detection(&self) -> Detection {
        Detection {
            name_endings: &["IACL", "iacl"],
            mark: Some(b'@'),
            delimiters: Some(DELIMITERS),
            runs_on: false,
            is_sent_in_json: false,
        }
    }

    fn scan<'a>(&self, lines: &[&'a str], out: &mut Lowering<'a, '_>) {
        scan::lines(lines, out);
    }

    fn fields<'a>(&self, view: MessageView<'a>) -> Option<Fields<'a>> {
        fields::of(view)
    }

    fn quiet_codes(&self, view: MessageView) -> Vec<Occurrence> {
        fields::codes(view)
    }

    fn standalone(&self, view: MessageView) -> String {
        let (message, text) = (view.message, view.document);
        unindented(
            message.source(text).into_owned(),
            &text[..message.span.start],
        )
    }

    fn may_go_on(&self, message: &Message) -> bool {
        match message.tree() {
            Tree::Message(message) => message.end.is_none(),
            Tree::Index(index) => index.end.is_none(),
            Tree::Fetch(_) => false,
        }
    }

    fn english(&self, view: MessageView) -> String {
        english::read_out(view)
    }

    fn json(&self) -> JsonForm {
        JsonForm::of::<LiaclRecord>()
    }

    fn card(&self) -> CardLayout {
        use Kind::{Domain, Error, Operation, Prefix, Priority, Role, State, Type};
        CardLayout {
            syntax: "LIACL lines: @MSG type priority YYYYMMDD-HHMM, FROM:role TO:role, ---, KEY: value, ---, @END",
            kinds: &[
                Type, Priority, State, Operation, Error, Prefix, Role, Domain,
            ],
            labels: &[(State, "STATE")],
            self_explanatory: &[State],
            by_alias: &[],
        }
    }

    fn slot(&self, before: &str, within: Option<&Message>) -> Slot {
        slot::at(before, within)
    }

    fn around_key(&self, in_header: bool) -> (&'static str, &'static str) {
        ("\n", if in_header { ":" } else { ": " })
    }

    fn snippets(&self, scope: &Scope, forms: Forms, now: DateTime) -> Vec<Snippet> {
        slot::snippets(scope, forms, now)
    }
}

/// The first line has lost its indentation, which ends `before`, so the others lose as much.
fn unindented(source: String, before: &str) -> String {
    let (above, margin) = before.split_at(before.trim_end_matches([' ', '\t']).len());
    let starts_line = above.is_empty() || above.ends_with(['\n', '\r']);
    let mut later_lines = source.lines().skip(1);
    let is_indented = |line: &str| line.starts_with(margin) || line.trim().is_empty();
    if starts_line && !margin.is_empty() && later_lines.all(is_indented) {
        source.replace(&format!("\n{margin}"), "\n")
    } else {
        source
    }
}
