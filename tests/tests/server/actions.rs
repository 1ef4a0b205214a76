//! Quick fixes, fix-all, formatting and the reference card.

use liacl_tests::editor::{Editor, full_capabilities};
use serde_json::{Value, json};

use crate::{each, escalation};

#[test]
fn a_quick_fix_suggests_by_spelling_and_by_meaning() {
    let mut editor = Editor::with(&[]);
    for (wrong, right) in [
        ("E-DESP", "E-DEPS"),
        ("E-TIMEOUT", "E-TIME"),
        ("forbidden", "E-PERM"),
        ("AUTH", "E-AUTH"),
    ] {
        editor.open("a.liacl", &escalation(&format!("ERR: {wrong}")));
        let action = editor
            .actions("a.liacl", &format!("¦{wrong}"), "quickfix")
            .remove(0);
        assert_eq!(
            editor.after("a.liacl", &action["edit"]),
            escalation(&format!("ERR: {right}"))
        );
        assert_eq!(
            action.get("isPreferred"),
            None,
            "a guess is never preferred"
        );
    }
}

#[test]
fn missing_fields_are_inserted_with_the_prefix_and_line_end_of_the_message() {
    let mut editor = Editor::with(&[]);
    editor.open(
        "a.md",
        "> ```\r\n> @MSG TASK P3 20270112-0840\r\n> FROM:PRI\r\n> ---\r\n> ---\r\n> @END\r\n",
    );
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
        (
            "## Roles\r\n\r\n> - `QA` = Tester\r\n",
            "Tester\r\n> - `DBA` = TODO\r\n",
        ),
        (
            "```\n# Roles\nQA=Tester\n```\n",
            "QA=Tester\nDBA=TODO\n```\n",
        ),
        (
            "## Files\n\n```\nRT = a.ts\n```",
            "```\n\n## Roles\n\n```\nDBA = TODO\n```\n",
        ),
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
    let edit = editor
        .actions("deep/a.liacl", "E-¦DISK", "quickfix")
        .pop()
        .unwrap()["edit"]
        .take();
    assert_eq!(edit["documentChanges"][0]["kind"], "create");
    editor
        .folder
        .write("TEAM_PROTOCOL.md", editor.after("TEAM_PROTOCOL.md", &edit));
    editor.diagnostics_until("deep/a.liacl", <[_]>::is_empty);
}

#[test]
fn fix_all_and_formatting_give_the_bytes_of_the_command_line() {
    let text = "🚀 Tag it to start.\r\n\r\n1. ```liacl\r\n   @msg stat p3 2027-01-12 08:40 / from: inf to: pri / state:done / PCT: 900 / @end\r\n   ```";
    let mut editor = Editor::with(&[("CLAUDE.md", text)]);
    editor.open("CLAUDE.md", text);
    let edits = editor.ask(
        "formatting",
        "CLAUDE.md",
        json!({ "options": { "tabSize": 2, "insertSpaces": true } }),
    );
    assert_eq!(
        editor.with_edits("CLAUDE.md", &edits),
        editor
            .folder
            .pipe("fmt - --stdin-name CLAUDE.md", text)
            .stdout
    );
    let action = editor
        .actions("CLAUDE.md", "¦Tag", "source.fixAll")
        .remove(0);
    editor.folder.run("check --fix --hints");
    assert_eq!(
        editor.after("CLAUDE.md", &action["edit"]),
        editor.folder.read("CLAUDE.md")
    );
    assert!(editor.folder.read("CLAUDE.md").starts_with(
        "🚀 Tag it to start.\r\n\r\n1. ```liacl\r\n   @MSG STAT P3 20270112-0840\r\n   FROM:INF TO:PRI\r\n   ---\r\n"
    ));
}

