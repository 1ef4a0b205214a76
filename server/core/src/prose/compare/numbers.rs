//! The numbers of a text, however they are written.

use rustc_hash::FxHashSet;

use crate::base::text::{self, Span};

const SPELLED: [&str; 13] = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
];

/// Runs of digits with the points and commas inside them: `3`, `1,000`, `2.4.1`.
pub fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != ',');
    runs.flat_map(split_list)
        .filter(|number| !number.is_empty())
}

/// `1,000` is one number, and `1,2` are two.
fn split_list(run: &str) -> impl Iterator<Item = &str> {
    let run = run.trim_matches(['.', ',']);
    let whole_part = run.split('.').next().unwrap_or_default();
    let mut groups = whole_part.split(',');
    let is_one_number =
        groups.next().is_some_and(|first| first.len() <= 3) && groups.all(|group| group.len() == 3);
    run.split(move |c| c == ',' && !is_one_number)
}

/// The form in which two numbers are compared.
pub fn normalize(number: &str) -> String {
    number.replace(',', "")
}

/// Every number that `text` can be read to state, also as `2k` or "two", normalized.
pub fn readings(text: &str) -> FxHashSet<String> {
    let mut readings = FxHashSet::default();
    for number in numbers(text) {
        readings.insert(normalize(number));
        // `584,595` may as well be two line numbers.
        readings.extend(number.split(',').map(str::to_owned));
        let rest = &text[Span::of(text, number).end..];
        if rest.starts_with(['k', 'K'])
            && let Ok(thousands) = number.parse::<f64>()
        {
            readings.insert((thousands * 1000.0).round().to_string());
        }
    }
    for word in text::words(text) {
        if let Some(number) = SPELLED
            .iter()
            .position(|name| name.eq_ignore_ascii_case(word))
        {
            readings.insert(number.to_string());
        }
    }
    readings
}
