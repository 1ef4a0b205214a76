//! Links, ignored files and unreadable files, as an editor meets them.

use liacl_tests::editor::Editor;
use serde_json::{Value, json};

use crate::{PROTOCOL, each, escalation};

const PROMPT: &str = "Read `RT` before you start.\n";

fn rename(editor: &mut Editor, name: &str) -> Value {
    let params = json!({ "position": editor.position_of(name, "R¦T"), "newName": "NAV" });
    editor.ask("rename", name, params)
}

fn edited(editor: &Editor, edit: &Value) -> Vec<String> {
    let uris = edit["documentChanges"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["textDocument"]["uri"].as_str().unwrap());
    let mut names: Vec<String> = uris.map(|uri| uri.replace(&editor.uri(""), "")).collect();
    names.sort();
    names
}

#[test]
fn a_rename_edits_a_linked_file_once_and_from_the_text_in_its_buffer() {
    for (open, changed) in [
        (&["AGENTS.md"][..], 0),
        (&["CLAUDE.md"], 0),
        (&["AGENTS.md", "CLAUDE.md"], 0),
        (&["AGENTS.md", "CLAUDE.md"], 1),
    ] {
        let mut editor = Editor::with(&[PROTOCOL, ("CLAUDE.md", PROMPT)]);
        editor.folder.link("AGENTS.md", "CLAUDE.md");
        open.iter().for_each(|name| editor.open(name, PROMPT));
        editor.replace(open[changed], "Read", "Always read");
        editor.open(PROTOCOL.0, PROTOCOL.1);
        let edit = rename(&mut editor, PROTOCOL.0);
        assert_eq!(edited(&editor, &edit), [open[changed], PROTOCOL.0]);
        assert_eq!(
            editor.after(open[changed], &edit),
            "Always read `NAV` before you start.\n"
        );
    }
}

#[test]
fn a_protocol_file_that_is_open_under_its_real_name_governs_and_keeps_its_uses() {
    let mut editor = Editor::with(&[
        ("kit/codes.md", PROTOCOL.1),
        ("red/CLAUDE.md", PROMPT),
        ("blue/CLAUDE.md", PROMPT),
    ]);
    editor
        .folder
        .link("red/TEAM_PROTOCOL.md", "../kit/codes.md");
    editor
        .folder
        .link("blue/TEAM_PROTOCOL.md", "../kit/codes.md");
    editor.open("kit/codes.md", PROTOCOL.1);
    editor.open("red/a.agentspeak", "delta QU +x, RT");
    assert_eq!(editor.findings("red/a.agentspeak"), ["undeclared-code QU"]);
    editor.replace("kit/codes.md", "RT =", "QU = queue.rs\nRT =");
    editor.diagnostics_until("red/a.agentspeak", <[Value]>::is_empty);
    for from in ["kit/codes.md", "red/a.agentspeak"] {
        let edit = rename(&mut editor, from);
        assert_eq!(
            edited(&editor, &edit),
            [
                "blue/CLAUDE.md",
                "kit/codes.md",
                "red/CLAUDE.md",
                "red/a.agentspeak"
            ]
        );
        assert!(
            editor
                .after("kit/codes.md", &edit)
                .contains("queue.rs\nNAV = src")
        );
    }
}

#[test]
fn a_workspace_behind_a_link_keeps_the_editors_spelling() {
    let mut editor = Editor::with(&[
        ("real/.git/HEAD", ""),
        ("real/CLAUDE.md", "@a.md"),
        ("real/a.md", ""),
    ]);
    editor.folder.link("alias", "real");
    editor.open("alias/CLAUDE.md", "@a.md");
    assert_eq!(
        editor.ask("documentLink", "alias/CLAUDE.md", json!({}))[0]["target"],
        editor.uri("alias/a.md")
    );
}

