//! The three dialects. Each parses lines into a tree of its own and lowers that to `facts::Facts`.
//!
//! Parsers accept the shapes of words and never fail. Whether a word is a known code is left to the rules.

pub mod agentspeak;
mod expand;
pub mod facts;
pub mod liacl;
mod lowering;
pub(crate) mod record;
pub mod talc;
pub mod template;

pub use lowering::Lowering;

use crate::dialect::facts::{Message, Slot};
use crate::schema::{Dialect, Forms, Scope};

/// All that the rest of the crate asks of a dialect.
pub trait Grammar: Sync {
    /// Finds the messages in consecutive `lines`, which are slices of the text being lowered.
    fn scan<'a>(&self, lines: &[&'a str], out: &mut Lowering<'a, '_>);

    /// One message in plain English, with its codes spelled out.
    fn english(&self, source: &str, scope: &Scope) -> String;

    /// What fits after `before`, the start of a line. `within` is the message that the line belongs to.
    fn slot(&self, before: &str, within: Option<&Message>) -> Slot;

    /// What stands before and after the key of a new field. `\n` is a line break in the message.
    fn around_key(&self, _in_header: bool) -> (&'static str, &'static str) {
        ("", "")
    }

    /// A skeleton for each kind of message. `now` is the UTC time.
    fn snippets(&self, scope: &Scope, forms: Forms, now: jiff::civil::DateTime) -> Vec<Snippet>;
}

/// A message to fill in, in the snippet syntax that editors share.
pub struct Snippet {
    pub label: String,
    pub meaning: String,
    pub body: String,
}

pub fn grammar(dialect: Dialect) -> &'static dyn Grammar {
    match dialect {
        Dialect::Liacl => &liacl::Liacl,
        Dialect::AgentSpeak => &agentspeak::AgentSpeak,
        Dialect::Talc => &talc::Talc,
    }
}

/// Digits as a number. One too large to hold is as wrong as the largest that fits.
fn number(digits: &str) -> u64 {
    digits.parse().unwrap_or(u64::MAX)
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `#12 is still open` continues a message.
fn is_comment(line: &str) -> bool {
    line.strip_prefix('#')
        .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
}

/// The word that ends `before`: what a completion replaces.
fn last_word(before: &str) -> &str {
    &before[before
        .trim_end_matches(crate::base::text::is_word_char)
        .len()..]
}

/// Small parsers that the dialects share.
mod parts {
    use chumsky::prelude::*;

    pub fn run<'a>(of: impl Fn(char) -> bool + Copy) -> impl Parser<'a, &'a str, &'a str> + Copy {
        any()
            .filter(move |c: &char| of(*c))
            .repeated()
            .at_least(1)
            .to_slice()
    }

    pub fn digits<'a>() -> impl Parser<'a, &'a str, &'a str> + Copy {
        run(|c| c.is_ascii_digit())
    }

    pub fn spaces<'a>() -> impl Parser<'a, &'a str, ()> + Copy {
        any().filter(|c: &char| c.is_whitespace()).repeated()
    }

    /// Consumes nothing, and fails before a character of this class.
    pub fn not_before<'a>(class: fn(char) -> bool) -> impl Parser<'a, &'a str, ()> + Copy {
        any().filter(move |c: &char| class(*c)).not()
    }

    /// Runs `parser` on the start of `input`, and returns its output with the rest.
    pub fn leading<'a, O>(
        parser: impl Parser<'a, &'a str, O>,
        input: &'a str,
    ) -> Option<(O, &'a str)> {
        // Unlike `lazy`, this never walks the rest, so many calls on one long line stay linear.
        let end = std::cell::Cell::new(None);
        let stop = parser.map_with(|output, extra| end.set(Some((output, extra.span().end))));
        stop.parse(input);
        end.take().map(|(output, end)| (output, &input[end..]))
    }
}
