//! The rule reference, the code tables and the schema come from the source. `UPDATE=1 cargo test` rewrites them.

use liacl_core::lint::Example;
use liacl_core::lint::rules;
use liacl_core::schema::settings::{self, Severity};
use liacl_core::schema::{Dialect, Vocabulary};
use liacl_tests::{Folder, repository};

/// Compares what follows `marker` in a file, or the whole file if the marker is empty.
fn assert_current(file: &str, marker: &str, generated: &str) {
    let path = repository().join(file);
    let text = std::fs::read_to_string(&path)
        .unwrap_or_default()
        .replace("\r\n", "\n");
    let expected = format!(
        "{}{marker}{generated}",
        &text[..text
            .find(marker)
            .unwrap_or_else(|| panic!("{file} lacks {marker}"))]
    );
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, expected).unwrap();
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
    let rows = rules::ALL.iter().map(|rule| {
        format!(
            "| [`{0}`](#{0}) | {1} | {2} |\n",
            rule.name,
            rule.severity.name(),
            rule.summary
        )
    });
    let pages = rules::ALL
        .iter()
        .map(|rule| format!("\n## {}\n\n{}", rule.name, rule.page()));
    assert_current(
        "docs/rules.md",
        MARKER,
        &format!(
            "\n| Rule | Default | Reports |\n|---|---|---|\n{}",
            rows.chain(pages).collect::<String>()
        ),
    );
}

#[test]
fn the_code_tables_are_current() {
    for dialect in Dialect::ALL {
        let kinds = Vocabulary::of(dialect)
            .codes
            .entries()
            .chunk_by(|a, b| a.kind == b.kind);
        let rows = kinds.map(|entries| {
            let codes = entries.iter().map(|entry| {
                format!(
                    "`{}` {}",
                    entry.spellings().collect::<Vec<_>>().join("`/`"),
                    entry.meaning
                )
            });
            format!(
                "| {} | {} |\n",
                entries[0].kind.noun(Some(dialect)),
                codes.collect::<Vec<_>>().join(" · ")
            )
        });
        assert_current(
            &format!("docs/{}.md", dialect.id()),
            MARKER,
            &format!(
                "\n| Kind | Built in |\n|---|---|\n{}",
                rows.collect::<String>()
            ),
        );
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

#[test]
fn each_rules_bad_example_is_reported_and_its_good_one_is_not() {
    for rule in rules::ALL {
        let Example {
            given,
            file,
            bad,
            good,
        } = rule.example;
        let report = |text: &str| {
            let folder = Folder::with(given);
            folder.write(file, text);
            let report = folder
                .run(&format!("check {file} --hints --format json"))
                .json();
            ["findings", "notes"]
                .map(|list| report[list].as_array().unwrap().clone())
                .concat()
        };
        assert!(
            report(bad)
                .iter()
                .any(|it| it["rule"] == rule.name && it["severity"] == rule.severity.name()),
            "{}",
            rule.name
        );
        assert!(
            report(good)
                .iter()
                .all(|it| it["rule"] != rule.name && it["severity"] == Severity::Hint.name()),
            "{}",
            rule.name
        );
    }
}
