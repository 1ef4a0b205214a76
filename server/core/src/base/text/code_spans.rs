//! Inline code in Markdown.

use rustc_hash::FxHashMap;

use super::span::Span;

/// The code spans of one line, backticks included.
pub fn code_spans(line: &str) -> Vec<Span> {
    let runs = backtick_runs(line);
    // Knowing which runs nothing closes keeps the search linear.
    let last_of_length: FxHashMap<usize, Span> = runs.iter().map(|run| (run.len(), *run)).collect();
    let mut spans = Vec::new();
    let mut runs = runs.into_iter();
    while let Some(opening) = runs.next() {
        if last_of_length.get(&opening.len()) == Some(&opening) {
            continue;
        }
        if let Some(closing) = runs.find(|run| run.len() == opening.len()) {
            spans.push(opening.to(closing));
        }
    }
    spans
}

fn backtick_runs(line: &str) -> Vec<Span> {
    let mut runs: Vec<Span> = Vec::new();
    for at in memchr::memchr_iter(b'`', line.as_bytes()) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(Span::new(at, at + 1)),
        }
    }
    runs
}
