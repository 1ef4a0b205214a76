//! Notes, and what else a project is told about itself.

use liacl_core::{Options, Severity, check};
use liacl_tests::Folder;

use crate::NONE;

const MISSPELT: &str = "# liacl: ignore Duplicate-Field, fillr, as it was sent\nT1|T:scan|P:1\n";

#[test]
fn a_note_is_printed_and_fails_no_build_until_it_is_raised() {
    let folder = Folder::with(&[("a.talc", MISSPELT)]);
    let text = folder.run("check --deny-warnings");
    assert_eq!(text.code, 0);
    for words in [
        "note[unknown-rule]: no rule is called `fillr`",
        "did you mean `filler`?",
        "before a reason",
        ": 2 notes.",
    ] {
        assert!(text.stdout.contains(words), "{}", text.stdout);
    }
    let places = ["a.talc:1:34 unknown-rule", "a.talc:1:41 unknown-rule"];
    let json = folder.run("check --format json");
    assert_eq!(json.findings(), NONE);
    assert_eq!(json.notes(), places);
    assert_eq!(json.json()["notes"][0]["severity"], "note");
    assert!(
        folder
            .run("check --format github")
            .stdout
            .starts_with("::notice ")
    );
    assert_eq!(
        folder.run("check --format sarif").json()["runs"][0]["results"][0]["level"],
        "note"
    );

    folder.write("liacl.toml", "[rules]\nunknown-rule = 'error'");
    let raised = folder.run("check --format json");
    assert_eq!(raised.code, 1);
    assert_eq!(raised.findings(), places);
    assert_eq!(raised.notes(), NONE);
}

#[test]
fn an_error_can_be_lowered_to_a_note() {
    let folder = Folder::with(&[
        ("a.talc", "T1|T:scan|P:7"),
        ("liacl.toml", "[rules]\nunknown-code = 'note'"),
    ]);
    let run = folder.run("check --deny-warnings --format json");
    assert_eq!(run.code, 0);
    assert_eq!(run.notes(), ["a.talc:1:13 unknown-code"]);
}

#[test]
fn the_library_gives_a_note_as_a_hint() {
    assert_eq!(check(MISSPELT, &Options::new()), []);
    // A program that names all three severities still compiles.
    let is_hint = |severity| match severity {
        Severity::Hint => true,
        Severity::Warning | Severity::Error => false,
    };
    let findings = check(MISSPELT, &Options::new().hints(true));
    assert_eq!(findings.len(), 2);
    assert!(findings.iter().all(|finding| is_hint(finding.severity)));
}

#[test]
fn a_glob_that_matches_nothing_gets_a_note() {
    let settings = "prompts = ['agent/*.md', 'agents/*.md']\nexclude = ['vendr', 'vendor']\n\
        [per-file.'*.tlac']\nfiller = 'off'\n[budgets]\nmessage = 99\n'/SKILL.md' = 99\n'SKILL.md' = 99\n";
    let folder = Folder::with(&[
        ("liacl.toml", settings),
        ("agents/SKILL.md", "Go."),
        ("lib/vendor/a.c", ""),
    ]);
    let notes =
        ["1:12", "2:12", "3:11", "7:1"].map(|place| format!("liacl.toml:{place} unmatched-glob"));
    for paths in ["", "liacl.toml"] {
        let run = folder.run(&format!("check --deny-warnings --format json {paths}"));
        assert_eq!(run.code, 0);
        assert_eq!(run.notes(), notes);
        assert_eq!(run.json()["files"], 1);
    }
    assert_eq!(folder.run("check agents --format json").notes(), NONE);
}

#[test]
fn a_glob_for_what_a_clone_may_lack_gets_none() {
    let settings = "exclude = ['target/**', 'node_modules', '*.log', 'kit/docs/*.md', 'trees/*/**']\nbudgets = { 'CLAUDE.local.md' = 99 }";
    let folder = Folder::with(&[
        ("liacl.toml", settings),
        (".gitignore", "/target\nnode_modules/\n*.log\n*.local.md"),
        (".gitmodules", "[submodule \"kit\"]\npath = kit"),
        ("trees/one/.git", ""),
    ]);
    assert_eq!(folder.run("check --format json").notes(), NONE);
}

#[test]
fn a_budget_for_every_file_is_none_for_the_settings() {
    assert_eq!(
        Folder::with(&[("liacl.toml", "[budgets]\n'*' = 1")])
            .run("check --format json")
            .findings(),
        NONE
    );
}

#[test]
fn an_undeclared_code_names_the_file_that_declares_it() {
    let status = "@MSG STAT P3 20270112-0840 / FROM:DBA TO:ZED / STATE: DONE / @END";
    let folder = Folder::with(&[
        ("a.liacl", status),
        (
            "guide/talk.md",
            "# LIACL\n\n## Roles\n\nDBA = Database admin\n",
        ),
    ]);
    let report = folder.run("check a.liacl --format json").json();
    let [declared, nowhere] =
        [0, 1].map(|index| report["findings"][index]["message"].as_str().unwrap());
    assert!(declared.contains("guide/talk.md declares it"), "{report}");
    assert!(!nowhere.contains("guide"), "{report}");
    folder.write("liacl.toml", "protocol = ['guide/talk.md']");
    assert_eq!(
        folder.run("check a.liacl --format json").findings(),
        ["a.liacl:1:42 undeclared-code"]
    );
}

#[test]
fn required_fields_are_on_the_card_and_an_older_card_gets_only_a_note() {
    let result = "@MSG RSLT P3 20270112-0840 / FROM:INF TO:PRI / STATE: DONE / PROOF: Log / SUMMARY: Done / @END";
    let folder = Folder::with(&[
        ("a.liacl", result),
        ("TEAM_PROTOCOL.md", "## Types\n\nVOTE = Ballot\n"),
    ]);
    let pasted = || {
        format!(
            "<!-- liacl:card -->\n{}<!-- /liacl:card -->\n",
            folder.run("card").stdout
        )
    };
    folder.write("CLAUDE.md", pasted());
    folder.write(
        "liacl.toml",
        "[required]\nvote = ['choice', 'WHY']\nRSLT = ['STATE', 'PROOF']",
    );
    assert!(pasted().contains("RSLT(STATE PROOF)"));
    assert!(pasted().contains("VOTE=Ballot (needs CHOICE WHY)"));

    let run = folder.run("check --deny-warnings --format json");
    assert_eq!(run.code, 0);
    assert_eq!(run.notes(), ["CLAUDE.md:1:1 stale-card"]);
    folder.run("check --fix");
    assert_eq!(folder.read("CLAUDE.md"), pasted());
}
