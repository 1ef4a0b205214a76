//! Finds the cuts in a whole document.

use std::cell::OnceCell;

use super::codes::Codebook;
use super::lexicon::{EVERYTHING, Finder, HINTED, Hit, PLEASANTRIES};
use super::passage::Passage;
use super::stretch::{Stretch, stretches};
use super::{Class, Cut, Level, markup, message, phrase, prose, shorthand};
use crate::markdown::{BlockKind, Outline};
use crate::model::Message;
use crate::text::Span;
use crate::tokens::{Counter, Tokenizer};
use crate::vocabulary::{Dialect, Scope};

/// A cut can uncover a phrase this many bytes further on.
const NEAR: usize = 80;

/// The parts of a document that filler is looked for in.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    /// Empty for a message file.
    pub outline: &'a Outline,
    pub messages: &'a [Message],
    pub scope: &'a Scope,
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub counter: &'a Counter,
    pub tokenizer: Tokenizer,
    /// The team's own filler, and the phrases that it wants kept.
    pub add: &'a [String],
    pub allow: &'a [String],
    /// The prose is a memory snippet, whose readers know the team's codes.
    pub snippet: bool,
}

/// The greetings, thanks and sign-offs in messages. It counts nothing.
pub fn pleasantries(text: &str, messages: &[Message], allow: &[String]) -> Vec<Cut> {
    let hits = |span: Span| PLEASANTRIES.hits(text, span).collect::<Vec<_>>();
    let suspects = messages.iter().filter(|message| message.free_text.iter().any(|span| !hits(*span).is_empty()));
    suspects
        .flat_map(|message| message::cuts(text, message, allow, |passage| phrase::cuts(passage, hits(passage.span))))
        .collect()
}

/// The cuts that are worth a hint while writing, in document order. With `pleasantries`, the safe ones
/// among them are the whole of the safe level.
pub fn hints(source: Source, options: Options) -> Vec<Cut> {
    Search::new(source, options, false).run()
}

/// One round of the cuts up to `level`, in document order. Their edits may overlap.
pub fn cuts(source: Source, options: Options, level: Level) -> Vec<Cut> {
    let mut cuts = Search::new(source, options, level == Level::Terse).run();
    if level == Level::Safe {
        cuts.extend(pleasantries(source.text, source.messages, options.allow));
        cuts.sort_by_key(|cut| cut.span);
    }
    cuts.retain(|cut| cut.level <= level);
    // Phrases are recognised by their articles, so these go last.
    let crowded: Vec<Span> =
        cuts.iter().filter(|cut| cut.class != Class::Article && cut.edit.is_some()).map(|cut| cut.span).collect();
    cuts.retain(|cut| {
        let nearest = crowded.get(crowded.partition_point(|other| other.start + NEAR < cut.span.start));
        cut.class != Class::Article || nearest.is_none_or(|other| other.start > cut.span.start)
    });
    cuts
}

pub(super) struct Search<'a> {
    pub source: Source<'a>,
    pub options: Options<'a>,
    /// Also look for what would be too noisy as a hint.
    pub thorough: bool,
    team: Finder,
    codebooks: [OnceCell<Option<Codebook>>; Dialect::ALL.len()],
}

impl<'a> Search<'a> {
    fn new(source: Source<'a>, options: Options<'a>, thorough: bool) -> Self {
        Self { source, options, thorough, team: Finder::of_team(options.add), codebooks: Default::default() }
    }

    fn run(&self) -> Vec<Cut> {
        let Source { text, outline, messages, .. } = self.source;
        let mut cuts: Vec<Cut> = messages.iter().flat_map(|message| self.in_message(message)).collect();
        for stretch in stretches(text, outline, messages) {
            cuts.extend(self.in_prose(&stretch));
        }
        cuts.sort_by_key(|cut| cut.span);
        cuts
    }

    fn in_message(&self, message: &Message) -> Vec<Cut> {
        let mut cuts = message::cuts(self.source.text, message, self.options.allow, |passage| {
            let mut cuts = phrase::cuts(passage, self.hits(&EVERYTHING, passage.span).collect());
            if self.thorough {
                cuts.extend(self.codes(passage, message.dialect).into_iter().chain(shorthand::cuts(passage)));
            }
            cuts
        });
        cuts.retain(|cut| self.thorough || !cut.class.is_pleasantry());
        self.weigh(cuts)
    }

    fn in_prose(&self, stretch: &Stretch) -> Vec<Cut> {
        let Source { text, outline, .. } = self.source;
        if let Some(rule) = markup::rule(text, stretch) {
            let is_plain = rule.span.slice(text).chars().count() == 3;
            return if self.thorough || !is_plain { self.weigh(vec![rule]) } else { Vec::new() };
        }
        let prose = || stretch.blocks.iter().filter(|block| matches!(block.kind, BlockKind::Text | BlockKind::Heading));
        let finder = if self.thorough { &EVERYTHING } else { &HINTED };
        let mut hits: Vec<Hit> = prose().flat_map(|block| self.hits(finder, block.span)).collect();
        let is_padded =
            || prose().flat_map(|block| outline.lines_of(block)).any(|line| markup::may_be_padded(text, *line));
        if hits.is_empty() && !self.thorough && !is_padded() {
            return Vec::new();
        }
        hits.sort_by_key(|hit| hit.span);
        prose::cuts(self, stretch, &hits)
    }

    fn hits<'b>(&'b self, finder: &'b Finder, span: Span) -> impl Iterator<Item = Hit<'b>> {
        finder.hits(self.source.text, span).chain(self.team.hits(self.source.text, span))
    }

    pub fn codes(&self, passage: &Passage, dialect: Dialect) -> Vec<Cut> {
        let codebook = self.codebooks[dialect as usize].get_or_init(|| Codebook::new(self.source.scope, dialect));
        codebook.as_ref().map(|codebook| codebook.cuts(passage)).unwrap_or_default()
    }

    /// Counts what each cut saves, and drops those that save nothing.
    pub fn weigh(&self, mut cuts: Vec<Cut>) -> Vec<Cut> {
        let Options { counter, tokenizer, .. } = self.options;
        cuts.retain_mut(|cut| {
            let saving = cut.edit.as_ref().map_or(0, |edit| counter.saving(tokenizer, self.source.text, edit));
            cut.saving = saving.try_into().unwrap_or(0);
            cut.saving > 0
        });
        cuts
    }
}
