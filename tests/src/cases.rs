//! The small projects in `tests/cases`.
//!
//! `=== name` starts a project and `@@@ path` one of its files. `«rule:text»` expects a finding that starts at
//! `text`.

use std::collections::BTreeSet;

use crate::folder::repository;

pub struct Case {
    pub name: String,
    /// Each file's path, and its text without the marks.
    pub files: Vec<(String, String)>,
    /// Each as `path:line:column rule`.
    pub marks: BTreeSet<String>,
}

/// The projects in `tests/cases/NAME.txt`.
pub fn read(name: &str) -> Vec<Case> {
    let path = repository().join(format!("tests/cases/{name}.txt"));
    let text = std::fs::read_to_string(path).unwrap();
    let mut cases = Vec::new();
    for (name, project) in sections(&text, "=== ") {
        let mut case = Case {
            name: name.into(),
            files: Vec::new(),
            marks: BTreeSet::new(),
        };
        for (path, marked) in sections(project, "@@@ ") {
            let text = unmark(path, marked, &mut case.marks);
            case.files.push((path.into(), text));
        }
        cases.push(case);
    }
    assert!(!cases.is_empty());
    cases
}

fn sections<'a>(text: &'a str, opener: &str) -> Vec<(&'a str, &'a str)> {
    let starts: Vec<usize> = text
        .match_indices(opener)
        .map(|(at, _)| at)
        .filter(|&at| at == 0 || text[..at].ends_with('\n'))
        .collect();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    starts
        .iter()
        .zip(ends)
        .map(|(start, end)| text[start + opener.len()..end].split_once('\n').unwrap())
        .collect()
}

fn unmark(path: &str, marked: &str, marks: &mut BTreeSet<String>) -> String {
    let mut parts = marked.split('«');
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let (rule, rest) = part.split_once(':').unwrap();
        let line = text.matches('\n').count() + 1;
        let column = text.rsplit('\n').next().unwrap().chars().count() + 1;
        marks.insert(format!("{path}:{line}:{column} {rule}"));
        text += &rest.replacen('»', "", 1);
    }
    text
}
