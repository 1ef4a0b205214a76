//! Reads the documents of one side into its statements.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::literals::{self, Literal, canonical};
use super::paragraphs::{Form, Paragraph, paragraphs};
use super::scope::{close_conditions, mark_polarity};
use super::side::Side;
use super::statements::{Nesting, Statement};
use super::tokens::{Token, TokenKind, tokens};
use super::word_reader::WordReader;
use super::words::{Polarity, Word};
use crate::base::Cancel;
use crate::base::text::Span;
use crate::base::tokens::Counter;
use crate::document::Document;
use crate::prose::compare::{Place, Version};
use crate::prose::filler::{self, Class, Level, Options};
use crate::prose::guards::prescribed;
use crate::prose::lexicon::Sense;
use crate::prose::segment::sentence;

/// A longer sentence is read as several, which keeps the work on each pair small.
const MAX_TOKENS: usize = 200;
/// No space follows these.
const WIDE_FULL_STOPS: [char; 3] = ['。', '！', '？'];

pub fn read<'a>(version: Version, documents: &'a [&'a Document], counter: &Counter) -> Side<'a> {
    let mut side = Side {
        version,
        documents,
        statements: Vec::new(),
        words: Vec::new(),
        literals: Vec::new(),
    };
    for (file, document) in documents.iter().enumerate() {
        let mut reader = FileReader {
            side: &mut side,
            file,
            document,
            words: WordReader::new(document),
            nesting: Nesting::default(),
            filler: filler_spans(document, counter),
            wording: prescribed::blocks(document),
        };
        let read = paragraphs(document).into_iter();
        let literals = read.flat_map(|it| reader.add_paragraph(&it)).collect();
        side.literals.push(literals);
    }
    side
}

/// The words that `compress` would cut for saying nothing, in order. A rewrite need not keep them.
fn filler_spans(document: &Document, counter: &Counter) -> Vec<Span> {
    let options = Options::new(document, counter, Level::Terse);
    let mut cuts = filler::cuts(document, options, &Cancel::default()).unwrap_or_default();
    let is_empty_talk = |class: Class| {
        class.is_pleasantry()
            || matches!(
                class,
                Class::SmallTalk | Class::Narration | Class::Transition | Class::Team
            )
    };
    cuts.retain(|cut| is_empty_talk(cut.class));
    // The edit of a whole paragraph reaches further than the span that is shown.
    let removed = |cut: &filler::Cut| {
        let deletion = cut.edit.as_ref().filter(|it| it.text.is_empty());
        deletion.map_or(cut.span, |it| it.span)
    };
    cuts.iter().map(removed).collect()
}

/// Whether one of `spans`, which are in order, holds `offset`.
fn is_in(spans: &[Span], offset: usize) -> bool {
    let index = spans.partition_point(|it| it.end <= offset);
    spans.get(index).is_some_and(|it| it.start <= offset)
}

struct FileReader<'a, 'b> {
    side: &'b mut Side<'a>,
    file: usize,
    document: &'a Document,
    words: WordReader<'a>,
    nesting: Nesting,
    filler: Vec<Span>,
    wording: Vec<Span>,
}

impl FileReader<'_, '_> {
    fn add_paragraph(&mut self, paragraph: &Paragraph) -> Vec<Literal> {
        let text = self.document.text.as_str();
        let mut found = literals::unbroken(text, paragraph);
        if paragraph.form != Form::Code {
            self.add_statements(paragraph, &tokens(text, &paragraph.lines, &found));
        }
        found.extend(literals::quotations(text, paragraph, &found));
        found
    }

    fn add_statements(&mut self, paragraph: &Paragraph, tokens: &[Token]) {
        let text = self.document.text.as_str();
        let written = paragraph.span().slice(text);
        let (lead_in, mut step) = self.nesting.enter(paragraph);
        let first = self.side.statements.len();
        let mut rest = without_numbering(text, tokens);
        for sentence in sentence::all(written).flat_map(|it| it.split_inclusive(WIDE_FULL_STOPS)) {
            let span = Span::of(text, sentence).trim(text);
            let (own, later) = rest.split_at(rest.partition_point(|it| it.span.start < span.end));
            rest = later;
            for part in own.chunks(MAX_TOKENS) {
                let is_whole = part.len() == own.len();
                let span = if is_whole {
                    span
                } else {
                    part[0].span.to(part[part.len() - 1].span)
                };
                if let Some(statement) = self.add_statement(span, part, paragraph.form, lead_in) {
                    statement.step = step.take();
                }
            }
        }
        let introduces = written.trim_end_matches('*').ends_with(':') || written.ends_with("**");
        self.nesting
            .leave(paragraph, first..self.side.statements.len(), introduces);
    }

    fn add_statement(
        &mut self,
        span: Span,
        tokens: &[Token],
        form: Form,
        lead_in: Option<usize>,
    ) -> Option<&mut Statement> {
        let mut kept = tokens.to_vec();
        kept.retain(|it| !is_in(&self.filler, it.span.start));
        let mut words = self.words.read(&kept);
        let is_lead_in = form == Form::Heading || self.document.slice(span).ends_with(':');
        // A heading such as "Do" says nothing, and still opens a section.
        if words.is_empty() && (kept.is_empty() || !is_lead_in) {
            return None;
        }
        let base = lead_in.map_or(Polarity::Plain, |it| self.polarity_under(it));
        close_conditions(&mut words);
        mark_polarity(&mut words, base);
        let markers = words
            .iter()
            .filter(|it| it.key.is_none())
            .map(|it| it.senses)
            .collect();
        let index = self.side.statements.len();
        let start = self.side.words.len();
        self.side.words.extend(words.into_iter().map(|word| Word {
            statement: index,
            ..word
        }));
        self.side.statements.push(Statement {
            place: Place {
                version: self.side.version,
                file: self.file,
                span,
            },
            form,
            words: start..self.side.words.len(),
            hash: self.hash(&kept),
            lead_in,
            step: None,
            markers,
            is_wording: form != Form::Heading && is_in(&self.wording, span.start),
        });
        self.side.statements.last_mut()
    }

    /// The items under "Never do these:" are not plain orders.
    fn polarity_under(&self, lead_in: usize) -> Polarity {
        let mut markers = self
            .side
            .with_lead_ins(lead_in)
            .map(|it| self.side.markers_of(it));
        if markers.any(|it| it.has_any(&[Sense::Not, Sense::Negative])) {
            Polarity::Unclear
        } else {
            Polarity::Plain
        }
    }

    fn hash(&self, tokens: &[Token]) -> u64 {
        let is_last_mark =
            |it: &Token| matches!(self.document.slice(it.span), "." | ":" | ";" | "!");
        let tokens = match tokens.split_last() {
            Some((last, rest)) if is_last_mark(last) => rest,
            _ => tokens,
        };
        let parts = tokens.iter().map(|it| self.document.slice(it.span));
        parts.fold(0, |hash, part| {
            xxh3_64_with_seed(canonical(part).as_bytes(), hash)
        })
    }
}

/// `tokens` without an opening "2." or "Step 2:", which a numbered list may stand for.
fn without_numbering<'a>(text: &str, tokens: &'a [Token]) -> &'a [Token] {
    let is_step = |it: &Token| it.span.slice(text).eq_ignore_ascii_case("step");
    let rest = match tokens {
        [first, rest @ ..] if is_step(first) => rest,
        _ => tokens,
    };
    match rest {
        [number, mark, after @ ..]
            if number.kind == TokenKind::Digits
                && [".", ")", ":"].contains(&mark.span.slice(text))
                && !text[mark.span.end..].starts_with(char::is_alphanumeric) =>
        {
            after
        }
        _ => tokens,
    }
}
