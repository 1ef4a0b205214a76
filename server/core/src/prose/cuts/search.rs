//! What the parts of one search through a document share.

use std::cell::OnceCell;

use super::codes::Codebook;
use super::cut::Cut;
use super::options::Options;
use crate::base::text::Span;
use crate::base::{Cancel, Cancelled};
use crate::document::Document;
use crate::prose::guards::legend::Legend;
use crate::prose::lexicon::finder::{EVERYTHING, HINTED};
use crate::prose::lexicon::{Hit, PhraseFinder};
use crate::prose::segment::Passage;
use crate::schema::Dialect;

/// How much a search looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// What is worth a hint while writing.
    Hints,
    /// Also what would be too noisy as a hint.
    Thorough,
}

pub struct Search<'a> {
    pub document: &'a Document,
    pub options: Options<'a>,
    pub cancel: &'a Cancel,
    depth: Depth,
    team_phrases: PhraseFinder,
    legend: OnceCell<Legend>,
    codebooks: [OnceCell<Option<Codebook>>; Dialect::ALL.len()],
}

impl<'a> Search<'a> {
    pub fn new(
        document: &'a Document,
        options: Options<'a>,
        depth: Depth,
        cancel: &'a Cancel,
    ) -> Self {
        Self {
            document,
            options,
            cancel,
            depth,
            team_phrases: PhraseFinder::of_team(&document.settings().filler.add),
            legend: OnceCell::new(),
            codebooks: Default::default(),
        }
    }

    pub fn text(&self) -> &'a str {
        &self.document.text
    }

    pub fn is_thorough(&self) -> bool {
        self.depth == Depth::Thorough
    }

    /// Every phrase of the lexicon and of the team in `span`.
    pub fn all_hits(&self, span: Span) -> Vec<Hit<'_>> {
        let mut hits = EVERYTHING.hits(self.text(), span);
        hits.extend(self.team_phrases.hits(self.text(), span));
        hits
    }

    /// The phrases in a block of prose, which gets fewer hints than a message.
    pub fn prose_hits(&self, block: Span) -> Vec<Hit<'_>> {
        if self.is_thorough() {
            return self.all_hits(block);
        }
        let mut hits = HINTED.hits(self.text(), block);
        hits.extend(self.team_phrases.hits(self.text(), block));
        hits
    }

    /// Whether a message's free text has any of `all_hits`.
    pub fn has_any_hits(&self, span: Span) -> bool {
        EVERYTHING.has_hits(self.text(), span) || self.has_team_hits(span)
    }

    /// Whether a block has any of the `prose_hits` that are worth a hint.
    pub fn has_hinted_hits(&self, block: Span) -> bool {
        HINTED.has_hits(self.text(), block) || self.has_team_hits(block)
    }

    fn has_team_hits(&self, span: Span) -> bool {
        !self.team_phrases.hits(self.text(), span).is_empty()
    }

    /// Reads all of the document's prose, the first time.
    pub fn legend(&self) -> Result<Legend, Cancelled> {
        if let Some(legend) = self.legend.get() {
            return Ok(*legend);
        }
        let mut legend = Legend::default();
        for block in &self.document.outline.blocks {
            self.cancel.check()?;
            if block.kind.is_prose() {
                legend.add(block.span.slice(self.text()));
            }
        }
        Ok(*self.legend.get_or_init(|| legend))
    }

    /// The names and paths in `passage` that have a code in `dialect`.
    pub fn code_cuts(&self, passage: &Passage, dialect: Dialect) -> Vec<Cut> {
        // A team's format has no codes for names and paths.
        let Some(codebook) = self.codebooks.get(dialect as usize) else {
            return Vec::new();
        };
        match codebook.get_or_init(|| Codebook::new(&self.document.scope, dialect)) {
            Some(codebook) => codebook.cuts(passage),
            None => Vec::new(),
        }
    }

    /// The cuts that save tokens, with their savings.
    pub fn worthwhile(&self, mut cuts: Vec<Cut>) -> Result<Vec<Cut>, Cancelled> {
        for cut in &mut cuts {
            self.cancel.check()?;
            self.options.count_saving(self.text(), cut);
        }
        cuts.retain(|cut| cut.edit.is_some());
        Ok(cuts)
    }
}
