//! What makes text the start of a message, and keeps English and code from being taken for one.

use chumsky::prelude::*;

use crate::base::text::{distance, is_capitals, is_word_char, words};
use crate::dialect::parts::{digits, leading, not_before, run, spaces};
use crate::dialect::template::{placeholder, starts_with_placeholder};
use crate::schema::{Dialect, Kind, Scope, is_greek_letter};

/// `sender -> receiver:`
#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub sender: &'a str,
    pub receivers: &'a str,
}

fn name<'a>() -> impl Parser<'a, &'a str, &'a str> + Copy {
    let letter = any()
        .filter(|c: &char| is_word_char(*c) || matches!(c, '.' | '*'))
        .and_is(just("->").not());
    just('@').or_not().ignore_then(
        placeholder()
            .ignored()
            .or(letter.ignored())
            .repeated()
            .at_least(1)
            .to_slice(),
    )
}

pub fn route(line: &str) -> Option<(Route<'_>, &str)> {
    let arrow = just("->").or(just("→")).padded_by(spaces());
    let receivers = name()
        .separated_by(one_of(",+").padded_by(spaces()))
        .at_least(1)
        .to_slice();
    let route = name()
        .then_ignore(arrow)
        .then(receivers)
        .then_ignore(spaces().then(just(':')).then(spaces()));
    leading(
        route.map(|(sender, receivers)| Route { sender, receivers }),
        line,
    )
}

pub struct Head<'a> {
    /// `!!` or `..`
    pub urgency: Option<&'a str>,
    pub opening: Opening<'a>,
    /// The rest of the line. It starts with the opening, unless that is a status or an address.
    pub rest: &'a str,
}

pub enum Opening<'a> {
    Status(Status<'a>),
    /// `? coder:`, `! coder:` or `-> coder:`
    Address {
        sign: &'a str,
        agent: &'a str,
    },
    /// `@coder [ … ]`, a lock, or `DONE`: the tokens say the rest.
    Bare,
}

pub struct Status<'a> {
    pub word: &'a str,
    /// Digits fused to it: the progress, or for `epsilon` the severity.
    pub digits: Option<&'a str>,
    /// The code that it is, or is one edit from, in lower case.
    pub meant: String,
}

/// How sure the surroundings make us that a message starts here.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Expect {
    /// After `. ` in a message.
    MidLine,
    /// At the start of a line that could also be English or a continuation.
    Maybe,
    /// After `a -> b:`, or at the top of a message file.
    Surely,
}

pub fn head<'a>(text: &'a str, expect: Expect, scope: &Scope) -> Option<Head<'a>> {
    let urgency = just("!!").or(just("..")).to_slice().then_ignore(spaces());
    let (urgency, text) = leading(urgency.or_not(), text)?;
    let expect = if urgency.is_some() && expect == Expect::Maybe {
        Expect::Surely
    } else {
        expect
    };
    if let Some((status, rest)) = status(text, expect, scope) {
        return Some(Head {
            urgency,
            opening: Opening::Status(status),
            rest,
        });
    }
    if expect == Expect::MidLine {
        return None;
    }
    let sign = choice((just("->"), just("?"), just("!"))).to_slice();
    if let Some(((sign, agent), rest)) = leading(
        sign.then_ignore(spaces())
            .then(name())
            .then_ignore(just(':')),
        text,
    ) && !rest.starts_with(|c: char| !c.is_whitespace())
    {
        return Some(Head {
            urgency,
            opening: Opening::Address { sign, agent },
            rest,
        });
    }
    starts_bare(text, expect).then_some(Head {
        urgency,
        opening: Opening::Bare,
        rest: text,
    })
}

fn task<'a>() -> impl Parser<'a, &'a str, ()> + Copy {
    just('T')
        .then(choice((digits(), just("#"), placeholder())))
        .ignored()
}

fn starts_bare(text: &str, expect: Expect) -> bool {
    let assignment = just('@')
        .then(name())
        .then(spaces())
        .then(just('[').ignored().or(task()))
        .ignored();
    let done = just("DONE")
        .then(spaces())
        .then(task().or(just('.').or_not().then(end()).ignored()))
        .ignored();
    let any_keyword = choice((
        just("PROTO:"),
        just("HOOK:"),
        just("?nextT"),
        just("DONE"),
        just("@"),
    ))
    .ignored();
    leading(assignment.or(done), text).is_some()
        || leading(super::token::lock(), text).is_some()
        || (expect == Expect::Surely && leading(any_keyword, text).is_some())
}

