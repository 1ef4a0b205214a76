//! Which sentences of a passage are small talk, and which clauses at the start or end of the others.

use std::sync::LazyLock;

use super::pleasantry::starts_list;
use super::remainder::{MIN_KEPT_WORDS, may_be_subject, stands_alone};
use crate::base::text::{self, Memo, Span};
use crate::prose::lexicon::small_talk::{is_address, is_condition, is_first_person};
use crate::prose::lexicon::traits::{Trait, Traits};
use crate::prose::segment::talk::{self, words_of};
use crate::prose::segment::{Passage, PassageKind};

/// In a long passage, a few clauses look like small talk by chance.
const MIN_FREQUENT_PERCENT: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Sentence,
    /// The clauses that open a sentence. The rest starts at this offset.
    Lead {
        next: usize,
    },
    /// The clauses that close one. What stays of it ends at this offset.
    Trail {
        kept_end: usize,
    },
}

#[derive(Clone, Copy)]
pub struct SmallTalk {
    pub span: Span,
    pub part: Part,
    /// It is small talk whatever stands around it.
    is_sure: bool,
}

/// A quick test on the text of a block or a field. After a keystroke, nearly every block is as it was.
pub fn may_hold_small_talk(text: &str) -> bool {
    static KNOWN: LazyLock<Memo<bool>> = LazyLock::new(Memo::default);
    KNOWN.get(text, |text| {
        let sentences = talk::sentences(text).into_iter();
        sentences.map(talk::clauses).any(|clauses| {
            let ends = clauses.first().into_iter().chain(clauses[1..].last());
            ends.copied().any(|clause| talk::traits(clause).is_some())
        })
    })
}

/// In order. Words that an instruction might use too count only beside other small talk, or if
/// the passage `is_chatty` for another reason.
pub fn find(passage: &Passage, is_chatty: bool) -> Vec<SmallTalk> {
    let is_addressed = matches!(passage.kind, PassageKind::Paragraph | PassageKind::Message);
    if !is_addressed || !may_hold_small_talk(passage.written()) {
        return Vec::new();
    }
    let mut found = Vec::new();
    let mut follows_question = false;
    for written in talk::sentences(passage.written()) {
        let sentence = Sentence::read(passage, written, follows_question);
        let whole = sentence.whole();
        match whole {
            Some(whole) => found.push(whole),
            None => found.extend(sentence.lead().into_iter().chain(sentence.trail())),
        }
        follows_question = sentence.is_question() && whole.is_none();
    }
    let has_company = is_chatty || found.iter().any(|talk| talk.is_sure);
    if !has_company && !is_frequent(passage, &found) {
        found.clear();
    }
    found.retain(|talk| !passage.is_protected(talk.span));
    found
}

/// Several clauses that are not sure by themselves, with the writer speaking in one of them.
/// Without the writer, they may be the maxims of a prompt.
fn is_frequent(passage: &Passage, found: &[SmallTalk]) -> bool {
    let whole = found.iter().filter(|talk| talk.part == Part::Sentence);
    let sentences: Vec<&str> = whole.map(|talk| talk.span.slice(passage.text)).collect();
    let clauses: usize = sentences.iter().map(|it| talk::clauses(it).len()).sum();
    let size: usize = sentences.iter().map(|it| it.len()).sum();
    let is_personal = |sentence: &&str| {
        let mut words = sentence.split(|c: char| !c.is_alphabetic());
        is_exclamation(sentence) || words.any(is_first_person)
    };
    clauses > 1
        && size * 100 >= passage.span.len() * MIN_FREQUENT_PERCENT
        && sentences.iter().any(is_personal)
}

fn ends_with(sentence: &str, mark: char) -> bool {
    sentence[words_of(sentence).len()..].contains(mark)
}

/// "You are wonderful to work with!" may give an agent its character.
fn is_exclamation(sentence: &str) -> bool {
    ends_with(sentence, '!') && !text::words(sentence).any(is_address)
}

struct Sentence<'a> {
    passage: &'a Passage<'a>,
    span: Span,
    /// Each with its traits if it is small talk.
    clauses: Vec<(Span, Option<Traits>)>,
}

impl<'a> Sentence<'a> {
    fn read(passage: &'a Passage<'a>, written: &str, follows_question: bool) -> Self {
        let judged = |clause: &str| {
            let is_answer = |traits: &Traits| follows_question && traits.has(Trait::Answers);
            let traits = talk::traits(clause).filter(|traits| !is_answer(traits));
            (Span::of(passage.text, clause), traits)
        };
        Self {
            passage,
            span: Span::of(passage.text, written),
            clauses: talk::clauses(written).into_iter().map(judged).collect(),
        }
    }

