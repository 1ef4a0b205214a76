//! The guards of the smallest words: articles, and the "I" of a report.

use super::clause::{ends_in_s, is_gerund, is_past, is_verb};
use super::lexicon::words;
use super::passage::{Opening, Passage, Setting, bare, is_plain};
use super::sentence;
use crate::base::text::{Edit, Span};

pub fn article(passage: &Passage, span: Span) -> Option<Edit> {
    let (lists, article) = (words(), span.slice(passage.text));
    let next = passage.next_word(span.end)?;
    let token = passage.after(next).split_whitespace().next()?;
    let (before, noun) = (passage.word_before(span.start), bare(token));
    let is_marked = token.starts_with(['`', '\'', '"', '“', '‘', '[']);
    // "The same file" can do without, but not "stay the same".
    let stands_for_noun = lists.needs_noun.has(noun)
        && (token != noun
            || passage.words_after(next).nth(1).is_none_or(|word| {
                lists.function.has(word) || !word.starts_with(char::is_alphabetic)
            }));
    let needs_it = stands_for_noun
        || lists.function.has(noun)
        || lists.needs_article.has(noun)
        || noun.len() < 2
        || noun.starts_with(char::is_numeric);
    let follows_script = before.starts_with("./") || before.ends_with(".sh");
    if (needs_it && !is_marked)
        || follows_script
        || (is_plain(before)
            && !matches!(before, "make" | "touch" | "export")
            && lists.commands.has(before))
    {
        return None;
    }
    if is_in_title(passage, span, noun)
        || is_partitive(passage, span)
        || ends_modifiers(passage, span)
        || (!is_marked && marks_noun(passage, span, noun))
        || reaches_article(passage.after(next).split_whitespace(), true)
        || reaches_article(passage.before(span.start).split_whitespace().rev(), false)
    {
        return None;
    }
    if !article.eq_ignore_ascii_case("the") {
        // As a name, "a" is followed by a verb: "a calls", "A failed".
        let is_named = (noun.ends_with('s') && !noun.ends_with("ss") && !noun.ends_with("us"))
            || (article == "A" && noun.ends_with("ed"));
        let is_measure = lists.before_label.has(before) || before.ends_with(char::is_numeric);
        let traits = passage.traits();
        let may_be_foreign = !traits.english || traits.has_foreign_word;
        if may_be_foreign
            || means_one(passage, span)
            || (article.len() == 1 && (traits.has_letter_names || (is_named && !is_marked)))
            || is_measure
        {
            return None;
        }
    }
    let starts_with_capital = article.starts_with(char::is_uppercase);
    if starts_with_capital
        && is_plain(noun)
        && !is_marked
        && (!passage.takes_capital(next) || is_verb(noun))
    {
        return None;
    }
    passage.delete_up_to(span.start, next)
}

/// "Most of the files", "3 of the tests".
fn is_partitive(passage: &Passage, article: Span) -> bool {
    let mut before = passage.clause_before(article.start);
    before.next() == Some("of")
        && before
            .next()
            .is_some_and(|part| words().quantifiers.has(part) || part.starts_with(char::is_numeric))
}

/// Without its article, `noun` could be read as a verb: "add it to the build", "stop the running jobs".
fn marks_noun(passage: &Passage, article: Span, noun: &str) -> bool {
    let before = passage.word_before(article.start);
    if is_gerund(noun) {
        let takes_noun =
            is_verb(before) || is_past(before) || is_gerund(before) || ends_in_s(before);
        return !takes_noun || words().takes_gerund.has(before);
    }
    match before {
        "has" | "have" | "had" => is_past(noun),
        "and" | "or" | "to" | "then" | "it" => is_verb(noun),
        _ => {
            is_verb(noun)
                && (passage.opening(article.start) != Opening::None
                    || passage.before(article.start).ends_with('('))
        }
    }
}

/// "The old logs and the backups" does not call the backups old.
fn ends_modifiers(passage: &Passage, article: Span) -> bool {
    let before: Vec<&str> = passage.clause_before(article.start).take(3).collect();
    let ["and" | "or", _, modifier] = before[..] else {
        return false;
    };
    !words().function.has(modifier) && !words().determiners.has(modifier) && !is_verb(modifier)
}

