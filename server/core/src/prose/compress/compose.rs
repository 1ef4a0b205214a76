use crate::base::text::{self, Edit, Span};

/// One list of edits on the original text that does what `first` and then `second` do.
/// `between` is the text after `first`. All three lists are in order and do not overlap.
pub fn compose(between: &str, first: &[Edit], second: &[Edit]) -> Vec<Edit> {
    // Each edit of `first` beside the span that it left in `between`.
    let (mut original_end, mut end) = (0, 0);
    let placed = first.iter().map(|edit| {
        let start = end + (edit.span.start - original_end);
        (original_end, end) = (edit.span.end, start + edit.text.len());
        (Span::new(start, end), edit)
    });
    let (mut first, mut second) = (placed.peekable(), second.iter().peekable());
    let mut composed = Vec::new();
    // An offset in `between` and the same place in the original, after the edits read so far.
    let mut anchor = (0, 0);
    while let Some(start) = first
        .peek()
        .map(|(span, _)| span.start)
        .into_iter()
        .chain(second.peek().map(|edit| edit.span.start))
        .min()
    {
        let original_start = anchor.1 + (start - anchor.0);
        let (mut end, mut inner) = (start, Vec::new());
        loop {
            if let Some((span, edit)) = first.next_if(|(span, _)| span.start <= end) {
                (end, anchor) = (end.max(span.end), (span.end, edit.span.end));
            } else if let Some(edit) = second.next_if(|edit| edit.span.start <= end) {
                end = end.max(edit.span.end);
                inner.push(Edit::replace(
                    Span::new(edit.span.start - start, edit.span.end - start),
                    &*edit.text,
                ));
            } else {
                break;
            }
        }
        let original = Span::new(original_start, anchor.1 + (end - anchor.0));
        composed.push(Edit::replace(
            original,
            text::apply(&between[start..end], &inner),
        ));
    }
    composed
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