    fn written(&self) -> &'a str {
        self.span.slice(self.passage.text)
    }

    fn is_question(&self) -> bool {
        ends_with(self.written(), '?')
    }

    /// A message's sentence may run on from the line above, or to the line below.
    fn has_start(&self) -> bool {
        self.passage.starts_sentence || self.span.start > self.passage.span.start
    }

    fn has_end(&self) -> bool {
        self.passage.ends_sentence || self.span.end < self.passage.span.end
    }

    fn whole(&self) -> Option<SmallTalk> {
        let traits = self.clauses.iter().map(|(_, traits)| *traits);
        let traits: Vec<Traits> = traits.collect::<Option<_>>()?;
        let last = traits.last()?;
        let is_real_question = self.is_question() && !last.has(Trait::Asks);
        let any_is = |wanted| traits.iter().any(|it| it.has(wanted));
        // Only a greeting or a lead-in such as "Here is my report:" is whole without a stop.
        let is_open = ends_with(self.written(), ':') || ends_with(self.written(), ',');
        let breaks_off = is_open && !last.has(Trait::Leads);
        let is_whole =
            self.has_start() && self.has_end() && !breaks_off && !last.has(Trait::Unfinished);
        (is_whole && !is_real_question).then(|| SmallTalk {
            span: self.span,
            part: Part::Sentence,
            is_sure: any_is(Trait::Sure)
                || (is_exclamation(self.written()) && !any_is(Trait::Plain)),
        })
    }

    /// The "Sorry to bother you, but" of "Sorry to bother you, but the disk is full."
    fn lead(&self) -> Option<SmallTalk> {
        let text = self.passage.text;
        let mut last = None;
        let mut is_sure = false;
        for (span, traits) in &self.clauses {
            let Some(traits) = *traits else {
                break;
            };
            is_sure |= traits.has(Trait::Sure);
            if traits.has(Trait::Leads) {
                last = Some(*span);
            }
        }
        let (end, is_sure) = match last {
            Some(last) => (last.end, is_sure),
            None => self.preface()?,
        };
        let mut rest = Span::new(end, self.span.end).trim(text);
        let mut span = Span::new(self.span.start, end);
        if let Some(joint @ ("but" | "and")) = rest.slice(text).split_whitespace().next() {
            span.end = rest.start + joint.len();
            rest = Span::new(span.end, rest.end).trim(text);
        }
        let can_stand = stands_alone(rest.slice(text)) && !starts_list(self.passage, span);
        (self.has_start() && can_stand).then_some(SmallTalk {
            span,
            part: Part::Lead { next: rest.start },
            is_sure,
        })
    }

    /// Where the "I wanted to mention that" of a sentence ends, and whether it is sure.
    fn preface(&self) -> Option<(usize, bool)> {
        let text = self.passage.text;
        let (clause, _) = self.clauses.first()?;
        let mut tokens = clause.slice(text).split_whitespace();
        let end = Span::of(text, tokens.find(|token| *token == "that")?).end;
        let traits = talk::traits(Span::new(clause.start, end).slice(text))?;
        let starts_statement = tokens.next().is_some_and(may_be_subject);
        (traits.has(Trait::Unfinished) && starts_statement)
            .then_some((end, traits.has(Trait::Sure)))
    }

    /// The ", sorry about that" of "The link was wrong, sorry about that."
    fn trail(&self) -> Option<SmallTalk> {
        let text = self.passage.text;
        let trails = |traits: &Option<Traits>| traits.is_some_and(|it| it.has(Trait::Trails));
        let last_kept = self.clauses.iter().rposition(|(_, it)| !trails(it))?;
        let (first, traits) = self.clauses.get(last_kept + 1)?;
        let (kept_clause, kept_traits) = self.clauses[last_kept];
        let kept = Span::new(self.span.start, kept_clause.end).slice(text);
        // After a colon come the words that the sentence is about.
        let is_introduced = kept.contains(": ") || kept.ends_with(':');
        let is_conditional = text::words(kept).any(is_condition);
        if is_introduced || is_conditional || kept_traits.is_some() {
            return None;
        }
        let kept = words_of(kept);
        let closing = words_of(first.to(self.span).slice(text));
        let is_long_enough = kept.split_whitespace().count() >= MIN_KEPT_WORDS;
        (is_long_enough && self.has_end() && !self.is_question()).then(|| SmallTalk {
            span: Span::of(text, closing),
            part: Part::Trail {
                kept_end: Span::of(text, kept).end,
            },
            is_sure: traits.is_some_and(|it| it.has(Trait::Sure)),
        })
    }
}
