//! `liacl compare`, through the binary.

mod command;
mod faults;
mod review;

use liacl_tests::Folder;
use serde_json::Value;

fn report(before: &str, after: &str) -> Value {
    let protocol = "## Files\n\nAPI = services/api/\nCF = deploy/prod.yaml\n";
    let folder = Folder::with(&[
        ("TEAM_PROTOCOL.md", protocol),
        ("before.md", before),
        ("after.md", after),
    ]);
    let run = folder.run("compare before.md after.md --format json");
    let report = run.json();
    assert_eq!(run.code, i32::from(!entries(&report["missing"]).is_empty()));
    report
}

/// Each as `kind text`.
fn entries(list: &Value) -> Vec<String> {
    let entry = |it: &Value| {
        format!(
            "{} {}",
            it["kind"].as_str().unwrap(),
            it["text"].as_str().unwrap()
        )
    };
    list.as_array().unwrap().iter().map(entry).collect()
}

/// Each case is the kind that the `list` must have, an original and its rewrite.
fn assert_lists(list: &str, cases: &[(&str, &str, &str)]) {
    let mut wrong = String::new();
    for (kind, before, after) in cases {
        let report = report(before, after);
        if !entries(&report[list])
            .iter()
            .any(|it| it.starts_with(&format!("{kind} ")))
        {
            let found = [&report["missing"], &report["review"]].map(entries);
            wrong += &format!("no {kind} in {before:?} → {after:?}: {found:?}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}
