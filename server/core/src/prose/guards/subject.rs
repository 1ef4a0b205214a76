//! Whether the "I" of a report can go: "I fixed it" becomes "Fixed it".

use crate::base::text::Span;
use crate::prose::lexicon::word::{bare, is_plain};
use crate::prose::lexicon::words;
use crate::prose::segment::{Opening, Passage, PassageKind};

const ADVERBS: [&str; 7] = [
    "also",
    "now",
    "just",
    "then",
    "currently",
    "successfully",
    "carefully",
];

/// `next` is where the word after `subject` starts.
pub fn may_go(passage: &Passage, subject: Span, next: usize) -> bool {
    if passage.kind == PassageKind::Cell
        || !reports_act(subject.slice(passage.text), passage.after(next))
    {
        return false;
    }
    match passage.opening(subject.start) {
        Opening::Sentence | Opening::Pause => true,
        // After a clause with a subject of its own, the verb would seem to be that subject's.
        Opening::Comma => follows_scene(passage, subject.start),
        Opening::None => false,
    }
}

/// "I set it" does not count, since "Set it" is an order.
fn reports_act(subject: &str, rest: &str) -> bool {
    let mut tokens = rest
        .split_whitespace()
        .skip_while(|token| ADVERBS.contains(token));
    let (Some(verb), Some(object)) = (tokens.next(), tokens.next()) else {
        return false;
    };
    if !is_plain(verb) {
        return false;
    }
    match subject {
        "I'm" | "I’m" | "I am" => verb.ends_with("ing") && !verb.ends_with("thing"),
        // "I have limited access" reports no act.
        "I have" if is_bare_noun(object) => false,
        _ => is_regular_past(verb) || words().past.has(verb),
    }
}

fn is_bare_noun(token: &str) -> bool {
    is_plain(bare(token)) && !words().function.has(token) && !words().determiners.has(token)
}

fn is_regular_past(verb: &str) -> bool {
    verb.ends_with("ed") && !verb.ends_with("eed") && !matches!(verb, "embed" | "shed" | "shred")
}

/// `at` comes after a comma that ends an opening such as "In main.rs,".
pub fn follows_scene(passage: &Passage, at: usize) -> bool {
    let Some(scene) = passage.before(at).strip_suffix(", ") else {
        return false;
    };
    let comma = Span::of(passage.text, scene).end;
    let first = passage.clause_before(comma).last();
    first.is_some_and(|first| first.starts_with(char::is_uppercase) && words().scenes.has(first))
}
