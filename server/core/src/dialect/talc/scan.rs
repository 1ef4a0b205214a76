//! Lines as facts.

use super::lower;
use super::tree::Tree;
use crate::base::text::is_capitals;
use crate::dialect::facts::{Facts, Place};
use crate::dialect::{Lowering, is_digits, template};
use crate::schema::{Dialect, Scope};

pub fn lines<'a>(lines: &[&'a str], out: &mut Lowering<'a, '_>) {
    for line in lines.iter().map(|line| line.trim_start()) {
        if out.place == Place::Dedicated && line.starts_with('#') {
            out.comment(line.trim_end());
        } else if starts_message(line, out.place) {
            lower::message(&Tree::of(line), out);
        }
    }
}

/// The facts of one message on its own.
pub fn alone(source: &str, scope: &Scope) -> Facts {
    Lowering::alone(Dialect::Talc, source, scope, lines)
}

fn starts_message(line: &str, place: Place) -> bool {
    let has_key = || {
        line.split('|').skip(1).any(|part| {
            part.split_once(':')
                .is_some_and(|(key, _)| is_capitals(key))
        })
    };
    match place {
        Place::Plain => line.starts_with("T1|"),
        // A table row may start with `T1|` too.
        Place::Prose => line.starts_with("T1|") && has_key(),
        Place::Dedicated | Place::Json => {
            let version = line.split('|').next().unwrap_or(line).trim_end();
            let is_version = version.strip_prefix(['T', 't']).is_some_and(is_digits);
            template::control(line).is_none()
                && (is_version || has_key() || version.starts_with("T:"))
        }
    }
}
