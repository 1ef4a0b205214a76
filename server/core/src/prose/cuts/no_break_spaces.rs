//! Text that was copied from a web page has no-break spaces between its words, where phrases and guards expect
//! one plain space. It is searched in a copy that has those, and the cuts are carried back.

use super::cut::Cut;
use super::markup::strip_bold;
use super::options::Options;
use crate::base::Cancelled;
use crate::base::text::{self, Edit, Span};
use crate::document::Document;
use crate::prose::lexicon::Class;

const NO_BREAK_SPACE: char = '\u{a0}';

/// The cuts that `find` makes in `document` as it reads with plain spaces.
pub fn with_plain_spaces(
    document: &Document,
    options: Options,
    find: impl FnOnce(&Document) -> Result<Vec<Cut>, Cancelled>,
) -> Result<Vec<Cut>, Cancelled> {
    let copy = document.plainly_spaced.get_or_init(|| plain_copy(document));
    let Some((runs, copy)) = copy.as_deref() else {
        return find(document);
    };
    let offsets = OffsetMap::new(runs);
    let mut cuts = Vec::new();
    for mut cut in find(copy)? {
        cut.span = offsets.to_original(cut.span);
        let Some(edit) = cut.edit else {
            cuts.push(cut);
            continue;
        };
        cut.edit = edit_of_original(&document.text, &offsets, cut.class, edit);
        options.count_saving(&document.text, &mut cut);
        if cut.edit.is_some() || cut.class.is_pleasantry() {
            cuts.push(cut);
        }
    }
    Ok(cuts)
}

pub fn has_no_break_space(text: &str) -> bool {
    let mut buffer = [0; 2];
    let needle = NO_BREAK_SPACE.encode_utf8(&mut buffer);
    memchr::memmem::find(text.as_bytes(), needle.as_bytes()).is_some()
}

/// The runs of `document`, and the copy that has one plain space for each. `None` if there are none.
fn plain_copy(document: &Document) -> Option<Box<(Vec<Span>, Document)>> {
    let runs = runs(document);
    if runs.is_empty() {
        return None;
    }
    let edits: Vec<Edit> = runs.iter().map(|run| Edit::replace(*run, " ")).collect();
    let copy = document.with_text(text::apply(&document.text, &edits));
    Some(Box::new((runs, copy)))
}

/// The runs of spaces between words that hold a no-break one. Those in a table's row may be its padding.
fn runs(document: &Document) -> Vec<Span> {
    let text = document.text.as_str();
    if !has_no_break_space(text) {
        return Vec::new();
    }
    let mut runs = Vec::new();
    for line in &document.outline.lines {
        let line = line.slice(text).trim();
        if line.starts_with('|') {
            continue;
        }
        for run in line.split(|c| c != ' ' && c != NO_BREAK_SPACE) {
            if run.contains(NO_BREAK_SPACE) {
                runs.push(Span::of(text, run));
            }
        }
    }
    runs
}

/// `edit` of the copy as one of `text`. Markup is cut by writing its words again, and they must keep
/// the spaces that they had.
fn edit_of_original(text: &str, offsets: &OffsetMap, class: Class, edit: Edit) -> Option<Edit> {
    let span = offsets.to_original(edit.span);
    if !class.is_markup() || span.len() == edit.span.len() {
        return Some(Edit::replace(span, edit.text));
    }
    if class != Class::Bold {
        return None;
    }
    Some(Edit::replace(span, strip_bold(span.slice(text))?))
}

/// Leads from places in the copy to those in the original.
struct OffsetMap(Vec<Shift>);

struct Shift {
    /// Where the plain space of a run stands in the copy.
    at: usize,
    /// How many bytes the copy lacks from there on.
    lacking: usize,
}

impl OffsetMap {
    fn new(runs: &[Span]) -> Self {
        let mut shifts = Vec::with_capacity(runs.len());
        let mut lacking = 0;
        for run in runs {
            let at = run.start - lacking;
            lacking += run.len() - 1;
            shifts.push(Shift { at, lacking });
        }
        Self(shifts)
    }

    fn to_original(&self, span: Span) -> Span {
        Span::new(
            span.start + self.lacking_at(span.start),
            span.end + self.lacking_at(span.end),
        )
    }

    fn lacking_at(&self, offset: usize) -> usize {
        let passed = self.0.partition_point(|shift| shift.at < offset);
        self.0[..passed].last().map_or(0, |shift| shift.lacking)
    }
}
