//! Reads one document into the statements of its side.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::literals::{self, Literal, canonical};
use super::paragraphs::{Form, Paragraph};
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
use crate::prose::compare::Place;
use crate::prose::filler::{self, Class, Level, Options};
use crate::prose::guards::prescribed;
use crate::prose::segment::sentence;

/// A longer sentence is read as several, which keeps the work on each pair small.
const MAX_TOKENS: usize = 200;
/// No space follows these.
const WIDE_FULL_STOPS: [char; 3] = ['。', '！', '？'];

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

pub struct FileReader<'a, 'b> {
    side: &'b mut Side<'a>,
    file: usize,
    document: &'a Document,
    counter: &'b Counter,
    words: WordReader<'a>,
    nesting: Nesting,
    /// It is slow to find, and a file that has not changed needs none.
    filler: Option<Vec<Span>>,
    wording: Vec<Span>,
    /// The other side has the current paragraph too.
    is_unchanged: bool,
}

impl<'a, 'b> FileReader<'a, 'b> {
    pub fn new(side: &'b mut Side<'a>, file: usize, counter: &'b Counter) -> Self {
        let document = side.documents[file];
        Self {
            side,
            file,
            document,
            counter,
            words: WordReader::new(document),
            nesting: Nesting::default(),
            filler: None,
            wording: prescribed::blocks(document),
            is_unchanged: false,
        }
    }

    pub fn add_paragraph(&mut self, paragraph: &Paragraph, is_unchanged: bool) -> Vec<Literal> {
        self.is_unchanged = is_unchanged;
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
        let kept = self.without_filler(tokens);
        let mut words = self.words.read(&kept);
        let is_lead_in = form == Form::Heading || self.document.slice(span).ends_with(':');
        // A heading such as "Do" says nothing, and still opens a section.
        if words.is_empty() && (kept.is_empty() || !is_lead_in) {
            return None;
        }
        // The items under "Never do these:" are not plain orders.
        let base = match lead_in {
            Some(lead_in) if self.side.is_under_negative(lead_in) => Polarity::Unclear,
            _ => Polarity::Plain,
        };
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
            hash: self.hash(tokens),
            lead_in,
            step: None,
            markers,
            is_wording: !matches!(form, Form::Heading | Form::Row)
                && is_in(&self.wording, span.start),
        });
        self.side.statements.last_mut()
    }

    fn without_filler(&mut self, tokens: &[Token]) -> Vec<Token> {
        let mut kept = tokens.to_vec();
        if !self.is_unchanged {
            let find = || filler_spans(self.document, self.counter);
            let filler = self.filler.get_or_insert_with(find);
            kept.retain(|it| !is_in(filler, it.span.start));
        }
        kept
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
