//! A TALC line as tokens, without its dress.

use super::escape::trim;
use crate::base::text::{after_alphanumerics, is_capitals, trim_start};
use crate::dialect::dress::{COLONS, Key, Line, MARKS, Marker};
use crate::dialect::facts::Place;
use crate::dialect::template::{self, has_placeholder, is_omission, leading_placeholder};
use crate::dialect::{is_digits, tokens};
use crate::schema::{self, Dialect, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A whole message. The tokens of its parts follow.
    Message,
    /// A line that is no message.
    Other,
    Version,
    /// The text between two bars. The tokens inside it follow.
    Part,
    Omission,
    Key,
    Value,
    /// What stands before the `[` in the value of `R`.
    Count,
    OpenBracket,
    CloseBracket,
    /// A whole result. The tokens inside it follow.
    Item,
    Label,
    Name,
    Location,
    Priority,
}

pub type Tokens<'a> = tokens::Tokens<'a, Kind>;

/// The message on a trimmed line, if it holds one.
pub fn find_message(line: &str, place: Place) -> Option<Line<'_>> {
    let is_dedicated = matches!(place, Place::Dedicated | Place::Json);
    // A table row may start with `T1|` too.
    if line.starts_with("T1|") && (place != Place::Prose || has_key(line)) {
        return Some(Line::bare(line));
    }
    // Most lines of prose end here.
    if !is_dedicated && !line.contains("T1") {
        return None;
    }
    if is_dedicated && template::control(line).is_some() {
        return None;
    }
    let is_tight = |text: &str| {
        text["T1".len()..]
            .trim_start_matches(MARKS)
            .starts_with('|')
    };
    let has_version = |text: &str| match version(text) {
        Some(version) => is_dedicated || (version == "T1" && is_tight(text) && has_key(text)),
        None => false,
    };
    // In `T: T1` the text before the version is no lead-in, but the start of a message.
    let is_lead_in = |text: &str| {
        text.is_empty() || (!text.contains('|') && find_message(text.trim(), place).is_none())
    };
    if let Some(found) = Line::find(line, has_version).filter(|found| is_lead_in(found.lead_in)) {
        return is_sent(&found, place).then_some(found);
    }

    // Where all is TALC, a wrong or missing version is a mistake in a message.
    let found = Line::undress(line);
    let is_heading = matches!(found.marker, Some(Marker::Heading(_)));
    let is_message = has_key(found.content) || found.content.starts_with("T:");
    let is_whole = found.marks.is_empty() || found.is_wrapped();
    let found = if is_whole { found } else { Line::bare(line) };
    (is_dedicated && is_message && !is_heading && !line.starts_with('#')).then_some(found)
}

/// Whether a dressed line is a message, and not a sentence about one.
fn is_sent(line: &Line, place: Place) -> bool {
    let is_comment = line.marker == Some(Marker::Heading(1)) || line.lead_in.starts_with('#');
    let has_remark = line.inner_closer().is_some() && closer_of_version(line).is_none();
    let has_words = !line.lead_in.is_empty() && !line.lead_in.ends_with('>');
    let is_quoted = place == Place::Prose && (line.is_code_span() || has_words);
    // A card gives the syntax as `TALC line: T1|KEY:value`.
    let is_described = has_words && place != Place::Dedicated && !has_known_key(line.content);
    !is_comment && !has_remark && !is_quoted && !is_described
}

/// `T` and digits, as the whole of the first part.
fn version(text: &str) -> Option<&str> {
    let end = text.find(|c: char| !c.is_ascii_alphanumeric());
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    let rest = rest.trim_start_matches(MARKS).trim_start();
    let is_version = word.strip_prefix(['T', 't']).is_some_and(is_digits);
    (is_version && (rest.is_empty() || rest.starts_with('|'))).then_some(word)
}

/// The second `**` of `**T1**|T:a`.
fn closer_of_version<'a>(line: &Line<'a>) -> Option<&'a str> {
    let closer = line.inner_closer()?;
    let after_version = &line.content[version(line.content)?.len()..];
    let rest = after_version.strip_prefix(closer)?.trim_start();
    (rest.is_empty() || rest.starts_with('|')).then_some(closer)
}

fn has_key(line: &str) -> bool {
    keys(line).any(is_capitals)
}

fn has_known_key(line: &str) -> bool {
    let codes = &Vocabulary::of(Dialect::Talc).codes;
    keys(line).any(|key| codes.exact(schema::Kind::Field, key).is_some())
}

fn keys(line: &str) -> impl Iterator<Item = &str> {
    let later_parts = line.split('|').skip(1);
    later_parts.filter_map(|part| Some(part.split_once(COLONS)?.0.trim_matches(MARKS)))
}

pub fn lex<'a>(line: &Line<'a>, tokens: &mut Tokens<'a>) {
    tokens.undress_line(line, "");
    tokens.push(Kind::Message, line.content);
    let mut rest = line.content;
    if let Some(closer) = closer_of_version(line) {
        let (version, after) = rest.split_at(rest.find(closer).unwrap_or(0));
        tokens.push(Kind::Version, version);
        tokens.undress(closer, "");
        rest = after.split_once('|').map_or("", |(_, parts)| parts);
    }
    rest = trim_start(rest);
    while !rest.is_empty() {
        let after = part(rest, tokens);
        rest = trim_start(after.strip_prefix('|').unwrap_or(after));
    }
}

