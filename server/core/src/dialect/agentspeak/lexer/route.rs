//! `sender -> receiver:`

use super::words::{after_placeholder, before};
use crate::base::text::is_word_char;
use crate::dialect::dress::COLONS;

const ARROWS: [&str; 5] = ["->", "→", "-->", "–>", "—>"];

#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub sender: &'a str,
    arrow: &'a str,
    pub receivers: &'a str,
    /// With the spaces after it.
    colon: &'a str,
    /// The rest of the line.
    pub rest: &'a str,
}

/// The route that starts `line`.
pub fn route(line: &str) -> Option<Route<'_>> {
    let (sender, rest) = name(line)?;
    let rest = rest.trim_start();
    let after_arrow = ARROWS.iter().find_map(|arrow| rest.strip_prefix(arrow))?;
    let arrow = before(rest, after_arrow);

    let names = after_arrow.trim_start();
    let (_, mut rest) = name(names)?;
    while let Some((_, later)) = next_name(rest) {
        rest = later;
    }
    let receivers = before(names, rest);
    let rest = rest.trim_start();
    let after_colon = rest.strip_prefix(COLONS)?.trim_start();
    Some(Route {
        sender,
        arrow,
        receivers,
        colon: before(rest, after_colon),
        rest: after_colon,
    })
}

impl<'a> Route<'a> {
    /// Its signs that are not standard, each with the text that is.
    pub fn dress(self) -> impl Iterator<Item = (&'a str, &'static str)> {
        let arrow = (!matches!(self.arrow, "->" | "→")).then_some((self.arrow, "->"));
        let standard = if self.rest.is_empty() { ":" } else { ": " };
        let colon = (!self.colon.starts_with(':')).then_some((self.colon, standard));
        arrow.into_iter().chain(colon)
    }
}

fn next_name(text: &str) -> Option<(&str, &str)> {
    name(text.trim_start().strip_prefix([',', '+'])?.trim_start())
}

/// An agent's name without its `@`, and what follows it.
pub fn name(text: &str) -> Option<(&str, &str)> {
    let start = text.strip_prefix('@').unwrap_or(text);
    let mut rest = start;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
        if rest.starts_with("->") || rest.starts_with("-->") {
            break;
        }
        let after_letter = rest.strip_prefix(|c| is_word_char(c) || c == '.' || c == '*');
        match after_letter.or_else(|| after_placeholder(rest)) {
            Some(later) => rest = later,
            None => break,
        }
    }
    (rest.len() < start.len()).then(|| (before(start, rest), rest))
}
