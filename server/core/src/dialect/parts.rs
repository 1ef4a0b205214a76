//! Small parsers that the dialects share.

use std::cell::Cell;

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
pub fn leading<'a, O>(parser: impl Parser<'a, &'a str, O>, input: &'a str) -> Option<(O, &'a str)> {
    // Unlike `lazy`, this never walks the rest, so many calls on one long line stay linear.
    let end = Cell::new(None);
    let stop = parser.map_with(|output, extra| end.set(Some((output, extra.span().end))));
    stop.parse(input);
    end.take().map(|(output, end)| (output, &input[end..]))
}
