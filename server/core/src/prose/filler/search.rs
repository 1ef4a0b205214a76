//! Finds the cuts in a whole document.

use std::cell::{LazyCell, OnceCell};

use super::codes::Codebook;
use super::finder::{EVERYTHING, Finder, Hit, PLEASANTRIES, hinted_hits, may_hold_pleasantry};
use super::legend::Legend;
use super::passage::Passage;
use super::prescribed::{self, Standing, Titles};
use super::stretch::{Stretch, stretches};
use super::{Class, Cut, Level, markup, message, phrase, prose, respaced, shorthand};
use crate::base::text::Span;
use crate::base::tokens::{Counter, Tokenizer};
use crate::dialect::facts::Message;
use crate::document::Document;
use crate::schema::Dialect;

/// A cut can uncover a phrase this many bytes further on.
const NEAR: usize = 80;

/// What to cut, and what to count with.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub counter: &'a Counter,
    pub tokenizer: Tokenizer,
    pub level: Level,
    /// The prose is a memory snippet, whose readers know the team's codes.
    pub snippet: bool,
}

impl<'a> Options<'a> {
    /// With the tokenizer of the document's settings.
    pub fn new(document: &Document, counter: &'a Counter, level: Level) -> Self {
        Self {
            counter,
            tokenizer: document.settings().tokenizer,
            level,
            snippet: false,
        }
    }

    /// Counts what `cut` saves, and takes its edit away if that is nothing.
    pub(super) fn weigh(self, text: &str, mut cut: Cut) -> Cut {
        let saving = cut
            .edit
            .as_ref()
            .map_or(0, |edit| self.counter.saving(self.tokenizer, text, edit));
        cut.saving = saving.try_into().unwrap_or(0);
        cut.edit.take_if(|_| saving <= 0);
        cut
    }
}

/// The greetings, thanks and sign-offs in messages, also those that cannot be cut.
pub fn pleasantries(document: &Document, options: Options) -> Vec<Cut> {
    if !document
        .facts
        .messages
        .iter()
        .any(|message| respaced::has_no_break_space(document.slice(message.span)))
    {
        return plainly_spaced_pleasantries(document, options);
    }
    respaced::cuts(document, options, |document| {
        plainly_spaced_pleasantries(document, options)
    })
}

fn plainly_spaced_pleasantries(document: &Document, options: Options) -> Vec<Cut> {
    let text = &document.text;
    let has_hit = |span: &Span| may_hold_pleasantry(span.slice(text));
    let find = |passage: &Passage| phrase::cuts(passage, PLEASANTRIES.hits(text, passage.span));
    let suspects = document
        .facts
        .messages
        .iter()
        .filter(|message| message.free_text.iter().any(has_hit));
    suspects
        .flat_map(|message| message::cuts(document, message, find))
        .map(|cut| options.weigh(text, cut))
        .collect()
}

/// The cuts that are worth a hint while writing, in document order. With `pleasantries`, the safe ones
/// among them are the whole of the safe level. The prose of a README gets none.
pub fn hints(document: &Document, options: Options) -> Vec<Cut> {
    if !document.is_prompt && document.facts.messages.is_empty() {
        return Vec::new();
    }
    respaced::cuts(document, options, |document| {
        Search::new(document, options, false).run(document.is_prompt)
    })
}

/// One round of the cuts up to `options.level`, in document order. Their edits may overlap.
pub fn cuts(document: &Document, options: Options) -> Vec<Cut> {
    let thorough = options.level == Level::Terse;
    let mut cuts = respaced::cuts(document, options, |document| {
        Search::new(document, options, thorough).run(true)
    });
    if options.level == Level::Safe {
        cuts.extend(pleasantries(document, options));
        cuts.sort_by_key(|cut| cut.span);
    }
    cuts.retain(|cut| cut.level <= options.level && !cut.is_guess && cut.edit.is_some());
    // Phrases are recognised by their articles, so these wait for a later round.
    let others: Vec<usize> = cuts
        .iter()
        .filter(|cut| cut.class != Class::Article)
        .map(|cut| cut.span.start)
        .collect();
    cuts.retain(|cut| {
        let nearest = others.get(others.partition_point(|other| other + NEAR < cut.span.start));
        cut.class != Class::Article || nearest.is_none_or(|other| *other > cut.span.start)
    });
    cuts
}

pub(super) struct Search<'a> {
    pub document: &'a Document,
    pub options: Options<'a>,
    /// Also look for what would be too noisy as a hint.
    pub thorough: bool,
    team: Finder,
    legend: OnceCell<Legend>,
    codebooks: [OnceCell<Option<Codebook>>; Dialect::ALL.len()],
}

