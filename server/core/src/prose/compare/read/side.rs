//! All of the originals, or all of the rewrites, as one run of statements.

use std::ops::Range;

use super::literals::Literal;
use super::statements::Statement;
use super::words::{Break, Word};
use crate::document::Document;
use crate::prose::compare::{Place, Version};
use crate::prose::lexicon::meaning::Key;
use crate::prose::lexicon::{Sense, Senses};

/// Lead-ins are followed up no further.
const MAX_LEAD_INS: usize = 3;

pub struct Side<'a> {
    pub version: Version,
    pub documents: &'a [&'a Document],
    pub statements: Vec<Statement>,
    pub words: Vec<Word>,
    /// Those of each document, in the order of their paragraphs.
    pub literals: Vec<Vec<Literal>>,
}

impl<'a> Side<'a> {
    pub(super) fn new(version: Version, documents: &'a [&'a Document]) -> Self {
        Self {
            version,
            documents,
            statements: Vec::new(),
            words: Vec::new(),
            literals: Vec::new(),
        }
    }

    pub fn text(&self, place: Place) -> &'a str {
        self.documents[place.file].slice(place.span)
    }

    pub fn words_of(&self, statement: usize) -> Range<usize> {
        self.statements[statement].words.clone()
    }

    /// Where the text from the first of these words to the last stands. They are in one statement.
    pub fn place_of(&self, words: Range<usize>) -> Place {
        let first = &self.words[words.start];
        Place {
            span: first.span.to(self.words[words.end - 1].span),
            ..self.statements[first.statement].place
        }
    }

    pub fn written(&self, word: usize) -> &'a str {
        self.text(self.place_of(word..word + 1))
    }

    /// The words around `word` up to the nearest breaks that are as strong as `least`.
    pub fn run_around(&self, word: usize, least: Break) -> Range<usize> {
        let all = self.words_of(self.words[word].statement);
        let is_break = |at: &usize| self.words[*at].after >= least;
        let start = (all.start..=word).rfind(is_break).unwrap_or(all.start);
        start..(word + 1..all.end).find(is_break).unwrap_or(all.end)
    }

    pub fn clause_of(&self, word: usize) -> Range<usize> {
        self.run_around(word, Break::Soft)
    }

    pub fn clauses(&self, statement: usize) -> impl Iterator<Item = Range<usize>> {
        let starts = self.words_of(statement);
        let starts = starts.filter(|at| self.words[*at].after != Break::None);
        starts.map(|start| self.clause_of(start))
    }

    /// Those of `words` that name something.
    pub fn named(&self, words: Range<usize>) -> impl DoubleEndedIterator<Item = usize> + Clone {
        words.filter(|at| self.words[*at].key.is_some())
    }

    pub fn has_any(&self, mut words: impl Iterator<Item = usize>, senses: &[Sense]) -> bool {
        words.any(|at| self.words[at].senses.has_any(senses))
    }

    pub fn has_key(&self, words: &Range<usize>, key: Option<Key>) -> bool {
        self.words[words.clone()].iter().any(|it| it.key == key)
    }

    /// Another of `words` has the same key as `word`.
    pub fn is_repeated(&self, word: usize, mut words: Range<usize>) -> bool {
        words.any(|it| it != word && self.words[it].key == self.words[word].key)
    }

    pub fn markers_of(&self, statement: usize) -> Senses {
        self.statements[statement].markers
    }

    /// It has a word such as "not", "without" or "avoid".
    pub fn is_negative(&self, statement: usize) -> bool {
        self.has_any(self.words_of(statement), &[Sense::Not, Sense::Negative])
    }

    /// It is negative, or one of its lead-ins is.
    pub fn is_under_negative(&self, statement: usize) -> bool {
        self.with_lead_ins(statement).any(|it| self.is_negative(it))
    }

    /// The letters that stand before `word`, though they may be no word that counts: "the", "by".
    pub fn word_before(&self, word: usize) -> &'a str {
        let place = self.place_of(word..word + 1);
        let before = self.documents[place.file].text[..place.span.start].trim_end();
        &before[before
            .trim_end_matches(|c: char| c.is_ascii_alphabetic())
            .len()..]
    }

    /// The text between two words of one statement.
    pub fn between(&self, first: usize, second: usize) -> &'a str {
        let (first, second) = (&self.words[first], &self.words[second]);
        let text = &self.documents[self.statements[first.statement].place.file].text;
        text.get(first.span.end..second.span.start)
            .unwrap_or_default()
    }

    /// "So that nothing is lost" explains a rule, and sets none.
    pub fn is_in_reason(&self, word: usize) -> bool {
        self.words[self.run_around(word, Break::Hard).start].has(Sense::Because)
    }

    /// `statement`, and then those that introduce it.
    pub fn with_lead_ins(&self, statement: usize) -> impl Iterator<Item = usize> {
        let chain = std::iter::successors(Some(statement), |it| self.statements[*it].lead_in);
        chain.take(1 + MAX_LEAD_INS)
    }

    pub fn statement_at(&self, file: usize, offset: usize) -> Option<usize> {
        let is_before = |it: &Statement| (it.place.file, it.place.span.end) <= (file, offset);
        let index = self.statements.partition_point(is_before);
        let place = self.statements.get(index)?.place;
        (place.file == file && place.span.start <= offset).then_some(index)
    }
}
