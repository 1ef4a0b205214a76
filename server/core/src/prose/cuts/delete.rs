//! Edits that delete words, sentences or paragraphs, and leave what is around them well formed.

use crate::base::markdown::BlockKind;
use crate::base::text::{Edit, Span};
use crate::prose::guards::first_word::{may_start_line, takes_capital};
use crate::prose::segment::{Passage, ProseBlock};

/// Deletes from `start` up to the word at `next`, which takes over a capital. `None` if that word
/// could be misread in its new place.
pub fn up_to_word(passage: &Passage, start: usize, next: usize) -> Option<Edit> {
    let edit = up_to_word_as_written(passage, start, next)?;
    if passage.text[start..].starts_with(char::is_uppercase) && takes_capital(passage, next) {
        let capital = passage.after(next).trim_start()[..1].to_ascii_uppercase();
        return Some(Edit::replace(Span::new(start, next + 1), capital));
    }
    Some(edit)
}

/// The same, but the word keeps its first letter.
pub fn up_to_word_as_written(passage: &Passage, start: usize, next: usize) -> Option<Edit> {
    let token = passage.after(next).split_whitespace().next()?;
    let before = passage.before(start).trim_end_matches([' ', '\t']);
    let starts_line = start == passage.span.start || before.ends_with(['\n', '\r']);
    if starts_line && !may_start_line(passage, token) {
        return None;
    }
    Some(Edit::replace(Span::new(start, next), ""))
}

/// Deletes from the end of `kept`, a slice of the passage, up to `end`.
pub fn after(passage: &Passage, kept: &str, end: usize) -> Edit {
    let start = Span::of(passage.text, kept).end;
    Edit::replace(Span::new(start, end), "")
}

/// Deletes the sentence and the space on one side of it.
pub fn sentence(passage: &Passage, sentence: Span) -> Option<Edit> {
    let before = passage.before(sentence.start);
    let after = passage.after(sentence.end);
    let kept = before.trim_end_matches(' ');
    if !kept.is_empty() && !kept.ends_with(['\n', '\r', '\t', '*']) {
        return Some(self::after(passage, kept, sentence.end));
    }
    if after.trim().is_empty() && !before.trim().is_empty() && !before.ends_with('*') {
        return Some(self::after(passage, before.trim_end(), sentence.end));
    }
    // The next sentence keeps the first letter that its writer gave it.
    let next = sentence.end + after.len() - after.trim_start().len();
    up_to_word_as_written(passage, sentence.start, next)
}

/// Deletes a whole block, unless the blocks around it would then run together or open front matter.
pub fn block(text: &str, block: &ProseBlock) -> Option<Edit> {
    let span = match (block.above, block.below) {
        (None, None) => return None,
        (None, Some(below)) if below.span.slice(text).starts_with("---") => return None,
        (Some(above), _) if above.kind == BlockKind::Comment => return None,
        (Some(above), Some(below)) if above.nested && below.nested => return None,
        (Some(above), None) => Span::new(above.span.end, block.span.end),
        (_, Some(below)) => Span::new(block.span.start, below.span.start),
    };
    Some(Edit::replace(span, ""))
}