impl<'a> Search<'a> {
    fn new(document: &'a Document, options: Options<'a>, thorough: bool) -> Self {
        let team = Finder::of_team(&document.settings().filler.add);
        Self {
            document,
            options,
            thorough,
            team,
            legend: OnceCell::new(),
            codebooks: Default::default(),
        }
    }

    fn run(&self, with_prose: bool) -> Vec<Cut> {
        let mut cuts: Vec<Cut> = self
            .document
            .facts
            .messages
            .iter()
            .flat_map(|message| self.in_message(message))
            .collect();
        if with_prose {
            cuts.extend(self.in_prose());
        }
        cuts.sort_by_key(|cut| cut.span);
        cuts
    }

    fn in_message(&self, message: &Message) -> Vec<Cut> {
        if !self.thorough
            && !message
                .free_text
                .iter()
                .any(|span| self.hits(&EVERYTHING, *span).next().is_some())
        {
            return Vec::new();
        }
        let mut cuts = message::cuts(self.document, message, |passage| {
            let mut cuts = phrase::cuts(passage, self.hits(&EVERYTHING, passage.span).collect());
            if self.thorough {
                cuts.extend(
                    self.codes(passage, message.dialect)
                        .into_iter()
                        .chain(shorthand::cuts(passage)),
                );
            }
            cuts
        });
        cuts.retain(|cut| self.thorough || !cut.class.is_pleasantry());
        self.worthwhile(cuts)
    }

    fn in_prose(&self) -> Vec<Cut> {
        let text = &self.document.text;
        let (mut cuts, mut titles) = (Vec::new(), Titles::default());
        let title = |stretch: &Stretch| stretch.heading.map(|heading| heading.title);
        for section in stretches(self.document).chunk_by(|a, b| title(a) == title(b)) {
            let holds_wording = section[0]
                .heading
                .is_some_and(|heading| titles.announce_wording(text, heading));
            // Most sections have nothing to cut, and so need not be read.
            let standings = LazyCell::new(|| prescribed::standings(text, section));
            for (index, stretch) in section.iter().enumerate() {
                cuts.extend(self.in_stretch(stretch, || {
                    if holds_wording {
                        Standing::Prescribed
                    } else {
                        standings[index]
                    }
                }));
            }
        }
        cuts
    }

    fn in_stretch(&self, stretch: &Stretch, standing: impl Fn() -> Standing) -> Vec<Cut> {
        let text = &self.document.text;
        if let Some(rule) = markup::rule(text, stretch) {
            let is_plain = rule.span.slice(text).chars().count() == 3;
            let is_wanted = (self.thorough || !is_plain)
                && standing() != Standing::Prescribed
                && !self.legend().rules;
            return if is_wanted {
                self.worthwhile(vec![rule])
            } else {
                Vec::new()
            };
        }
        let prose = || stretch.blocks.iter().filter(|block| block.kind.is_prose());
        let mut hits: Vec<Hit> = prose()
            .flat_map(|block| self.prose_hits(block.span))
            .collect();
        let is_padded = || prose().any(|block| markup::may_be_padded(block.span.slice(text)));
        if (hits.is_empty() && !self.thorough && !is_padded()) || standing() == Standing::Prescribed
        {
            return Vec::new();
        }
        hits.sort_by_key(|hit| hit.span);
        prose::cuts(self, stretch, standing(), &hits)
    }

    fn prose_hits(&self, block: Span) -> Vec<Hit<'_>> {
        let text = &self.document.text;
        let mut hits = if self.thorough {
            EVERYTHING.hits(text, block)
        } else {
            hinted_hits(text, block)
        };
        hits.extend(self.team.hits(text, block));
        hits
    }

    pub fn legend(&self) -> Legend {
        *self.legend.get_or_init(|| Legend::of(self.document))
    }

    fn hits<'b>(&'b self, finder: &'b Finder, span: Span) -> impl Iterator<Item = Hit<'b>> {
        finder
            .hits(&self.document.text, span)
            .into_iter()
            .chain(self.team.hits(&self.document.text, span))
    }

    pub fn codes(&self, passage: &Passage, dialect: Dialect) -> Vec<Cut> {
        let codebook = self.codebooks[dialect as usize]
            .get_or_init(|| Codebook::new(&self.document.scope, dialect));
        codebook
            .as_ref()
            .map(|codebook| codebook.cuts(passage))
            .unwrap_or_default()
    }

    /// The cuts that save tokens, with their savings.
    pub fn worthwhile(&self, cuts: Vec<Cut>) -> Vec<Cut> {
        cuts.into_iter()
            .map(|cut| self.options.weigh(&self.document.text, cut))
            .filter(|cut| cut.edit.is_some())
            .collect()
    }
}
