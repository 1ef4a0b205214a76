//! Runs `liacl check` on the projects in `tests/cases`, saved in each way that people save files.
//!
//! An error or warning that has no mark fails, and so does a hint at `«none:text»`.

use std::fs;

use liacl_tests::cases::{self, Case};
use liacl_tests::{Folder, repository};

type Save = fn(&str) -> Vec<u8>;

const SAVED_AS: [(&str, Save); 8] = [
    ("LF", |text| text.into()),
    ("CRLF with a BOM", |text| {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into()
    }),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("UTF-16", |text| {
        format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    }),
    ("no final line end", |text| text.trim_end().into()),
    ("trailing blanks", |text| text.replace('\n', " \t\n").into()),
    ("trailing no-break spaces", |text| {
        text.replace('\n', "\u{a0}\n").into()
    }),
    ("no-break spaces", |text| text.replace(' ', "\u{a0}").into()),
];

fn saved_project(case: &Case, save: Save) -> Folder {
    let folder = Folder::with(&[]);
    for (path, text) in &case.files {
        // Git and TOML have rules of their own.
        if path.ends_with(".toml") || path == ".gitignore" {
            folder.write(path, text);
        } else {
            folder.write(path, save(text));
        }
    }
    folder
}

/// A line for each way in which the findings differ from the marks.
fn mismatches(case: &Case, save: Save) -> Vec<String> {
    let run = saved_project(case, save).run("check --hints --format json");
    let report = run.json();
    let findings = report["findings"].as_array().unwrap();
    let has_errors = findings.iter().any(|json| json["severity"] == "error");
    assert_eq!(run.code == 1, has_errors, "{run:?}");

    let mut mismatches = Vec::new();
    if !run.stderr.is_empty() {
        mismatches.push(run.stderr.clone());
    }
    let mut marks = case.marks.clone();
    for (found, json) in run.findings().iter().zip(findings) {
        let place = found.split(' ').next().unwrap();
        let is_forbidden = marks.contains(&format!("{place} none"));
        let is_marked = marks.remove(found);
        if !is_marked && (json["severity"] != "hint" || is_forbidden) {
            mismatches.push(format!("unexpected {found}: {}", json["message"]));
        }
    }
    for mark in marks {
        if !mark.ends_with(" none") {
            mismatches.push(format!("missing {mark}"));
        }
    }
    mismatches
}

fn run_cases(name: &str) {
    let mut failures = Vec::new();
    for case in cases::read(name) {
        for (saved_as, save) in SAVED_AS {
            let mismatches = mismatches(&case, save);
            if !mismatches.is_empty() {
                let lines = mismatches.join("\n  ");
                failures.push(format!("{} ({saved_as}):\n  {lines}", case.name));
                break;
            }
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

#[test]
fn liacl() {
    run_cases("liacl");
}

#[test]
fn agentspeak() {
    run_cases("agentspeak");
}

#[test]
fn talc() {
    run_cases("talc");
}

#[test]
fn team_codes_and_settings() {
    run_cases("team");
}

#[test]
fn team_formats() {
    run_cases("formats");
}

#[test]
fn the_valid_fixtures_have_no_errors_or_warnings() {
    let fixtures = fs::read_dir(repository().join("tests/fixtures/valid")).unwrap();
    for file in fixtures.flatten() {
        let name = file.file_name().into_string().unwrap();
        let report = Folder::with(&[]).pipe(
            &format!("check - --stdin-name {name} --format json"),
            fs::read(file.path()).unwrap(),
        );
        assert_eq!(report.findings(), [""; 0], "{name}");
        assert_ne!(report.json()["messages"], 0, "{name}");
    }
}
