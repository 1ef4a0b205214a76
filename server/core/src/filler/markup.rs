//! Markup that costs tokens and tells a model nothing.

use super::inline::Run;
use super::lexicon::words;
use super::passage::{Passage, Setting, bare, is_plain};
use super::stretch::Stretch;
use super::{Class, Cut, Level};
use crate::markdown::BlockKind;
use crate::text::{self, Edit, Span, code_spans};

/// A shorter line was probably ended on purpose.
const WRAPPED_LINE: usize = 50;
/// Emoji that stand for no status.
const CONFETTI: [char; 9] = ['🎉', '🚀', '✨', '🙌', '😊', '🙂', '😀', '🙏', '💪'];

fn cut(class: Class, level: Level, span: Span, text: impl Into<String>) -> Cut {
    Cut::new(span, class, level, Some(Edit::replace(span, text)))
}

/// A quick test for whether a block may hold table padding or trailing space.
pub fn may_be_padded(block: &str) -> bool {
    let is_padded = |at: usize| match block.as_bytes()[at] {
        b'|' => block[..at].ends_with("  ") || block[at..].starts_with("|  "),
        _ => block[..at].ends_with([' ', '\t']),
    };
    block.ends_with([' ', '\t']) || memchr::memchr3_iter(b'|', b'\n', b'\r', block.as_bytes()).any(is_padded)
}

pub fn table_padding(text: &str, table: Span) -> Option<Cut> {
    let written = table.slice(text);
    let (mut edits, mut is_padded) = (Vec::new(), false);
    for (index, line) in text::lines(written).enumerate() {
        let row = line.slice(written).trim_start();
        let mut code = code_spans(row).into_iter().peekable();
        let mut start = 0;
        let bars = row.match_indices('|').map(|(at, _)| at).filter(|&at| !row[..at].ends_with('\\'));
        for bar in bars.chain([row.len()]).filter(|_| !row.contains('{')) {
            while code.next_if(|code| code.end <= bar).is_some() {}
            if code.peek().is_some_and(|code| code.start < bar) {
                continue;
            }
            let cell = &row[std::mem::replace(&mut start, bar + 1).min(bar)..bar];
            let content = cell.trim_matches(' ');
            let space = |is_there: bool| if is_there { " " } else { "" };
            let (left, right) = (space(cell.starts_with(' ')), space(cell.ends_with(' ') && !content.is_empty()));
            is_padded |= left.len() + content.len() + right.len() < cell.len();
            let colon = |is_there: bool| if is_there { ":" } else { "" };
            let rule = [colon(content.starts_with(':')), "---", colon(content.ends_with(':'))].concat();
            let content = if index == 1 && content.len() > rule.len() { &rule } else { content };
            edits.push(Edit::replace(Span::of(written, cell), [left, content, right].concat()));
        }
    }
    let level = if is_padded { Level::Safe } else { Level::Terse };
    let header = text::lines(written).next()?;
    let edit = Edit::replace(table, text::apply(written, &edits));
    Some(Cut::new(Span::new(table.start, table.start + header.end), Class::Padding, level, Some(edit)))
}

/// The space at `end`, if it runs to the end of its line.
pub fn trailing_space(text: &str, end: usize) -> Option<Cut> {
    let rest = text[end..].trim_start_matches([' ', '\t']);
    let space = Span::new(end, text.len() - rest.len());
    let ends_line = rest.is_empty() || rest.starts_with(['\n', '\r']);
    // Without its space, a backslash would become a line break.
    (ends_line && !space.is_empty() && !text[..end].ends_with('\\')).then(|| cut(Class::Space, Level::Safe, space, ""))
}

pub fn trailing_spaces<'a>(run: &'a Run) -> impl Iterator<Item = Cut> + 'a {
    let Passage { text, span, ref locks, setting, .. } = run.passage;
    let wraps = run.wraps.iter().filter(|wrap| !locks.touch(**wrap)).map(|wrap| wrap.start);
    let ends = wraps.chain((setting != Setting::Cell).then_some(span.end));
    ends.filter_map(move |end| trailing_space(text, text[..end].trim_end_matches([' ', '\t']).len()))
}

