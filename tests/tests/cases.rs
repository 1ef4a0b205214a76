//! Runs `liacl check` on the projects in `tests/cases`, saved in each way that people save files.
//!
//! `=== name` starts a project and `@@@ path` one of its files. `«rule:text»` expects a finding that
//! starts at `text`. Any other error or warning fails, and so does a hint at `«none:text»`.

use std::collections::BTreeSet;

use liacl_tests::{Folder, repository};

type Save = fn(&str) -> Vec<u8>;

const SAVED_AS: [(&str, Save); 8] = [
    ("LF", |text| text.into()),
    ("CRLF with a BOM", |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("UTF-16", |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
    ("no final line end", |text| text.trim_end().into()),
    ("trailing blanks", |text| text.replace('\n', " \t\n").into()),
    ("trailing no-break spaces", |text| text.replace('\n', "\u{a0}\n").into()),
    ("no-break spaces", |text| text.replace(' ', "\u{a0}").into()),
];

fn sections<'a>(text: &'a str, opener: &str) -> Vec<(&'a str, &'a str)> {
    let starts: Vec<usize> =
        text.match_indices(opener).map(|(at, _)| at).filter(|&at| at == 0 || text[..at].ends_with('\n')).collect();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    starts.iter().zip(ends).map(|(start, end)| text[start + opener.len()..end].split_once('\n').unwrap()).collect()
}

/// The text without its marks, which go to `marks` as `path:line:column rule`.
fn unmark(path: &str, marked: &str, marks: &mut BTreeSet<String>) -> String {
    let mut parts = marked.split('«');
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let (rule, rest) = part.split_once(':').unwrap();
        let (line, column) = (text.matches('\n').count() + 1, text.rsplit('\n').next().unwrap().chars().count() + 1);
        marks.insert(format!("{path}:{line}:{column} {rule}"));
        text += &rest.replacen('»', "", 1);
    }
    text
}

fn faults(project: &str, save: Save) -> Vec<String> {
    let (folder, mut marks) = (Folder::with(&[]), BTreeSet::new());
    for (path, marked) in sections(project, "@@@ ") {
        let text = unmark(path, marked, &mut marks);
        // Git and TOML have rules of their own.
        folder.write(path, if path.ends_with(".toml") || path == ".gitignore" { text.into() } else { save(&text) });
    }
    let run = folder.run("check --hints --format json");
    let severities = run.json()["findings"].as_array().unwrap().clone();
    let mut faults = Vec::from_iter((!run.stderr.is_empty()).then(|| run.stderr.clone()));
    for (found, json) in run.findings().into_iter().zip(&severities) {
        let is_forbidden = marks.contains(&format!("{} none", found.split(' ').next().unwrap()));
        if !marks.remove(&found) && (json["severity"] != "hint" || is_forbidden) {
            faults.push(format!("unexpected {found}: {}", json["message"]));
        }
    }
    assert_eq!(run.code == 1, severities.iter().any(|json| json["severity"] == "error"), "{run:?}");
    faults
        .into_iter()
        .chain(marks.iter().filter(|mark| !mark.ends_with(" none")).map(|mark| format!("missing {mark}")))
        .collect()
}

fn run_cases(file: &str) {
    let text = std::fs::read_to_string(repository().join("tests/cases").join(file)).unwrap();
    let projects = sections(&text, "=== ");
    assert!(!projects.is_empty());
    let failure = |(name, project): (&str, &str)| {
        let mut results = SAVED_AS.iter().map(|(saved_as, save)| (saved_as, faults(project, *save)));
        results
            .find(|(_, faults)| !faults.is_empty())
            .map(|(saved_as, faults)| format!("{name} ({saved_as}):\n  {}", faults.join("\n  ")))
    };
    let failures: Vec<String> = projects.into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn liacl() {
    run_cases("liacl.txt");
}

#[test]
fn agentspeak() {
    run_cases("agentspeak.txt");
}

#[test]
fn talc() {
    run_cases("talc.txt");
}

#[test]
fn team_codes_and_settings() {
    run_cases("team.txt");
}

#[test]
fn the_valid_fixtures_have_no_errors_or_warnings() {
    for file in std::fs::read_dir(repository().join("tests/fixtures/valid")).unwrap().flatten() {
        let name = file.file_name().into_string().unwrap();
        let report = Folder::with(&[])
            .pipe(&format!("check - --stdin-name {name} --format json"), std::fs::read(file.path()).unwrap());
        assert_eq!(report.findings(), [""; 0], "{name}");
        assert_ne!(report.json()["messages"], 0, "{name}");
    }
}
