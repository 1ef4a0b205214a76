//! Markup that costs tokens and tells a model nothing.

use super::clause::is_verb;
use super::inline::Run;
use super::legend::CONFETTI;
use super::lexicon::words;
use super::passage::{Passage, Setting};
use super::stretch::Stretch;
use super::{Class, Cut, Level};
use crate::base::markdown::BlockKind;
use crate::base::text::{self, Edit, Span, code_spans};

fn cut(class: Class, level: Level, span: Span, text: impl Into<String>) -> Cut {
    Cut::new(span, class, level, Some(Edit::replace(span, text)))
}

/// A quick test for whether a block may hold table padding or trailing space.
pub fn may_be_padded(block: &str) -> bool {
    let is_padded = |at: usize| match block.as_bytes()[at] {
        b'|' => block[..at].ends_with("  ") || block[at..].starts_with("|  "),
        _ => block[..at].ends_with([' ', '\t']),
    };
    block.ends_with([' ', '\t'])
        || memchr::memchr3_iter(b'|', b'\n', b'\r', block.as_bytes()).any(is_padded)
}

pub fn table_padding(text: &str, table: Span) -> Option<Cut> {
    let written = table.slice(text);
    let (mut edits, mut is_padded) = (Vec::new(), false);
    for (index, line) in text::lines(written).enumerate() {
        let row = line.slice(written).trim_start();
        let mut code = code_spans(row).into_iter().peekable();
        let mut start = 0;
        let bars = row
            .match_indices('|')
            .map(|(at, _)| at)
            .filter(|&at| !row[..at].ends_with('\\'));
        for bar in bars.chain([row.len()]).filter(|_| !row.contains('{')) {
            while code.next_if(|code| code.end <= bar).is_some() {}
            if code.peek().is_some_and(|code| code.start < bar) {
                continue;
            }
            let cell = &row[std::mem::replace(&mut start, bar + 1).min(bar)..bar];
            let content = cell.trim_matches(' ');
            let space = |is_there: bool| if is_there { " " } else { "" };
            let (left, right) = (
                space(cell.starts_with(' ')),
                space(cell.ends_with(' ') && !content.is_empty()),
            );
            is_padded |= left.len() + content.len() + right.len() < cell.len();
            let colon = |is_there: bool| if is_there { ":" } else { "" };
            let rule = [
                colon(content.starts_with(':')),
                "---",
                colon(content.ends_with(':')),
            ]
            .concat();
            let content = if index == 1 && content.len() > rule.len() {
                &rule
            } else {
                content
            };
            edits.push(Edit::replace(
                Span::of(written, cell),
                [left, content, right].concat(),
            ));
        }
    }
    let level = if is_padded { Level::Safe } else { Level::Terse };
    let header = text::lines(written).next()?;
    let edit = Edit::replace(table, text::apply(written, &edits));
    Some(Cut::new(
        Span::new(table.start, table.start + header.end),
        Class::Padding,
        level,
        Some(edit),
    ))
}

/// The space at `end`, if it runs to the end of its line.
pub fn trailing_space(text: &str, end: usize) -> Option<Cut> {
    let rest = text[end..].trim_start_matches([' ', '\t']);
    let space = Span::new(end, text.len() - rest.len());
    let ends_line = rest.is_empty() || rest.starts_with(['\n', '\r']);
    // Without its space, a backslash would become a line break.
    (ends_line && !space.is_empty() && !text[..end].ends_with('\\'))
        .then(|| cut(Class::Space, Level::Safe, space, ""))
}

pub fn trailing_spaces<'a>(run: &'a Run) -> impl Iterator<Item = Cut> + 'a {
    let Passage {
        text,
        span,
        ref locks,
        setting,
        ..
    } = run.passage;
    let wraps = run
        .wraps
        .iter()
        .filter(|wrap| !locks.touch(**wrap))
        .map(|wrap| wrap.start);
    let ends = wraps.chain((setting != Setting::Cell).then_some(span.end));
    ends.filter_map(move |end| {
        trailing_space(text, text[..end].trim_end_matches([' ', '\t']).len())
    })
}

