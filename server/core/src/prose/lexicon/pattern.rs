//! Patterns over kinds of words, in the notation that `vocabulary/small-talk.toml` explains.
//!
//! A pattern is run from all of its possible places at once, so nothing is ever tried twice.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

/// Places between the words of a clause: bit `n` is the place after `n` words.
pub type Places = u64;

/// As many as `Places` has room for.
pub const MAX_WORDS: usize = Places::BITS as usize - 1;

/// The name of the kind that the reader of a sentence fills in.
const TOPIC: &str = "<topic>";

/// The words that a pattern is run on, in small letters and without contractions.
pub struct Words<'a> {
    pub words: &'a [&'a str],
    /// The places before a word that only adds stress.
    pub stress: Places,
    /// The places before a word that may name a topic.
    pub topics: Places,
}

impl Words<'_> {
    /// `places`, and those that are reached from them by passing over stress.
    fn past_stress(&self, mut places: Places) -> Places {
        loop {
            let further = places | (places & self.stress) << 1;
            if further == places {
                return places;
            }
            places = further;
        }
    }

    /// The places after those words that start at one of `from` and are in `set`.
    fn past_one_of(&self, set: &FxHashSet<&str>, from: Places) -> Places {
        let mut reached = 0;
        let mut rest = from;
        while rest != 0 {
            let place = rest.trailing_zeros();
            rest &= rest - 1;
            let word = self.words.get(place as usize);
            if word.is_some_and(|word| set.contains(word)) {
                reached |= 2 << place;
            }
        }
        reached
    }
}

/// Any one of several patterns.
#[derive(Default)]
pub struct Choice {
    words: FxHashSet<&'static str>,
    /// Indices into `Kinds`.
    kinds: Vec<usize>,
    takes_topic: bool,
    sequences: Vec<Vec<Step>>,
}

struct Step {
    choice: Choice,
    is_optional: bool,
    repeats: bool,
}

/// The named patterns that others refer to.
pub struct Kinds {
    names: Vec<&'static str>,
    choices: Vec<Choice>,
}

impl Kinds {
    /// Fails with the name of a kind that is used and not defined.
    pub fn new(written: &BTreeMap<&'static str, &'static str>) -> Result<Self, &'static str> {
        let mut kinds = Self {
            names: written.keys().copied().collect(),
            choices: Vec::new(),
        };
        let choices = written.values().map(|patterns| kinds.parse(patterns));
        kinds.choices = choices.collect::<Result<_, _>>()?;
        Ok(kinds)
    }

    /// `patterns` have commas between them.
    pub fn parse(&self, patterns: &'static str) -> Result<Choice, &'static str> {
        let mut choice = Choice::default();
        for pattern in patterns.split(',').map(str::trim) {
            if pattern.contains(char::is_whitespace) {
                let steps = pattern.split_whitespace().map(|step| self.step(step));
                choice.sequences.push(steps.collect::<Result<_, _>>()?);
            } else if !pattern.is_empty() {
                self.add_alternatives(&mut choice, pattern)?;
            }
        }
        Ok(choice)
    }

    fn step(&self, written: &'static str) -> Result<Step, &'static str> {
        let mut choice = Choice::default();
        self.add_alternatives(&mut choice, written.trim_end_matches(['?', '*']))?;
        Ok(Step {
            choice,
            is_optional: written.ends_with(['?', '*']),
            repeats: written.ends_with('*'),
        })
    }

    fn add_alternatives(
        &self,
        choice: &mut Choice,
        written: &'static str,
    ) -> Result<(), &'static str> {
        for word in written.split('|') {
            if word == TOPIC {
                choice.takes_topic = true;
            } else if word.contains(['<', '>', '?', '*']) {
                let name = word.trim_matches(['<', '>']);
                let index = self.names.binary_search(&name).map_err(|_| word)?;
                choice.kinds.push(index);
            } else {
                choice.words.insert(word);
            }
        }
        Ok(())
    }

    /// The places at which `choice` can end if it starts at one of `from`.
    pub fn ends(&self, choice: &Choice, words: &Words, from: Places) -> Places {
        let from = words.past_stress(from);
        let mut ends = words.past_one_of(&choice.words, from);
        if choice.takes_topic {
            ends |= (from & words.topics) << 1;
        }
        for &kind in &choice.kinds {
            ends |= self.ends(&self.choices[kind], words, from);
        }
        for steps in &choice.sequences {
            ends |= self.ends_of_sequence(steps, words, from);
        }
        words.past_stress(ends)
    }

    fn ends_of_sequence(&self, steps: &[Step], words: &Words, mut places: Places) -> Places {
        for step in steps {
            let mut reached = if step.is_optional { places } else { 0 };
            let mut new = places;
            while new != 0 {
                new = self.ends(&step.choice, words, new) & !reached;
                reached |= new;
                if !step.repeats {
                    break;
                }
            }
            if reached == 0 {
                return 0;
            }
            places = reached;
        }
        places
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(patterns: &'static str, text: &str) -> bool {
        let kinds = Kinds::new(&BTreeMap::from([("pet", "cat, guinea pig")])).unwrap();
        let words: Vec<&str> = text.split(' ').collect();
        let places_of =
            |wanted| (0..words.len()).filter(move |at| text.split(' ').nth(*at) == Some(wanted));
        let words = Words {
            words: &words,
            stress: places_of("very").map(|at| 1 << at).sum(),
            topics: places_of("topic").map(|at| 1 << at).sum(),
        };
        let ends = kinds.ends(&kinds.parse(patterns).unwrap(), &words, 1);
        ends >> words.words.len() == 1
    }

    #[test]
    fn steps_choose_repeat_and_pass_over_stress() {
        let pattern = "hello, a|the old? <pet> and|<pet>* <topic>?";
        for text in ["hello", "a cat", "the very old guinea pig and cat topic"] {
            assert!(matches(pattern, text), "{text}");
        }
        for text in ["a", "cat", "a old old cat", "a guinea", "a cat dog", "very"] {
            assert!(!matches(pattern, text), "{text}");
        }
    }

    #[test]
    fn a_kind_that_is_not_defined_is_named() {
        let kinds = Kinds::new(&BTreeMap::from([("pet", "a <dog>")]));
        assert_eq!(kinds.err(), Some("<dog>"));
    }
}
