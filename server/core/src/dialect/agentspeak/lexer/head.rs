//! What makes text the start of a message, and keeps English and code from being taken for one.

use super::lock::Lock;
use super::route::name;
use super::token::Meaning;
use super::words::{after_bracketed_word, after_digits, after_numbered, after_run, before};
use crate::base::text::{distance, is_capitals, is_word_char, words};
use crate::dialect::template::starts_with_placeholder;
use crate::schema::{Dialect, Entry, Kind, Scope, is_greek_letter};

/// No status is longer, with the codes that are fused to it.
const MAX_STATUS_BYTES: usize = 40;

pub struct Head<'a> {
    /// `!!` or `..`
    pub urgency: Option<&'a str>,
    pub opening: Opening<'a>,
    /// The rest of the line. It starts with the opening, if that is bare.
    pub rest: &'a str,
}

pub enum Opening<'a> {
    Status(Status<'a>),
    /// `? coder:`, `! coder:` or `-> coder:`
    Address {
        sign: &'a str,
        agent: &'a str,
    },
    /// `@coder [ … ]`, a lock, or `DONE`: the details say the rest.
    Bare,
}

pub struct Status<'a> {
    pub word: &'a str,
    pub digits: Option<&'a str>,
    pub meaning: Meaning,
    /// A task, a severity, a code or an action goes with it, so it cannot be English.
    pub is_marked: bool,
}

/// How sure the surroundings make us that a message starts here.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expect {
    /// After `. ` in a message.
    MidLine,
    /// At the start of a line that could also be English or a continuation.
    Maybe,
    /// After `a -> b:`, or at the top of a message file.
    Surely,
}

pub fn head<'a>(line: &'a str, expect: Expect, scope: &Scope) -> Option<Head<'a>> {
    let after_urgency = line.strip_prefix("!!").or(line.strip_prefix(".."));
    let urgency = after_urgency.map(|rest| before(line, rest));
    let text = after_urgency.map_or(line, str::trim_start);
    let expect = match expect {
        Expect::Maybe if urgency.is_some() => Expect::Surely,
        other => other,
    };
    let (opening, rest) = match status(text, expect, scope) {
        Some((status, rest)) => (Opening::Status(status), rest),
        None if expect == Expect::MidLine => return None,
        None => {
            address(text).or_else(|| starts_bare(text, expect).then_some((Opening::Bare, text)))?
        }
    };
    Some(Head {
        urgency,
        opening,
        rest,
    })
}

pub fn starts_with_status(line: &str, scope: &Scope) -> bool {
    head(line, Expect::Maybe, scope).is_some_and(|head| matches!(head.opening, Opening::Status(_)))
}

fn address(text: &str) -> Option<(Opening<'_>, &str)> {
    let after_sign = text.strip_prefix("->").or(text.strip_prefix(['?', '!']))?;
    let (agent, rest) = name(after_sign.trim_start())?;
    let rest = rest.strip_prefix(':')?;
    let sign = before(text, after_sign);
    ends_word(rest).then_some((Opening::Address { sign, agent }, rest))
}

fn ends_word(rest: &str) -> bool {
    !rest.starts_with(|c: char| !c.is_whitespace())
}

fn has_task(text: &str) -> bool {
    after_numbered(text, 'T').is_some()
}

fn has_severity(text: &str) -> bool {
    after_numbered(text, 'P').is_some()
}

fn starts_bare(text: &str, expect: Expect) -> bool {
    const KEYWORDS: [&str; 5] = ["PROTO:", "HOOK:", "?nextT", "DONE", "@"];
    let after_agent = text
        .strip_prefix('@')
        .and_then(name)
        .map(|(_, rest)| rest.trim_start());
    let after_done = text.strip_prefix("DONE").map(str::trim_start);
    after_agent.is_some_and(|rest| rest.starts_with('[') || has_task(rest))
        || after_done.is_some_and(|rest| matches!(rest, "" | ".") || has_task(rest))
        || Lock::leading(text).is_some()
        || (expect == Expect::Surely && KEYWORDS.iter().any(|word| text.starts_with(word)))
}

