//! A message whose type a team has declared with a template.

use std::sync::Arc;

use super::tree::Field;
use crate::base::text::is_capitals;
use crate::dialect::Lowering;
use crate::dialect::facts::{FormatFault, Usage};
use crate::dialect::field_value::{self, Reading, Values};
use crate::schema::{Format, Kind, Part, Party};

/// The template's part for a field.
pub fn part<'f>(field: &Field, format: &'f Format, text: &str) -> Option<&'f Arc<Part>> {
    let key = field.known.map_or(field.key.slice(text), |it| &it.code);
    format.parts.field(key)
}

pub fn reading<'a>(field: &Field, part: &'a Part, text: &'a str, is_live: bool) -> Reading<'a, 'a> {
    let first_line = field.filled().next().unwrap_or(field.value);
    field_value::read(first_line.slice(text), part, is_live)
}

/// Lowers a key of the team's own, and a value of a set or a number. True if that is all of the field.
pub fn lower(field: &Field, part: &Arc<Part>, values: &mut Values, out: &mut Lowering) -> bool {
    if field.known.is_none() {
        let key = out.slice(field.key);
        out.occurrence(key, Kind::Field, Some(&part.entry), Usage::Mention);
    }
    if part.is_closed() {
        values.lower(&reading(field, part, out.text, out.is_live), part, out);
    }
    part.is_closed()
}

/// Judges the roles of a `FROM` field, which are the codes from `first_code` on.
pub fn check_senders(format: &Arc<Format>, first_code: usize, out: &mut Lowering) {
    // `from=` may also name agents, whose roles we do not know.
    let is_role = |party: &Party| {
        let is_known = |name| out.scope.any_case(out.dialect, Kind::Role, name).is_some();
        matches!(party, Party::Named(name) if is_capitals(name) || is_known(name))
    };
    if !format.from.iter().any(is_role) {
        return;
    }
    for code in &out.facts.occurrences[first_code..] {
        let written = code.span.slice(out.text);
        let role = code.entry.as_ref().map_or(written, |entry| &entry.code);
        if code.kind == Kind::Role && !format.from.iter().any(|party| party.is(role)) {
            let fault = FormatFault::WrongSender(Arc::clone(format));
            out.facts.format_faults.push((code.span, fault));
        }
    }
}
