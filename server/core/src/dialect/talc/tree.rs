//! The grammar of a TALC line. Slices keep their escapes.

use chumsky::prelude::*;

use crate::dialect::parts::{digits, leading, run, spaces};
use crate::dialect::template::placeholder;

pub struct Tree<'a> {
    pub line: &'a str,
    /// `None` if the line starts with a key.
    pub version: Option<&'a str>,
    pub parts: Vec<Part<'a>>,
}

#[derive(Clone, Copy)]
pub struct Part<'a> {
    pub text: &'a str,
    /// `None` if the part has no colon.
    pub key: Option<&'a str>,
    pub value: &'a str,
    /// A `[` that is never closed. The part then runs to the end of the line.
    pub unclosed: Option<&'a str>,
}

/// An escape, a placeholder, or one character that is none of `special`.
fn atom<'a>(special: &'static str) -> impl Parser<'a, &'a str, ()> + Copy {
    let placeholder = placeholder().filter(|text: &&str| !spans_values(text));
    choice((
        just('\\').then(any()).ignored(),
        placeholder.ignored(),
        none_of(special).ignored(),
    ))
}

/// A `{` in one value and a `}` in a later one make no placeholder.
fn spans_values(text: &str) -> bool {
    let has_key = |part: &str| {
        part.split_once(':')
            .is_some_and(|(key, _)| crate::base::text::is_capitals(key))
    };
    let has_item = text
        .split(char::is_whitespace)
        .skip(1)
        .any(|word| word.starts_with("V:"));
    text.split('|').skip(1).any(has_key)
        || has_item
        || (text.contains('@') && !text.starts_with("{{@"))
}

/// Without the spaces around it, except one that a backslash escapes.
fn trim(text: &str) -> &str {
    let text = text.trim_start();
    let bare = text.trim_end();
    let escapes = (bare.len() - bare.trim_end_matches('\\').len()) % 2 == 1;
    if escapes && text[bare.len()..].starts_with(' ') {
        &text[..=bare.len()]
    } else {
        bare
    }
}

impl<'a> Tree<'a> {
    pub fn of(line: &'a str) -> Self {
        let line = trim(line);
        let to_the_end = just('[').to_slice().then_ignore(any().repeated()).map(Some);
        let bracket = atom("]")
            .repeated()
            .delimited_by(just('['), just(']'))
            .to(None)
            .recover_with(via_parser(to_the_end));
        let value = atom("|[")
            .to(None)
            .or(bracket)
            .repeated()
            .fold(None, Option::or);
        let key = run(|c| !":|[{$<\\".contains(c)).then_ignore(just(':'));
        let free_text = spaces()
            .ignore_then(just("NL").to_slice())
            .then_ignore(just(':'))
            .map(Some);
        let part = free_text
            .then(any().repeated().to_slice().map(|text| (text, None)))
            .or(key
                .or_not()
                .then(value.map_with(|unclosed, extra| (extra.slice(), unclosed))))
            .map_with(|(key, (value, unclosed)), extra| Part {
                text: trim(extra.slice()),
                key: key.map(str::trim),
                value: trim(value),
                unclosed,
            });
        let mut parts: Vec<Part> = part
            .separated_by(just('|'))
            .collect()
            .parse(line)
            .into_output()
            .unwrap_or_default();
        let version = parts
            .first()
            .filter(|part| part.key.is_none() && part.unclosed.is_none())
            .map(|part| part.text);
        parts.drain(..usize::from(version.is_some()));
        parts.pop_if(|part| part.text.is_empty());
        Self {
            line,
            version,
            parts,
        }
    }
}

/// `n[V:key@location|priority …]`
pub struct Results<'a> {
    pub count: &'a str,
    pub items: Vec<Item<'a>>,
}

pub struct Item<'a> {
    pub text: &'a str,
    /// The `V` of `V:`.
    pub label: Option<&'a str>,
    pub key: &'a str,
    pub location: Option<&'a str>,
    pub priority: Option<&'a str>,
}

impl<'a> Results<'a> {
    pub fn of(value: &'a str) -> Self {
        let gap = run(char::is_whitespace);
        // A space that no `V:` or `...` follows belongs to the item, although it should be escaped.
        let next_item = gap
            .then(choice((just("V:"), just("..."), just("…"), just("]"))))
            .ignored();
        let text = |special| {
            choice((
                gap.and_is(next_item.not()).ignored(),
                atom(special).and_is(gap.not()),
            ))
            .repeated()
            .to_slice()
        };
        let label = just("V").to_slice().then_ignore(just(':'));
        let priority = atom("]").and_is(gap.not()).repeated().to_slice();
        let item = group((
            label.or_not(),
            text("@|]"),
            just('@').ignore_then(text("|]")).or_not(),
            just('|').ignore_then(priority).or_not(),
        ))
        .map_with(|(label, key, location, priority), extra| Item {
            text: extra.slice(),
            label,
            key,
            location,
            priority,
        })
        .filter(|item: &Item| !item.text.is_empty());
        let items = just('[')
            .ignore_then(spaces())
            .ignore_then(item.then_ignore(spaces()).repeated().collect());
        let results = atom("[").repeated().to_slice().then(items.or_not());
        let ((count, items), _) = leading(results, value).unwrap_or(((value, None), value));
        Self {
            count: count.trim(),
            items: items.unwrap_or_default(),
        }
    }
}

/// `+path:from-to`
pub struct Diff<'a> {
    pub sign: Option<char>,
    pub path: &'a str,
    /// The whole range, and its two ends.
    pub lines: Option<(&'a str, &'a str, &'a str)>,
}

impl<'a> Diff<'a> {
    pub fn of(value: &'a str) -> Self {
        let sign = value.chars().next().filter(|sign| "+-~".contains(*sign));
        let rest = &value[usize::from(sign.is_some())..];
        let range = digits().then(just('-').ignore_then(digits()).or_not());
        let with_lines = rest.rsplit_once(':').and_then(|(path, lines)| {
            let (from, to) = range.parse(lines).into_output()?;
            Some((path, Some((lines, from, to.unwrap_or(from)))))
        });
        let (path, lines) = with_lines.unwrap_or((rest, None));
        Self { sign, path, lines }
    }
}

/// A backslash before any other character stands for itself, as in a Windows path.
pub fn unescape(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let escaped = chars.next_if(|next| c == '\\' && "|[]@ \\n".contains(*next));
        plain.push(escaped.map_or(c, |next| if next == 'n' { '\n' } else { next }));
    }
    plain
}
