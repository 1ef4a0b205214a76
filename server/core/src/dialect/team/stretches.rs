//! Cuts a text into stretches that hold one message at most, and names the formats that each may be in.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::line::{Line, Setting, Shape, marker_spellings};
use super::placement::marker_on;
use crate::schema::{Format, Formats, MAX_CANDIDATES, folded};

/// What the stretch that is being read has had so far.
#[derive(Default)]
struct Stretch<'f> {
    start: usize,
    /// The formats of its opening marker.
    opened: &'f [Arc<Format>],
    first_key: Option<String>,
}

/// A message starts at a marker that leads its template, or where the first key of the last one repeats.
pub fn of(lines: &[Line], formats: &Formats) -> Vec<Range<usize>> {
    let mut cuts = Vec::new();
    let mut current = Stretch::default();
    for (index, line) in lines.iter().enumerate() {
        let opened = opened_by(line, formats);
        let key = known_key(line, formats);
        let repeats_key = key.is_some() && key == current.first_key && current.opened.is_empty();
        if repeats_key || (opened.iter().any(leads) && !current.continues_with(line)) {
            cuts.push(current.end_at(index));
        }
        if current.opened.is_empty() {
            current.opened = opened;
        }
        current.first_key = current.first_key.or(key);
        if current.is_closed_by(line) {
            cuts.push(current.end_at(index + 1));
        }
    }
    cuts.push(current.end_at(lines.len()));
    joined(cuts, lines, formats)
}

impl Stretch<'_> {
    fn end_at(&mut self, end: usize) -> Range<usize> {
        let start = self.start;
        *self = Self {
            start: end,
            ..Self::default()
        };
        start..end
    }

    /// One format's opening marker may be a later marker of another.
    fn continues_with(&self, line: &Line) -> bool {
        let mut formats = self.opened.iter();
        formats.any(|format| marker_position(line, format).is_some_and(|position| position > 0))
    }

    /// A marker that ends its template.
    fn is_closed_by(&self, line: &Line) -> bool {
        self.opened.iter().any(|format| {
            let last = format.parts.all().len() - 1;
            marker_position(line, format) == Some(last)
        })
    }
}

/// A lone key belongs to the message above it, and keys to a marker below them that has none.
fn joined(cuts: Vec<Range<usize>>, lines: &[Line], formats: &Formats) -> Vec<Range<usize>> {
    let has_marker = |lines: &[Line]| lines.iter().any(|it| !opened_by(it, formats).is_empty());
    let mut stretches: Vec<(Range<usize>, bool)> = Vec::new();
    for cut in cuts.into_iter().filter(|cut| !cut.is_empty()) {
        let own = &lines[cut.clone()];
        let (is_marked, keys) = (has_marker(own), known_keys(own, formats).len());
        let needs_above = if is_marked { keys == 0 } else { keys < 2 };
        match stretches.last_mut() {
            Some((above, above_is_marked @ false)) if needs_above => {
                above.end = cut.end;
                *above_is_marked = is_marked;
            }
            _ => stretches.push((cut, is_marked)),
        }
    }
    stretches.into_iter().map(|(range, _)| range).collect()
}

/// The formats whose opening marker stands in `lines`, or else those of which two keys do.
///
/// Any report may say "Review passed." or have a `Summary` and `Files`. So a marker that reads like
/// a sentence needs a key beside it, and of two keys one has to take a set or a number if any does.
pub fn candidates(lines: &[Line], formats: &Formats) -> Vec<Arc<Format>> {
    let keys = known_keys(lines, formats);
    for line in lines {
        let opened = opened_by(line, formats);
        let is_exact = |format: &Arc<Format>| {
            let marker = format.opening_marker();
            marker.is_some_and(|marker| line.title().starts_with(&marker.entry.code))
        };
        let is_meant = line.stands_out() || !keys.is_empty() || opened.iter().any(is_exact);
        if !opened.is_empty() && is_meant {
            return opened.to_vec();
        }
    }

    let mut counts: FxHashMap<*const Format, (usize, &Arc<Format>)> = FxHashMap::default();
    for format in keys.iter().flat_map(|key| formats.with_key(key)) {
        counts.entry(Arc::as_ptr(format)).or_insert((0, format)).0 += 1;
    }
    let has_telling_key = |format: &Format| {
        let mut closed = format
            .parts
            .all()
            .iter()
            .filter(|it| it.is_closed())
            .peekable();
        closed.peek().is_none() || closed.any(|it| keys.contains(&folded(&it.entry.code)))
    };
    let mut found: Vec<_> = counts.into_values().collect();
    found.retain(|(keys, format)| *keys >= 2 && has_telling_key(format));
    found.sort_by_key(|(keys, it)| (Reverse(*keys), &it.origin.path, it.origin.span));
    let best = found.into_iter().take(MAX_CANDIDATES);
    best.map(|(_, format)| Arc::clone(format)).collect()
}

pub fn opened_by<'f>(line: &Line, formats: &'f Formats) -> &'f [Arc<Format>] {
    if line.setting != Setting::Open || !formats.has_opening_markers() {
        return &[];
    }
    let mut opened = marker_spellings(line).map(|marker| formats.opened_by(marker));
    opened.find(|it| !it.is_empty()).unwrap_or_default()
}

/// Each is `folded`.
pub fn known_keys(lines: &[Line], formats: &Formats) -> FxHashSet<String> {
    let keys = lines.iter().filter_map(|line| known_key(line, formats));
    keys.collect()
}

/// A heading such as `## Summary` stands in too many texts to count as a key here.
fn known_key(line: &Line, formats: &Formats) -> Option<String> {
    let (Shape::Key { name, .. } | Shape::OpenTag { name, .. }) = line.shape else {
        return None;
    };
    (line.setting == Setting::Open && !formats.with_key(name).is_empty()).then(|| folded(name))
}

fn leads(format: &Arc<Format>) -> bool {
    format.parts.all()[0].is_marker()
}

fn marker_position(line: &Line, format: &Format) -> Option<usize> {
    let marker = marker_on(line, format).filter(|_| line.setting == Setting::Open)?;
    Some(marker.position)
}
