//! Tables with one or several pairs of a code column and a meaning column.

use super::{Written, kinds};
use crate::base::text::words;
use crate::schema::Kind;

/// The cells of a row, trimmed.
pub fn cells(row: &str) -> Vec<&str> {
    let row = row.trim();
    let row = row.strip_prefix('|').unwrap_or(row);
    let row = row.strip_suffix('|').unwrap_or(row);
    let mut escaped = false;
    let divides = |c: char| !std::mem::replace(&mut escaped, c == '\\') && c == '|';
    row.split(divides).map(str::trim).collect()
}

/// `|---|---|`
pub fn is_delimiter(line: &str) -> bool {
    line.starts_with(['|', '-', ':'])
        && line.contains('|')
        && line.contains('-')
        && line.chars().all(|c| "|-:".contains(c) || c.is_whitespace())
}

pub struct Columns(Vec<Pair>);

struct Pair {
    code: usize,
    meaning: usize,
    kind: Option<Kind>,
    /// The header does not say "code", so a cell must look like one beyond doubt.
    guessed: bool,
}

impl Columns {
    /// `around` is the kind that the table's heading names.
    pub fn of(header: &str, around: Option<Kind>) -> Self {
        const CODE_WORDS: [&str; 10] = [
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
        let titles = cells(header);
        let holds_codes = |title: &str| {
            words(title)
                .last()
                .is_some_and(|word| CODE_WORDS.contains(&word.to_lowercase().as_str()))
        };
        let pair = |code: usize, guessed: bool| {
            let meaning = if code + 1 < titles.len() {
                code + 1
            } else {
                code.checked_sub(1)?
            };
            // "Shortcut" over a column of domains says only that these are codes.
            let kind = kinds::named_in(titles[code])
                .filter(|kind| *kind != Kind::Entity)
                .or(kinds::named_in(titles[meaning]));
            let kind = kind.or(kinds::named_in(titles[code]).filter(|_| around.is_none()));
            (!holds_codes(titles[meaning])).then_some(Pair {
                code,
                meaning,
                kind,
                guessed,
            })
        };
        let mut pairs: Vec<Pair> = (0..titles.len())
            .filter(|&index| holds_codes(titles[index]))
            .filter_map(|index| pair(index, false))
            .collect();
        if pairs.is_empty() {
            pairs.extend(pair(0, true).filter(|pair| pair.kind.or(around).is_some()));
        }
        Self(pairs)
    }

    pub fn row<'a>(&self, line: &'a str) -> Vec<Written<'a>> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let cells = cells(line);
        let written = |pair: &Pair| {
            let code = cells.get(pair.code)?.trim_matches(['`', '*']);
            let (code, kind) = code
                .strip_suffix(':')
                .map_or((code, pair.kind), |prefix| (prefix, Some(Kind::Prefix)));
            let beyond_doubt = match kind {
                Some(Kind::State | Kind::Prefix) => true,
                Some(Kind::File) => code.len() <= 3,
                _ => {
                    crate::base::text::is_capitals(code) && code.len() <= 10 && !code.contains('_')
                }
            };
            let meaning = cells.get(pair.meaning)?.trim_matches(['`', '*']);
            (!pair.guessed || beyond_doubt || crate::schema::is_greek_letter(code)).then_some(
                Written {
                    code,
                    meaning,
                    kind,
                },
            )
        };
        self.0
            .iter()
            .take_while(|pair| pair.code < cells.len())
            .filter_map(written)
            .collect()
    }
}
