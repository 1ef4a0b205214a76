//! What the rest of the crate knows of LIACL.

use jiff::civil::DateTime;

use super::record::LiaclRecord;
use super::{english, scan, slot};
use crate::dialect::facts::{Message, Slot};
use crate::dialect::{
    CardLayout, Delimiters, Detection, Edge, Grammar, JsonForm, Lowering, Snippet,
};
use crate::schema::{Forms, Kind, Scope};

const DELIMITERS: Delimiters = Delimiters {
    opening: "@MSG",
    closing: "@END",
    opening_prefix: "@M",
    sign: '@',
};

pub struct Liacl;

impl Grammar for Liacl {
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

    fn standalone(&self, text: &str, message: &Message) -> String {
        unindented(&message.source(text), &text[..message.span.start])
    }

    fn may_go_on(&self, text: &str, message: &Message) -> bool {
        let written = message.span.slice(text);
        let is_closed = !message.unclosed && DELIMITERS.edge(written) == Some(Edge::Closing);
        !is_closed && !is_fetch(written)
    }

    fn english(&self, source: &str, scope: &Scope) -> String {
        english::read_out(source, scope)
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

/// A fetch is one line, and needs no `@END`.
fn is_fetch(message: &str) -> bool {
    const FETCH: &str = "@MEM-FETCH";
    message
        .get(..FETCH.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(FETCH))
}

/// The first line has lost its indentation, which ends `before`, so the others lose as much.
fn unindented(source: &str, before: &str) -> String {
    let (above, margin) = before.split_at(before.trim_end_matches([' ', '\t']).len());
    let starts_line = above.is_empty() || above.ends_with(['\n', '\r']);
    let mut later_lines = source.lines().skip(1);
    if starts_line && later_lines.all(|line| line.starts_with(margin) || line.trim().is_empty()) {
        source.replace(&format!("\n{margin}"), "\n")
    } else {
        source.to_owned()
    }
}