fn status<'a>(text: &'a str, expect: Expect, scope: &Scope) -> Option<(Status<'a>, &'a str)> {
    let letters = &text[..text
        .find(|c: char| !c.is_ascii_alphabetic())
        .unwrap_or(text.len())];
    let whole = words(text.get(..text.len().min(40)).unwrap_or(letters))
        .next()
        .filter(|word| text.starts_with(word))?;
    let after_lower_case = letters
        .char_indices()
        .skip(1)
        .find(|(_, c)| c.is_ascii_uppercase());
    let spellings = [
        Some(whole),
        Some(&letters[..after_lower_case.map_or(letters.len(), |(at, _)| at)]),
        Some(letters),
        ["T", "P", "BATCH"]
            .into_iter()
            .find_map(|fused| letters.strip_suffix(fused)),
    ];
    let known = |word: &&str| {
        scope
            .any_case(Dialect::AgentSpeak, Kind::State, word)
            .is_some()
    };
    let word = spellings
        .into_iter()
        .flatten()
        .find(known)
        .or(spellings[1])
        .filter(|word| !word.is_empty())?;
    let (digits, rest) = leading(digits().or_not(), &text[word.len()..])?;
    let fused = digits.is_some() || rest.starts_with(char::is_alphanumeric);
    if !fits_after_status(rest, fused) {
        return None;
    }
    let next = rest.trim_start();
    let has_task = leading(task(), rest).is_some();
    let has_code = || {
        leading(run(is_word_char), next)
            .is_some_and(|(code, _)| is_capitals(code) && scope.team(code).is_some())
    };
    let has_severity = |text| leading(just('P').then(digits_or_placeholder()), text).is_some();
    let meant = match scope.any_case(Dialect::AgentSpeak, Kind::State, word) {
        Some(entry) => {
            // A capital letter alone, as in "Beta testing starts", is English.
            let marked = fused
                || next.is_empty()
                || leading(task(), next).is_some()
                || has_severity(next)
                || has_code();
            let acts = leading(
                one_of("+~!?")
                    .or(just('-'))
                    .then(not_before(char::is_whitespace)),
                next,
            )
            .is_some();
            let as_declared = entry.code == word
                && (entry.origin.is_none() || is_greek_letter(word) || expect != Expect::MidLine);
            (as_declared || marked || acts || expect == Expect::Surely)
                .then(|| entry.code.to_lowercase())?
        }
        None if is_greek_letter(word) => has_task.then(|| word.to_lowercase())?,
        None if has_task || has_severity(rest) || has_code() => {
            let mut statuses = scope.codes(Dialect::AgentSpeak, Kind::State);
            statuses
                .find(|entry| entry.code.len() > 3 && distance(word, &entry.code) == 1)?
                .code
                .to_lowercase()
        }
        None => return None,
    };
    Some((
        Status {
            word,
            digits,
            meant,
        },
        rest,
    ))
}

fn digits_or_placeholder<'a>() -> impl Parser<'a, &'a str, &'a str> + Copy {
    choice((digits(), just("#"), placeholder()))
}

/// False where the word goes on as a name in code or English: `delta_x`, `betaVersion`, `alpha = 0.5`.
fn fits_after_status(rest: &str, fused: bool) -> bool {
    let capitals = run(|c| c.is_ascii_uppercase())
        .filter(|code: &&str| code.len() > 1)
        .then(not_before(char::is_lowercase));
    let suffix = choice((
        task(),
        just('P').then(digits_or_placeholder()).ignored(),
        capitals.ignored(),
    ));
    if rest.starts_with(char::is_alphanumeric) && leading(suffix, rest).is_none() {
        return false;
    }
    let after = rest.trim_start_matches(char::is_alphanumeric);
    let assigns = spaces().then(one_of("+-*/:").or_not()).then(just('='));
    let member = one_of(".-/'’").then(any().filter(|c: &char| c.is_alphanumeric()));
    let call = one_of("([").then(not_before(char::is_whitespace));
    let setting = just(':').then(run(char::is_whitespace)).then(digits());
    let in_code = leading(
        member.ignored().or(call.ignored()).or(setting.ignored()),
        after,
    )
    .is_some();
    let is_placeholder =
        starts_with_placeholder(after) || leading(super::token::bracketed_word(), after).is_some();
    !after.starts_with('_')
        && leading(assigns, after).is_none()
        && (fused || is_placeholder || !in_code)
}
