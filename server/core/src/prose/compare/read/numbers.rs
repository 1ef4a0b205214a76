//! Numbers that are written in digits.

/// Runs of digits with the points and commas inside them: `3`, `1,000`, `2.4.1`.
fn numbers(text: &str) -> impl Iterator<Item = &str> {
    let runs = text.split(|c: char| !is_in_number(c));
    runs.flat_map(split_list)
        .filter(|number| !number.is_empty())
}

fn is_in_number(c: char) -> bool {
    c.is_ascii_digit() || c == '.' || c == ','
}

/// The numbers in the run of digits that `text` starts with.
pub fn leading_numbers(text: &str) -> impl Iterator<Item = &str> {
    numbers(text.split(|c| !is_in_number(c)).next().unwrap_or_default())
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

/// `None` for a version such as `2.4.1`, and for `3.10`, which is not `3.1`.
pub fn value(number: &str) -> Option<f64> {
    let digits = number.replace(',', "");
    let is_exact = |value: &f64| {
        let written = digits.trim_start_matches('0').trim_end_matches(".00");
        value.to_string().trim_start_matches('0') == written
    };
    digits.parse().ok().filter(is_exact)
}

/// Every number that `text` can be read to state, in code too, as `Word::key` is made from it.
pub fn digit_values(text: &str) -> impl Iterator<Item = String> {
    // `584,595` may as well be two line numbers.
    let readings = numbers(text).flat_map(|it| it.split(',').chain([it]));
    readings.map(normalized)
}

pub fn normalized(number: &str) -> String {
    value(number).map_or_else(|| number.to_owned(), |value| value.to_string())
}
