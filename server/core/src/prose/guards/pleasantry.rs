//! Whether words that look like a greeting, thanks or a sign-off are one.

use super::phrase::is_mentioned;
use super::remainder::leans_back;
use crate::base::text::{self, Span};
use crate::prose::lexicon::Hit;
use crate::prose::lexicon::word::is_verb;
use crate::prose::segment::talk::may_be_topic;
use crate::prose::segment::{Clause, Passage, PassageKind};

/// `words` are the phrase of `hit` and the words that complete it.
pub fn is_pleasantry(passage: &Passage, hit: Hit, words: Span) -> bool {
    if !matches!(passage.kind, PassageKind::Paragraph | PassageKind::Message) {
        return false;
    }
    let written = words.slice(passage.text);
    let is_shouted = written
        .split(' ')
        .any(|word| word.len() > 1 && text::is_capitals(word));
    // One word with a small letter may be a name or an item of a list.
    let may_be_name = !is_lively(passage, words) && !written.starts_with(char::is_uppercase);
    !(is_shouted
        || may_be_name
        || passage.is_protected(words)
        || is_mentioned(passage, words)
        || is_answer(passage, words)
        || is_request(written)
        || is_statement(passage, hit, words))
}

/// Several words, or one with an exclamation mark.
pub fn is_lively(passage: &Passage, words: Span) -> bool {
    passage.after(words.end).starts_with('!') || words.slice(passage.text).contains(' ')
}

/// Where the sentence ends, after its marks, if it has no more words after `at`.
pub fn sentence_end(passage: &Passage, at: usize) -> Option<usize> {
    let rest = passage.after(at);
    let after_marks = rest.trim_start_matches(['.', '!', '?']);
    let marks = rest.len() - after_marks.len();
    let ends_here = match after_marks.chars().next() {
        Some(next) => marks > 0 && next.is_whitespace(),
        None => marks > 0 || passage.ends_sentence,
    };
    ends_here.then_some(at + marks)
}

/// "Good work on X takes time."
fn is_statement(passage: &Passage, hit: Hit, words: Span) -> bool {
    let written = words.slice(passage.text);
    let mut tail = written.split(' ').skip(hit.phrase.text.split(' ').count());
    let has_topic = tail.any(|word| !hit.phrase.group.tail.has(word));
    if !has_topic {
        return false;
    }
    let is_exclaimed = passage.after(words.end).starts_with('!');
    let is_thanks = written.starts_with("Thank") && !written.contains(" that ");
    sentence_end(passage, words.end).is_none() || !(is_exclaimed || is_thanks)
}

/// "No cache? No problem."
fn is_answer(passage: &Passage, words: Span) -> bool {
    words.slice(passage.text).starts_with("No ")
        && passage.before(words.start).trim_end().ends_with('?')
}

/// "Let me know if you do" asks about something that was said before. A sign-off offers help of any kind.
fn is_request(written: &str) -> bool {
    let offers = [
        "question",
        "concern",
        "anything",
        "help",
        "assistance",
        "reach out",
        "contact",
        "ask",
    ];
    let is_open = written.contains(" know ") || written.contains(" hesitate ");
    is_open && !written.starts_with("Thank") && !offers.iter().any(|offer| written.contains(offer))
}

/// "Thanks for the review, the tests and the docs." The rest of the sentence starts at `rest`.
pub fn thanks_go_on(passage: &Passage, words: Span, rest: usize) -> bool {
    if !words.slice(passage.text).contains(" for ") {
        return false;
    }
    let end = passage.sentence(words).end.max(rest);
    leans_back(Span::new(rest, end).slice(passage.text))
}

/// "Thanks, praise and apologies cost tokens."
pub fn starts_list(passage: &Passage, lead_in: Span) -> bool {
    let clause = Clause::around(passage, lead_in);
    let next = clause.next();
    let is_item = may_be_topic(next) && !is_verb(next) && next != "please";
    let has_more_items = match clause.after[..] {
        [_] => !clause.later_clauses().is_empty(),
        [_, "and" | "or", ..] => true,
        _ => false,
    };
    is_item && has_more_items
}
