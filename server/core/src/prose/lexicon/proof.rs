//! The tests of grammar that a phrase can ask for. `guards::proof` carries them out.

use serde::Deserialize;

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
