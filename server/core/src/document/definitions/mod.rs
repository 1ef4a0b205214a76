//! A team's codes, read from the tables and `CODE = meaning` lines that people already write.

mod kinds;
mod line;
mod table;

use std::path::Path;
use std::sync::Arc;

pub use kinds::looks_like_path;
pub use table::cells;

use crate::base::markdown::Heading;
use crate::base::text::{Span, is_capitals, is_word_char};
use crate::dialect::facts::Message;
use crate::document::{Content, Region};
use crate::schema::{Dialect, Dictionary, Entry, Kind, Origin, Vocabulary, is_greek_letter};
use table::Columns;

/// A code and its meaning as written, with the kind that its table or label gives it.
struct Written<'a> {
    code: &'a str,
    meaning: &'a str,
    kind: Option<Kind>,
}

/// A quick test: every definition has an `=` or stands in a table.
pub fn may_be_in(text: &str) -> bool {
    memchr::memchr2(b'=', b'|', text.as_bytes()).is_some()
}

pub(crate) fn read(
    path: &Arc<Path>,
    identity: &Arc<Path>,
    text: &str,
    regions: &[Region],
    headings: &[Heading],
    messages: &[Message],
) -> Dictionary {
    let mut entries = Vec::new();
    let (mut headings, mut messages) = (headings.iter().peekable(), messages.iter().peekable());
    // The enclosing headings, outermost first.
    let mut enclosing: Vec<&Heading> = Vec::new();
    for region in regions
        .iter()
        .filter(|it| it.content != Content::Json && it.has_either(text, *b"=|"))
    {
        let (mut comment_kind, mut columns) = (None, None);
        for (index, line) in region.lines.iter().map(|line| line.trim()).enumerate() {
            let start = Span::of(text, line).start;
            while let Some(heading) = headings.next_if(|heading| heading.line.start <= start) {
                enclosing.retain(|outer| outer.level < heading.level);
                enclosing.push(heading);
            }
            while messages
                .next_if(|message| message.span.end < start)
                .is_some()
            {}
            if messages
                .peek()
                .is_some_and(|message| message.span.start < start + line.len())
            {
                continue;
            }
            if line.starts_with('#') && region.content != Content::Prose {
                comment_kind = kinds::named_in(line).or(comment_kind);
                continue;
            }
            let around = || {
                comment_kind.or_else(|| {
                    enclosing
                        .iter()
                        .rev()
                        .find_map(|heading| kinds::named_in(heading.title.slice(text)))
                })
            };
            columns.take_if(|_| memchr::memchr(b'|', line.as_bytes()).is_none());
            let written = match &columns {
                Some(columns) => Columns::row(columns, line),
                None if index > 0 && table::is_delimiter(line) => {
                    columns = Some(Columns::of(region.lines[index - 1], around()));
                    continue;
                }
                None => line::definitions(line),
            };
            let section = enclosing.last().map_or(0, |heading| heading.line.end);
            entries.extend(written.into_iter().filter_map(|written| {
                let (code, meaning) = (
                    Span::of(text, written.code),
                    Span::of(text, written.meaning),
                );
                let kind = accept(&written, written.kind.or_else(around))?;
                let origin = Origin {
                    path: Arc::clone(path),
                    identity: Arc::clone(identity),
                    span: code,
                    meaning,
                    section,
                    restates: restates(written.code, kind),
                };
                let meaning = written.meaning.replace('`', "").replace("\\|", "|");
                Some(Arc::new(Entry {
                    code: written.code.into(),
                    meaning,
                    kind,
                    origin: Some(origin),
                    ..Entry::default()
                }))
            }));
        }
    }
    entries.into_iter().collect()
}

/// Whether `word` can be a code of `kind`. Most are capitals; lower case is for the kinds that use it.
pub fn is_code(word: &str, kind: Kind) -> bool {
    let is_word = word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii() && is_word_char(c));
    let lower_case_fits = matches!(kind, Kind::State | Kind::Prefix | Kind::Role | Kind::Type)
        && !word.contains(char::is_uppercase);
    is_word && word.len() <= 24 && !word.ends_with('-') && (is_capitals(word) || lower_case_fits)
}

/// The kind of a definition, or `None` if it is rather a setting or a formula.
fn accept(written: &Written, stated: Option<Kind>) -> Option<Kind> {
    let Written { code, meaning, .. } = *written;
    let kind = match stated {
        _ if is_greek_letter(code) && !is_capitals(code) => Kind::State,
        Some(kind) => kind,
        None if code.starts_with("E-") => Kind::Error,
        None if code.contains('_') => return None,
        None if looks_like_path(meaning) => Kind::File,
        None => Kind::Entity,
    };
    let first = meaning
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .unwrap_or_default();
    let is_value = matches!(first, "true" | "false")
        || meaning.starts_with(['$', '=', '>'])
        || !meaning.contains(char::is_alphabetic);
    let is_formula = code.len() == 1 && stated.is_none();
    (is_code(code, kind) && !is_value && !is_formula).then_some(kind)
}

/// A heading such as "Severity" has no kind word, so there any built-in of that spelling counts.
fn restates(code: &str, kind: Kind) -> bool {
    let same = |entry: &Arc<Entry>| {
        entry.kind == kind
            || (kind == Kind::Entity
                && !matches!(entry.kind, Kind::Domain | Kind::Role | Kind::Field))
            || entry.kind == Kind::Priority
    };
    Dialect::ALL
        .into_iter()
        .any(|dialect| Vocabulary::of(dialect).codes.spelled(code).iter().any(same))
}
