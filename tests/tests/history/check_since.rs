//! `check --since`.

use liacl_tests::Folder;

use crate::{CODE, NONE};

const WRONG: &str = "T1|T:scan|P:7\n";

fn new_findings(folder: &Folder) -> Vec<String> {
    let run = folder.run("check --since HEAD --format json");
    assert_eq!(run.code, i32::from(!run.findings().is_empty()), "{run:?}");
    [run.findings(), run.notes()].concat()
}

#[test]
fn a_finding_stays_old_when_its_line_moves_or_is_edited_or_its_file_is_renamed() {
    let folder = Folder::committed(&[("a.talc", &format!("T1|T:one\n{WRONG}T1|T:two\n"))]);
    assert_eq!(folder.run("check").code, 1);
    for text in [
        format!("T1|T:two\n\nT1|T:one\nT1|T:three\n{WRONG}"),
        "T1|T:one\r\nT1|T:sweep|P:7\r\nT1|T:two\r\n".into(),
    ] {
        folder.write("a.talc", text);
        assert_eq!(new_findings(&folder), NONE);
    }
    std::fs::remove_file(folder.path("a.talc")).unwrap();
    folder.write("b.talc", WRONG);
    assert_eq!(new_findings(&folder), NONE);
    assert!(
        folder
            .run("check --since HEAD")
            .stdout
            .ends_with("no findings since HEAD.\n")
    );
}

#[test]
fn the_same_mistake_again_is_new_and_is_shown_where_it_was_added() {
    let folder = Folder::committed(&[("a.talc", &format!("T1|T:one\n{WRONG}T1|T:two\n"))]);
    folder.write(
        "a.talc",
        format!("{WRONG}T1|T:zero\nT1|T:one\n{WRONG}T1|T:two\n"),
    );
    folder.write("b.talc", WRONG);
    assert_eq!(
        new_findings(&folder),
        ["a.talc:1:13 unknown-code", "b.talc:1:13 unknown-code"]
    );

    folder.write("b.talc", "");
    folder.write(
        "a.talc",
        "T1|T:one\nT1|T:scan|P:1\nT1|T:two\nT1|T:other|P:7\n",
    );
    assert_eq!(new_findings(&folder), ["a.talc:4:14 unknown-code"]);
}

#[test]
fn a_change_in_another_file_brings_a_new_finding() {
    let folder = Folder::committed(&[
        (
            "CLAUDE.md",
            "Follow @docs/style.md and read `src/a.rs`.\nAlso `src/b.rs`.\n",
        ),
        ("docs/style.md", "Be brief.\n"),
        ("src/a.rs", CODE),
        ("src/b.rs", ""),
    ]);
    folder.git("rm src/a.rs");
    folder.commit();
    assert_eq!(new_findings(&folder), NONE);
    folder.git("rm src/b.rs docs/style.md");
    let run = folder.run("check --since HEAD --format json");
    assert_eq!(run.findings(), ["CLAUDE.md:1:8 broken-pointer"]);
    assert_eq!(run.notes(), ["CLAUDE.md:2:7 stale-reference"]);
}

#[test]
fn an_overrun_is_reported_only_if_it_grew() {
    let text = "# Rules\n\nKeep every function short, and name it for what it returns.\n";
    for settings in ["[budgets]\n\"CLAUDE.md\" = 5\n", "[context]\nbudget = 5\n"] {
        let folder = Folder::committed(&[("CLAUDE.md", text), ("liacl.toml", settings)]);
        folder.write("CLAUDE.md", text.replace('\n', "\r\n"));
        assert_eq!(new_findings(&folder), NONE);
        folder.write("CLAUDE.md", "# Style\n\nKeep every function short.\n");
        assert_eq!(new_findings(&folder), NONE);
        folder.write("CLAUDE.md", format!("{text}Write tests.\n"));
        assert_eq!(new_findings(&folder), ["CLAUDE.md:1:1 over-budget"]);
    }
}

#[test]
fn only_new_findings_are_fixed() {
    let folder = Folder::committed(&[("a.talc", "T1|T:scan|P:high\n")]);
    folder.write("a.talc", "T1|T:scan|P:high\nT1|T:pack|P:high\n");
    assert_eq!(
        folder.run("check --since HEAD --fix --unsafe-fixes").code,
        0
    );
    assert_eq!(folder.read("a.talc"), "T1|T:scan|P:high\nT1|T:pack|P:1\n");
}

#[cfg(unix)]
#[test]
fn a_file_that_gave_no_text_then_either_is_old() {
    let folder = Folder::committed(&[]);
    folder.write("a.talc", b"T1|T:\xff\n");
    folder.link("CLAUDE.md", "nowhere.md");
    assert_eq!(new_findings(&folder).len(), 2);
    folder.commit();
    assert_eq!(new_findings(&folder), NONE);
}

#[test]
fn an_unknown_ref_is_a_failure_and_no_option_of_git() {
    let folder = Folder::committed(&[("a.talc", WRONG)]);
    for name in ["nowhere", "--all", "HEAD:a.talc", "HEAD~9", ""] {
        let run = folder.run(&format!("check --format json --since={name}"));
        let error = format!("error: git knows no commit called `{name}`\n");
        assert_eq!(
            (run.code, run.stdout, run.stderr),
            (2, String::new(), error)
        );
    }
}

#[test]
fn a_finding_that_leaves_one_file_excuses_one_in_another() {
    let folder = Folder::committed(&[
        ("a.talc", &format!("T1|T:one\n{WRONG}")),
        ("b.talc", "T1|T:two\n"),
    ]);
    folder.write("a.talc", "T1|T:one\n");
    folder.write("b.talc", format!("T1|T:two\n{WRONG}"));
    assert_eq!(new_findings(&folder), NONE);
    folder.write("c.talc", WRONG);
    assert_eq!(new_findings(&folder).len(), 1);
}

#[cfg(unix)]
#[test]
fn moving_to_agents_md_behind_a_link_adds_nothing() {
    let folder = Folder::committed(&[
        ("CLAUDE.md", "Read `src/a.rs` before you change a rate.\n"),
        ("src/a.rs", CODE),
        ("liacl.toml", "[budgets]\n\"*.md\" = 5\n"),
    ]);
    folder.git("rm src/a.rs");
    folder.commit();
    folder.rename("CLAUDE.md", "AGENTS.md");
    folder.link("CLAUDE.md", "AGENTS.md");
    assert_eq!(new_findings(&folder), NONE);
    let since = &folder.run("context --since HEAD --format json").json()["since"];
    let changes = since["prompts"].as_array().unwrap().iter();
    assert_eq!(
        changes
            .map(|it| it["change"].as_i64().unwrap())
            .sum::<i64>(),
        0
    );
}

#[test]
fn a_submodule_is_read_as_it_was() {
    let folder = Folder::with(&[
        ("CLAUDE.md", "@rules/all.md\n"),
        ("rules/all.md", "Be brief.\n"),
        ("liacl.toml", "[context]\nbudget = 5\n"),
    ]);
    for step in [
        "init rules",
        "-C rules add .",
        "-C rules commit -m one",
        "init",
    ] {
        folder.git(step);
    }
    folder.commit();
    assert_eq!(new_findings(&folder), NONE);
    folder.write(
        "rules/all.md",
        "Be brief, and name each function for what it returns.\n",
    );
    folder.git("-C rules commit -am two");
    assert_eq!(new_findings(&folder), ["CLAUDE.md:1:1 over-budget"]);
}
