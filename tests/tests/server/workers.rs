//! Slow requests run beside the main loop. The tests look at the order of answers, never at times.

use liacl_tests::editor::{Editor, full_capabilities};
use serde_json::{Value, json};

const REQUEST_CANCELLED: i64 = -32800;
const CONTENT_MODIFIED: i64 = -32801;
const WORDY: &str =
    "It is important to note that we oil the hinges in order to keep them quiet.\n\n";
const MESSAGE: &str = "T1|T:door|S:c";

/// Compressing its prompt takes thousands of times as long as a hover.
fn with_long_prompt() -> Editor {
    let mut editor = Editor::with(&[]);
    editor.open("CLAUDE.md", &WORDY.repeat(3000));
    editor.open("a.talc", MESSAGE);
    editor.findings("a.talc");
    editor
}

fn compression(editor: &Editor) -> Value {
    editor.about("CLAUDE.md", json!({ "level": "terse" }))
}

fn code_actions(editor: &Editor, context: Value) -> Value {
    let start = json!({ "line": 0, "character": 0 });
    editor.about(
        "CLAUDE.md",
        json!({ "range": { "start": start, "end": start }, "context": context }),
    )
}

fn titled<'a>(actions: &'a Value, title: &str) -> &'a Value {
    let found = actions
        .as_array()
        .unwrap()
        .iter()
        .find(|action| action["title"] == title);
    found.unwrap_or_else(|| panic!("no {title} in {actions}"))
}

#[test]
fn a_hover_is_answered_before_a_slow_request_that_came_first() {
    let mut editor = with_long_prompt();
    let slow = editor.send_request("liacl/compress", compression(&editor));

    assert!(editor.ask_at("hover", "a.talc", "S:¦c").is_object());
    assert!(!editor.backlog.iter().any(|message| message["id"] == slow));
}

#[test]
fn a_cancelled_request_is_answered_as_cancelled() {
    let mut editor = with_long_prompt();
    let slow = editor.send_request("liacl/compress", compression(&editor));
    editor.notify("$/cancelRequest", json!({ "id": slow }));

    assert_eq!(editor.reply_to(slow)["error"]["code"], REQUEST_CANCELLED);
    assert!(editor.ask_at("hover", "a.talc", "S:¦c").is_object());
}

#[test]
fn an_edit_outdates_a_slow_request_about_its_document() {
    let mut editor = with_long_prompt();
    let slow = editor.send_request(
        "textDocument/codeAction",
        code_actions(&editor, json!({ "only": ["refactor"] })),
    );
    editor.edit("CLAUDE.md", 0..0, "# Doors\n\n");

    assert_eq!(editor.reply_to(slow)["error"]["code"], CONTENT_MODIFIED);
}

/// The answer to a slow rename, if `meanwhile` happens to another document that has unsaved text.
fn rename_while(meanwhile: impl FnOnce(&mut Editor)) -> Value {
    let mut editor = Editor::with(&[("TEAM_PROTOCOL.md", "## Files\n\nHG = src/hinge.rs\n")]);
    editor
        .folder
        .write("log.agentspeak", "deltaT1 HG +oil\n".repeat(20_000));
    editor.open("a.agentspeak", "betaT2 HG\n");
    editor.open("b.agentspeak", "betaT3 HG\n");
    let position = editor.position_of("a.agentspeak", "¦HG");
    let params = editor.about(
        "a.agentspeak",
        json!({ "position": position, "newName": "HN" }),
    );
    let rename = editor.send_request("textDocument/rename", params);
    meanwhile(&mut editor);
    editor.reply_to(rename)
}

#[test]
fn a_change_of_any_document_outdates_a_rename() {
    let edited = rename_while(|editor| editor.edit("b.agentspeak", 0..0, "alphaT4\n"));
    assert_eq!(edited["error"]["code"], CONTENT_MODIFIED);

    let discarded = rename_while(|editor| editor.close("b.agentspeak"));
    assert_eq!(discarded["error"]["code"], CONTENT_MODIFIED);
}

#[test]
fn our_own_request_is_answered_for_the_version_that_it_was_sent_for() {
    let mut editor = Editor::with(&[]);
    editor.open("CLAUDE.md", &WORDY.repeat(200));
    let slow = editor.send_request("liacl/compress", compression(&editor));
    editor.edit("CLAUDE.md", 0..0, "# Doors\n\n");

    let result = &editor.reply_to(slow)["result"];
    assert_eq!(result["version"], 1);
    assert!(
        result["text"].as_str().unwrap().starts_with("We oil"),
        "{result}"
    );
}