#[test]
fn fix_all_leaves_words_to_the_quick_fixes() {
    let prose =
        "Tag it in order to start.\n\n```talc\nT1|T:note|NL:Hello everyone! Index rebuilt.\n```\n";
    let mut editor = Editor::with(&[]);
    editor.open("CLAUDE.md", prose);
    assert_eq!(
        editor.actions("CLAUDE.md", "¦Tag", "source.fixAll.liacl"),
        [Value::Null; 0]
    );
    for (needle, fixed) in [
        ("in ¦order", "Tag it to start."),
        ("He¦llo", "NL:Index rebuilt."),
    ] {
        let action = editor.actions("CLAUDE.md", needle, "quickfix").remove(0);
        assert!(editor.after("CLAUDE.md", &action["edit"]).contains(fixed));
    }

    let with_message = |message: &str| format!("{prose}\n```liacl\n{}```\n", escalation(message));
    editor.open("CLAUDE.md", &with_message("err: E-DEPS"));
    let action = editor
        .actions("CLAUDE.md", "¦Tag", "source.fixAll.liacl")
        .remove(0);
    assert_eq!(
        editor.after("CLAUDE.md", &action["edit"]),
        with_message("ERR: E-DEPS")
    );
}

#[test]
fn declaring_selects_the_placeholder() {
    let mut capabilities = full_capabilities();
    capabilities["window"] = json!({ "showDocument": { "support": true } });
    let table = (
        "TEAM_PROTOCOL.md",
        "TODO 🚀\n\n## Roles\n\n| Code | Role |\n|-|-|\n| QA | Tester |\n\nTODO\n",
    );
    for (files, line) in [(&[table][..], 7), (&[], 4)] {
        let mut editor = Editor::start(files, json!({ "capabilities": capabilities }));
        editor.open("a.liacl", &escalation("ERR: E-API").replace("INF", "DBA"));
        let action = editor.actions("a.liacl", "D¦BA", "quickfix").pop().unwrap();
        assert_eq!(
            json!([action["command"]["command"]]),
            editor.offer["executeCommandProvider"]["commands"]
        );
        editor.open(
            "TEAM_PROTOCOL.md",
            &editor.after("TEAM_PROTOCOL.md", &action["edit"]),
        );

        editor.request("workspace/executeCommand", action["command"].clone());
        let shown =
            editor.wait(|message| message["method"] == "window/showDocument")["params"].take();
        assert_eq!(shown["uri"], editor.uri("TEAM_PROTOCOL.md"));
        assert_eq!(shown["selection"]["start"]["line"], line);
        assert_eq!(
            editor.slice("TEAM_PROTOCOL.md", &shown["selection"]),
            "TODO"
        );
    }
}

/// The answer to `liacl/card` at the `¦`, and the text after its edits with `CARD` for the current card.
fn with_card(editor: &mut Editor, name: &str, marked: &str) -> (Value, String) {
    editor.open(name, &marked.replace('¦', ""));
    let params = editor.about(
        name,
        json!({ "position": editor.position_of(name, marked) }),
    );
    let answer = editor.request("liacl/card", params);
    let card = answer["text"].as_str().unwrap().trim_end();
    let card = if marked.contains('\r') {
        card.replace('\n', "\r\n")
    } else {
        card.into()
    };
    let text = editor
        .with_edits(name, &answer["edits"])
        .replace(&card, "CARD");
    (answer, text)
}

