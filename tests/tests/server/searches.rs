//! What searches have read is kept, and must follow the disk and the buffers all the same.

use liacl_tests::editor::{Editor, full_capabilities};
use serde_json::{Value, json};

const PROTOCOL: &str = "## Files\n\nHG = src/hinge.rs\nLT = src/latch.rs\n";

fn with_protocol_open(files: &[(&str, &str)]) -> Editor {
    let mut editor = Editor::with(files);
    editor.folder.write("TEAM_PROTOCOL.md", PROTOCOL);
    editor.open("TEAM_PROTOCOL.md", PROTOCOL);
    editor
}

/// The other files that use `HG`.
fn users(editor: &mut Editor) -> Vec<String> {
    let found = editor.ask_at("references", "TEAM_PROTOCOL.md", "¦HG");
    let name = |location: &Value| {
        location["uri"]
            .as_str()
            .unwrap()
            .replace(&editor.uri(""), "")
    };
    found.as_array().unwrap().iter().map(name).skip(1).collect()
}

fn unused(diagnostics: &[Value]) -> Vec<&str> {
    let unused = diagnostics
        .iter()
        .filter(|it| it["code"] == "unused-definition");
    unused
        .map(|it| it["message"].as_str().unwrap().split('`').nth(1).unwrap())
        .collect()
}

#[test]
fn a_search_sees_changes_on_disk_that_nobody_reported() {
    let mut editor = with_protocol_open(&[
        ("a.agentspeak", "deltaT1 HG"),
        ("b.agentspeak", "deltaT1 LT"),
    ]);
    assert_eq!(users(&mut editor), ["a.agentspeak"]);

    editor.folder.write("b.agentspeak", "deltaT1 HG");
    assert_eq!(users(&mut editor), ["a.agentspeak", "b.agentspeak"]);

    editor.folder.write("deep/down/c.agentspeak", "deltaT1 HG");
    std::fs::remove_file(editor.folder.path("a.agentspeak")).unwrap();
    assert_eq!(
        users(&mut editor),
        ["b.agentspeak", "deep/down/c.agentspeak"]
    );

    editor
        .folder
        .write("deep/TEAM_PROTOCOL.md", "## Files\n\nHG = other/hinge.rs\n");
    assert_eq!(users(&mut editor), ["b.agentspeak"]);

    editor.folder.write(".gitignore", "b.*\n");
    assert_eq!(users(&mut editor), [""; 0]);

    editor.folder.write(".gitignore", "z.*\n");
    assert_eq!(users(&mut editor), ["b.agentspeak"]);

    editor.folder.write("liacl.toml", "exclude = [\"b.*\"]\n");
    assert_eq!(users(&mut editor), [""; 0]);
}

#[test]
fn a_search_sees_a_new_protocol_in_a_folder_that_git_ignores() {
    let files = [
        (".gitignore", ".claude/\n"),
        ("a/.claude/notes.txt", ""),
        ("a/x.agentspeak", "deltaT1 HG"),
    ];
    let mut editor = with_protocol_open(&files);
    assert_eq!(users(&mut editor), ["a/x.agentspeak"]);

    editor.folder.write(
        "a/.claude/TEAM_PROTOCOL.md",
        "## Files\n\nHG = other/hinge.rs\n",
    );
    assert_eq!(users(&mut editor), [""; 0]);
}

#[test]
fn a_search_sees_files_that_edited_settings_no_longer_exclude() {
    let mut editor = with_protocol_open(&[("a/liacl.toml", ""), ("a/x.agentspeak", "deltaT1 HG")]);
    editor.open("a/liacl.toml", "exclude = [\"x.*\"]\n");
    assert_eq!(users(&mut editor), [""; 0]);

    editor.replace("a/liacl.toml", "x.*", "y.*");
    assert_eq!(users(&mut editor), ["a/x.agentspeak"]);
}

#[test]
fn the_error_of_broken_settings_outlasts_opening_and_closing_them() {
    let mut editor = Editor::with(&[("liacl.toml", "nonsense")]);
    editor.open("CLAUDE.md", "Oil the hinges.\n");
    editor.diagnostics_until("liacl.toml", |found| !found.is_empty());

    editor.open("liacl.toml", "nonsense");
    editor.close("liacl.toml");
    editor.diagnostics_until("liacl.toml", |found| !found.is_empty());
}

#[test]
fn project_rules_follow_edits_of_the_codes() {
    let mut editor = with_protocol_open(&[("CLAUDE.md", "Oil HG and KN every week.\n")]);
    editor.diagnostics_until("TEAM_PROTOCOL.md", |found| unused(found) == ["LT"]);

    editor.replace("TEAM_PROTOCOL.md", "LT =", "KN =");
    editor.replace("TEAM_PROTOCOL.md", "HG =", "HX =");
    editor.diagnostics_until("TEAM_PROTOCOL.md", |found| unused(found) == ["HX"]);
}

#[test]
fn project_rules_follow_other_buffers_and_the_disk() {
    let mut editor = with_protocol_open(&[("a.agentspeak", "deltaT1 HG")]);
    editor.diagnostics_until("TEAM_PROTOCOL.md", |found| unused(found) == ["LT"]);

    editor.open("a.agentspeak", "deltaT1 HG");
    editor.replace("a.agentspeak", "HG", "LT");
    editor.diagnostics_until("TEAM_PROTOCOL.md", |found| unused(found) == ["HG"]);

    editor.backlog.clear();
    editor.folder.write("logs/b.agentspeak", "deltaT2 HG");
    editor.diagnostics_until("TEAM_PROTOCOL.md", |found| unused(found).is_empty());
}

#[test]
fn a_finding_links_to_its_place_in_another_file() {
    let mut capabilities = full_capabilities();
    capabilities["textDocument"]["publishDiagnostics"] = json!({ "relatedInformation": true });
    let files = [(
        "one/TEAM_PROTOCOL.md",
        "## Roles\n\n- 🔑 LOCK = Locksmith\n- KEY = Key cutter\n",
    )];
    let mut editor = Editor::start(&files, json!({ "capabilities": capabilities }));
    editor.open(
        "two/a.liacl",
        "@MSG STAT P3 20270112-0840\nFROM:KEY TO:PRI\n---\nSTATE: DONE\n---\n@END\n",
    );

    let found = editor.diagnostics_until("two/a.liacl", |found| {
        found[0]["relatedInformation"].is_array()
    });
    let location = &found[0]["relatedInformation"][0]["location"];
    assert_eq!(location["uri"], editor.uri("one/TEAM_PROTOCOL.md"));
    assert_eq!(
        editor.slice("one/TEAM_PROTOCOL.md", &location["range"]),
        "KEY"
    );
}
