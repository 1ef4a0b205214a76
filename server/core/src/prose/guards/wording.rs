//! Sentences that speak of wording: those that say what to write, and those that name words.

use std::ops::Range;

use crate::prose::lexicon::word::{is_be, is_one_of, word_of};
use crate::prose::lexicon::{WordSet, words};
use crate::prose::segment::clause::{ends_clause, leads_to_order};

/// A lead-in shows what it is in this many words at its end.
const MAX_WORDS: usize = 40;

/// Words that point at a text.
const EITHER_WAY: &[&str] = &["this", "these", "so"];
const FORWARDS: &[&str] = &["following", "follows", "below", "next", "here", "here's"];
const BACKWARDS: &[&str] = &["that", "those", "above", "preceding", "previous"];
/// Those of them that come after their noun.
const AFTER_NOUN: &[&str] = &["above", "below", "follows"];
/// Verbs that name an end of a reply.
const EDGES: &[&str] = &[
    "close", "end", "finish", "conclude", "begin", "start", "open", "sign", "prefix",
];

const LISTENERS: &[&str] = &[
    "user",
    "users",
    "customer",
    "customers",
    "caller",
    "callers",
    "them",
];
const SPEECH_ACTS: &[&str] = &["greet", "respond", "thank", "apologize", "apologise"];
/// Before a kind of text, these make it a habit: "every reply".
const HABITUAL: &[&str] = &["each", "every", "all", "your", "last", "first", "final"];
/// A colon could stand after one of these.
const BEFORE_WORDING: &[&str] = &[
    "say", "says", "reply", "respond", "with", "read", "reads", "verbatim",
];
/// A "this" before one of these has no noun.
const NO_NOUNS: &[&str] = &[
    "and", "is", "exactly", "verbatim", "word", "every", "each", "instead", "first", "last", "your",
];

/// Where the wording stands that a sentence prescribes.
#[derive(Clone, Copy, Default)]
pub struct WordingReference {
    pub forwards: bool,
    pub backwards: bool,
    /// The wording may run over several paragraphs.
    pub is_long: bool,
}

/// What a sentence says about wording.
pub struct Sentence<'a> {
    /// With their punctuation.
    tokens: Vec<&'a str>,
    words: Vec<&'a str>,
}