#[test]
fn the_card_goes_where_it_splits_nothing() {
    let mut editor = Editor::with(&[]);
    let message = "@MSG STAT P3 20270112-0840\nFROM:INF TO:PRI\n\n---\nSTATE: DONE\n---\n@END";
    let unfenced = format!("{}\n@@\nEnd.\n", message.replace("INF", "I¦NF"));
    // `@@` stands for the card with a blank line above it, and is taken out of the input.
    for marked in [
        "¦---\nname: a\n\nkind: b\n---\n@@\nText.\n",
        "¦\n---\nname: a\n---\n@@",
        "One ¦line\nand more.\n@@\nEnd.\n",
        "One.\n@@¦\nEnd.\n",
        "- a¦\n\n- b\n\n  more\n@@\nEnd.\n",
        "> a¦\n>\n> b\n@@",
        "<example>¦\n```\na\n\nb\n```\n</example>\n@@",
        "Run:¦\n\n    a\n\n    b\n@@",
        "<!-- liacl: ignore -->¦\n\nKept.\n@@",
        "Intro.\n@@\n```\nnever ¦closed\n",
        &unfenced,
    ] {
        let expected = marked.replace('¦', "").replace("@@", "\nCARD\n");
        let (answer, text) = with_card(&mut editor, "CLAUDE.md", &marked.replace("@@", ""));
        assert_eq!(text, expected);
        assert_eq!(
            json!(text.lines().position(|line| line == "CARD")),
            answer["line"]
        );
    }
    for (marked, expected) in [
        ("¦", "CARD\n"),
        ("¦# Title\n", "CARD\n\n# Title\n"),
        ("No line end¦", "No line end\n\nCARD\n"),
        (
            "# Ti¦tle\r\nText.\r\n",
            "# Title\r\n\r\nCARD\r\n\r\nText.\r\n",
        ),
        (
            "<!-- never closed\n\nOne.\n\nTw¦o.\n",
            "CARD\n\n<!-- never closed\n\nOne.\n\nTwo.\n",
        ),
    ] {
        assert_eq!(with_card(&mut editor, "CLAUDE.md", marked).1, expected);
    }
}

#[test]
fn a_card_that_is_there_is_updated_even_if_its_rule_is_off() {
    let mut editor = Editor::with(&[
        crate::PROTOCOL,
        ("liacl.toml", "[rules]\nstale-card = 'off'"),
    ]);
    let stale = "Top.\n\n<!-- liacl:card -->\nFiles: RT=¦old.ts\n<!-- /liacl:card -->\n";
    let (answer, text) = with_card(&mut editor, "CLAUDE.md", stale);
    assert_eq!(
        (text.as_str(), &answer["line"]),
        ("Top.\n\nCARD\n", &json!(2))
    );

    let current = format!("¦Top.\n\n{}", answer["text"].as_str().unwrap());
    let (answer, _) = with_card(&mut editor, "CLAUDE.md", &current);
    assert_eq!(
        (&answer["edits"], &answer["summary"]),
        (&json!([]), &json!("The reference card is up to date"))
    );
}

#[test]
fn a_message_file_takes_no_card() {
    let (answer, _) = with_card(
        &mut Editor::with(&[]),
        "a.liacl",
        &escalation("ERR: ¦E-DEPS"),
    );
    assert_eq!(
        (&answer["edits"], &answer["line"]),
        (&json!([]), &Value::Null)
    );
}

#[test]
fn a_selection_or_the_file_can_be_compressed() {
    let mut editor = Editor::with(&[]);
    editor.open(
        "CLAUDE.md",
        "Lint in order to learn.\n\nTest in order to know.\n",
    );
    let range =
        json!({ "start": { "line": 2, "character": 0 }, "end": { "line": 3, "character": 0 } });
    let actions = editor.ask(
        "codeAction",
        "CLAUDE.md",
        json!({ "range": range, "context": { "diagnostics": [], "only": ["refactor"] } }),
    );
    let titles = [
        "Compress the selection, safe: saves 2 tokens (cl100k)",
        "Compress the file, safe: saves 4 tokens (cl100k)",
    ];
    assert_eq!(each("title", actions.as_array().unwrap()), titles);
    assert_eq!(
        editor.after("CLAUDE.md", &actions[0]["edit"]),
        "Lint in order to learn.\n\nTest to know.\n"
    );
}

#[test]
fn an_editor_without_code_action_literals_gets_commands() {
    let mut editor = Editor::start(
        &[],
        json!({ "capabilities": { "workspace": { "applyEdit": true } } }),
    );
    editor.open("a.liacl", &escalation("ERR: E-DESP"));
    let command = editor.actions("a.liacl", "E-¦DESP", "quickfix").remove(0);
    assert_eq!(
        json!([command["command"]]),
        editor.offer["executeCommandProvider"]["commands"]
    );
    editor.try_request("workspace/executeCommand", command);
    let applied = editor.wait(|message| message["method"] == "workspace/applyEdit");
    assert_eq!(
        editor.after("a.liacl", &applied["params"]["edit"]),
        escalation("ERR: E-DEPS")
    );
}
