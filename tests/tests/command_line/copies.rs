//! `repeated-text` and `drifted-copy`, and their place in `context`.

use liacl_tests::Folder;
use serde_json::Value;

use crate::NONE;

const PASSAGE: &str = "Print the label only after the parcel has been weighed. \
    If the scale is off by more than ten grams, stop and ask the warehouse before you change any rate.";
const RULES: &str = "# Rules\n\n- Format the code before you commit.\n- Keep the public API small.\n\
    - Ask before you add a dependency.\n\n```sh\ncargo test\n```\n";

fn notes(files: &[(&str, &str)]) -> Vec<String> {
    Folder::with(files).run("check --format json").notes()
}

fn messages(report: &Value) -> Vec<&str> {
    let notes = report["notes"].as_array().unwrap().iter();
    notes.map(|it| it["message"].as_str().unwrap()).collect()
}

#[test]
fn the_later_copy_is_reported_with_its_cost_however_it_is_wrapped() {
    let wrapped = format!(
        "# Parcels\r\n\r\nBe exact. {}\r\n",
        PASSAGE.replace(" the ", "\r\nthe ")
    );
    assert_eq!(
        notes(&[("CLAUDE.md", PASSAGE), (".claude/rules/a.md", &wrapped)]),
        [".claude/rules/a.md:3:11 repeated-text"]
    );

    let folder = Folder::with(&[("AGENTS.md", &format!("{PASSAGE}\n\nBe exact.\n\n{PASSAGE}"))]);
    let tokens = &folder
        .pipe("tokens - --tokenizer o200k --format json", PASSAGE)
        .json()["total"];
    assert_eq!(
        messages(&folder.run("check --format json").json()),
        [format!(
            "Codex loads this passage twice, which adds {tokens} tokens to every request; keep one copy"
        )]
    );
}

#[test]
fn text_that_no_agent_starts_with_twice_is_not_repeated() {
    let scoped = format!("---\npaths: src/**\n---\n{PASSAGE}");
    let comment = format!("<!--\n{PASSAGE}\n-->");
    for other in [
        ("AGENTS.md", PASSAGE),
        ("api/CLAUDE.md", PASSAGE),
        (".claude/skills/a/SKILL.md", PASSAGE),
        (".claude/rules/a.md", &scoped),
        (".claude/rules/a.md", &comment),
        (
            ".claude/rules/a.md",
            "Print the label only after the parcel has been weighed.",
        ),
    ] {
        assert_eq!(notes(&[("CLAUDE.md", PASSAGE), other]), NONE, "{other:?}");
    }
    let example = |last: &str| format!("```js\n// {PASSAGE}\n{last}\n```\n");
    assert_eq!(
        notes(&[("CLAUDE.md", &(example("bad()") + &example("good()")))]),
        NONE
    );
}

#[test]
fn agents_that_load_the_copies_in_opposite_orders_give_one_note() {
    let claude = format!("{PASSAGE}\n\n@AGENTS.md\n");
    let files = [
        ("CLAUDE.md", &*claude),
        ("AGENTS.md", PASSAGE),
        (".cursorrules", "Be exact."),
    ];
    assert_eq!(notes(&files), ["AGENTS.md:1:1 repeated-text"]);
}

#[test]
fn many_passages_from_one_file_give_one_note() {
    let steps: String = (0..6)
        .map(|step| format!("## Step {step}\n\n{PASSAGE}\n\n"))
        .collect();
    assert_eq!(
        notes(&[("CLAUDE.md", &steps)]),
        ["CLAUDE.md:7:1 repeated-text"]
    );
}

#[test]
fn standard_input_is_compared_and_not_the_saved_text() {
    let folder = Folder::with(&[("CLAUDE.md", PASSAGE), (".claude/rules/a.md", "Be exact.")]);
    let run = folder.pipe(
        "check - --stdin-name .claude/rules/a.md --format json",
        PASSAGE,
    );
    assert_eq!(run.notes(), [".claude/rules/a.md:1:1 repeated-text"]);
}

#[test]
fn a_drifted_copy_names_the_lines_that_differ() {
    let other = RULES.replace("cargo test", "cargo test --all") + "\nNever push to main.\n";
    let run = Folder::with(&[("api/CLAUDE.md", RULES), ("api/AGENTS.md", &other)])
        .run("check --format json");
    assert_eq!(run.notes(), ["api/CLAUDE.md:8:1 drifted-copy"]);
    assert!(messages(&run.json())[0].contains("compare line 8 here with lines 8 and 11 there"));
}

#[test]
fn equal_unlike_and_merely_addressed_files_have_not_drifted() {
    let addressed = |reader: &str| RULES.replace("# Rules", &format!("# Notes for {reader}"));
    for (claude, agents) in [
        (RULES, RULES),
        (RULES, PASSAGE),
        (
            RULES,
            &RULES.replace("- ", "* ").replace(" you ", "\r\n  you "),
        ),
        (&addressed("Claude Code"), &addressed("coding agents")),
    ] {
        assert_eq!(
            notes(&[("CLAUDE.md", claude), ("AGENTS.md", agents)]),
            NONE,
            "{agents}"
        );
    }
}

#[test]
fn context_ends_with_the_largest_gain_first_and_judges_its_own_folder() {
    let longer = format!("{PASSAGE} {RULES}");
    let folder = Folder::with(&[
        (
            "CLAUDE.md",
            &format!(
                "See [the map](map.md).\n\n{PASSAGE}\n\n{}",
                PASSAGE.to_uppercase()
            ),
        ),
        (".claude/rules/a.md", PASSAGE),
        (
            "api/CLAUDE.md",
            &format!("{}\n\n{longer}", PASSAGE.to_uppercase()),
        ),
    ]);
    let paths = |command: &str| {
        let report = folder.run(command).json();
        let notes = report["notes"].as_array().unwrap().iter();
        Vec::from_iter(notes.map(|it| it["path"].as_str().unwrap().to_owned()))
    };
    assert_eq!(
        paths("context --format json"),
        [".claude/rules/a.md", "CLAUDE.md"]
    );
    assert_eq!(
        paths("context api --format json"),
        ["api/CLAUDE.md", ".claude/rules/a.md", "CLAUDE.md"]
    );
}
