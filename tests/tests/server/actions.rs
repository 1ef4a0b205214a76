//! Quick fixes, fix-all and formatting.

use liacl_tests::editor::Editor;
use serde_json::json;

use crate::{each, escalation};

#[test]
fn a_quick_fix_suggests_by_spelling_and_by_meaning() {
    let mut editor = Editor::with(&[]);
    for (wrong, right) in [("E-DESP", "E-DEPS"), ("E-TIMEOUT", "E-TIME"), ("forbidden", "E-PERM"), ("AUTH", "E-AUTH")] {
        editor.open("a.liacl", &escalation(&format!("ERR: {wrong}")));
        let action = editor.actions("a.liacl", &format!("¦{wrong}"), "quickfix").remove(0);
        assert_eq!(editor.after("a.liacl", &action["edit"]), escalation(&format!("ERR: {right}")));
        assert_eq!(action.get("isPreferred"), None, "a guess is never preferred");
    }
}

#[test]
fn missing_fields_are_inserted_with_the_prefix_and_line_end_of_the_message() {
    let mut editor = Editor::with(&[]);
    editor.open("a.md", "> ```\r\n> @MSG TASK P3 20270112-0840\r\n> FROM:PRI\r\n> ---\r\n> ---\r\n> @END\r\n");
    let action = editor.actions("a.md", "TA¦SK", "quickfix").remove(0);
    let expected = "> ```\r\n> @MSG TASK P3 20270112-0840\r\n> FROM:PRI\r\n> TO:\r\n> ---\r\n> OP: \r\n> OBJ: \r\n> ---\r\n> @END\r\n";
    assert_eq!(editor.after("a.md", &action["edit"]), expected);
    editor.open("a.talc", "T1|S:c");
    let action = editor.actions("a.talc", "¦T1", "quickfix").remove(0);
    assert_eq!(editor.after("a.talc", &action["edit"]), "T1|T:|S:c");
}

#[test]
fn a_code_is_declared_in_the_style_of_the_protocol_file() {
    for (before, after) in [
        (
            "## Roles\n\n| Code | Role | Code | Role |\n|-|-|-|-|\n| `QA` | Tester | `UX` | Designer |\n\nEnd.\n",
            "| `UX` | Designer |\n|  |  | `DBA` | TODO |\n\nEnd.\n",
        ),
        ("## Roles\r\n\r\n> - `QA` = Tester\r\n", "Tester\r\n> - `DBA` = TODO\r\n"),
        ("```\n# Roles\nQA=Tester\n```\n", "QA=Tester\nDBA=TODO\n```\n"),
        ("## Files\n\n```\nRT = a.ts\n```", "```\n\n## Roles\n\n```\nDBA = TODO\n```\n"),
        (
            "| Code | File |\n|-|-|\n| RT | a.ts |\n",
            "a.ts |\n\n## Roles\n\n| Code | Meaning |\n|---|---|\n| DBA | TODO |\n",
        ),
    ] {
        let mut editor = Editor::with(&[("docs/TEAM_PROTOCOL.md", before)]);
        editor.open("a.liacl", &escalation("ERR: E-API").replace("INF", "DBA"));
        let action = editor.actions("a.liacl", "D¦BA", "quickfix").pop().unwrap();
        let declared = editor.after("docs/TEAM_PROTOCOL.md", &action["edit"]);
        assert!(declared.ends_with(after), "{declared}");
        editor.open("docs/TEAM_PROTOCOL.md", &declared);
        editor.diagnostics_until("a.liacl", <[_]>::is_empty);
    }
}

#[test]
fn declaring_creates_the_protocol_file() {
    let mut editor = Editor::with(&[]);
    editor.open("deep/a.liacl", &escalation("ERR: E-DISK"));
    let edit = editor.actions("deep/a.liacl", "E-¦DISK", "quickfix").pop().unwrap()["edit"].take();
    assert_eq!(edit["documentChanges"][0]["kind"], "create");
    editor.folder.write("TEAM_PROTOCOL.md", editor.after("TEAM_PROTOCOL.md", &edit));
    editor.diagnostics_until("deep/a.liacl", <[_]>::is_empty);
}

#[test]
fn fix_all_and_formatting_give_the_bytes_of_the_command_line() {
    let text = "🚀 Tag it in order to start.\r\n\r\n1. ```liacl\r\n   @msg stat p3 2027-01-12 08:40 / from: inf to: pri / state:done / PCT: 900 / @end\r\n   ```";
    let mut editor = Editor::with(&[("CLAUDE.md", text)]);
    editor.open("CLAUDE.md", text);
    let edits = editor.ask("formatting", "CLAUDE.md", json!({ "options": { "tabSize": 2, "insertSpaces": true } }));
    assert_eq!(editor.with_edits("CLAUDE.md", &edits), editor.folder.pipe("fmt - --stdin-name CLAUDE.md", text).stdout);
    let action = editor.actions("CLAUDE.md", "¦Tag", "source.fixAll").remove(0);
    editor.folder.run("check --fix --hints");
    assert_eq!(editor.after("CLAUDE.md", &action["edit"]), editor.folder.read("CLAUDE.md"));
    assert!(editor.folder.read("CLAUDE.md").starts_with(
        "🚀 Tag it to start.\r\n\r\n1. ```liacl\r\n   @MSG STAT P3 20270112-0840\r\n   FROM:INF TO:PRI\r\n   ---\r\n"
    ));
}

#[test]
fn a_selection_or_the_file_can_be_compressed() {
    let mut editor = Editor::with(&[]);
    editor.open("CLAUDE.md", "Lint in order to learn.\n\nTest in order to know.\n");
    let range = json!({ "start": { "line": 2, "character": 0 }, "end": { "line": 3, "character": 0 } });
    let actions = editor.ask(
        "codeAction",
        "CLAUDE.md",
        json!({ "range": range, "context": { "diagnostics": [], "only": ["refactor"] } }),
    );
    let titles =
        ["Compress the selection, safe: saves 2 tokens (cl100k)", "Compress the file, safe: saves 4 tokens (cl100k)"];
    assert_eq!(each("title", actions.as_array().unwrap()), titles);
    assert_eq!(editor.after("CLAUDE.md", &actions[0]["edit"]), "Lint in order to learn.\n\nTest to know.\n");
}

#[test]
fn an_editor_without_code_action_literals_gets_commands() {
    let mut editor = Editor::start(&[], json!({ "capabilities": { "workspace": { "applyEdit": true } } }));
    editor.open("a.liacl", &escalation("ERR: E-DESP"));
    let command = editor.actions("a.liacl", "E-¦DESP", "quickfix").remove(0);
    assert_eq!(json!([command["command"]]), editor.offer["executeCommandProvider"]["commands"]);
    editor.try_request("workspace/executeCommand", command);
    let applied = editor.wait(|message| message["method"] == "workspace/applyEdit");
    assert_eq!(editor.after("a.liacl", &applied["params"]["edit"]), escalation("ERR: E-DEPS"));
}
