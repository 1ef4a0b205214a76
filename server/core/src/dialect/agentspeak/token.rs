//! The words and signs of a message's details. Anything unknown is free text, so this never fails.

use chumsky::prelude::*;

use crate::dialect::number;
use crate::dialect::parts::{digits, not_before, run, spaces};
use crate::dialect::template::placeholder;

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    pub kind: Is<'a>,
    /// White space or a line end stands before it.
    pub spaced: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Is<'a> {
    /// The start of a line that continues the message.
    Break,
    Placeholder,
    Ellipsis,
    Quoted,
    Lock(Lock<'a>),
    /// `>>` or `<<`, with its tasks. A team's own ids give none.
    Depends {
        arrow: &'a str,
        tasks: Vec<Range<'a>>,
    },
    Lines(Vec<Range<'a>>),
    Task(u64),
    Severity,
    Attempt {
        fraction: &'a str,
        number: u64,
        of: u64,
    },
    /// The digits of `3items`.
    Items(&'a str),
    /// `PROTO:v2.0`, `HOOK:verify` or `?nextT`, by its keyword.
    Keyword(&'a str),
    /// The sign of `+x`, `-x`, `~x`, `!x` or `?x`.
    Action,
    Arrow,
    Agent,
    Word,
    /// `[`, `]`, `(`, `)`, `,`, `:` or any other single character.
    Mark(char),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lock<'a> {
    /// `+lock`, `-lock` or `!lock`
    pub verb: &'a str,
    /// Each file with its qualifier.
    pub files: Vec<(&'a str, Option<&'a str>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range<'a> {
    pub text: &'a str,
    pub from: u64,
    pub to: u64,
}

impl Token<'_> {
    pub fn is(&self, mark: char) -> bool {
        self.kind == Is::Mark(mark)
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// A word, a file name or a path.
fn word<'a>() -> impl Parser<'a, &'a str, &'a str> + Copy {
    run(is_letter)
        .separated_by(one_of(".-/'’"))
        .at_least(1)
        .to_slice()
}

pub fn bracketed_word<'a>() -> impl Parser<'a, &'a str, &'a str> + Copy {
    run(|c| is_letter(c) || c == '?' || c == '-')
        .delimited_by(just('['), just(']'))
        .to_slice()
}

pub fn lock<'a>() -> impl Parser<'a, &'a str, Lock<'a>> + Copy {
    let is_file = |name: &&str| crate::base::text::is_capitals(name) || name.contains(['.', '/']);
    // In `+lockVF. tsc clean` and `-lockVF-log` the code stops at the sign.
    let code = run(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_')
        .filter(|code: &&str| crate::base::text::is_capitals(code))
        .then_ignore(not_before(is_letter))
        .then_ignore(one_of("./").then(run(char::is_lowercase)).not());
    let qualifier = none_of("()")
        .repeated()
        .to_slice()
        .delimited_by(just('('), just(')'));
    let file = choice((
        code,
        placeholder(),
        bracketed_word(),
        word().filter(is_file),
    ))
    .then(qualifier.or_not());
    // After a space only a short code or a file name goes on with the list: `-lock DONE` names no file.
    let spaced = just(' ')
        .ignore_then(file)
        .filter(|(name, _): &(&str, _)| name.len() <= 3 || !crate::base::text::is_capitals(name));
    let next = choice((
        just(',').ignore_then(file.or(spaced)),
        just('+').ignore_then(code.map(|code| (code, None))),
    ));
    let files =
        file.or(spaced)
            .map(|first| vec![first])
            .foldl(next.repeated(), |mut files, file| {
                files.push(file);
                files
            });
    let verb = one_of("+-!").then(just("lock")).to_slice();
    let none = not_before(|c| is_letter(c) || c == '-').map(|()| Vec::new());
    verb.then(files.or(none))
        .map(|(verb, files)| Lock { verb, files })
}

/// `L140-166,170`, `T4-6,T9`: ranges after a letter, which later ones may repeat.
fn ranges<'a>(letter: char) -> impl Parser<'a, &'a str, Vec<Range<'a>>> + Copy {
    let bound = just(letter).or_not().ignore_then(digits()).map(number);
    let range = bound
        .then(one_of("-–").ignore_then(bound).or_not())
        .then_ignore(not_before(is_letter))
        .map_with(|(from, to), extra| Range {
            text: extra.slice(),
            from,
            to: to.unwrap_or(from),
        });
    let comma = just(',').then(just(' ').then(just(letter).rewind()).or_not());
    just(letter)
        .rewind()
        .ignore_then(range.separated_by(comma).at_least(1).collect())
}

fn token<'a>() -> impl Parser<'a, &'a str, Is<'a>> + Copy {
    // A code may be fused to a task or a severity: `deltaT3VF`.
    let ends = not_before(|c| is_letter(c) && !c.is_ascii_uppercase());
    let quoted = |open: char, close: char| {
        none_of([open, close])
            .repeated()
            .delimited_by(just(open), just(close))
    };
    let arrow = just(">>").or(just("<<")).to_slice();
    let fraction = digits().then_ignore(just('/')).then(digits());
    let attempt = fraction.map_with(|(this, of), extra| Is::Attempt {
        fraction: extra.slice(),
        number: number(this),
        of: number(of),
    });
    let keyword = just("PROTO")
        .or(just("HOOK"))
        .to_slice()
        .then_ignore(just(':'))
        .then_ignore(word().or_not());
    let lettered = choice((
        one_of("TLP")
            .then(just('#').or(placeholder().to('#')))
            .map(|_| Is::Placeholder),
        ranges('L').map(Is::Lines),
        just('T')
            .ignore_then(digits())
            .then_ignore(ends)
            .map(|id| Is::Task(number(id))),
        just('P').then(digits()).then(ends).map(|_| Is::Severity),
        just("attempt:").ignore_then(spaces()).ignore_then(attempt),
        digits()
            .then_ignore(
                just(' ')
                    .or_not()
                    .then(just("item"))
                    .then(just('s').or_not())
                    .then(not_before(is_letter)),
            )
            .map(Is::Items),
        keyword.map(Is::Keyword),
        word().map(|_| Is::Word),
    ));
    let signed = choice((
        arrow
            .then(just(' ').or_not().ignore_then(ranges('T')).or_not())
            .map(|(arrow, tasks)| Is::Depends {
                arrow,
                tasks: tasks.unwrap_or_default(),
            }),
        placeholder().or(bracketed_word()).map(|_| Is::Placeholder),
        just("...").or(just("…")).map(|_| Is::Ellipsis),
        choice((quoted('"', '"'), quoted('`', '`'), quoted('“', '”'))).map(|()| Is::Quoted),
        lock().map(Is::Lock),
        just("?nextT").to_slice().map(Is::Keyword),
        just("->").or(just("→")).map(|_| Is::Arrow),
        one_of("+-~!?")
            .then(
                any()
                    .filter(|c: &char| is_letter(*c) || "._{$<[\"`/".contains(*c))
                    .rewind(),
            )
            .map(|_| Is::Action),
        just('@').then(word()).map(|_| Is::Agent),
        any().map(Is::Mark),
    ));
    lettered.or(signed)
}

/// Adds the tokens of `text` to `tokens`.
pub fn read<'a>(text: &'a str, tokens: &mut Vec<Token<'a>>) {
    let token = token().map_with(|kind, extra| (kind, extra.slice()));
    let spaced = run(char::is_whitespace).or_not().then(token);
    let all = spaced
        .map(|(space, (kind, text))| Token {
            text,
            kind,
            spaced: space.is_some(),
        })
        .repeated()
        .collect::<Vec<_>>();
    tokens.extend(
        all.then_ignore(spaces())
            .parse(text)
            .into_output()
            .unwrap_or_default(),
    );
}