impl<'a> Sentence<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens: Vec<&str> = text.split_whitespace().rev().take(MAX_WORDS).collect();
        tokens.reverse();
        Self {
            words: tokens.iter().map(|token| word_of(token)).collect(),
            tokens,
        }
    }

    /// Its own phrases may be examples, or words to be said.
    pub fn is_about_wording(&self) -> bool {
        // "Needless to say" says nothing.
        let is_saying = |at: usize| {
            is_one_of(self.words[at], &["say", "says", "saying"]) && self.previous(at) != "to"
        };
        self.names_wording() || self.indices().any(is_saying)
    }

    /// A greeting beside it may be what it speaks of.
    pub fn is_about_speech(&self) -> bool {
        if self.is_about_wording() || self.names_habit() {
            return true;
        }
        if self.has_any(&words().texts) || self.has(LISTENERS) || self.has(SPEECH_ACTS) {
            return self.orders_speech() || self.names_edge();
        }
        self.has(&["always", "sign"]) && self.names_edge()
    }

    /// As a title, it names something that is said: "Error messages", "How to refuse".
    pub fn names_speech(&self) -> bool {
        let is_speech =
            |word: &&str| words().texts.has(word) && !is_one_of(word, &["note", "warning"]);
        (self.words.iter().any(is_speech) || self.is_about_speech())
            && !self.has_any(&words().technical)
    }

    /// As a title, it says that wording follows: "Closing line", "Phrases to avoid", "Reply with this".
    pub fn is_wording_title(&self) -> bool {
        let head = self
            .words
            .iter()
            .take_while(|word| !is_one_of(word, &["for", "of", "when", "on", "in"]));
        let noun = head
            .filter(|word| word.contains(char::is_alphabetic))
            .last();
        let names_text = noun.is_some_and(|noun| words().wording_titles.has(noun))
            && !self.has_any(&words().technical);
        names_text || self.names_wording() || self.reference().forwards
    }

    pub fn reference(&self) -> WordingReference {
        let mut forwards = false;
        let mut backwards = false;
        for at in self.indices() {
            if self.points_at_wording(at) {
                forwards |= !is_one_of(self.words[at], BACKWARDS);
                backwards |= !is_one_of(self.words[at], FORWARDS);
            }
        }
        if self.is_unfinished() {
            forwards = forwards || self.announces();
            backwards = false;
        }
        WordingReference {
            forwards,
            backwards,
            is_long: forwards && self.has_any(&words().long_texts),
        }
    }

    /// "Append this.", "Post the following on each issue." What comes next is what it places.
    pub fn places_something(&self) -> bool {
        self.indices().any(|at| self.is_placed(at))
    }

    /// The word at `at` is the whole object of a verb such as "append".
    fn is_placed(&self, at: usize) -> bool {
        let verb = match self.words[at] {
            "this" => self.previous(at),
            "following" if at > 0 => self.previous(at - 1),
            _ => return false,
        };
        let says_what_for =
            matches!(self.next(at), "for" | "to") && is_one_of(verb, &["use", "keep"]);
        words().placing.has(verb) && self.stands_alone(at) && !says_what_for
    }

    fn indices(&self) -> Range<usize> {
        0..self.words.len()
    }

    fn previous(&self, at: usize) -> &'a str {
        self.words[..at].last().copied().unwrap_or_default()
    }

    fn next(&self, at: usize) -> &'a str {
        self.words.get(at + 1).copied().unwrap_or_default()
    }

    fn has(&self, wanted: &[&str]) -> bool {
        self.words.iter().any(|word| is_one_of(word, wanted))
    }

    fn has_any(&self, list: &WordSet) -> bool {
        self.words.iter().any(|word| list.has(word))
    }

    /// "Reply", "tell the user". "Thank you" orders nothing.
    fn orders_speech(&self) -> bool {
        let is_speech = |at: usize| words().speech.has(self.words[at]) && self.next(at) != "you";
        self.indices().any(|at| is_speech(at) && self.is_order(at))
    }

    fn is_order(&self, at: usize) -> bool {
        if matches!(self.previous(at), "should" | "must") {
            return true;
        }
        let mut before = Vec::new();
        for token in self.tokens[..at].iter().rev() {
            if ends_clause(token) {
                break;
            }
            let word = word_of(token);
            if word.contains(char::is_alphabetic) && !word.ends_with("ly") {
                before.push(word);
            }
        }
        leads_to_order(&before)
    }

    fn names_habit(&self) -> bool {
        self.words
            .windows(2)
            .any(|pair| is_one_of(pair[0], HABITUAL) && words().texts.has(pair[1]))
    }

    /// "200 words" and "in other words" name none.
    fn names_wording(&self) -> bool {
        let is_count = |previous: &str| {
            previous.ends_with(char::is_numeric) || matches!(previous, "other" | "few")
        };
        self.indices()
            .any(|at| words().wording.has(self.words[at]) && !is_count(self.previous(at)))
    }

    /// "Close each reply with", "sign off".
    fn names_edge(&self) -> bool {
        self.words
            .iter()
            .skip_while(|word| !is_edge(word))
            .any(|word| is_one_of(word, &["with", "off", "by"]))
    }

    /// It ends in a colon, or where a colon could stand.
    fn is_unfinished(&self) -> bool {
        let last = self
            .tokens
            .last()
            .map_or("", |token| token.trim_end_matches('*'));
        let verb = last.trim_end_matches([',', '…']).trim_end_matches("...");
        last.ends_with(':') || is_one_of(verb, BEFORE_WORDING)
    }

    /// What finishes it is wording.
    fn announces(&self) -> bool {
        let mut last_words = self.words.iter().rev().take(5);
        if self.orders_speech()
            || self.names_wording()
            || last_words.any(|word| words().verbatim.has(word))
            || matches!(self.words[..], [.., "should" | "must", "read"])
        {
            return true;
        }
        let last = self.words.last().copied().unwrap_or_default();
        let is_bare_this = |at: usize| self.words[at] == "this" && self.stands_alone(at);
        let expects_text =
            last == "with" || words().texts.has(last) || self.indices().any(is_bare_this);
        expects_text && self.has_any(&words().placing)
    }

    fn points_at_wording(&self, at: usize) -> bool {
        let word = self.words[at];
        let may_point =
            is_one_of(word, EITHER_WAY) || is_one_of(word, FORWARDS) || is_one_of(word, BACKWARDS);
        if !may_point || !self.is_pointing(at) {
            return false;
        }
        let is_placed = self.words[..at]
            .iter()
            .any(|word| words().placing.has(word));
        let is_meant = self.orders_speech() || self.names_wording() || self.is_exact();
        if self.has_text_as_noun(at) {
            return is_meant || is_placed || self.has(&["your"]);
        }
        let previous = self.previous(at);
        let has_text = self.has_any(&words().texts);
        if matches!(previous, "with" | "like") && self.names_edge() {
            return has_text || self.stands_alone(at);
        }
        let is_equated = is_be(previous) || is_be(self.next(at));
        let says_how =
            is_equated && self.has(&["how"]) && self.words.iter().any(|word| is_edge(word));
        self.stands_alone(at) && (is_meant || says_how || (has_text && (is_placed || is_equated)))
    }

    /// The word at `at` joins no clauses, and names no topic or place: not "ask about this".
    fn is_pointing(&self, at: usize) -> bool {
        let previous = self.previous(at);
        let is_object = words().placing.has(previous) || words().speech.has(previous);
        match self.words[at] {
            "that" => {
                is_object
                    || matches!(previous, "with" | "like" | "exactly")
                    || at + 1 == self.words.len()
            }
            "so" | "So" => previous == "like",
            "this" | "these" | "those" => !matches!(
                previous,
                "about" | "to" | "on" | "for" | "if" | "when" | "whether"
            ),
            _ => true,
        }
    }

    fn is_exact(&self) -> bool {
        let is_text = self.has_any(&words().texts) || self.has(&["verbatim", "copy", "write"]);
        (is_text && self.has_any(&words().exact))
            || self
                .words
                .windows(3)
                .any(|run| run == ["word", "for", "word"])
    }

    /// "This closing line", "the sentence above".
    fn has_text_as_noun(&self, at: usize) -> bool {
        let is_text = |word: &str| words().texts.has(word) || words().wording.has(word);
        if is_one_of(self.words[at], AFTER_NOUN) && is_text(self.previous(at)) {
            return true;
        }
        let following = self.words[at + 1..].iter().take(2);
        following
            .take_while(|word| !words().function.has(word))
            .any(|word| is_text(word))
    }

    /// The word at `at` has no noun of its own.
    fn stands_alone(&self, at: usize) -> bool {
        if at + 1 == self.words.len() || ends_clause(self.tokens[at]) {
            return true;
        }
        let next = self.next(at);
        words().prepositions.has(next)
            || words().subordinators.has(next)
            || is_one_of(next, NO_NOUNS)
    }
}

fn is_edge(word: &str) -> bool {
    is_one_of(word.strip_suffix('s').unwrap_or(word), EDGES)
}
