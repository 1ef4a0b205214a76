//! The files that `compare` takes, its exit codes, and its report.

use liacl_tests::Folder;

#[test]
fn the_report_gives_the_saving_the_cost_and_its_limits() {
    let folder = Folder::with(&[("before.md", "Wait 5 seconds in order to retry")]);
    let run = folder.pipe("compare before.md - --price 300", "Wait, retry");
    for part in [
        "8 → 3 tokens (cl100k): 5 saved (62.5%)",
        "$2,400.00 → $900.00, $1,500.00 saved",
        "`5`  before.md:1",
        "cannot prove",
    ] {
        assert!(run.stdout.contains(part), "{part} in {run:?}");
    }
    let estimate = folder.pipe("compare - before.md --price 1 --tokenizer claude", "Wait");
    assert!(
        estimate.stdout.contains("≈2 → ≈13 tokens") && estimate.stdout.contains("≈$11.00 more"),
        "{estimate:?}"
    );
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = Folder::with(&[("a.md", "")]);
    for arguments in [
        "compare - -",
        "compare - /dev/stdin",
        "compare a.md",
        "compare --since HEAD",
        "compare a.md absent.md",
        "compare a.md a.md --price NaN",
    ] {
        assert_eq!(folder.run(arguments).code, 2, "{arguments}");
    }
}

#[test]
fn a_review_list_is_no_all_clear_and_fails_only_if_strict() {
    let folder = Folder::with(&[
        ("a.md", "Indent with spaces. Name branches after tickets.\n"),
        ("b.md", "Indent with spaces.\n"),
    ]);
    let run = folder.run("compare a.md b.md");
    assert_eq!(run.code, 0);
    assert!(
        run.stdout.contains("before: Name branches after tickets.")
            && !run.stdout.contains("No fault"),
        "{run:?}"
    );
    assert_eq!(folder.run("compare a.md b.md --strict").code, 1);
    assert!(
        folder
            .run("compare a.md a.md --strict")
            .stdout
            .contains("No fault found, and nothing to review.")
    );
}

#[test]
#[cfg(unix)]
fn a_pipe_is_read_like_a_file() {
    let folder = Folder::with(&[("a.md", "---\nname: pack\n---\nWait 5 seconds.\n")]);
    assert_eq!(
        folder
            .pipe("compare /dev/stdin a.md --strict", folder.read("a.md"))
            .code,
        0
    );
    assert_eq!(
        folder
            .pipe("compare /dev/stdin a.md", "Wait 9 seconds.")
            .code,
        1
    );
}

#[test]
fn text_is_followed_into_other_files() {
    let rule = "Never publish before `make audit` passes.\n";
    let folder = Folder::committed(&[("CLAUDE.md", &format!("Indent with spaces.\n\n{rule}"))]);
    folder.write("old.txt", folder.read("CLAUDE.md"));
    folder.write("CLAUDE.md", "Indent with spaces.\n");
    assert_eq!(folder.run("compare --since HEAD").code, 1);

    folder.write("docs/publish.md", rule);
    for arguments in [
        "compare old.txt CLAUDE.md docs/publish.md",
        "compare --since HEAD",
    ] {
        let report = folder.run(&format!("{arguments} --format json")).json();
        assert_eq!(report["missing"], serde_json::json!([]));
        assert_eq!(report["moved"][0]["to"], "docs/publish.md");
        assert_eq!(report["saved"], 0, "moving text saves nothing");
    }
}

#[test]
fn a_copy_in_another_prompt_hides_neither_a_deletion_nor_a_change() {
    let text = "Indent with spaces. Never let a file grow past 400 lines.\n";
    let folder = Folder::committed(&[("CLAUDE.md", text), ("web/CLAUDE.md", text)]);
    folder.write("CLAUDE.md", "Indent with spaces.\n");
    let run = folder.run("compare --since HEAD --strict");
    assert!(
        run.code == 1 && run.stdout.contains("but web/CLAUDE.md:1 says the same"),
        "{run:?}"
    );
    folder.write("CLAUDE.md", text.replace("400", "900"));
    assert_eq!(folder.run("compare --since HEAD").code, 1);
}

#[test]
fn since_reads_a_rule_file_without_an_extension() {
    let folder = Folder::committed(&[(".cursorrules", "Never push to main.\n")]);
    assert!(
        folder
            .run("compare --since HEAD")
            .stdout
            .starts_with("No prompt")
    );
    folder.write(".cursorrules", "");
    assert_eq!(folder.run("compare --since HEAD").code, 1);
}

#[test]
fn a_long_statement_is_not_repeated_in_full() {
    let long = "x".repeat(5000);
    let folder = Folder::with(&[
        ("a.md", &format!("Send 5 of {long}.")),
        ("b.md", &format!("Send 6 of {long}.")),
    ]);
    let run = folder.run("compare a.md b.md --format json");
    assert!(run.code == 1 && run.stdout.len() < long.len(), "{run:?}");
}

#[test]
fn a_long_statement_that_is_gone_is_not_quoted_in_its_headline() {
    let long = format!("Sort {}.", "x".repeat(700));
    let folder = Folder::with(&[("a.md", &long), ("b.md", "")]);
    let run = folder.run("compare a.md b.md");
    assert!(run.stdout.contains("statement  a.md:1"), "{run:?}");
}