fn status<'a>(text: &'a str, expect: Expect, scope: &Scope) -> Option<(Status<'a>, &'a str)> {
    let (word, entry) = status_word(text, scope)?;
    let after_word = &text[word.len()..];
    let rest = after_digits(after_word).unwrap_or(after_word);
    let digits = Some(before(after_word, rest)).filter(|digits| !digits.is_empty());
    let is_fused = digits.is_some() || rest.starts_with(char::is_alphanumeric);
    if !fits_after_status(rest, is_fused) {
        return None;
    }

    let next = rest.trim_start();
    let has_code = || {
        let code = before(next, next.trim_start_matches(is_word_char));
        is_capitals(code) && scope.team(code).is_some()
    };
    let acts = || {
        next.strip_prefix(['+', '~', '!', '?', '-'])
            .is_some_and(|rest| !rest.starts_with(char::is_whitespace))
    };
    let is_marked = is_fused || has_task(next) || has_severity(next) || has_code() || acts();
    let meant = match entry {
        Some(entry) => {
            // A capital letter alone, as in "Beta testing starts", is English.
            let may_start =
                entry.origin.is_none() || is_greek_letter(word) || expect != Expect::MidLine;
            let is_sure = is_marked || next.is_empty() || expect == Expect::Surely;
            (is_sure || (entry.code == word && may_start)).then_some(entry.code.as_str())?
        }
        None if is_greek_letter(word) => has_task(rest).then_some(word)?,
        None if has_task(rest) || has_severity(rest) || has_code() => misspelt(word, scope)?,
        None => return None,
    };
    let meaning = Meaning::of(meant);
    Some((
        Status {
            word,
            digits,
            meaning,
            is_marked,
        },
        rest,
    ))
}

/// The word that would be the status, without what is fused to it, and its entry if it has one.
fn status_word<'a, 's>(text: &'a str, scope: &'s Scope) -> Option<(&'a str, Option<&'s Entry>)> {
    let start = &text[..text.floor_char_boundary(MAX_STATUS_BYTES)];
    let whole = words(start).next().filter(|word| text.starts_with(word))?;
    let letters = before(
        text,
        text.trim_start_matches(|c: char| c.is_ascii_alphabetic()),
    );
    let next_capital = letters
        .bytes()
        .skip(1)
        .position(|byte| byte.is_ascii_uppercase());
    let before_capital = next_capital.map_or(letters, |at| &letters[..=at]);
    let unfused = ["T", "P", "BATCH"]
        .into_iter()
        .find_map(|fused| letters.strip_suffix(fused));

    let spellings = [whole, before_capital, letters].into_iter().chain(unfused);
    for word in spellings {
        if let Some(entry) = scope.any_case(Dialect::AgentSpeak, Kind::State, word) {
            return Some((word, Some(entry)));
        }
    }
    (!before_capital.is_empty()).then_some((before_capital, None))
}

fn misspelt<'s>(word: &str, scope: &'s Scope) -> Option<&'s str> {
    let mut statuses = scope.codes_like(Dialect::AgentSpeak, Kind::State, word);
    let near = statuses.find(|entry| entry.code.len() > 3 && distance(word, &entry.code) == 1);
    near.map(|entry| entry.code.as_str())
}

/// False where the word goes on as a name in code or English: `delta_x`, `betaVersion`, `alpha = 0.5`.
fn fits_after_status(rest: &str, is_fused: bool) -> bool {
    let has_code = || {
        let after = after_run(rest, |c| c.is_ascii_uppercase());
        after.is_some_and(|after| {
            before(rest, after).len() > 1 && !after.starts_with(char::is_lowercase)
        })
    };
    if rest.starts_with(char::is_alphanumeric)
        && !(has_task(rest) || has_severity(rest) || has_code())
    {
        return false;
    }
    let after = rest.trim_start_matches(char::is_alphanumeric);
    let operator = after.trim_start();
    let assigns = operator
        .strip_prefix(['+', '-', '*', '/', ':'])
        .unwrap_or(operator)
        .starts_with('=');
    let is_placeholder = || starts_with_placeholder(after) || after_bracketed_word(after).is_some();
    !after.starts_with('_') && !assigns && (is_fused || is_placeholder() || !goes_on_as_code(after))
}

/// `.x`, `(x)` or `: 3`
fn goes_on_as_code(after: &str) -> bool {
    let member = after.strip_prefix(['.', '-', '/', '\'', '’']);
    let arguments = after.strip_prefix(['(', '[']);
    let setting = after
        .strip_prefix(':')
        .and_then(|rest| after_run(rest, char::is_whitespace));
    member.is_some_and(|name| name.starts_with(char::is_alphanumeric))
        || arguments.is_some_and(|rest| !rest.starts_with(char::is_whitespace))
        || setting.and_then(after_digits).is_some()
}
