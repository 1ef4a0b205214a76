//! Text in a message file that belongs to no message.

use liacl_tests::Folder;

use crate::{NONE, STANDARD};

#[test]
fn each_run_of_stray_lines_gets_one_note_and_fails_no_build() {
    let folder = Folder::with(&[
        (
            "a.liacl",
            &format!("{STANDARD}sent twice, by mistake\nand never read\n{STANDARD}"),
        ),
        ("b.talc", "T1|T:lint\nthe deploy failed\nT1|T:ship\n"),
        (
            "c.agentspeak",
            "nobody is awake yet\n\napi -> lead: deltaT1\n",
        ),
    ]);
    let run = folder.run("check --deny-warnings --format json");
    assert_eq!((run.code, run.findings()), (0, Vec::new()));
    let places = ["a.liacl:7:1", "b.talc:2:1", "c.agentspeak:1:1"];
    assert_eq!(
        run.notes(),
        places.map(|place| format!("{place} unread-text"))
    );
    assert_eq!(run.json()["notes"][0]["end_line"], 8);
}

#[test]
fn text_with_a_purpose_gets_none() {
    let around = "# a comment\n\nNight shift\n\n**Roles**\n\nOPS = Operations\n\n| a | b |\n|---|---|\n\n***\n{% if late %}\n...\n";
    for (name, message) in [("a.liacl", STANDARD), ("a.talc", "T1|T:lint\n")] {
        let folder = Folder::with(&[(name, &format!("{around}<log>\n{message}</log>\n"))]);
        let run = folder.run("check --format json");
        assert_eq!(run.notes(), NONE, "{name}");
        assert_eq!(run.json()["messages"], 1, "{name}");
    }
}

#[test]
fn convert_names_what_it_leaves_out() {
    let folder = Folder::with(&[("a.talc", "T1|T:lint\nthe deploy failed\nT1|T:ship\n")]);
    let run = folder.run("convert a.talc --to json");
    assert_eq!((run.code, run.stdout.lines().count()), (0, 2));
    assert!(run.stderr.contains("a.talc:2"), "{}", run.stderr);
    assert!(
        run.stderr.contains("no part of a message"),
        "{}",
        run.stderr
    );
}
