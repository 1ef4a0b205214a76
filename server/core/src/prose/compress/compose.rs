//! Joins the edits of two rounds.

use crate::base::text::{self, Edit, Span};

/// One list of edits on the original text that does what `first` and then `second` do.
/// `between` is the text after `first`. All three lists are in order and do not overlap.
pub fn compose(between: &str, first: &[Edit], second: &[Edit]) -> Vec<Edit> {
    let mut first = applied(first).into_iter().peekable();
    let mut second = second.iter().peekable();
    let mut last_applied = Applied::default();
    let mut composed = Vec::new();
    loop {
        let start = match (first.peek(), second.peek()) {
            (Some(applied), Some(edit)) => applied.result.start.min(edit.span.start),
            (Some(applied), None) => applied.result.start,
            (None, Some(edit)) => edit.span.start,
            (None, None) => return composed,
        };
        let original_start = last_applied.original_offset(start);

        // Edits of either list that meet become one, which covers `start..end` of `between`.
        let mut end = start;
        let mut inner = Vec::new();
        loop {
            if let Some(applied) = first.next_if(|applied| applied.result.start <= end) {
                end = end.max(applied.result.end);
                last_applied = applied;
            } else if let Some(edit) = second.next_if(|edit| edit.span.start <= end) {
                end = end.max(edit.span.end);
                let span = Span::new(edit.span.start - start, edit.span.end - start);
                inner.push(Edit::replace(span, &*edit.text));
            } else {
                break;
            }
        }
        let original = Span::new(original_start, last_applied.original_offset(end));
        composed.push(Edit::replace(
            original,
            text::apply(&between[start..end], &inner),
        ));
    }
}

/// An edit that has been made.
#[derive(Clone, Copy, Default)]
struct Applied {
    /// The end of what it replaced, in the original text.
    original_end: usize,
    /// Where its text stands in the edited text.
    result: Span,
}

impl Applied {
    /// The place in the original of `offset`, which lies between this edit and the next.
    fn original_offset(self, offset: usize) -> usize {
        self.original_end + (offset - self.result.end)
    }
}

fn applied(edits: &[Edit]) -> Vec<Applied> {
    let mut all = Vec::with_capacity(edits.len());
    let mut last = Applied::default();
    for edit in edits {
        let start = last.result.end + (edit.span.start - last.original_end);
        last = Applied {
            original_end: edit.span.end,
            result: Span::new(start, start + edit.text.len()),
        };
        all.push(last);
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_that_meet_become_one_and_the_rest_keep_their_places() {
        let edit = |start, end, text: &str| Edit::replace(Span::new(start, end), text);
        let (original, first) = ("0123456789abc", [edit(1, 3, "x"), edit(5, 7, "")]);
        let between = text::apply(original, &first);
        let second = [edit(1, 3, "YZ"), edit(7, 8, "-")];
        let composed = compose(&between, &first, &second);
        assert_eq!(
            composed,
            [edit(1, 4, "YZ"), edit(5, 7, ""), edit(10, 11, "-")]
        );
        assert_eq!(
            text::apply(original, &composed),
            text::apply(&between, &second)
        );
    }
}
