//! A comparison with its counts, names and lines. This is also its JSON.

use std::borrow::Cow;

use liacl_core::base::text::{LineIndex, Unit, shortened};
use liacl_core::base::tokens::Tokenizer;
use liacl_core::prose::compare::{Comparison, Difference, Kind, Place, Version};
use liacl_core::report::saving::{Bill, Saving};
use serde::Serialize;

use super::texts::{Text, Texts};

const CAVEAT: &str =
    "This compares words, statement by statement. It cannot prove that the meaning is the same.";

/// Many entries may show the same statement.
const MAX_STATEMENT_CHARS: usize = 600;

#[derive(Serialize)]
pub struct Report<'a> {
    #[serde(flatten)]
    pub saving: Saving,
    pub per_million_messages: Option<Bill>,
    /// The sure faults.
    pub missing: Vec<Entry<'a>>,
    pub review: Vec<Entry<'a>>,
    pub files: Vec<File<'a>>,
    pub moved: Vec<Move<'a>>,
    pub note: &'static str,
}

#[derive(Serialize)]
pub struct Entry<'a> {
    pub kind: Kind,
    #[serde(flatten)]
    pub words: Excerpt<'a>,
    /// The words are in the rewrite, and not in the original.
    pub added: bool,
    /// The words are all of their statement.
    #[serde(skip)]
    pub is_whole: bool,
    pub instead: Option<Cow<'a, str>>,
    pub before: Option<Excerpt<'a>>,
    pub after: Option<Excerpt<'a>>,
}

#[derive(PartialEq, Serialize)]
pub struct Excerpt<'a> {
    pub text: Cow<'a, str>,
    pub path: &'a str,
    /// From 1.
    pub line: usize,
}

/// Its tokens. A file that is new or gone has none on one side.
#[derive(Serialize)]
pub struct File<'a> {
    pub path: &'a str,
    pub before: usize,
    pub after: usize,
}

#[derive(Serialize)]
pub struct Move<'a> {
    pub from: &'a str,
    pub to: &'a str,
    pub statements: usize,
}

impl<'a> Report<'a> {
    pub fn new(
        texts: &'a Texts,
        comparison: &Comparison,
        tokenizer: Tokenizer,
        price: Option<f64>,
    ) -> Self {
        let files = files(texts, tokenizer);
        let before = files.iter().map(|it| it.before).sum();
        let saving = Saving::of_counts(before, files.iter().map(|it| it.after).sum(), tokenizer);
        let excerpts = Excerpts::new(texts);
        let moved = comparison
            .moved
            .iter()
            .map(|(&(from, to), &statements)| Move {
                from: &texts.before[from].text.name,
                to: &texts.after[to].name,
                statements,
            });
        Self {
            saving,
            per_million_messages: price.map(|price| saving.bill(price)),
            missing: comparison
                .faults
                .iter()
                .map(|it| excerpts.entry(it))
                .collect(),
            review: comparison
                .review
                .iter()
                .map(|it| excerpts.entry(it))
                .collect(),
            files,
            moved: moved.collect(),
            note: CAVEAT,
        }
    }
}

/// Those that have changed. Text that only moved is counted on both sides, and so is no saving.
fn files(texts: &Texts, tokenizer: Tokenizer) -> Vec<File<'_>> {
    let count = |text: &Text| tokenizer.count(&text.document.text);
    let mut tokens_before = vec![0; texts.after.len()];
    let mut gone = Vec::new();
    for old in texts.before.iter().filter(|it| it.text.has_changed) {
        match old.successor {
            Some(successor) => tokens_before[successor] = count(&old.text),
            None => gone.push(File {
                path: &old.text.name,
                before: count(&old.text),
                after: 0,
            }),
        }
    }
    let changed = texts
        .after
        .iter()
        .zip(tokens_before)
        .filter(|(it, _)| it.has_changed);
    let files = changed.map(|(text, before)| File {
        path: &text.name,
        before,
        after: count(text),
    });
    files.chain(gone).collect()
}

struct Excerpts<'a> {
    before: Vec<(&'a Text, LineIndex)>,
    after: Vec<(&'a Text, LineIndex)>,
}

impl<'a> Excerpts<'a> {
    fn new(texts: &'a Texts) -> Self {
        let with_lines = |text: &'a Text| (text, text.document.line_index(Unit::Byte));
        Self {
            before: texts.before.iter().map(|it| with_lines(&it.text)).collect(),
            after: texts.after.iter().map(with_lines).collect(),
        }
    }

    fn of(&self, place: Place, max_chars: usize) -> Excerpt<'a> {
        let (text, lines) = match place.version {
            Version::Before => &self.before[place.file],
            Version::After => &self.after[place.file],
        };
        Excerpt {
            text: shortened(text.document.slice(place.span), max_chars),
            path: &text.name,
            line: lines.line_of(place.span.start) + 1,
        }
    }

    fn entry(&self, difference: &Difference) -> Entry<'a> {
        let on = |version| {
            let mut statements = [difference.statement, difference.nearest]
                .into_iter()
                .flatten();
            statements
                .find(|it| it.version == version)
                .map(|it| self.of(it, MAX_STATEMENT_CHARS))
        };
        Entry {
            kind: difference.kind,
            words: self.of(difference.words, usize::MAX),
            added: difference.words.version == Version::After,
            is_whole: difference.statement == Some(difference.words),
            instead: difference
                .instead
                .map(|it| self.of(it, MAX_STATEMENT_CHARS).text),
            before: on(Version::Before),
            after: on(Version::After),
        }
    }
}
