//! Counting a text again after an edit, without reading all of it.

use std::convert::Infallible;

use super::pieces::always_parts;
use super::tokenizer::{RawCount, Tokenizer};
use crate::base::text::{Edit, Memo};

/// A chunk ends at a blank line, or at the first line end after this many bytes.
const CHUNK_BYTES: usize = 1024;
/// A few words are counted sooner than they are looked up.
const MAX_UNCACHED_BYTES: usize = 64;

/// Counts tokens and remembers paragraphs, so that a text is cheap to count again after an edit.
#[derive(Debug, Default)]
pub struct Counter {
    cl100k: Memo<RawCount>,
    o200k: Memo<RawCount>,
    files: Memo<usize>,
}

impl Counter {
    pub fn new() -> Self {
        Self::default()
    }

    /// The same as `tokenizer.count(text)`.
    pub fn count(&self, tokenizer: Tokenizer, mut text: &str) -> usize {
        let memo = match tokenizer {
            Tokenizer::O200k => &self.o200k,
            _ => &self.cl100k,
        };
        let mut count = RawCount::default();
        while !text.is_empty() {
            let (chunk, rest) = text.split_at(chunk_end(text));
            count += memo.get(chunk, |chunk| tokenizer.raw_count(chunk));
            text = rest;
        }
        tokenizer.scale(count)
    }

    /// `count`, for a file among many. Several agents ask about each, and their paragraphs would be
    /// too many to remember.
    pub fn count_file(&self, tokenizer: Tokenizer, text: &str) -> usize {
        let count = || Ok::<_, Infallible>(self.count(tokenizer, text));
        let Ok(tokens) = self.files.try_get(text, &tokenizer, count);
        tokens
    }

    /// How many tokens fewer `text` has after `edit`, by `tokenizer.exact()`. It reads only the words around it.
    pub fn saving(&self, tokenizer: Tokenizer, text: &str, edit: &Edit) -> isize {
        let (Some(before), Some(after)) = (text.get(..edit.span.start), text.get(edit.span.end..))
        else {
            return 0;
        };
        let head = &before[last_boundary(before)..];
        let tail = &after[..first_boundary(after)];
        let old = &text[edit.span.start - head.len()..edit.span.end + tail.len()];
        let new = [head, &edit.text, tail].concat();
        self.count_exactly(tokenizer, old).cast_signed()
            - self.count_exactly(tokenizer, &new).cast_signed()
    }

    fn count_exactly(&self, tokenizer: Tokenizer, text: &str) -> usize {
        if text.len() <= MAX_UNCACHED_BYTES {
            return tokenizer.exact().count(text);
        }
        self.count(tokenizer.exact(), text)
    }
}

/// The first place inside `text` where a piece ends whatever comes before, or else its end.
fn first_boundary(text: &str) -> usize {
    for (left, (at, right)) in text.chars().zip(text.char_indices().skip(1)) {
        if always_parts(left, right) {
            return at;
        }
    }
    text.len()
}

/// The last place inside `text` where a piece ends whatever comes after, or else its start.
fn last_boundary(text: &str) -> usize {
    for (left, (at, right)) in text.chars().rev().skip(1).zip(text.char_indices().rev()) {
        if always_parts(left, right) {
            return at;
        }
    }
    0
}

/// Where the first chunk of `text` ends. The counts of its chunks add up to its own.
fn chunk_end(text: &str) -> usize {
    for line_end in memchr::memchr_iter(b'\n', text.as_bytes()) {
        let (above, below) = text.split_at(line_end + 1);
        let is_full =
            above.len() > CHUNK_BYTES || above.ends_with("\n\n") || above.ends_with("\n\r\n");
        if is_full && starts_a_piece(below) {
            return above.len();
        }
    }
    text.len()
}

/// A blank line joins the line end above it, and in o200k so does a `/`.
fn starts_a_piece(line: &str) -> bool {
    !line.starts_with('/')
        && line
            .trim_start_matches([' ', '\t'])
            .starts_with(|c: char| !c.is_whitespace())
}
