//! Sentences that speak of wording: those that say what to write, and those that name words.

use super::clause::{ends_clause, is_be, is_one_of, leads_to_order, word};
use super::lexicon::{Words, words};

/// A lead-in shows what it is in this many words at its end.
const LONGEST: usize = 40;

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

/// Where the wording stands that a sentence prescribes.
#[derive(Clone, Copy, Default)]
pub struct Pointer {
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
    pub fn read(text: &'a str) -> Self {
        let mut tokens: Vec<&str> = text.split_whitespace().rev().take(LONGEST).collect();
        tokens.reverse();
        Self {
            words: tokens.iter().map(|token| word(token)).collect(),
            tokens,
        }
    }

    /// Its own phrases may be examples, or words to be said.
    pub fn is_about_wording(&self) -> bool {
        // "Needless to say" says nothing.
        let is_saying = |at: usize| {
            is_one_of(self.words[at], &["say", "says", "saying"]) && self.previous(at) != "to"
        };
        self.names_wording() || self.places().any(is_saying)
    }

    /// A greeting beside it may be what it speaks of.
    pub fn is_about_speech(&self) -> bool {
        let has_text = self.has_any(&words().texts);
        let has_listener = self.has(&[
            "user",
            "users",
            "customer",
            "customers",
            "caller",
            "callers",
            "them",
        ]);
        let is_speech = has_text
            || has_listener
            || self.has(&["greet", "respond", "thank", "apologize", "apologise"]);
        let is_habit = |at: usize| {
            let is_any = is_one_of(
                self.previous(at),
                &["each", "every", "all", "your", "last", "first", "final"],
            );
            is_any && words().texts.has(self.words[at])
        };
        self.is_about_wording()
            || (is_speech && self.orders_speech())
            || ((is_speech || self.has(&["always", "sign"])) && self.names_edge())
            || self.places().any(is_habit)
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
        names_text || self.names_wording() || self.pointer().forwards
    }

    pub fn pointer(&self) -> Pointer {
        let mut pointer = Pointer::default();
        for at in self.places().filter(|at| self.points_at_wording(*at)) {
            pointer.forwards |= !is_one_of(self.words[at], BACKWARDS);
            pointer.backwards |= !is_one_of(self.words[at], FORWARDS);
        }
        if self.is_unfinished() {
            pointer = Pointer {
                forwards: pointer.forwards || self.announces(),
                ..Pointer::default()
            };
        }
        Pointer {
            is_long: pointer.forwards && self.has_any(&words().long_texts),
            ..pointer
        }
    }

    /// "Append this.", "Post the following on each issue." What comes next is what it places.
    pub fn places_something(&self) -> bool {
        self.places().any(|at| {
            let verb = match self.words[at] {
                "this" => self.previous(at),
                "following" if at > 0 => self.previous(at - 1),
                _ => return false,
            };
            let says_what_for = self
                .words
                .get(at + 1)
                .is_some_and(|next| matches!(*next, "for" | "to"));
            words().placing.has(verb)
                && self.stands_alone(at)
                && !(says_what_for && is_one_of(verb, &["use", "keep"]))
        })
    }

    fn places(&self) -> std::ops::Range<usize> {
        0..self.words.len()
    }

    fn previous(&self, at: usize) -> &'a str {
        self.words[..at].last().copied().unwrap_or_default()
    }

    fn has(&self, wanted: &[&str]) -> bool {
        self.words.iter().any(|word| is_one_of(word, wanted))
    }

    fn has_any(&self, list: &Words) -> bool {
        self.words.iter().any(|word| list.has(word))
    }

    /// "Reply", "tell the user".
    fn orders_speech(&self) -> bool {
        self.places()
            .any(|at| words().speech.has(self.words[at]) && self.is_order(at))
    }

    fn is_order(&self, at: usize) -> bool {
        let clause = self.tokens[..at]
            .iter()
            .rev()
            .take_while(|token| !ends_clause(token))
            .map(|token| word(token));
        let before: Vec<&str> = clause
            .filter(|word| word.contains(char::is_alphabetic) && !word.ends_with("ly"))
            .collect();
        leads_to_order(&before) || matches!(self.previous(at), "should" | "must")
    }

    /// "200 words" and "in other words" name none.
    fn names_wording(&self) -> bool {
        let is_count = |previous: &str| {
            previous.ends_with(char::is_numeric) || matches!(previous, "other" | "few")
        };
        self.places()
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
        last.ends_with(':')
            || is_one_of(
                verb,
                &[
                    "say", "says", "reply", "respond", "with", "read", "reads", "verbatim",
                ],
            )
    }

    /// What finishes it is wording.
    fn announces(&self) -> bool {
        let last = self.words.last().copied().unwrap_or_default();
        let is_bare_this = |at: usize| self.words[at] == "this" && self.stands_alone(at);
        let places_text =
            last == "with" || words().texts.has(last) || self.places().any(is_bare_this);
        self.orders_speech()
            || self.names_wording()
            || self
                .words
                .iter()
                .rev()
                .take(5)
                .any(|word| words().verbatim.has(word))
            || (places_text && self.has_any(&words().placing))
            || (last == "read" && matches!(self.previous(self.words.len() - 1), "should" | "must"))
    }

    fn points_at_wording(&self, at: usize) -> bool {
        let pointer = self.words[at];
        if ![EITHER_WAY, FORWARDS, BACKWARDS]
            .iter()
            .any(|list| is_one_of(pointer, list))
        {
            return false;
        }
        let previous = self.previous(at);
        let is_placed = self.words[..at]
            .iter()
            .any(|word| words().placing.has(word));
        if !self.is_pointing(at) {
            return false;
        }
        let is_meant = self.orders_speech() || self.names_wording() || self.is_exact();
        if self.has_text_as_noun(at) {
            return is_meant || is_placed || self.has(&["your"]);
        }
        let has_text = self.has_any(&words().texts);
        let is_equated = is_be(previous) || self.words.get(at + 1).is_some_and(|next| is_be(next));
        if matches!(previous, "with" | "like") && self.names_edge() {
            return has_text || self.stands_alone(at);
        }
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
        let no_nouns = &[
            "and", "is", "exactly", "verbatim", "word", "every", "each", "instead", "first",
            "last", "your",
        ];
        let Some(next) = self
            .words
            .get(at + 1)
            .filter(|_| !ends_clause(self.tokens[at]))
        else {
            return true;
        };
        words().prepositions.has(next)
            || words().subordinators.has(next)
            || is_one_of(next, no_nouns)
    }
}

fn is_edge(word: &str) -> bool {
    is_one_of(word.strip_suffix('s').unwrap_or(word), EDGES)
}
