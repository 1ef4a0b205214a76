//! What completion offers.

use liacl_tests::editor::Editor;
use serde_json::json;

use crate::{PROTOCOL, each};

/// The labels offered at the end of `text`.
fn offered(editor: &mut Editor, name: &str, text: &str) -> Vec<String> {
    editor.open(name, text);
    let items = editor.ask_at("completion", name, &format!("{text}¦"));
    each("label", items.as_array().map_or(&[], Vec::as_slice))
        .into_iter()
        .map(String::from)
        .collect()
}

#[test]
fn completion_fits_the_place() {
    let mut editor = Editor::with(&[
        PROTOCOL,
        ("liacl.toml", "[pointers]\nmem = 'notes'\ncred = 'notes'"),
        ("notes/dns/a.md", ""),
    ]);
    let task = "@MSG TASK P3 20270112-0840\nFROM:PRI TO:INF\n---\n";
    for (name, text, first) in [
        ("a.liacl", "@MSG ".into(), &["TASK", "STAT"][..]),
        ("a.liacl", "@MSG TASK ".into(), &["P1"]),
        ("a.liacl", format!("{task}OP: RSC+"), &["CRT"]),
        ("a.liacl", format!("{task}OP: RSC\n"), &["OBJ"]),
        ("a.liacl", format!("{task}CTX: tool:x | mem:"), &["dns/"]),
        ("a.liacl", format!("{task}CTX:mem:dns/"), &["a.md"]),
        (
            "a.liacl",
            "@MSG RSLT P3 20270112-0840 / STATE: ".into(),
            &["DONE", "FAILED"],
        ),
        (
            "CLAUDE.md",
            "> ```liacl\n> @MSG ESCL P3 20270112-0840\n> ERR: E-".into(),
            &["E-AUTH"],
        ),
        ("CLAUDE.md", "Report it as E-".into(), &["E-AUTH"]),
        ("CLAUDE.md", "```\n@".into(), &["@MSG TASK"]),
        ("a.agentspeak", "api -> lead: ".into(), &["alpha", "beta"]),
        ("a.agentspeak", "alphaT1 +lockRT,".into(), &["RT", "DB"]),
        ("a.agentspeak", "epsilon".into(), &["P0"]),
        ("a.talc", "T1|T:a|".into(), &["S", "F"]),
        ("a.talc", "T1|T:a|S:".into(), &["complete"]),
    ] {
        let labels = offered(&mut editor, name, &text);
        assert_eq!(
            labels.iter().take(first.len()).collect::<Vec<_>>(),
            first,
            "{text}"
        );
    }
    for (name, text) in [
        ("a.liacl", format!("{task}OBJ: a ")),
        ("a.liacl", format!("{task}CTX: cred:")),
        ("README.md", "See @".into()),
    ] {
        assert_eq!(offered(&mut editor, name, &text), [""; 0], "{text}");
    }
}

#[test]
fn a_complete_word_gets_no_completion() {
    let mut editor = Editor::with(&[
        PROTOCOL,
        ("liacl.toml", "[pointers]\nmem = 'notes'"),
        ("notes/a.md", ""),
    ]);
    let task = "@MSG TASK P3 20270112-0840\nFROM:PRI TO:INF\n---\n";
    for (name, text) in [
        ("a.liacl", "@MSG TASK P3".into()),
        (
            "a.liacl",
            "@MSG TASK P3 20270112-0840\nFROM:PRI TO:INF".into(),
        ),
        ("a.liacl", format!("{task}OP: FIX")),
        ("a.liacl", format!("{task}CTX: mem:a.md")),
        ("a.liacl", format!("{task}---\n@END")),
        ("CLAUDE.md", "Report it as E-AUTH".into()),
        ("a.agentspeak", "alpha".into()),
        ("a.agentspeak", "alphaT1 +lockRT".into()),
        ("a.talc", "T1|T:a|S:complete".into()),
    ] {
        assert_eq!(offered(&mut editor, name, &text), [""; 0], "{text}");
        assert_ne!(
            offered(&mut editor, name, &text[..text.len() - 1]),
            [""; 0],
            "{text}"
        );
    }
}

#[test]
fn a_snippet_has_the_fields_that_the_settings_require() {
    let mut editor = Editor::with(&[
        ("TEAM_PROTOCOL.md", "## Message types\n\nRVW = Review\n"),
        (
            "liacl.toml",
            "[required]\nRVW = ['VERDICT', 'REF', 'TO']\nTASK = ['OBJ', 'DUE']\nSTAT = []",
        ),
    ]);
    editor.open("a.liacl", "@");
    let items = editor.ask_at("completion", "a.liacl", "@¦");
    for (label, ending) in [
        ("@MSG RVW", "TO:$3\nREF:$4\n---\nVERDICT: $5\n---\n@END"),
        ("@MSG TASK", "TO:$3\n---\nOBJ: $4\nDUE: $5\n---\n@END"),
        ("@MSG STAT", "TO:$3\n---\n---\n@END"),
        (
            "@MSG ESCL",
            "TO:$3\n---\nERR: $4\nDESC: $5\nNEED: $6\n---\n@END",
        ),
    ] {
        let item = items
            .as_array()
            .unwrap()
            .iter()
            .find(|item| item["label"] == label)
            .unwrap();
        let text = item["textEdit"]["newText"].as_str().unwrap();
        assert!(text.ends_with(ending), "{text}");
    }
}

#[test]
fn a_snippet_carries_the_time_and_needs_no_tab_stops() {
    let mut editor = Editor::start(&[], json!({ "capabilities": {} }));
    editor.open("a.liacl", "@");
    let item = editor.ask_at("completion", "a.liacl", "@¦")[0].take();
    let text = editor.with_edits("a.liacl", &json!([item["textEdit"]]));
    assert!(
        text.starts_with("@MSG TASK P3 20")
            && text.ends_with("\nFROM: TO:\n---\nOP: \nOBJ: \n---\n@END"),
        "{text}"
    );
    editor.open("b.liacl", &text);
    assert_eq!(editor.findings("b.liacl"), ["missing-field TASK"]);
}
