//! Tells whether the words of a clause are small talk: by a pattern, or else by their odds.

use super::file::words as lists;
use super::ngrams::without_joint;
use super::odds::odds;
use super::pattern::{MAX_WORDS, Words};
use super::talk_grammar::{FILE, GRAMMAR};
use super::traits::Trait::{Answers, Asks, Leads, Plain, Sure, Trails};
use super::traits::Traits;
use super::word::{is_one_of, is_verb};

/// The odds that free wording needs. Lower ones find a little more, and raise false alarms in real prompts.
const PLAIN_ODDS: i32 = 6;
/// With these, a cue makes it sure.
const CUED_ODDS: i32 = 12;
/// With these, a clause in the first person needs no cue.
const HIGH_ODDS: i32 = 25;
/// For each statement of a clause that has several.
const STATEMENT_ODDS: i32 = 2;
/// For one about the writer, which is often a promise or a report.
const OWN_STATEMENT_ODDS: i32 = 8;

/// `None` unless `words` are small talk from first to last. `may_be_topic` is asked about each word.
pub fn traits(
    words: &[&str],
    is_question: bool,
    may_be_topic: impl Fn(&str) -> bool,
) -> Option<Traits> {
    if words.is_empty() || words.len() > MAX_WORDS {
        return None;
    }
    let places = |is_wanted: &dyn Fn(&str) -> bool| {
        let wanted = words.iter().enumerate().filter(|(_, word)| is_wanted(word));
        wanted.map(|(place, _)| 1 << place).sum()
    };
    let words = Words {
        words,
        stress: places(&|word| FILE.stress.has(word)),
        topics: places(&may_be_topic),
    };
    let free = traits_of_free_wording(&words, is_question);
    let traits = match GRAMMAR.traits(&words) {
        Some(fixed) if free.is_some_and(|it| it.has(Sure)) => fixed.with(Sure),
        fixed => fixed.or(free)?,
    };
    let is_fixed_wording = || GRAMMAR.traits(&Words { topics: 0, ..words }).is_some();
    (!says_something(&words, is_question) || is_fixed_wording()).then_some(traits)
}

/// It rules out free wording, and a pattern that took some of the words as its topic.
fn says_something(clause: &Words, is_question: bool) -> bool {
    GRAMMAR.is_meaningful(clause)
        || is_order(clause.words)
        || joins_statement(clause.words, is_question)
}

fn traits_of_free_wording(clause: &Words, is_question: bool) -> Option<Traits> {
    let words = clause.words;
    let odds = odds(words, is_question).filter(|odds| *odds >= PLAIN_ODDS)?;
    let likely = Traits::of(&[Asks, Answers]);
    // "If …" belongs to the clause after it, and "You are …" may give an agent its character.
    if matches!(words, [first, ..] if is_condition(first) || *first == "you") {
        return Some(likely.with(Plain));
    }
    if odds >= CUED_ODDS && GRAMMAR.has_cue(clause) {
        let sure = likely.with(Sure).with(Trails);
        let has_condition = words.iter().any(|word| is_condition(word));
        if has_condition {
            return Some(sure);
        }
        return Some(sure.with(Leads));
    }
    let is_sure = odds >= HIGH_ODDS && words.iter().any(|word| is_first_person(word));
    Some(likely.with(if is_sure { Sure } else { Plain }))
}

/// "Always end on a warm note" and "Thank the user" tell an agent to make small talk.
fn is_order(words: &[&str]) -> bool {
    let lists = lists();
    let is_about_speech = |verb: &str| lists.speech.has(verb) || lists.placing.has(verb);
    match without_joint(words) {
        ["always" | "never", verb, ..] => is_verb(verb) || is_about_speech(verb),
        ["please", rest @ ..] => is_order(rest),
        [_, "you" | "me" | "up", ..] | [] => false,
        [verb, ..] => is_about_speech(verb),
    }
}

/// Long thanks would outweigh the "and I approve" at their end, so each statement is weighed by itself.
fn joins_statement(words: &[&str], is_question: bool) -> bool {
    let statements = words.split(|word| FILE.conjunctions.has(word));
    let statements: Vec<&[&str]> = statements.filter(|it| !it.is_empty()).collect();
    let is_meaningful = |words: &&[&str]| {
        let is_own = words.contains(&"i") || words.contains(&"we");
        let needed = if is_own {
            OWN_STATEMENT_ODDS
        } else {
            STATEMENT_ODDS
        };
        words.len() > 1 && odds(words, is_question).is_none_or(|odds| odds < needed)
    };
    statements.len() > 1 && statements.iter().any(is_meaningful)
}

pub fn is_condition(word: &str) -> bool {
    FILE.conditions.has(word)
}

pub fn is_first_person(word: &str) -> bool {
    is_one_of(word, &["i", "me", "my"])
}

pub fn is_address(word: &str) -> bool {
    FILE.addresses.has(word)
}

/// The words that a contraction or a short form such as "thx" stands for.
pub fn spelled_out(word: &str) -> Option<&'static str> {
    FILE.contractions.get(word).map(String::as_str)
}

/// An emoji that shows a mood. Those that give a status, such as a tick, are none.
pub fn is_mood(token: &str) -> bool {
    let is_modifier = |c| matches!(c, '\u{fe0f}' | '\u{1f3fb}'..='\u{1f3ff}');
    let is_face = matches!(token, ":)" | ":-)" | ":D" | ";)" | ":(");
    is_face
        || (!token.is_ascii()
            && token
                .chars()
                .all(|c| is_modifier(c) || FILE.emoji.contains(c)))
}