/// Lexes the part that starts `text`, and returns what follows it.
fn part<'a>(text: &'a str, tokens: &mut Tokens<'a>) -> &'a str {
    let key = key(text);
    let value = key.map_or(text, |key| key.rest);
    let is_free_text = key.is_some_and(|key| key.name == "NL");
    let length = if is_free_text {
        value.len()
    } else {
        value_length(value)
    };
    let (value, after) = value.split_at(length);
    let (whole, value) = (trim(&text[..text.len() - after.len()]), trim(value));

    let is_first = tokens.list.len() == 1;
    if is_first && key.is_none() && !whole.contains('[') {
        tokens.push(Kind::Version, whole);
        return after;
    }
    tokens.push(Kind::Part, whole);
    match key {
        Some(key) => {
            tokens.undress_key(&key);
            tokens.push(Kind::Key, key.name.trim_end());
        }
        None if is_omission(whole) || has_placeholder(whole) => tokens.push(Kind::Omission, whole),
        None => {}
    }
    tokens.push(Kind::Value, value);
    let has_results =
        key.is_some_and(|key| key.name.starts_with('R') && key.name.trim_end() == "R");
    if has_results || (!is_free_text && value.as_bytes().contains(&b'[')) {
        brackets(value, has_results, tokens);
    }
    after
}

fn key(text: &str) -> Option<Key<'_>> {
    let dressed = Key::leading(text, |byte| byte.is_ascii_uppercase());
    dressed.or_else(|| {
        let end = text.find([':', '|', '[', '{', '$', '<', '\\'])?;
        let (name, after) = text.split_at(end);
        let rest = after.strip_prefix(':').filter(|_| !name.is_empty())?;
        Some(Key {
            opening: &name[..0],
            name,
            closing: &after[..1],
            rest,
        })
    })
}

/// Up to the next bar outside brackets.
fn value_length(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = split_at_sign(rest, |c| c == '|' || c == '[').1;
        if !rest.starts_with('[') {
            return text.len() - rest.len();
        }
        rest = split_at_sign(rest, |c| c == ']').1;
    }
}

fn brackets<'a>(value: &'a str, mut has_results: bool, tokens: &mut Tokens<'a>) {
    let (before, mut rest) = split_at_sign(value, |c| c == '[');
    if has_results {
        tokens.push(Kind::Count, before.trim());
    }
    while let Some((open, after)) = rest.split_at_checked(1) {
        tokens.push(Kind::OpenBracket, open);
        let (inside, after) = split_at_sign(after, |c| c == ']');
        if has_results {
            items(inside, tokens);
            has_results = false;
        }
        let Some((close, after)) = after.split_at_checked(1) else {
            return;
        };
        tokens.push(Kind::CloseBracket, close);
        rest = split_at_sign(after, |c| c == '[').1;
    }
}

fn items<'a>(list: &'a str, tokens: &mut Tokens<'a>) {
    let mut rest = trim_start(list);
    while !rest.is_empty() {
        let label = rest.starts_with("V:").then(|| &rest[..1]);
        let (name, after) = item_text(&rest[label.map_or(0, |_| 2)..], &['@', '|']);
        let location = after.strip_prefix('@').map(|text| item_text(text, &['|']));
        let after = location.map_or(after, |(_, after)| after);
        let priority = after.strip_prefix('|');
        let priority = priority.map(|text| split_at_sign(text, char::is_whitespace));
        let after = priority.map_or(after, |(_, after)| after);

        tokens.push(Kind::Item, &rest[..rest.len() - after.len()]);
        let inner = [
            (Kind::Label, label),
            (Kind::Name, Some(name)),
            (Kind::Location, location.map(|(text, _)| text)),
            (Kind::Priority, priority.map(|(text, _)| text)),
        ];
        for (kind, text) in inner {
            if let Some(text) = text {
                tokens.push(kind, text);
            }
        }
        rest = trim_start(after);
    }
}

/// A space that no `V:` or `...` follows belongs to the item, although it should be escaped.
fn item_text<'a>(text: &'a str, ends: &[char]) -> (&'a str, &'a str) {
    let mut rest = text;
    loop {
        rest = split_at_sign(rest, |c| ends.contains(&c) || c.is_whitespace()).1;
        let next = trim_start(rest);
        let starts_item = ["V:", "...", "…"]
            .iter()
            .any(|start| next.starts_with(start));
        if next.len() == rest.len() || next.is_empty() || starts_item {
            return text.split_at(text.len() - rest.len());
        }
        rest = next;
    }
}

/// Splits before the first such sign that is neither escaped nor in a placeholder.
fn split_at_sign(text: &str, is_sign: impl Fn(char) -> bool) -> (&str, &str) {
    let mut chars = text.chars();
    loop {
        let rest = after_alphanumerics(chars.as_str());
        chars = rest.chars();
        match chars.next() {
            None => return (text, rest),
            Some('\\') => _ = chars.next(),
            Some(c) if is_sign(c) => return text.split_at(text.len() - rest.len()),
            Some(c) if template::STARTS.contains(&c) => {
                if let Some(found) = leading_placeholder(rest).filter(|found| !spans_values(found))
                {
                    chars = rest[found.len()..].chars();
                }
            }
            Some(_) => {}
        }
    }
}

/// A `{` in one value and a `}` in a later one make no placeholder.
fn spans_values(text: &str) -> bool {
    let mut later_words = text.split(char::is_whitespace).skip(1);
    let has_item = later_words.any(|word| word.starts_with("V:"));
    has_key(text) || has_item || (text.contains('@') && !text.starts_with("{{@"))
}