#[test]
fn a_rename_reaches_ignored_prompts_and_names_what_it_cannot_read() {
    let reached = [
        ".claude/skills/a/SKILL.md",
        "CLAUDE.local.md",
        "api/CLAUDE.local.md",
    ];
    let left = [
        "node_modules/a/CLAUDE.md",
        ".claude/worktrees/one/CLAUDE.md",
        "clone/CLAUDE.md",
    ];
    let mut editor = Editor::with(&[
        PROTOCOL,
        (".gitignore", "*.local.md\n.claude/\nnode_modules"),
        (".claude/worktrees/one/.git", ""),
        ("clone/.git", ""),
        ("CLAUDE.md", "@my.local.md"),
        ("my.local.md", "```agentspeak\ndelta RT +x\n```"),
    ]);
    reached
        .iter()
        .chain(&left)
        .for_each(|name| editor.folder.write(name, PROMPT));
    editor.folder.write("old.agentspeak", b"delta RT +caf\xe9");
    editor.open(PROTOCOL.0, PROTOCOL.1);
    let edit = rename(&mut editor, PROTOCOL.0);
    assert_eq!(
        edited(&editor, &edit),
        [
            reached[0],
            reached[1],
            PROTOCOL.0,
            reached[2],
            "my.local.md"
        ]
    );
    let warning = editor.wait(|message| message["method"] == "window/showMessage");
    assert!(
        warning["params"]["message"]
            .as_str()
            .unwrap()
            .contains("old.agentspeak (the file's encoding is not UTF-8")
    );
}

#[test]
fn an_unreadable_protocol_file_is_marked_until_it_is_mended() {
    let mut editor = Editor::with(&[]);
    editor
        .folder
        .write(PROTOCOL.0, b"## Errors\n\nE-TIMO = D\xe9lai\n");
    let text = format!("```liacl\n{}```\n", escalation("ERR: E-TIMO"));
    editor.open("CLAUDE.md", &text);
    let found = editor.diagnostics_until("CLAUDE.md", |_| true);
    assert_eq!(
        (each("code", &found), &found[0]["severity"]),
        (vec!["syntax"], &json!(3))
    );
    assert!(
        each("message", &editor.diagnostics_until(PROTOCOL.0, |_| true))[0].contains("not UTF-8")
    );
    let card = editor.request("liacl/card", editor.about("CLAUDE.md", json!({})));
    assert!(
        card["edits"] == json!([])
            && card["summary"]
                .as_str()
                .unwrap()
                .contains("cannot read TEAM_PROTOCOL.md")
    );

    editor
        .folder
        .write(PROTOCOL.0, "## Errors\n\nE-TIMO = Too slow\n");
    editor.diagnostics_until("CLAUDE.md", <[Value]>::is_empty);
    editor.diagnostics_until(PROTOCOL.0, <[Value]>::is_empty);
}

#[test]
fn a_total_with_an_unreadable_import_says_so() {
    let mut editor = Editor::with(&[
        ("liacl.toml", "budgets = { 'CLAUDE.md' = 99 }"),
        ("a.md", "a\0"),
    ]);
    editor.open("CLAUDE.md", "@a.md");
    let total = editor.request("liacl/tokens", editor.about("CLAUDE.md", json!({})));
    assert_eq!(total["label"], "at least 2 tokens, budget 99 not checked");
    let map = editor.request("liacl/tokenMap", editor.about("CLAUDE.md", json!({})));
    assert!(map["verdict"].as_str().unwrap().contains("not checked"));
}

#[test]
fn what_takes_a_search_follows_the_first_findings() {
    let mut editor = Editor::with(&[("guide.md", "# TALC\n\n## States\n\nparked = On hold\n")]);
    editor.open("a.talc", "T1|T:scan|S:parked");
    editor.diagnostics_until("a.talc", |found| {
        each("message", found)
            .concat()
            .contains("guide.md declares it")
    });
    editor.open("liacl.toml", "prompts = ['guid.md']");
    let found = editor.diagnostics_until("liacl.toml", |found| !found.is_empty());
    assert_eq!(
        (
            editor.slice("liacl.toml", &found[0]["range"]),
            &found[0]["severity"]
        ),
        ("'guid.md'".into(), &json!(3))
    );
    editor.replace("liacl.toml", "guid.", "guide.");
    assert_eq!(editor.findings("liacl.toml"), [""; 0]);
}

#[test]
fn a_search_ends_though_agent_folders_link_to_each_other() {
    let mut editor = Editor::with(&[
        crate::PROTOCOL,
        (".gitignore", ".cursor\n"),
        (".cursor/rules/a.mdc", "Edit RT.\n"),
    ]);
    for name in [".claude", ".agents", ".codex"] {
        editor.folder.link(&format!(".cursor/{name}"), ".");
    }
    editor.open("CLAUDE.md", "Read RT.\n");
    let found = editor.ask_at("references", "CLAUDE.md", "R¦T");
    assert_eq!(found.as_array().unwrap().len(), 3);
}
