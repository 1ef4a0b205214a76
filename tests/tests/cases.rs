//! Runs `liacl check` on the projects in `tests/cases`, saved in each way that people save files.
//!
//! An error or warning that has no mark fails, and so does a hint at `«none:text»`.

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

fn faults(case: &Case, save: Save) -> Vec<String> {
    let (folder, mut marks) = (Folder::with(&[]), case.marks.clone());
    for (path, text) in &case.files {
        // Git and TOML have rules of their own.
        let is_plain = path.ends_with(".toml") || path == ".gitignore";
        folder.write(
            path,
            if is_plain {
                text.as_str().into()
            } else {
                save(text)
            },
        );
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
    assert_eq!(
        run.code == 1,
        severities.iter().any(|json| json["severity"] == "error"),
        "{run:?}"
    );
    faults
        .into_iter()
        .chain(
            marks
                .iter()
                .filter(|mark| !mark.ends_with(" none"))
                .map(|mark| format!("missing {mark}")),
        )
        .collect()
}

fn run_cases(name: &str) {
    let mut failures = Vec::new();
    for case in cases::read(name) {
        for (saved_as, save) in SAVED_AS {
            let faults = faults(&case, save);
            if !faults.is_empty() {
                failures.push(format!(
                    "{} ({saved_as}):\n  {}",
                    case.name,
                    faults.join("\n  ")
                ));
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
fn the_valid_fixtures_have_no_errors_or_warnings() {
    for file in std::fs::read_dir(repository().join("tests/fixtures/valid"))
        .unwrap()
        .flatten()
    {
        let name = file.file_name().into_string().unwrap();
        let report = Folder::with(&[]).pipe(
            &format!("check - --stdin-name {name} --format json"),
            std::fs::read(file.path()).unwrap(),
        );
        assert_eq!(report.findings(), [""; 0], "{name}");
        assert_ne!(report.json()["messages"], 0, "{name}");
    }
}
