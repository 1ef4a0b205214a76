//! Definition, references, rename and workspace symbols, unopened files included.

use liacl_tests::editor::Editor;
use serde_json::{Value, json};

use crate::{PROTOCOL, each};

/// `name:line`, with lines from 1.
fn places(editor: &Editor, locations: &Value) -> Vec<String> {
    let place = |it: &Value| {
        format!(
            "{}:{}",
            it["uri"].as_str().unwrap().replace(&editor.uri(""), ""),
            it["range"]["start"]["line"].as_u64().unwrap() + 1
        )
    };
    locations
        .as_array()
        .into_iter()
        .flatten()
        .map(place)
        .collect()
}

#[test]
fn everything_that_names_a_place_leads_there() {
    let lines = "x\n".repeat(60);
    let mut editor = Editor::with(&[
        PROTOCOL,
        ("liacl.toml", "[pointers]\nmem = 'notes'\ncred = 'notes'"),
        ("notes/a.md", ""),
        ("src/router.ts", &lines),
        ("db/schema.sql", &lines),
        ("logs/old.talc", "T1|T:a\nT1|T:ask|ID:q1"),
    ]);
    let text = "@notes/a.md\n```\ndelta RT L40, DB L7 L900\nT1|T:answer|RE:q1|D:~src/router.ts:5-9\n@MEM-INDEX \"a\" 1 results\n1. a.md\n@END\n@MEM-FETCH 1\n\
        @MSG STAT P3 20270112-0840 / CTX: mem:a.md | cred:a.md / @END\n```";
    editor.open("CLAUDE.md", text);
    editor.open(PROTOCOL.0, PROTOCOL.1);
    for (name, needle, expected) in [
        ("CLAUDE.md", "@no¦tes", "notes/a.md:1"),
        ("CLAUDE.md", "R¦T", "TEAM_PROTOCOL.md:5"),
        (PROTOCOL.0, "R¦T", "src/router.ts:1"),
        ("CLAUDE.md", "L4¦0", "src/router.ts:40"),
        ("CLAUDE.md", "L¦7", "db/schema.sql:7"),
        ("CLAUDE.md", "L9¦00", "db/schema.sql:61"),
        ("CLAUDE.md", "RE:q¦1", "logs/old.talc:2"),
        ("CLAUDE.md", ":5¦-9", "src/router.ts:5"),
        ("CLAUDE.md", "FETCH ¦1", "CLAUDE.md:6"),
        ("CLAUDE.md", "mem:¦a", "notes/a.md:1"),
        ("CLAUDE.md", "cred:¦a", ""),
    ] {
        let found = editor.ask_at("definition", name, needle);
        assert_eq!(places(&editor, &found).concat(), expected, "{needle}");
    }
    let links = editor.ask("documentLink", "CLAUDE.md", json!({}));
    assert_eq!(
        each("target", links.as_array().unwrap()),
        [editor.uri("notes/a.md"), editor.uri("notes/a.md")]
    );
}

fn team() -> Editor {
    let mut editor = Editor::with(&[
        PROTOCOL,
        (
            "closed/a.agentspeak",
            "alpha +lockDB,RT\ndeltaRT+DB 🚀 RT.md START -lockRT(done)\n",
        ),
        (
            "closed/CLAUDE.md",
            "Never touch `RT`.\n\n```sh\necho RT\n```\n",
        ),
        ("other/TEAM_PROTOCOL.md", "RT = another.ts"),
        ("other/a.agentspeak", "delta RT +x"),
    ]);
    editor.open("open.agentspeak", "delta RT +x RT");
    editor
}

#[test]
fn references_highlights_and_symbols_follow_the_definition() {
    let mut editor = team();
    let found = editor.ask_at("references", "open.agentspeak", "R¦T");
    let expected = "open.agentspeak:1 open.agentspeak:1 TEAM_PROTOCOL.md:5 closed/CLAUDE.md:1 closed/a.agentspeak:1 closed/a.agentspeak:2 closed/a.agentspeak:2";
    assert_eq!(places(&editor, &found).join(" "), expected);
    assert_eq!(
        editor
            .ask_at("documentHighlight", "open.agentspeak", "R¦T")
            .as_array()
            .unwrap()
            .len(),
        2
    );
    let symbols = editor.request("workspace/symbol", json!({ "query": "rt" }));
    assert_eq!(
        each("containerName", symbols.as_array().unwrap()),
        ["src/router.ts", "another.ts"]
    );
}

fn rename(editor: &mut Editor, needle: &str, name: &str) -> Value {
    let params =
        json!({ "position": editor.position_of("open.agentspeak", needle), "newName": name });
    editor.try_request(
        "textDocument/rename",
        editor.about("open.agentspeak", params),
    )
}

#[test]
fn rename_reaches_fused_forms_and_nothing_else() {
    let mut editor = team();
    let edit = rename(&mut editor, "R¦T", "NAV")["result"].take();
    assert_eq!(
        editor.after("closed/a.agentspeak", &edit),
        "alpha +lockDB,NAV\ndeltaNAV+DB 🚀 RT.md START -lockNAV(done)\n"
    );
    assert_eq!(
        editor.after("closed/CLAUDE.md", &edit),
        "Never touch `NAV`.\n\n```sh\necho RT\n```\n"
    );
    assert_eq!(
        editor.after(PROTOCOL.0, &edit),
        PROTOCOL.1.replace("RT", "NAV")
    );
    assert_eq!(editor.after("other/a.agentspeak", &edit), "delta RT +x");
}

#[test]
fn rename_refuses_built_ins_collisions_and_names_that_would_be_misread() {
    let mut editor = team();
    for (needle, name, reason) in [
        ("del¦ta", "done", "built into"),
        ("R¦T", "DB", "already means `schema.sql`"),
        ("R¦T", "FIX", "built-in"),
        ("R¦T", "T4", "capitals"),
        ("R¦T", "a b", "capitals"),
    ] {
        let reply = rename(&mut editor, needle, name);
        assert!(
            reply["error"]["message"]
                .as_str()
                .is_some_and(|message| message.contains(reason)),
            "{name}: {reply}"
        );
    }
}
