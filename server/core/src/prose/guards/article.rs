//! Whether an article can go.

use super::first_word::takes_capital;
use crate::base::text::Span;
use crate::prose::lexicon::word::{
    bare, ends_in_s, ends_with_any, is_gerund, is_past, is_plain, is_verb,
};
use crate::prose::lexicon::words;
use crate::prose::segment::{Opening, Passage, sentence};

/// `next` is where the word after `article` starts.
pub fn may_go(passage: &Passage, article: Span, next: usize) -> bool {
    let Some(token) = passage.after(next).split_whitespace().next() else {
        return false;
    };
    let written = article.slice(passage.text);
    let noun = bare(token);
    // Code, a quotation or a link is a noun, whatever its words are.
    let is_marked = token.starts_with(['`', '\'', '"', '“', '‘', '[']);
    if !is_marked
        && (needs_article(passage, next, token)
            || marks_noun(passage, article, noun)
            || is_name(written, noun))
    {
        return false;
    }
    if is_command(passage.word_before(article.start))
        || is_in_title(passage, article, noun)
        || is_partitive(passage, article)
        || ends_modifiers(passage, article)
        || precedes_other_noun(passage, next)
        || follows_other_noun(passage, article)
    {
        return false;
    }
    if !written.eq_ignore_ascii_case("the") && !is_indefinite_article(passage, article) {
        return false;
    }
    let passes_on_capital = written.starts_with(char::is_uppercase) && is_plain(noun) && !is_marked;
    !passes_on_capital || (takes_capital(passage, next) && !is_verb(noun))
}

/// Without an article, `token`, which starts at `at`, would mean something else.
fn needs_article(passage: &Passage, at: usize, token: &str) -> bool {
    let lists = words();
    let word = bare(token);
    if word.len() < 2
        || word.starts_with(char::is_numeric)
        || lists.function.has(word)
        || lists.needs_article.has(word)
    {
        return true;
    }
    if !lists.needs_noun.has(word) {
        return false;
    }
    // "The same file" can do without, but not "stay the same".
    let following = passage.words_after(at).nth(1);
    let has_noun = following
        .is_some_and(|noun| noun.starts_with(char::is_alphabetic) && !lists.function.has(noun));
    token != word || !has_noun
}

/// As a name, "a" is followed by a verb: "a calls", "A failed".
fn is_name(article: &str, next: &str) -> bool {
    let is_present = next.ends_with('s') && !ends_with_any(next, &["ss", "us"]);
    (article.len() == 1 && is_present) || (article == "A" && next.ends_with("ed"))
}

/// What follows `word` may be its argument.
fn is_command(word: &str) -> bool {
    let is_script = word.starts_with("./") || word.ends_with(".sh");
    let is_english_too = matches!(word, "make" | "touch" | "export");
    is_script || (is_plain(word) && !is_english_too && words().commands.has(word))
}

/// This "a" or "an" is no foreign word, number, label or measure.
fn is_indefinite_article(passage: &Passage, article: Span) -> bool {
    let language = passage.language();
    let may_be_foreign = !language.has_english_word || language.has_foreign_word;
    let may_be_letter = article.len() == 1 && language.has_letter_names;
    let before = passage.word_before(article.start);
    let is_measure = words().before_label.has(before) || before.ends_with(char::is_numeric);
    !may_be_foreign && !may_be_letter && !is_measure && !means_one(passage, article)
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
    let rest = sentence::first(passage.after(article.end));
    let following = || rest.split_whitespace().map(bare);
    let is_linking_verb = |word| matches!(word, "is" | "was" | "would" | "could" | "might");
    let opens_clause = passage.opening(article.start) != Opening::None;
    if opens_clause && following().take(8).any(is_linking_verb) {
        return true;
    }
    let mut before = passage.clause_before(article.start);
    let previous = before.next().unwrap_or_default();
    if words().limits.has(previous) || (previous == "to" && before.next() == Some("up")) {
        return true;
    }
    let mut after_noun = following().skip(1);
    match after_noun.next() {
        Some("per") => true,
        Some("or") => after_noun.next() == Some("two"),
        _ => false,
    }
}

/// The article is part of a name: "Lord of the Rings", "The Rust Book".
fn is_in_title(passage: &Passage, article: Span, noun: &str) -> bool {
    if !is_title_case(noun) {
        return false;
    }
    if article.slice(passage.text) == "The" {
        return passage
            .words_after(article.end)
            .nth(1)
            .is_some_and(is_title_case);
    }
    let mut before = passage.clause_before(article.start).take(2);
    let Some(earlier) = before.find(|word| !is_plain(word) || !words().function.has(word)) else {
        return false;
    };
    let start = Span::of(passage.text, earlier).start;
    is_title_case(earlier) && passage.opening(start) == Opening::None
}

fn is_title_case(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && word.get(1..).is_some_and(is_plain)
}

/// In "the problem the agent solves", only the articles show where one noun ends. This is true of
/// the first of them, whose noun phrase starts at `next`.
fn precedes_other_noun(passage: &Passage, next: usize) -> bool {
    let between = up_to_article(passage.after(next).split_whitespace());
    between
        .last()
        .is_some_and(|noun| is_noun_phrase(&between, noun))
}

/// The same for the second of them.
fn follows_other_noun(passage: &Passage, article: Span) -> bool {
    let between = up_to_article(passage.before(article.start).split_whitespace().rev());
    between
        .first()
        .is_some_and(|noun| is_noun_phrase(&between, noun))
}

/// The tokens before the next article. Empty if none is near.
fn up_to_article<'a>(tokens: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut tokens: Vec<&str> = tokens.take(4).collect();
    let article = tokens
        .iter()
        .position(|token| matches!(*token, "the" | "The" | "a" | "A" | "an" | "An"));
    tokens.truncate(article.unwrap_or(0));
    tokens
}

fn is_noun_phrase(tokens: &[&str], noun: &str) -> bool {
    let may_be_verb = ends_with_any(noun, &["s", "ed", "ing"])
        || words().verbs.has(noun)
        || words().past.has(noun);
    // One word between two articles is a noun, whatever its ending.
    if may_be_verb && tokens.len() > 1 {
        return false;
    }
    tokens.iter().all(|token| {
        token.ends_with(|c: char| c.is_alphanumeric() || c == '%') && !words().function.has(token)
    })
}
