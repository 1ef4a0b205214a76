//! Text that was copied from a web page has no-break spaces between its words, where phrases and guards expect
//! one plain space. It is searched in a copy that has those, and the cuts are carried back.

use super::{Class, Cut, Options};
use crate::base::text::{self, Edit, Span};
use crate::document::Document;

const NO_BREAK_SPACE: char = '\u{a0}';

/// The cuts that `find` makes in `document` as it reads with plain spaces.
pub fn cuts(
    document: &Document,
    options: Options,
    find: impl Fn(&Document) -> Vec<Cut>,
) -> Vec<Cut> {
    let Some((gaps, copy)) = document
        .plainly_spaced
        .get_or_init(|| copy(document))
        .as_deref()
    else {
        return find(document);
    };
    let shifts = Shifts::of(gaps);
    let carry_back = |cut: Cut| {
        let span = shifts.back(cut.span);
        let Some(edit) = cut.edit else {
            return Some(Cut { span, ..cut });
        };
        let edit = with_own_spaces(&document.text, cut.class, shifts.back(edit.span), edit)?;
        let cut = options.weigh(
            &document.text,
            Cut {
                span,
                edit: Some(edit),
                ..cut
            },
        );
        (cut.edit.is_some() || cut.class.is_pleasantry()).then_some(cut)
    };
    find(copy).into_iter().filter_map(carry_back).collect()
}

pub fn has_no_break_space(text: &str) -> bool {
    memchr::memmem::find(
        text.as_bytes(),
        NO_BREAK_SPACE.encode_utf8(&mut [0; 2]).as_bytes(),
    )
    .is_some()
}

/// The gaps of `document`, and the copy that has a plain space for each. `None` if there are none.
fn copy(document: &Document) -> Option<Box<(Vec<Span>, Document)>> {
    let gaps = gaps(document);
    if gaps.is_empty() {
        return None;
    }
    let edits: Vec<Edit> = gaps.iter().map(|gap| Edit::replace(*gap, " ")).collect();
    Some(Box::new((
        gaps,
        document.with_text(text::apply(&document.text, &edits)),
    )))
}

/// `edit` of the copy as one of `replaced` in `text`. Markup is cut by writing its words again, and they must keep
/// the spaces that they had.
fn with_own_spaces(text: &str, class: Class, replaced: Span, edit: Edit) -> Option<Edit> {
    if !class.is_markup() || replaced.len() == edit.span.len() {
        return Some(Edit::replace(replaced, edit.text));
    }
    let inner = replaced
        .slice(text)
        .strip_prefix("**")?
        .strip_suffix("**")?;
    (class == Class::Bold).then(|| Edit::replace(replaced, inner))
}

/// The runs of spaces between words that hold a no-break one. Those in a table's row may be its padding.
fn gaps(document: &Document) -> Vec<Span> {
    let text = document.text.as_str();
    if !has_no_break_space(text) {
        return Vec::new();
    }
    let lines = document
        .outline
        .lines
        .iter()
        .map(|line| line.slice(text).trim())
        .filter(|line| !line.starts_with('|'));
    let runs = lines.flat_map(|line| line.split(|c| c != ' ' && c != NO_BREAK_SPACE));
    runs.filter(|run| run.contains(NO_BREAK_SPACE))
        .map(|run| Span::of(text, run))
        .collect()
}

/// For each gap: where its plain space stands in the copy, and how many bytes the copy lacks from there on.
struct Shifts(Vec<(usize, usize)>);

impl Shifts {
    fn of(gaps: &[Span]) -> Self {
        let mut lacking = 0;
        let shift = |gap: &Span| {
            let at = gap.start - lacking;
            lacking += gap.len() - 1;
            (at, lacking)
        };
        Self(gaps.iter().map(shift).collect())
    }

    fn back(&self, span: Span) -> Span {
        let back = |offset: usize| {
            let before = &self.0[..self.0.partition_point(|(at, _)| *at < offset)];
            offset + before.last().map_or(0, |(_, lacking)| *lacking)
        };
        Span::new(back(span.start), back(span.end))
    }
}
