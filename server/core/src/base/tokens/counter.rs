use super::pieces::always_parts;
use super::tokenizer::{Tally, Tokenizer};
use crate::base::text::{Edit, Memo, Span};

/// A chunk ends at a blank line, or at the first line end after this many bytes.
const CHUNK_BYTES: usize = 1024;
/// A few words are counted sooner than they are looked up.
const WORTH_CACHING: usize = 64;

/// Counts tokens and remembers paragraphs, so that a text is cheap to count again after an edit.
#[derive(Debug, Default)]
pub struct Counter {
    cl100k: Memo<Tally>,
    o200k: Memo<Tally>,
}

impl Counter {
    pub fn new() -> Self {
        Self::default()
    }

    /// The same as `tokenizer.count(text)`.
    pub fn count(&self, tokenizer: Tokenizer, text: &str) -> usize {
        tokenizer.scale(chunks(text).map(|chunk| self.tally(tokenizer, chunk)).sum())
    }

    /// How many tokens fewer `text` has after `edit`, by `tokenizer.exact()`. It reads only the words around it.
    pub fn saving(&self, tokenizer: Tokenizer, text: &str, edit: &Edit) -> isize {
        let (Some(before), Some(after)) = (text.get(..edit.span.start), text.get(edit.span.end..))
        else {
            return 0;
        };
        let backwards = before.char_indices().rev();
        let mut starts = backwards.clone().skip(1).zip(backwards);
        let start = starts
            .find(|&((_, a), (_, b))| always_parts(a, b))
            .map_or(0, |(_, (at, _))| at);
        let mut ends = after.chars().zip(after.char_indices().skip(1));
        let end = ends
            .find(|&(a, (_, b))| always_parts(a, b))
            .map_or(after.len(), |(_, (at, _))| at);
        let old = Span::new(start, edit.span.end + end).slice(text);
        let new = [&before[start..], &edit.text, &after[..end]].concat();
        let exact = tokenizer.exact();
        let count = |text: &str| {
            if text.len() > WORTH_CACHING {
                self.count(exact, text)
            } else {
                exact.count(text)
            }
        };
        count(old).cast_signed() - count(&new).cast_signed()
    }

    fn tally(&self, tokenizer: Tokenizer, chunk: &str) -> Tally {
        let memo = if tokenizer == Tokenizer::O200k {
            &self.o200k
        } else {
            &self.cl100k
        };
        memo.get(chunk, |chunk| tokenizer.tally(chunk))
    }
}

/// Parts of `text` whose counts add up to its own.
fn chunks(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut line_starts = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        let end = line_starts.find(|&at| {
            let (above, line) = text.split_at(at);
            (at > CHUNK_BYTES || above.ends_with("\n\n") || above.ends_with("\n\r\n"))
                && starts_a_piece(line)
        });
        let chunk;
        (chunk, text) = text.split_at(end.unwrap_or(text.len()));
        (!chunk.is_empty()).then_some(chunk)
    })
}

/// A blank line joins the line end above it, and in o200k so does a `/`.
fn starts_a_piece(line: &str) -> bool {
    !line.starts_with('/')
        && line
            .trim_start_matches([' ', '\t'])
            .starts_with(|c: char| !c.is_whitespace())
}
