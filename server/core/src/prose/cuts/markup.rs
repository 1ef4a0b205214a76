//! Markup that costs tokens and tells a model nothing: trailing space, rules, bold and decoration.

use super::cut::Cut;
use crate::base::markdown::BlockKind;
use crate::base::text::{self, Edit, Span};
use crate::prose::guards::legend::DECORATIVE_EMOJI;
use crate::prose::lexicon::word::is_verb;
use crate::prose::lexicon::{Class, Level, words};
use crate::prose::segment::{Passage, PassageKind, ProseBlock};

/// The fewest marks that make a rule.
pub const RULE_LENGTH: usize = 3;
const BOLD_MARK: &str = "**";

/// A quick test for whether a block may hold table padding or trailing space.
pub fn may_be_padded(block: &str) -> bool {
    let is_padded = |at: usize| match block.as_bytes()[at] {
        b'|' => block[..at].ends_with("  ") || block[at..].starts_with("|  "),
        _ => block[..at].ends_with([' ', '\t']),
    };
    block.ends_with([' ', '\t'])
        || memchr::memchr3_iter(b'|', b'\n', b'\r', block.as_bytes()).any(is_padded)
}

/// The space at `end`, if it runs to the end of its line.
pub fn trailing_space(text: &str, end: usize) -> Option<Cut> {
    let rest = text[end..].trim_start_matches([' ', '\t']);
    let space = Span::new(end, text.len() - rest.len());
    let ends_line = rest.is_empty() || rest.starts_with(['\n', '\r']);
    // Without its space, a backslash would become a line break.
    if !ends_line || space.is_empty() || text[..end].ends_with('\\') {
        return None;
    }
    Some(Cut::of_edit(
        Class::Space,
        Level::Safe,
        Edit::replace(space, ""),
    ))
}

/// The space before each of `wraps`, and at the end of the passage.
pub fn trailing_spaces(passage: &Passage, wraps: &[Span]) -> Vec<Cut> {
    let space_around = |at: usize| {
        let content = passage.text[..at].trim_end_matches([' ', '\t']);
        trailing_space(passage.text, content.len())
    };
    let open_wraps = wraps.iter().filter(|wrap| !passage.is_protected(**wrap));
    let mut cuts: Vec<Cut> = open_wraps
        .filter_map(|wrap| space_around(wrap.start))
        .collect();
    if passage.kind != PassageKind::Cell
        && let Some(cut) = space_around(passage.span.end)
    {
        cuts.push(cut);
    }
    cuts
}

/// A rule above a heading goes, since the heading parts the sections. Any other is cut to three marks.
pub fn rule(text: &str, block: &ProseBlock) -> Option<Cut> {
    let written = block.span.slice(text).trim_end();
    let mark = rule_mark(written)?;
    // At the top of a file, three dashes would open front matter.
    let above = block.above?;
    let below = block.below?;
    // After a colon, it opens what was announced.
    if above.span.slice(text).trim_end().ends_with(':') {
        return None;
    }
    let span = Span::of(text, written);
    let space_above = Span::new(above.span.end, block.span.start).slice(text);
    let has_blank_line_above = text::lines(space_above).count() > 2;
    let is_above_heading = below.kind == BlockKind::Heading && !below.nested;
    let edit = if is_above_heading && has_blank_line_above && above.kind != BlockKind::Comment {
        Edit::replace(Span::new(block.span.start, below.span.start), "")
    } else {
        Edit::replace(span, mark.to_string().repeat(RULE_LENGTH))
    };
    Some(Cut::new(span, Class::Rule, Level::Terse, Some(edit)))
}

/// The mark that `written` repeats, if it is a rule.
fn rule_mark(written: &str) -> Option<char> {
    let mark = written.chars().next()?;
    let is_rule = matches!(mark, '-' | '*' | '_' | '=' | '─' | '━' | '═')
        && written.chars().all(|c| c == mark)
        && written.chars().count() >= RULE_LENGTH;
    is_rule.then_some(mark)
}

/// What `written` sets in bold with asterisks.
pub fn strip_bold(written: &str) -> Option<&str> {
    written.strip_prefix(BOLD_MARK)?.strip_suffix(BOLD_MARK)
}

/// Writes the words of `span`, which CommonMark reads as bold, without their marks.
pub fn bold(passage: &Passage, span: Span) -> Option<Cut> {
    let inner = strip_bold(span.slice(passage.text))?;
    let opener = Span::new(span.start, span.start + BOLD_MARK.len());
    let closer = Span::new(span.end - BOLD_MARK.len(), span.end);
    if passage.is_protected(opener)
        || passage.is_protected(closer)
        || !is_meant_as_bold(passage, span, inner)
        || is_only_mark(passage, span, inner)
    {
        return None;
    }
    Some(Cut::of_edit(
        Class::Bold,
        Level::Terse,
        Edit::replace(span, inner),
    ))
}

/// `2**8` and `**/*.rs` only look like bold, as `__init__` does.
fn is_meant_as_bold(passage: &Passage, span: Span, inner: &str) -> bool {
    let before = passage.before(span.start);
    let starts_word = inner.starts_with(|c: char| c.is_alphabetic() || "`\"“[".contains(c));
    let starts_number =
        inner.starts_with(char::is_numeric) && before.ends_with(' ') && !before.contains('\n');
    let previous = before.chars().next_back();
    let next = passage.after(span.end).chars().next();
    let is_apart = previous.is_none_or(|c| c.is_whitespace() || c == '(')
        && next.is_none_or(|c| c.is_whitespace() || ".,:;!?)".contains(c));
    let may_be_pattern = inner.contains(['*', '|']) || inner.ends_with(['/', '\\']);
    (starts_word || starts_number) && is_apart && !may_be_pattern
}

/// Nothing but the bold shows where a label ends, or which of several choices is meant.
fn is_only_mark(passage: &Passage, span: Span, inner: &str) -> bool {
    let before = passage.before(span.start).trim_end_matches(' ');
    let next = passage
        .after(span.end)
        .split_whitespace()
        .next()
        .unwrap_or_default();
    let last = inner.rsplit(' ').next().unwrap_or(inner);

    let starts_line = before.is_empty() || before.ends_with(['\n', '\r']);
    let takes_object = is_verb(last) || words().function.has(last);
    let starts_anew = next.starts_with(char::is_uppercase)
        || (matches!(next, "the" | "a" | "an") && !takes_object);
    let is_label = starts_line && starts_anew && inner.ends_with(char::is_alphanumeric);

    let is_one_word = last == inner;
    let is_choice = before.ends_with(" /")
        || next == "/"
        || (is_one_word && (before.ends_with(" or") || next == "or"));
    is_label || is_choice
}

/// Emoji that cheer after a finished sentence.
pub fn decoration(passage: &Passage) -> Option<Cut> {
    let kept = passage
        .written()
        .trim_end_matches(|c| c == ' ' || DECORATIVE_EMOJI.contains(&c));
    let emoji = Span::new(passage.span.start + kept.len(), passage.span.end);
    let follows_sentence = passage.kind == PassageKind::Paragraph && kept.ends_with(['.', '!']);
    if emoji.is_empty() || !follows_sentence || passage.is_protected(emoji) {
        return None;
    }
    Some(Cut::of_edit(
        Class::Decoration,
        Level::Terse,
        Edit::replace(emoji, ""),
    ))
}
