//! A file is one file, however many names it has.

use liacl_tests::Folder;
use serde_json::json;

use crate::{FAULTY, LOOSE, NONE, STANDARD};

#[test]
fn a_finding_is_reported_once_under_the_real_name() {
    let folder = Folder::with(&[("CLAUDE.md", FAULTY)]);
    folder.link("AGENTS.md", "CLAUDE.md");
    std::fs::hard_link(folder.path("CLAUDE.md"), folder.path("GEMINI.md")).unwrap();
    for paths in ["", "AGENTS.md CLAUDE.md", ". AGENTS.md ./"] {
        let run = folder.run(&format!("check --format json {paths}"));
        assert_eq!(run.findings(), ["CLAUDE.md:2:13 unknown-code"]);
        assert_eq!(run.json()["files"], 1);
    }
    assert_eq!(
        folder.run("check --format json AGENTS.md").findings(),
        ["AGENTS.md:2:13 unknown-code"]
    );
}

#[test]
fn what_only_a_link_brings_is_still_checked() {
    let settings = ("liacl.toml", "[budgets]\n'CLAUDE.md' = 20");
    let long = "Name each test for the behaviour that it shows. ".repeat(4);
    let folder = Folder::with(&[
        ("shared/rules.md", "@tests.md\n@gone.md\n"),
        ("shared/tests.md", &long),
        settings,
    ]);
    folder.link("CLAUDE.md", "shared/rules.md");
    let findings = folder.run("check --format json").findings();
    assert_eq!(
        findings,
        [
            "shared/rules.md:2:1 broken-pointer",
            "CLAUDE.md:1:1 over-budget"
        ]
    );

    let report = folder.run("tokens --loaded --format json").json();
    let file = &report["files"][0];
    assert_eq!(
        [&file["path"], &file["links"][0], &file["budget"]],
        [&json!("CLAUDE.md"), &json!("shared/rules.md"), &json!(20)]
    );
    assert_eq!(file["imports"][0]["path"], "shared/tests.md");
}

#[test]
fn imports_start_where_a_linked_folder_really_is() {
    let folder = Folder::with(&[
        ("CLAUDE.md", "@rules/all.md"),
        ("kit/rules/all.md", "@../more.md"),
        ("kit/more.md", "Be brief."),
    ]);
    folder.link("rules", "kit/rules");
    assert_eq!(
        folder.run("check --format json . rules/all.md").findings(),
        NONE
    );
    assert!(
        folder
            .run("tokens --loaded")
            .stdout
            .contains("@kit/more.md")
    );
}

#[test]
fn a_total_counts_each_file_once() {
    let files = [
        ("AGENTS.md", "Prefer small commits.\n"),
        ("CLAUDE.md", "@AGENTS.md\n"),
        ("api/CLAUDE.md", "@../GEMINI.md\n"),
    ];
    let folder = Folder::with(&files);
    folder.link("GEMINI.md", "AGENTS.md");
    let total = |arguments: &str| {
        folder
            .run(&format!("tokens --format json {arguments}"))
            .json()["total"]
            .as_u64()
            .unwrap()
    };
    let each: u64 = files.iter().map(|(name, _)| total(name)).sum();
    assert_eq!(total(""), each);
    assert_eq!(total("--loaded"), each);
    assert!(
        folder
            .run("tokens --loaded")
            .stdout
            .contains("in 3 files, each counted once")
    );
}

#[test]
fn a_linked_file_is_written_once_and_its_codes_are_counted_once() {
    let folder = Folder::with(&[("b.liacl", LOOSE)]);
    folder.link("a.liacl", "b.liacl");
    assert_eq!(
        folder.run("fmt --format json").json()["changed"],
        json!(["b.liacl"])
    );
    assert_eq!(folder.read("a.liacl"), STANDARD);
    let codes = folder.run("codes --format json").json();
    assert_eq!(
        [&codes["codes"][0]["code"], &codes["codes"][0]["uses"]],
        [&json!("STAT"), &json!(1)]
    );
}

#[test]
fn a_prompt_by_its_link_gets_its_fixes() {
    let folder = Folder::with(&[("notes.md", "Tag the build due to the fact that it ships.\n")]);
    folder.link("CLAUDE.md", "notes.md");
    assert_eq!(
        folder.run("check --fix --hints --format json").json()["fixed"],
        1
    );
    assert_eq!(folder.read("notes.md"), "Tag the build because it ships.\n");
}

#[test]
fn a_shared_protocol_file_keeps_the_uses_of_every_team() {
    let folder = Folder::with(&[
        (
            "kit/codes.md",
            "# AgentSpeak\n\n## Files\n\nRT = router.ts\nDB = schema.sql\nUI = app.tsx\nQU = queue.rs\n",
        ),
        ("red/a.agentspeak", "delta RT +x"),
        ("blue/a.agentspeak", "delta DB +x"),
        ("green/a.agentspeak", "delta UI +x"),
        ("green/liacl.toml", "protocol = ['../kit/codes.md']"),
    ]);
    folder.link("red/TEAM_PROTOCOL.md", "../kit/codes.md");
    folder.link("blue/TEAM_PROTOCOL.md", "../kit/codes.md");
    let mut findings = folder.run("check --hints --format json").findings();
    findings.retain(|finding| !finding.ends_with("costly-code"));
    assert_eq!(findings, ["kit/codes.md:8:1 unused-definition"]);
}