#[test]
fn a_request_that_was_read_before_exit_is_answered() {
    let mut editor = Editor::with(&[]);
    editor.open("a.talc", MESSAGE);
    let request = editor.send_request("liacl/english", editor.about("a.talc", json!({})));
    editor.notify("exit", Value::Null);

    assert!(editor.reply_to(request)["result"]["messages"][0].is_object());
}

#[test]
fn no_diagnostics_of_an_old_version_follow_an_edit() {
    let mut editor = Editor::with(&[]);
    editor.open("big.talc", &format!("{MESSAGE}\n").repeat(25_000));
    editor.open("a.talc", MESSAGE);
    // Once this is answered, the check of the large file is under way.
    editor.findings("a.talc");
    editor.edit("big.talc", 0..0, "T1|T:door|P:9\n");
    editor.ask_at("hover", "a.talc", "S:¦c");
    editor.backlog.clear();

    assert_eq!(editor.findings("big.talc"), ["unknown-code 9"]);
    assert!(
        editor
            .backlog
            .iter()
            .all(|message| message["params"]["version"] != 1),
        "{:?}",
        editor.backlog
    );
}

#[test]
fn a_large_file_is_compressed_only_when_the_action_is_resolved() {
    let mut capabilities = full_capabilities();
    capabilities["textDocument"]["codeAction"]["dataSupport"] = true.into();
    capabilities["textDocument"]["codeAction"]["resolveSupport"] =
        json!({ "properties": ["edit"] });
    let mut editor = Editor::start(&[], json!({ "capabilities": capabilities }));
    editor.open(
        "CLAUDE.md",
        &format!("{}```talc\nT1|T:door\n```\n", WORDY.repeat(500)),
    );

    let actions = editor.request("textDocument/codeAction", code_actions(&editor, json!({})));
    let action = titled(&actions, "Compress the file, terse");
    assert!(action["edit"].is_null());
    let resolved = editor.request("codeAction/resolve", action.clone());
    let expected = editor.request("liacl/compress", compression(&editor));
    assert_ne!(expected["text"], editor.text("CLAUDE.md"));
    assert_eq!(
        expected["text"],
        editor.after("CLAUDE.md", &resolved["edit"])
    );

    editor.edit("CLAUDE.md", 0..0, "# Doors\n\n");
    let outdated = editor.try_request("codeAction/resolve", action.clone());
    assert_eq!(outdated["error"]["code"], CONTENT_MODIFIED);
}

#[test]
fn an_editor_that_cannot_resolve_gets_a_command_for_a_large_file() {
    let mut capabilities = full_capabilities();
    capabilities["workspace"]["applyEdit"] = true.into();
    let mut editor = Editor::start(&[], json!({ "capabilities": capabilities }));
    let message =
        "```liacl\n@MSG stat P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: DONE\n---\n@END\n```\n";
    editor.open("CLAUDE.md", &format!("{}{message}", WORDY.repeat(500)));

    let actions = editor.request("textDocument/codeAction", code_actions(&editor, json!({})));
    let command = &titled(&actions, "Apply the safe fixes that keep your words")["command"];
    assert_eq!(
        editor.offer["executeCommandProvider"]["commands"],
        json!([command["command"]])
    );
    editor.send_request("workspace/executeCommand", command.clone());
    let applied = editor.wait(|message| message["method"] == "workspace/applyEdit");

    let expected = editor.text("CLAUDE.md").replace("@MSG stat", "@MSG STAT");
    assert_eq!(
        editor.after("CLAUDE.md", &applied["params"]["edit"]),
        expected
    );
}

#[test]
fn an_editor_that_cannot_defer_has_a_large_file_compressed_only_when_it_names_the_kind() {
    let mut editor = Editor::with(&[]);
    editor.open("CLAUDE.md", &WORDY.repeat(500));
    let mut compressions = |context: Value| {
        let actions = editor.request("textDocument/codeAction", code_actions(&editor, context));
        actions
            .as_array()
            .unwrap()
            .iter()
            .filter(|action| action["kind"] == "refactor.rewrite")
            .count()
    };

    assert_eq!(compressions(json!({})), 0);
    assert_ne!(compressions(json!({ "only": ["refactor"] })), 0);
}
