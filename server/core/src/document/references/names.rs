//! The names of agents, skills and commands. Only the words around one show that it is a name.

use super::reference::{Found, Named, ReferenceKind};

const MAX_NAME_BYTES: usize = 100;
const MARKS: [char; 4] = ['`', '*', '"', '\''];
const HTTP_METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];
const AGENT_KEY: &str = "subagent_type";

/// ``the `linter` agent``, `the style-checker agent`, ``skill `ship` `` and `/ship`.
pub fn in_sentence(line: &str, found: &mut Found) {
    // Few lines have a name, and this spares the others the look at each word.
    if !line.contains('/') && !may_have_noun(line) {
        return;
    }
    let mut words = line.split_whitespace().peekable();
    let has_routes = line.contains(" route") || line.contains(" endpoint");
    let mut before = "";
    while let Some(word) = words.next() {
        let after = words.peek().copied().unwrap_or_default();
        let bare = without_punctuation(word);
        if let Some(name) = command(bare)
            .filter(|_| !has_routes && !HTTP_METHODS.contains(&without_punctuation(before)))
        {
            found.add(ReferenceKind::Name(Named::Command), name);
        } else if let Some(named) = introduced(before, word, after)
            && is_name(bare.trim_start_matches('@'))
        {
            found.add(ReferenceKind::Name(named), bare.trim_start_matches('@'));
        }
        before = word;
    }
}

fn introduced(before: &str, word: &str, after: &str) -> Option<Named> {
    let is_marked = word.starts_with(MARKS) && word.trim_end_matches(is_stop).ends_with(MARKS);
    let may_be_name = is_marked || (before.eq_ignore_ascii_case("the") && word.contains('-'));
    if !may_be_name {
        return None;
    }
    let kind_after = kind_of_noun(after).filter(|_| !word.ends_with(is_stop));
    let is_code = word.starts_with('`') && !before.ends_with(['.', ',']);
    kind_after.or_else(|| kind_of_noun(before).filter(|_| is_code))
}

fn may_have_noun(text: &str) -> bool {
    text.contains("gent") || text.contains("kill")
}

fn kind_of_noun(word: &str) -> Option<Named> {
    let noun = without_punctuation(word);
    let is = |known: &str| noun.eq_ignore_ascii_case(known);
    if is("agent") || is("subagent") || is("sub-agent") {
        return Some(Named::Agent);
    }
    is("skill").then_some(Named::Skill)
}

/// The name in `/ship`.
pub fn command(word: &str) -> Option<&str> {
    word.strip_prefix('/').filter(|name| is_name(name))
}

/// `subagent_type: "linter"`, in a line of any kind.
pub fn in_call(line: &str, found: &mut Found) {
    if !line.contains(AGENT_KEY) {
        return;
    }
    for rest in line.split(AGENT_KEY).skip(1) {
        let rest = rest.trim_start_matches(MARKS).trim_start();
        let Some(value) = rest.strip_prefix([':', '=']) else {
            continue;
        };
        let value = value.trim_start_matches(|c| c == ' ' || MARKS.contains(&c));
        let mut words = value.split(|c| " ,)".contains(c) || MARKS.contains(&c));
        if let Some(name) = words.next().filter(|name| is_name(name)) {
            found.add(ReferenceKind::Name(Named::Agent), name);
        }
    }
}

/// `agent: linter` and `skills: ship, review`. The last `key` also holds for the items of a list below it.
pub fn in_front_matter<'a>(line: &'a str, key: &mut &'a str, found: &mut Found) {
    let values = match (line.trim_start().strip_prefix("- "), line.split_once(':')) {
        (Some(item), _) => item,
        (None, Some((new_key, values))) => {
            *key = new_key;
            values
        }
        (None, None) => return,
    };
    let named = match *key {
        "agent" => Named::Agent,
        "skills" => Named::Skill,
        _ => return,
    };
    for value in values.split([',', '[', ']']) {
        let name = value.trim().trim_matches(MARKS);
        if is_name(name) {
            found.add(ReferenceKind::Name(named), name);
        }
    }
}

/// What a line or a heading speaks of. There, a code span such as `style-checker` is a name.
pub fn topic(text: &str) -> Option<Named> {
    if !may_have_noun(text) {
        return None;
    }
    let words = text.split_whitespace().map(without_punctuation);
    let mut kinds = words.filter_map(|word| kind_of_noun(word.trim_end_matches('s')));
    kinds.next()
}

pub fn is_compound_name(word: &str) -> bool {
    is_name(word) && word.contains(['-', ':'])
}

pub fn is_name(word: &str) -> bool {
    let is_allowed = |c: char| c.is_alphanumeric() || "-_:".contains(c);
    word.len() <= MAX_NAME_BYTES
        && word.starts_with(char::is_alphabetic)
        && word.ends_with(char::is_alphanumeric)
        && word.chars().all(is_allowed)
}

fn without_punctuation(word: &str) -> &str {
    word.trim_start_matches(|c| c == '(' || c == '|' || MARKS.contains(&c))
        .trim_end_matches(|c| is_stop(c) || MARKS.contains(&c))
}

fn is_stop(character: char) -> bool {
    ".,;:!?)|".contains(character)
}
