//! Turns the tokens of a statement into its words.

use rustc_hash::FxHashMap;

use super::literals::canonical;
use super::numbers;
use super::tokens::{Token, TokenKind, is_letter};
use super::words::{Break, Shape, Word};
use crate::base::text::Span;
use crate::document::Document;
use crate::prose::lexicon::meaning::{Key, MAX_PHRASE_WORDS, Meaning, meanings};
use crate::prose::lexicon::{Sense, Senses};
use crate::schema::{self, Dialect};

/// What a code of the team or of LIACL stands for.
pub fn meaning_of_code<'a>(document: &'a Document, word: &str) -> Option<&'a str> {
    let scope = &document.scope;
    let built_in = || scope.exact(Dialect::Liacl, schema::Kind::Domain, word);
    Some(&scope.team(word).or_else(built_in)?.meaning)
}

/// Reads the statements of one document.
pub struct WordReader<'a> {
    document: &'a Document,
    /// Most words come again, and stemming them is slow.
    known: FxHashMap<String, Meaning>,
    words: Vec<Word>,
    /// What stands before the next word.
    pending: Break,
    starts_sentence: bool,
}

impl<'a> WordReader<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self {
            document,
            known: FxHashMap::default(),
            words: Vec::new(),
            pending: Break::None,
            starts_sentence: true,
        }
    }

    pub fn read(&mut self, tokens: &[Token]) -> Vec<Word> {
        self.pending = Break::Hard;
        self.starts_sentence = true;
        let mut rest = tokens;
        while let Some(token) = rest.first() {
            let length = self.add_phrase(rest).unwrap_or_else(|| {
                self.add_token(*token);
                1
            });
            self.starts_sentence = match token.kind {
                TokenKind::Mark => self.starts_sentence || self.pending == Break::Hard,
                _ => false,
            };
            rest = &rest[length..];
        }
        let mut words = std::mem::take(&mut self.words);
        give_units(&mut words);
        words
    }

    fn lowered(&self, token: Token) -> String {
        canonical(self.document.slice(token.span)).to_lowercase()
    }

    fn is_number(&self, token: Token) -> bool {
        token.kind == TokenKind::Digits || meanings().number(&self.lowered(token)).is_some()
    }

    /// Adds the longest listed phrase of several tokens that `tokens` start with, and counts them.
    fn add_phrase(&mut self, tokens: &[Token]) -> Option<usize> {
        let mut phrase = self.lowered(tokens[0]);
        let mut longest = None;
        for (index, pair) in tokens.windows(2).take(MAX_PHRASE_WORDS).enumerate() {
            if pair[1].kind == TokenKind::Literal || pair[0].kind == TokenKind::Literal {
                break;
            }
            if pair[0].span.end < pair[1].span.start {
                phrase.push(' ');
            }
            phrase += &self.lowered(pair[1]);
            if let Some(meaning) = meanings().of_phrase(&phrase) {
                longest = Some((index + 2, meaning));
            }
        }
        let (length, meaning) = longest?;
        // The "up to" of "round up to the next" sets no limit.
        let is_limit = meaning.senses.has(Sense::AtMost) && self.lowered(tokens[0]) == "up";
        if is_limit
            && !tokens[length..]
                .iter()
                .take(3)
                .any(|it| self.is_number(*it))
        {
            return None;
        }
        let span = tokens[0].span.to(tokens[length - 1].span);
        self.add(Word::new(span, meaning, Shape::Plain));
        Some(length)
    }

    fn add_token(&mut self, token: Token) {
        let written = self.document.slice(token.span);
        match token.kind {
            TokenKind::Digits => self.add_digits(token.span),
            // Without its backticks, `users` is still the word "users".
            TokenKind::Literal if written.chars().all(is_letter) => {
                let key = meanings().key(&self.lowered(token));
                self.add(Word::with_key(token.span, key, Shape::Literal));
            }
            TokenKind::Literal => {
                self.add(Word::with_key(
                    token.span,
                    Key::exact(&canonical(written)),
                    Shape::Literal,
                ));
            }
            TokenKind::Letters => self.add_letters(token),
            TokenKind::Mark => self.add_mark(token.span),
        }
    }

    fn add_digits(&mut self, digits: Span) {
        let text = &self.document.text;
        let mut value = numbers::value(digits.slice(text));
        let mut number = numbers::normalized(digits.slice(text));
        let mut span = digits;
        if let Some(before) = text[..digits.start].strip_suffix(['-', '−'])
            && before.ends_with([' ', '\n', '('])
        {
            span.start = before.len();
            number.insert(0, '-');
            value = value.map(|it| -it);
        }
        let mut word = Word::with_key(span, Key::exact(&number), Shape::Digits);
        word.value = value;
        self.add(word);
    }

    fn add_letters(&mut self, token: Token) {
        let written = self.document.slice(token.span);
        let lowered = self.lowered(token);
        if self.add_to_number(token.span, &lowered) || self.add_unit(token.span, &lowered) {
            return;
        }
        if lowered == "once" && self.is_before_period(token.span) {
            return;
        }
        if let Some(value) = meanings().number(&lowered) {
            let mut word =
                Word::with_key(token.span, Key::exact(&value.to_string()), Shape::Spelled);
            word.value = Some(value);
            return self.add(word);
        }
        let is_name = !self.starts_sentence && written.starts_with(char::is_uppercase);
        let shape = if is_name { Shape::Name } else { Shape::Plain };
        let meaning = self.meaning(lowered);
        self.add(Word::new(token.span, meaning, shape));
        let expansion = meaning_of_code(self.document, written).unwrap_or_default();
        for part in expansion.split_whitespace() {
            let key = self.meaning(part.to_lowercase()).key;
            let words = key.map(|key| Word::with_key(token.span, key, Shape::Plain));
            self.words.extend(words);
        }
    }

    /// The "once" of "once a week" opens no condition.
    fn is_before_period(&self, span: Span) -> bool {
        let rest = self.document.text[span.end..].strip_prefix(char::is_whitespace);
        let mut following = rest.unwrap_or_default().split_whitespace();
        let is_unit = |word: &str| {
            meanings()
                .unit(word.trim_end_matches(|c| !is_letter(c)))
                .is_some()
        };
        match following.next() {
            Some("a" | "an" | "each") => following.next().is_some_and(is_unit),
            next => matches!(next, Some("every" | "per")),
        }
    }

    fn meaning(&mut self, word: String) -> Meaning {
        let entry = self.known.entry(word);
        *entry.or_insert_with_key(|word| meanings().of_word(word))
    }

    /// The number right before the next word.
    fn open_number(&mut self) -> Option<&mut Word> {
        let is_joined = self.pending == Break::None;
        self.words
            .last_mut()
            .filter(|it| is_joined && it.is_number())
    }

    /// Joins the second word of "twenty-five", "2 million" or "12k" to its number.
    fn add_to_number(&mut self, span: Span, word: &str) -> bool {
        let Some(number) = self
            .open_number()
            .filter(|it| span.start <= it.span.end + 1)
        else {
            return false;
        };
        let next = if word == "k" {
            Some(1000.0)
        } else {
            meanings().number(word)
        };
        let value = match (number.value, next) {
            (Some(so_far), Some(scale @ 100.0..)) => (so_far * scale).round(),
            (Some(tens @ 20.0..), Some(ones @ ..10.0)) if number.shape == Shape::Spelled => {
                tens + ones
            }
            _ => return false,
        };
        number.value = Some(value);
        number.key = Some(Key::exact(&value.to_string()));
        number.span.end = span.end;
        true
    }

    fn add_unit(&mut self, span: Span, word: &str) -> bool {
        let follows_number = self
            .open_number()
            .is_some_and(|it| span.start <= it.span.end + 1);
        let is_one_letter = word.len() == 1 && word.starts_with(char::is_alphabetic);
        let needs_number = is_one_letter || matches!(word, "min" | "bit" | "second");
        let before = &self.document.text[..span.start];
        let is_rate = before.ends_with('/') || before.ends_with("per ");
        let is_unit = follows_number || (is_rate && !is_one_letter) || !needs_number;
        let word = in_bits(self.document.slice(span)).unwrap_or(word);
        let Some(unit) = meanings().unit(word).filter(|_| is_unit) else {
            return false;
        };
        let key = Key::exact(&format!("{} {}", unit.size, unit.measures));
        let mut word = Word::with_key(span, key, Shape::Plain);
        word.unit = Some(unit);
        self.add(word);
        true
    }

    fn add_mark(&mut self, span: Span) {
        let text = &self.document.text;
        let mark = span.slice(text);
        if let Some(meaning) = meanings().of_phrase(mark) {
            return self.add(Word::new(span, meaning, Shape::Plain));
        }
        let is_before_space = !text[span.end..].starts_with(char::is_alphanumeric);
        let found = match mark {
            "," | "，" | "、" => Break::Soft,
            "(" | ")" | "|" | "—" | ";" | "；" | "。" => Break::Hard,
            ":" | "-" | "–" | "?" if is_before_space => Break::Hard,
            _ => {
                self.add_unit(span, mark);
                Break::None
            }
        };
        self.pending = self.pending.max(found);
    }

    /// The "because" of "if it fails because the disk is full" narrows the condition, and gives no reason.
    fn continues_condition(&self, word: &Word) -> bool {
        let opener = || self.words.iter().rfind(|it| it.after != Break::None);
        word.has(Sense::Because)
            && self.pending == Break::None
            && opener().is_some_and(|it| it.senses.has_any(&[Sense::If, Sense::Unless]))
    }

    fn is_at_start_of_condition(&self) -> bool {
        let last = self.words.last();
        self.pending == Break::None
            && last.is_some_and(|it| it.senses.has_any(&[Sense::If, Sense::Unless]))
    }

    fn add(&mut self, mut word: Word) {
        if word.key.is_none() && word.senses.is_empty() {
            return;
        }
        if self.continues_condition(&word) {
            word.senses = Senses::default();
            word.senses.add(Sense::If);
        }
        let opens_clause = word
            .senses
            .has_any(&[Sense::But, Sense::Because, Sense::Then]);
        let own = if self.is_at_start_of_condition() && !word.opens_condition() {
            // "Unless otherwise stated" is one clause.
            Break::None
        } else if opens_clause || word.opens_condition() {
            Break::Hard
        } else if word.has(Sense::And) {
            Break::Soft
        } else {
            Break::None
        };
        word.after = own.max(std::mem::take(&mut self.pending));
        self.words.push(word);
    }
}

/// Only its small "b" tells that `Mb` is no megabyte.
fn in_bits(written: &str) -> Option<&'static str> {
    match written {
        "Kb" => Some("kbit"),
        "Mb" => Some("mbit"),
        "Gb" => Some("gbit"),
        "Tb" => Some("tbit"),
        _ => None,
    }
}

/// A unit may stand before its number, as in "$5", or one word off, as in "2 working days".
fn give_units(words: &mut [Word]) {
    for index in 0..words.len() {
        if !words[index].is_number() {
            continue;
        }
        let sign = words[..index]
            .last()
            .filter(|it| it.span.end == words[index].span.start);
        let following = words[index + 1..].iter().take(2);
        let following = following.take_while(|it| it.after == Break::None && !it.is_number());
        let unit = sign.into_iter().chain(following).find_map(|it| it.unit);
        words[index].unit = unit;
    }
}
