//! Names the facts of a text that its rewrite lacks. It cannot prove that two texts mean the same.

mod facts;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use rustc_hash::{FxHashMap, FxHashSet};

pub use facts::{Fact, FactKind};

use crate::base::text::{self, Span};
use crate::document::Document;
use crate::schema::{Dialect, Kind};

/// The facts of `before` that `after` lacks once its codes are expanded, in order and each once.
pub fn missing(before: &Document, after: &Document) -> Vec<Fact> {
    let mut facts = facts::facts(before);
    let mut seen = FxHashSet::default();
    facts.retain(|fact| seen.insert(before.slice(fact.span)));

    let expanded = expand(after);
    let haystack = [after.text.as_str(), &expanded].join("\n");
    let (numbers, mut others): (Vec<Fact>, Vec<Fact>) = facts
        .into_iter()
        .partition(|fact| fact.kind == FactKind::Number);
    // Most facts are facts of the rewrite too, and need no search.
    let shared: FxHashSet<&str> = facts::facts(after)
        .iter()
        .map(|fact| after.slice(fact.span))
        .collect();
    others.retain(|fact| !shared.contains(before.slice(fact.span)));
    let mut missing = lost_numbers(&before.text, numbers, &haystack);
    missing.extend(lost_names(&before.text, others, &haystack));
    missing.extend(lost_negations(&before.text, &after.text));
    missing.sort_by_key(|fact| fact.span);
    missing
}

/// The text with each code replaced by its meaning.
fn expand(after: &Document) -> String {
    let Document { text, scope, .. } = after;
    let meaning = |word: &str| {
        let entry = scope
            .team(word)
            .or_else(|| scope.exact(Dialect::Liacl, Kind::Domain, word))?;
        // `SRC/main.rs` with `SRC = src/` has one slash.
        let span = Span::of(text, word);
        let meaning = if text[span.end..].starts_with('/') {
            entry.meaning.trim_end_matches('/')
        } else {
            &entry.meaning
        };
        Some(text::Edit::replace(span, meaning))
    };
    let parts = |word| text::words(word).flat_map(|word| word.split('-'));
    let edits = text::words(text).flat_map(|word| {
        meaning(word).map_or_else(
            || parts(word).filter_map(meaning).collect(),
            |edit| vec![edit],
        )
    });
    text::apply(text, &edits.collect::<Vec<_>>())
}

fn lost_numbers(before: &str, mut numbers: Vec<Fact>, after: &str) -> Vec<Fact> {
    const SPELLED: [&str; 13] = [
        "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
        "eleven", "twelve",
    ];
    let mut kept = FxHashSet::default();
    for number in facts::numbers(after) {
        kept.insert(number.replace(',', ""));
        // `584,595` may as well be two line numbers.
        kept.extend(number.split(',').map(str::to_owned));
        if let Some(thousands) = number
            .parse::<f64>()
            .ok()
            .filter(|_| after[Span::of(after, number).end..].starts_with(['k', 'K']))
        {
            kept.insert((thousands * 1000.0).round().to_string());
        }
    }
    let spelled = text::words(after).filter_map(|word| {
        SPELLED
            .iter()
            .position(|name| name.eq_ignore_ascii_case(word))
    });
    kept.extend(spelled.map(|number| number.to_string()));
    numbers.retain(|fact| !kept.contains(&fact.span.slice(before).replace(',', "")));
    numbers
}

/// Paths, identifiers, URLs and code have to stand letter for letter, and not as part of a longer name.
fn lost_names(before: &str, names: Vec<Fact>, after: &str) -> Vec<Fact> {
    let patterns = names.iter().map(|fact| fact.span.slice(before));
    let Ok(finder) = AhoCorasick::builder()
        .kind(Some(AhoCorasickKind::ContiguousNFA))
        .dense_depth(8)
        .prefilter(false)
        .build(patterns)
    else {
        return names;
    };
    let mut kept = vec![false; names.len()];
    // Names that nest without end are reported rather than searched for without end.
    for found in finder.find_overlapping_iter(after).take(8 * after.len()) {
        let (head, name, tail) = (
            &after[..found.start()],
            &after[found.range()],
            &after[found.end()..],
        );
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let runs_in =
            head.ends_with(is_word) && name.starts_with(|c| is_word(c) || c == '/' || c == '-');
        let runs_on = name.ends_with(is_word)
            && tail
                .strip_prefix(['.', '-'])
                .unwrap_or(tail)
                .starts_with(is_word);
        kept[found.pattern()] |= !runs_in && !runs_on;
    }
    names
        .into_iter()
        .zip(kept)
        .filter_map(|(fact, kept)| (!kept).then_some(fact))
        .collect()
}

/// One negation may stand for another ("never" for "do not"), so they are matched by what they are about.
fn lost_negations(before: &str, after: &str) -> Vec<Fact> {
    let mut negated: FxHashMap<String, usize> = FxHashMap::default();
    facts::negations(after).for_each(|(_, object)| *negated.entry(stem(object)).or_default() += 1);
    let mut unmatched = Vec::new();
    for (span, object) in facts::negations(before) {
        match negated.get_mut(&stem(object)) {
            Some(count) if *count > 0 => *count -= 1,
            _ => unmatched.push((span, stem(object))),
        }
    }
    // A negation that is left over may be the same one reworded, unless the old word now stands bare.
    let mut spare: usize = negated.values().sum();
    let words: FxHashSet<String> = text::words(after).map(stem).collect();
    unmatched.retain(|(_, object)| {
        let is_reworded = spare > 0 && !words.contains(object);
        spare -= usize::from(is_reworded);
        !is_reworded
    });
    unmatched
        .into_iter()
        .map(|(span, _)| Fact {
            kind: FactKind::Negation,
            span,
        })
        .collect()
}

/// Enough to match "pushing" and "pushes" with "push".
fn stem(word: &str) -> String {
    let word = word.to_lowercase();
    let bare = ["ing", "ed", "es", "s", "e"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.len() > 1));
    bare.unwrap_or(&word).to_owned()
}
