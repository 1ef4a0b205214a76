//! The rule reference, the code tables and the schema come from the source. `UPDATE=1 cargo test` rewrites them.

use std::{env, fs};

use liacl_core::lint::{Example, rules};
use liacl_core::schema::settings::{self, Severity};
use liacl_core::schema::{Dialect, Entry, Vocabulary};
use liacl_tests::{Folder, repository};
use serde_json::Value;

/// Compares what follows `marker` in a file, or the whole file if the marker is empty.
fn assert_current(file: &str, marker: &str, generated: &str) {
    let path = repository().join(file);
    let text = fs::read_to_string(&path)
        .unwrap_or_default()
        .replace("\r\n", "\n");
    let Some((written, _)) = text.split_once(marker) else {
        panic!("{file} lacks {marker}");
    };
    let expected = format!("{written}{marker}{generated}");
    if env::var_os("UPDATE").is_some() {
        fs::write(path, expected).unwrap();
    } else {
        assert!(
            text == expected,
            "{file} is out of date; run `UPDATE=1 cargo test --test reference`"
        );
    }
}

const MARKER: &str = "<!-- The rest is generated: UPDATE=1 cargo test --test reference -->\n";

#[test]
fn the_rule_reference_is_current() {
    let mut table = String::from("\n| Rule | Default | Reports |\n|---|---|---|\n");
    let mut pages = String::new();
    for rule in rules::ALL {
        let name = rule.name;
        let severity = rule.severity.name();
        table += &format!("| [`{name}`](#{name}) | {severity} | {} |\n", rule.summary);
        pages += &format!("\n## {name}\n\n{}", rule.page());
    }
    assert_current("docs/rules.md", MARKER, &(table + &pages));
}

fn code_with_meaning(entry: &Entry) -> String {
    let spellings: Vec<&str> = entry.spellings().collect();
    format!("`{}` {}", spellings.join("`/`"), entry.meaning)
}

#[test]
fn the_code_tables_are_current() {
    for dialect in Dialect::ALL {
        let mut table = String::from("\n| Kind | Built in |\n|---|---|\n");
        let all = Vocabulary::of(dialect).codes.entries();
        for entries in all.chunk_by(|a, b| a.kind == b.kind) {
            let kind = entries[0].kind.noun(Some(dialect));
            let codes: Vec<String> = entries
                .iter()
                .map(|entry| code_with_meaning(entry))
                .collect();
            table += &format!("| {kind} | {} |\n", codes.join(" · "));
        }
        assert_current(&format!("docs/{}.md", dialect.id()), MARKER, &table);
    }
}

#[test]
fn the_schema_is_current() {
    assert_current(
        "liacl.schema.json",
        "",
        &format!("{:#}\n", settings::schema(&rules::names())),
    );
}

/// All that `check` reports, notes too, when the example's file holds `text`.
fn findings_in(example: &Example, text: &str) -> Vec<Value> {
    let folder = Folder::with(example.given);
    folder.write(example.file, text);
    let run = folder.run(&format!("check {} --hints --format json", example.file));
    let report = run.json();
    let lists = ["findings", "notes"].map(|list| report[list].as_array().unwrap().clone());
    lists.concat()
}

#[test]
fn each_rules_bad_example_is_reported_and_its_good_one_is_not() {
    for rule in rules::ALL {
        let example = &rule.example;
        let is_of_rule = |finding: &Value| {
            finding["rule"] == rule.name && finding["severity"] == rule.severity.name()
        };
        let in_bad = findings_in(example, example.bad);
        assert!(in_bad.iter().any(is_of_rule), "{}", rule.name);

        for finding in findings_in(example, example.good) {
            assert_ne!(finding["rule"], rule.name);
            assert_eq!(finding["severity"], Severity::Hint.name(), "{}", rule.name);
        }
    }
}