/// A rule above a heading goes, since the heading parts the sections. Any other is cut to three marks.
pub fn rule(text: &str, stretch: &Stretch) -> Option<Cut> {
    let written = stretch.span.slice(text).trim_end();
    let mark = written
        .chars()
        .next()
        .filter(|mark| matches!(mark, '-' | '*' | '_' | '=' | '─' | '━' | '═'))?;
    // At the top of a file, three dashes would open front matter.
    let above = stretch
        .above
        .filter(|_| written.chars().all(|c| c == mark) && written.chars().count() >= 3)?;
    // After a colon, it opens what was announced.
    if above.span.slice(text).trim_end().ends_with(':') {
        return None;
    }
    let (below, is_apart) = (
        stretch.below?,
        text::lines(Span::new(above.span.end, stretch.span.start).slice(text)).count() > 2,
    );
    let edit = if below.kind == BlockKind::Heading
        && !below.nested
        && is_apart
        && above.kind != BlockKind::Comment
    {
        Edit::replace(Span::new(stretch.span.start, below.span.start), "")
    } else {
        Edit::replace(Span::of(text, written), mark.to_string().repeat(3))
    };
    Some(Cut::new(
        Span::of(text, written),
        Class::Rule,
        Level::Terse,
        Some(edit),
    ))
}

pub fn bold<'a>(run: &'a Run) -> impl Iterator<Item = Cut> + 'a {
    let passage = &run.passage;
    run.bold.iter().filter_map(move |&span| {
        // `__init__`, `2**8` and `**/*.rs` only look like bold.
        let inner = span
            .slice(passage.text)
            .strip_prefix("**")?
            .strip_suffix("**")?;
        let starts_word = inner.starts_with(|c: char| c.is_alphabetic() || "`\"“[".contains(c))
            || (inner.starts_with(char::is_numeric)
                && passage.before(span.start).ends_with(' ')
                && !passage.before(span.start).contains('\n'));
        let is_apart = passage
            .before(span.start)
            .chars()
            .next_back()
            .is_none_or(|c| c.is_whitespace() || c == '(')
            && passage
                .after(span.end)
                .chars()
                .next()
                .is_none_or(|c| c.is_whitespace() || ".,:;!?)".contains(c));
        let is_locked = [span.start, span.end - 2]
            .iter()
            .any(|&at| passage.locks.touch(Span::new(at, at + 2)));
        let is_bare = || !inner.contains(['*', '|']) && !inner.ends_with(['/', '\\']);
        (starts_word && is_apart && !is_locked && is_bare() && !is_only_mark(passage, span, inner))
            .then(|| cut(Class::Bold, Level::Terse, span, inner))
    })
}

/// Nothing but the bold shows where a label ends, or which of several choices is meant.
fn is_only_mark(passage: &Passage, span: Span, inner: &str) -> bool {
    let (before, after) = (
        passage.before(span.start).trim_end_matches(' '),
        passage.after(span.end),
    );
    let starts_line = before.is_empty() || before.ends_with(['\n', '\r']);
    let (next, last) = (
        after.split_whitespace().next().unwrap_or_default(),
        inner.rsplit(' ').next().unwrap_or(inner),
    );
    let takes_object = is_verb(last) || words().function.has(last);
    let starts_anew = next.starts_with(char::is_uppercase)
        || (matches!(next, "the" | "a" | "an") && !takes_object);
    let runs_on = starts_anew && inner.ends_with(char::is_alphanumeric);
    let is_choice = before.ends_with(" /")
        || next == "/"
        || (last == inner && (before.ends_with(" or") || next == "or"));
    (starts_line && runs_on) || is_choice
}

/// Emoji that cheer after a finished sentence.
pub fn confetti(passage: &Passage) -> Option<Cut> {
    let written = passage.span.slice(passage.text);
    let kept = written.trim_end_matches(|c| c == ' ' || CONFETTI.contains(&c));
    let span = Span::new(passage.span.start + kept.len(), passage.span.end);
    (passage.setting == Setting::Paragraph
        && kept.ends_with(['.', '!'])
        && !span.is_empty()
        && !passage.locks.touch(span))
    .then(|| cut(Class::Decoration, Level::Terse, span, ""))
}
