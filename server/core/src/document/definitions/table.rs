//! Tables with one or several pairs of a code column and a meaning column.

use super::candidate::{Candidate, MARKUP};
use super::kinds;
use crate::base::text::{is_capitals, words};
use crate::schema::{Kind, is_greek_letter};

/// The last word in the title of a code column.
const CODE_TITLES: [&str; 10] = [
    "code",
    "codes",
    "shortcode",
    "shortcodes",
    "shortcut",
    "short",
    "abbreviation",
    "abbr",
    "alias",
    "prefix",
];

/// The cells of a row, trimmed.
pub fn cells(row: &str) -> Vec<&str> {
    let row = row.trim();
    let row = row.strip_prefix('|').unwrap_or(row);
    let row = row.strip_suffix('|').unwrap_or(row);
    let mut cells = Vec::new();
    let mut start = 0;
    for bar in memchr::memchr_iter(b'|', row.as_bytes()) {
        let is_escaped = row[..bar].ends_with('\\');
        if !is_escaped {
            cells.push(row[start..bar].trim());
            start = bar + 1;
        }
    }
    cells.push(row[start..].trim());
    cells
}

/// `|---|---|`
pub fn is_delimiter(line: &str) -> bool {
    line.starts_with(['|', '-', ':'])
        && line.contains('|')
        && line.contains('-')
        && line.chars().all(|c| "|-:".contains(c) || c.is_whitespace())
}

/// The columns of a table that hold definitions, from left to right.
pub struct Columns(Vec<ColumnPair>);

impl Columns {
    /// `section_kind` is the kind that the table's heading names.
    pub fn from_header(header: &str, section_kind: Option<Kind>) -> Self {
        let titles = cells(header);
        let mut pairs = Vec::new();
        for (column, title) in titles.iter().enumerate() {
            if is_code_title(title)
                && let Some(pair) = ColumnPair::new(&titles, column, section_kind)
            {
                pairs.push(pair);
            }
        }
        // With no such title, the first column holds codes if something says of which kind.
        if pairs.is_empty()
            && let Some(mut pair) = ColumnPair::new(&titles, 0, section_kind)
            && (pair.kind.is_some() || section_kind.is_some())
        {
            pair.is_guess = true;
            pairs.push(pair);
        }
        Self(pairs)
    }

    pub fn candidates<'a>(&self, row: &'a str) -> Vec<Candidate<'a>> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let cells = cells(row);
        self.0
            .iter()
            .take_while(|pair| pair.code < cells.len())
            .filter_map(|pair| pair.candidate(&cells))
            .collect()
    }
}

struct ColumnPair {
    code: usize,
    meaning: usize,
    kind: Option<Kind>,
    /// The header does not say "code", so a cell must look like one beyond doubt.
    is_guess: bool,
}

impl ColumnPair {
    /// Pairs the column `code` with the next one, or with the one before if it is the last.
    fn new(titles: &[&str], code: usize, section_kind: Option<Kind>) -> Option<Self> {
        let meaning = if code + 1 < titles.len() {
            code + 1
        } else {
            code.checked_sub(1)?
        };
        if is_code_title(titles[meaning]) {
            return None;
        }
        let meaning_kind = kinds::named_in(titles[meaning]);
        let kind = match kinds::named_in(titles[code]) {
            // "Shortcut" over a column of domains says only that these are codes.
            Some(Kind::Entity) if meaning_kind.is_some() || section_kind.is_some() => meaning_kind,
            code_kind => code_kind.or(meaning_kind),
        };
        Some(Self {
            code,
            meaning,
            kind,
            is_guess: false,
        })
    }

    fn candidate<'a>(&self, cells: &[&'a str]) -> Option<Candidate<'a>> {
        let code = cells.get(self.code)?.trim_matches(MARKUP);
        let meaning = cells.get(self.meaning)?.trim_matches(MARKUP);
        let (code, kind) = match code.strip_suffix(':') {
            Some(prefix) => (prefix, Some(Kind::Prefix)),
            None => (code, self.kind),
        };
        if self.is_guess && !is_code_beyond_doubt(code, kind) {
            return None;
        }
        Some(Candidate {
            code,
            meaning,
            kind,
        })
    }
}

fn is_code_title(title: &str) -> bool {
    let last_word = words(title).last();
    last_word.is_some_and(|word| CODE_TITLES.contains(&word.to_lowercase().as_str()))
}

fn is_code_beyond_doubt(word: &str, kind: Option<Kind>) -> bool {
    if is_greek_letter(word) {
        return true;
    }
    match kind {
        Some(Kind::State | Kind::Prefix) => true,
        Some(Kind::File) => word.len() <= 3,
        _ => is_capitals(word) && word.len() <= 10 && !word.contains('_'),
    }
}