/// "A fix is to wait" names one among several, and "at most a page" or "a line or two" counts.
fn means_one(passage: &Passage, article: Span) -> bool {
    let mut following = sentence::first(passage.after(article.end))
        .split_whitespace()
        .map(bare);
    let is_subject = passage.opening(article.start) != Opening::None
        && following
            .clone()
            .take(8)
            .any(|word| matches!(word, "is" | "was" | "would" | "could" | "might"));
    let mut before = passage.clause_before(article.start);
    let is_limit = before.next().is_some_and(|word| {
        words().limits.has(word) || (word == "to" && before.next() == Some("up"))
    });
    is_subject
        || is_limit
        || following
            .nth(1)
            .is_some_and(|word| word == "per" || (word == "or" && following.next() == Some("two")))
}

/// "I fixed it" becomes "Fixed it". "I set it" stays, since "Set it" is an order.
pub fn subject(passage: &Passage, span: Span, opening: Opening) -> Option<Edit> {
    let next = passage.next_word(span.end)?;
    let mut following = passage.after(next).split_whitespace().skip_while(|word| {
        matches!(
            *word,
            "also" | "now" | "just" | "then" | "currently" | "successfully" | "carefully"
        )
    });
    let (verb, object) = (
        following.next().filter(|verb| is_plain(verb))?,
        following.next()?,
    );
    let is_report = match span.slice(passage.text) {
        "I'm" | "I’m" | "I am" => verb.ends_with("ing") && !verb.ends_with("thing"),
        // "I have limited access" reports no act.
        "I have"
            if is_plain(bare(object))
                && !words().function.has(object)
                && !words().determiners.has(object) =>
        {
            false
        }
        _ => {
            (verb.ends_with("ed")
                && !verb.ends_with("eed")
                && !matches!(verb, "embed" | "shed" | "shred"))
                || words().past.has(verb)
        }
    };
    if !is_report || passage.setting == Setting::Cell {
        return None;
    }
    match opening {
        Opening::Sentence | Opening::Pause => passage.delete_up_to(span.start, next),
        // After a clause with a subject of its own, the verb would seem to be that subject's.
        Opening::Comma => follows_scene(passage, span.start)
            .then(|| Edit::replace(Span::new(span.start, next), "")),
        Opening::None => None,
    }
}

/// The article is part of a name: "Lord of the Rings", "The Rust Book".
fn is_in_title(passage: &Passage, article: Span, noun: &str) -> bool {
    let at = article.start;
    let is_titled =
        |word: &str| word.starts_with(char::is_uppercase) && word.get(1..).is_some_and(is_plain);
    if article.slice(passage.text) == "The" {
        return is_titled(noun)
            && passage
                .words_after(article.end)
                .nth(1)
                .is_some_and(is_titled);
    }
    let earlier = passage
        .clause_before(at)
        .take(2)
        .find(|word| !is_plain(word) || !words().function.has(word));
    is_titled(noun)
        && earlier.is_some_and(|word| {
            is_titled(word) && passage.opening(Span::of(passage.text, word).start) == Opening::None
        })
}

/// `at` comes after a comma that ends an opening such as "In main.rs,".
pub fn follows_scene(passage: &Passage, at: usize) -> bool {
    let Some(scene) = passage.before(at).strip_suffix(", ") else {
        return false;
    };
    let first = passage
        .clause_before(Span::of(passage.text, scene).end)
        .last();
    first.is_some_and(|first| first.starts_with(char::is_uppercase) && words().scenes.has(first))
}

/// In "the problem the agent solves", only the articles show where one noun ends. `tokens` lead away from
/// one article; this is true if they reach the other with nothing but a noun phrase between.
fn reaches_article<'a>(tokens: impl Iterator<Item = &'a str>, is_forwards: bool) -> bool {
    let tokens: Vec<&str> = tokens.take(4).collect();
    let Some(length @ 1..) = tokens
        .iter()
        .position(|token| matches!(*token, "the" | "The" | "a" | "A" | "an" | "An"))
    else {
        return false;
    };
    let noun = if is_forwards {
        tokens[length - 1]
    } else {
        tokens[0]
    };
    let is_verb = ["s", "ed", "ing"]
        .iter()
        .any(|ending| noun.ends_with(ending))
        || words().verbs.has(noun)
        || words().past.has(noun);
    // One word between two articles is a noun, whatever its ending.
    (!is_verb || length == 1)
        && tokens[..length].iter().all(|token| {
            token.ends_with(|c: char| c.is_alphanumeric() || c == '%')
                && !words().function.has(token)
        })
}