/// A rule above a heading goes, since the heading parts the sections. Any other is cut to three marks.
pub fn rule(text: &str, stretch: &Stretch) -> Option<Cut> {
    let written = stretch.span.slice(text).trim_end();
    let mark = written.chars().next().filter(|mark| matches!(mark, '-' | '*' | '_' | '=' | '─' | '━' | '═'))?;
    // At the top of a file, three dashes would open front matter.
    let above = stretch.above.filter(|_| written.chars().all(|c| c == mark) && written.chars().count() >= 3)?;
    let (below, is_apart) =
        (stretch.below?, text::lines(Span::new(above.span.end, stretch.span.start).slice(text)).count() > 2);
    let edit = if below.kind == BlockKind::Heading && !below.nested && is_apart && above.kind != BlockKind::Comment {
        Edit::replace(Span::new(stretch.span.start, below.span.start), "")
    } else {
        Edit::replace(Span::of(text, written), mark.to_string().repeat(3))
    };
    Some(Cut::new(Span::of(text, written), Class::Rule, Level::Terse, Some(edit)))
}

pub fn bold<'a>(run: &'a Run) -> impl Iterator<Item = Cut> + 'a {
    let passage = &run.passage;
    run.bold.iter().filter_map(move |&span| {
        // `__init__`, `2**8` and `**/*.rs` only look like bold.
        let inner = span.slice(passage.text).strip_prefix("**")?.strip_suffix("**")?;
        let starts_word = inner.starts_with(|c: char| c.is_alphabetic() || "`\"“[".contains(c))
            || (inner.starts_with(char::is_numeric)
                && passage.before(span.start).ends_with(' ')
                && !passage.before(span.start).contains('\n'));
        let is_apart = passage.before(span.start).chars().next_back().is_none_or(|c| c.is_whitespace() || c == '(')
            && passage.after(span.end).chars().next().is_none_or(|c| c.is_whitespace() || ".,:;!?)".contains(c));
        let is_locked = [span.start, span.end - 2].iter().any(|&at| passage.locks.touch(Span::new(at, at + 2)));
        let is_bare = || !inner.contains(['*', '|']) && !inner.ends_with(['/', '\\']);
        (starts_word && is_apart && !is_locked && is_bare()).then(|| cut(Class::Bold, Level::Terse, span, inner))
    })
}

/// Joins lines that were broken in the middle of a sentence only to keep them short.
pub fn wraps<'a>(run: &'a Run) -> impl Iterator<Item = Cut> + 'a {
    let passage = &run.passage;
    let written = passage.span.slice(passage.text);
    // Lines with neither a capital nor a full stop may be a list without markers.
    let is_prose = !written.starts_with(char::is_lowercase) || written.ends_with(['.', ':']);
    run.wraps.iter().filter(move |_| is_prose).filter_map(move |&wrap| {
        let above = passage.before(wrap.start).rsplit(['\n', '\r']).next()?.trim_end();
        let below = passage.after(wrap.end).trim_start_matches([' ', '\t']);
        let (last, first) = (above.split_whitespace().next_back()?, below.split_whitespace().next()?);
        let goes_on = last.ends_with(',') || (is_plain(last) && words().function.has(last));
        let is_open = last.ends_with(|c: char| c.is_alphanumeric() || "`,;)".contains(c));
        let continues = if goes_on {
            first.starts_with(|c: char| c.is_alphabetic() || "`([\"".contains(c))
        } else {
            is_open && first.starts_with(char::is_lowercase) && is_plain(&bare(first).replace('-', ""))
        };
        let joint = Span::new(Span::of(passage.text, above).end, Span::of(passage.text, first).start);
        // A line that is locked up to its end is a command, or part of a quotation.
        let is_locked = passage.locks.touch(joint)
            || (passage.locks.touch(Span::of(passage.text, last)) && !last.contains('`'))
            || (passage.locks.touch(Span::of(passage.text, first)) && !first.contains(['`', '[', '"']));
        let is_wrapped = above.len() >= WRAPPED_LINE && continues && !first.contains(':') && !is_locked;
        is_wrapped.then(|| cut(Class::Wrap, Level::Terse, joint, " "))
    })
}

/// Emoji that cheer after a finished sentence.
pub fn confetti(passage: &Passage) -> Option<Cut> {
    let written = passage.span.slice(passage.text);
    let kept = written.trim_end_matches(|c| c == ' ' || CONFETTI.contains(&c));
    let span = Span::new(passage.span.start + kept.len(), passage.span.end);
    (kept.ends_with(['.', '!']) && !span.is_empty() && !passage.locks.touch(span))
        .then(|| cut(Class::Decoration, Level::Terse, span, ""))
}
