//! What a text report leaves out when there are many files.

use liacl_core::base::tokens::Tokenizer;
use liacl_tests::Folder;

use crate::{FAULTY, LOOSE};

const WORDY: &str = "Pin versions due to the fact that builds drift.\n";

fn forty_prompts() -> Folder {
    let folder = Folder::with(&[]);
    for number in 10..50 {
        folder.write(&format!("{number}/AGENTS.md"), WORDY);
    }
    folder
}

#[test]
fn tokens_lists_the_largest_and_sums_the_rest() {
    let folder = forty_prompts();
    folder.write("liacl.toml", "[budgets]\n'49/*' = 1\n'47/*' = 100");
    let report = folder.run("tokens . 48/AGENTS.md").stdout;
    let rows: Vec<&str> = report.lines().collect();
    assert_eq!(rows.len(), 34, "{report}");
    assert!(rows[30].ends_with("48/AGENTS.md"));
    assert!(rows[31].ends_with("49/AGENTS.md  over its budget of 1"));
    let rest = 8 * Tokenizer::Cl100k.count(WORDY);
    assert!(rows[32].trim_start().starts_with(&format!("{rest} ")));
    assert!(rows[32].ends_with("in 8 more files; --all lists them"));
    assert!(rows[33].contains("in 40 files"));

    assert_eq!(folder.run("tokens --all").stdout.lines().count(), 41);
    let json = folder.run("tokens --format json").json();
    assert_eq!(json["files"].as_array().unwrap().len(), 40);
}

#[test]
fn one_kind_of_hint_does_not_drown_the_others() {
    let folder = forty_prompts();
    folder.write("z.liacl", LOOSE);
    folder.write("z.md", FAULTY.repeat(12));
    let count = |command: &str, needle: &str| folder.run(command).stdout.matches(needle).count();

    let (short, whole) = (
        folder.run("check --hints"),
        folder.run("check --hints --all"),
    );
    assert_eq!(short.stdout.matches("hint[filler]").count(), 10);
    assert_eq!(short.stdout.matches("error[").count(), 12);
    assert!(short.stdout.contains("hint[nonstandard-form]"));
    assert!(short.stdout.contains("Not shown: 30 more `filler` hints."));
    assert_eq!(whole.stdout.matches("hint[filler]").count(), 40);
    assert_eq!(short.stdout.lines().last(), whole.stdout.lines().last());
    assert_eq!(short.code, whole.code);

    assert_eq!(count("check --hints . 49/AGENTS.md", "hint[filler]"), 11);
    assert_eq!(
        count("check --hints --format github", "file=49/AGENTS.md"),
        1
    );
    assert_eq!(count("check --hints --format json", "\"filler\""), 40);
}
