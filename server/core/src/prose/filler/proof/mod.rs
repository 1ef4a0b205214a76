//! Tests of grammar that show a phrase to have the sense for which the lexicon lists it.

mod clauses;
mod nouns;
mod to;

use serde::Deserialize;

use super::clause::{
    Clause, ends_in_s, is_coordinator, leads_to_order, noun_phrase, starts_with_verb,
};
use super::lexicon::words;
use super::passage::Opening;

/// What the context says about a cut. Of several verdicts, the least counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Wrong,
    Guess,
    Sure,
}

impl Verdict {
    pub fn sure_if(is_proved: bool) -> Self {
        if is_proved { Self::Sure } else { Self::Guess }
    }

    fn wrong_unless(is_proved: bool) -> Self {
        if is_proved { Self::Sure } else { Self::Wrong }
    }
}

/// What has to be shown of a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proof {
    /// It ends what it modifies, and is no part of a longer noun: not "at that point in time series".
    Adverb,
    /// No "and" follows, whose second part might lean on the words that go.
    Alone,
    /// Its "that" joins two clauses: not "the fact that was stored".
    Conjunction,
    /// It starts a subject or an object.
    Determiner,
    /// No verb before it could claim its "to".
    FreeTo,
    /// A verb follows.
    Infinitive,
    /// Its clause ends the sentence, so it is no remark in the middle of one.
    LastClause,
    /// It starts an object, so no verb agrees with it.
    Object,
    /// It is the verb of an order: not "it may take a look at the log to find out".
    Order,
    /// It follows "in" and a file.
    Place,
    /// A plural follows.
    Plural,
    /// It is the only verb of a subject: not "is able to read and allowed to write".
    Predicate,
    /// Its "to" starts a purpose, and would do so without the words before it.
    Purpose,
    /// It follows a noun, so its "that" is no pronoun.
    Relative,
    /// It addresses the reader, and does not order a note to be written.
    Remark,
    /// An order follows: not "please the customer".
    Request,
    /// Its object is all that follows: not "make use of locks optional".
    SoleObject,
    /// A subject and its verb follow.
    Statement,
    /// It stresses a remark such as "it is very easy to", and picks nothing out.
    Stress,
    /// It says when: not "a weak prior to the model".
    Time,
    /// What follows is a topic, and no kind or size: not "an analysis of variance".
    Topic,
    /// The clause that follows lacks no object: not "in the event that you emit".
    WholeClause,
}

impl Proof {
    pub fn judge(self, clause: &Clause) -> Verdict {
        match self {
            Self::Adverb => Verdict::wrong_unless(nouns::ends_modifier(clause)),
            Self::Alone => Verdict::sure_if(clauses::is_alone(clause)),
            Self::Conjunction => clauses::conjunction(clause),
            Self::Determiner => Verdict::sure_if(
                clause.opening == Opening::Sentence || nouns::starts_object(clause),
            ),
            Self::FreeTo => Verdict::sure_if(!to::has_claim_on_to(clause)),
            Self::Infinitive => Verdict::sure_if(starts_with_verb(&clause.after)),
            Self::LastClause => Verdict::sure_if(clauses::is_last_clause(clause)),
            Self::Object => Verdict::sure_if(nouns::starts_object(clause)),
            Self::Order => Verdict::sure_if(leads_to_order(&clause.before)),
            Self::Place => Verdict::sure_if(nouns::follows_place(clause)),
            Self::Plural => Verdict::sure_if(
                noun_phrase(&clause.after)
                    .iter()
                    .any(|word| ends_in_s(word)),
            ),
            Self::Predicate => clauses::predicate(clause),
            Self::Purpose => to::purpose(clause),
            Self::Relative => Verdict::sure_if(nouns::follows_noun(clause)),
            Self::Remark => Verdict::sure_if(clauses::is_remark(clause)),
            Self::Request => clauses::request(clause),
            Self::SoleObject => Verdict::sure_if(nouns::has_sole_object(clause)),
            Self::Statement => clauses::statement(clause),
            Self::Stress => Verdict::sure_if(clauses::is_stress(clause)),
            Self::Time => to::time(clause),
            Self::Topic => Verdict::sure_if(nouns::names_topic(clause)),
            Self::WholeClause => Verdict::sure_if(clauses::is_whole_clause(&clause.after)),
        }
    }
}

/// In "prior to a merge or to a release", the second "to" needs the first.
pub fn is_echoed(clause: &Clause, phrase: &str, twin: &str) -> bool {
    let lost = |word: &str| {
        let links = word == "that" || words().prepositions.has(word);
        links && phrase.split(' ').rev().take(2).any(|own| own == word) && !twin.ends_with(word)
    };
    clause
        .rest
        .windows(2)
        .any(|pair| is_coordinator(pair[0]) && lost(pair[1]))
}
