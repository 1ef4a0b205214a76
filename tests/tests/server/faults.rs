//! Faults that comparable servers have shipped.

use std::io::{Read, Write};

use liacl_tests::editor::{Editor, full_capabilities};
use serde_json::{Value, json};

use crate::{PROTOCOL, each, escalation};

const FAULTY: &str = "T1|T:a|P:9";

fn assert_alive(editor: &mut Editor) {
    editor.open("alive.talc", FAULTY);
    assert_eq!(editor.findings("alive.talc"), ["unknown-code 9"]);
}

#[test]
fn spans_land_on_the_right_characters_in_both_encodings() {
    for encoding in ["utf-8", "utf-16"] {
        let mut capabilities = full_capabilities();
        capabilities["general"] = json!({ "positionEncodings": [encoding] });
        let mut editor = Editor::start(&[], json!({ "capabilities": capabilities }));
        assert_eq!(editor.offer["positionEncoding"], encoding);
        editor.open("a.talc", "\u{feff}T1|T:🚀名\u{2028}\u{c}é|S:c|P:0");
        editor.replace("a.talc", "S:c", "S:done");
        assert_eq!(editor.findings("a.talc"), ["undeclared-code done"]);
        let action = editor.actions("a.talc", "do¦ne", "quickfix").remove(0);
        assert_eq!(
            editor.after("a.talc", &action["edit"]),
            "\u{feff}T1|T:🚀名\u{2028}\u{c}é|S:complete|P:0"
        );
        assert_eq!(
            editor.hints("a.talc")[0]["position"],
            editor.position_of("a.talc", "P:0¦")
        );
    }
}

#[test]
fn code_actions_are_answered_whatever_comes_with_them() {
    let mut editor = Editor::with(&[]);
    editor.open("a.talc", FAULTY);
    let far = json!({ "start": { "line": 90, "character": 4_000_000_000_u32 }, "end": { "line": 2, "character": 0 } });
    let foreign =
        json!([{ "range": far, "message": "spelling", "source": "other", "code": 7, "data": [1] }]);
    for (name, diagnostics) in [
        ("a.talc", json!([])),
        ("a.talc", foreign),
        ("never-opened.talc", json!([])),
    ] {
        let reply = editor.ask(
            "codeAction",
            name,
            json!({ "range": far, "context": { "diagnostics": diagnostics } }),
        );
        assert!(reply.is_array() || reply.is_null());
    }
    assert_alive(&mut editor);
}

#[test]
fn values_from_a_later_protocol_and_endless_ranges_are_accepted() {
    let capabilities = json!({
        "workspace": { "workspaceEdit": { "resourceOperations": ["copy"], "failureHandling": "ask" } },
        "textDocument": { "hover": { "contentFormat": ["html", "markdown"] }, "rename": [] },
    });
    let mut editor = Editor::start(
        &[],
        json!({ "capabilities": capabilities, "trace": "compact" }),
    );
    editor.open("a.talc", "T1|T:x|P:high");
    assert_eq!(
        editor.ask_at("hover", "a.talc", "¦T1")["contents"]["kind"],
        "markdown"
    );
    for end in [
        json!(-1),
        json!(9_007_199_254_740_991_u64),
        json!(1.797e308),
    ] {
        let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": end, "character": end } });
        let context = json!({ "diagnostics": [{ "message": { "kind": "markdown", "value": "x" }, "code": 1.5 }] });
        let actions = editor.ask(
            "codeAction",
            "a.talc",
            json!({ "range": range, "context": context }),
        );
        assert_eq!(actions[0]["title"], "Change to `1`");
    }
}

#[test]
fn any_uri_is_checked_and_published_as_sent() {
    let mut editor = Editor::with(&[]);
    let raw = editor.uri("my [draft] é \"1\".talc");
    for uri in [
        "untitled:Untitled-1",
        "fugitive:///repo/.git//0/a.talc",
        "file://",
        "file:///c%3A/Work/a.talc",
        "file:///100%.talc",
        &raw,
    ] {
        editor.open_as(uri, "talc", "T1|T:a|S:done");
        assert_eq!(editor.findings(uri), ["undeclared-code done"], "{uri}");
        let action = editor.actions(uri, "do¦ne", "quickfix").remove(0);
        assert_eq!(
            editor.after(uri, &action["edit"]),
            "T1|T:a|S:complete",
            "{uri}"
        );
    }
}

#[test]
fn no_workspace_root_or_several() {
    let roots = json!([{ "uri": "file:///nowhere/a b", "name": "a" }, { "uri": "untitled:b", "name": "b" }]);
    for folders in [Value::Null, roots] {
        let mut editor = Editor::start(
            &[PROTOCOL],
            json!({ "capabilities": {}, "rootUri": null, "workspaceFolders": folders }),
        );
        editor.open("a.agentspeak", "delta RT+DX +x");
        assert_eq!(editor.findings("a.agentspeak"), ["undeclared-code DX"]);
        assert_eq!(
            each(
                "name",
                editor
                    .request("workspace/symbol", json!({ "query": "" }))
                    .as_array()
                    .unwrap()
            ),
            ["RT", "DB"]
        );
    }
}

#[test]
fn findings_are_cleared_when_the_fault_goes_and_when_the_file_closes() {
    let mut editor = Editor::with(&[]);
    assert_alive(&mut editor);
    editor.replace("alive.talc", FAULTY, "");
    assert_eq!(editor.findings("alive.talc"), [""; 0]);
    assert_alive(&mut editor);
    editor.close("alive.talc");
    assert_eq!(editor.findings("alive.talc"), [""; 0]);
}

#[test]
fn after_a_burst_of_edits_nothing_is_stale() {
    let mut editor = Editor::with(&[]);
    editor.open("a.liacl", &escalation("ERR: E-DEPS"));
    for _ in 0..300 {
        editor.replace("a.liacl", "E-DEPS", "E-NOPE");
        editor.replace("a.liacl", "E-NOPE", "E-DEPS");
    }
    editor.replace("a.liacl", "E-DEPS", "E-RATE");
    assert!(
        editor
            .ask_at("hover", "a.liacl", "E-¦RATE")
            .to_string()
            .contains("Rate limit")
    );
    editor
        .backlog
        .retain(|message| message["params"]["version"] == 602);
    assert_eq!(editor.findings("a.liacl"), [""; 0]);
    assert_alive(&mut editor);
    assert_eq!(editor.backlog, [Value::Null; 0]);
}

#[test]
fn a_protocol_change_refreshes_other_files_from_a_buffer_and_from_the_disk() {
    let mut editor = Editor::with(&[PROTOCOL]);
    editor.open("a.agentspeak", "delta DX +x");
    assert_eq!(editor.findings("a.agentspeak"), ["undeclared-code DX"]);
    editor.open(PROTOCOL.0, PROTOCOL.1);
    editor.replace(PROTOCOL.0, "DB =", "DX =");
    editor.diagnostics_until("a.agentspeak", <[_]>::is_empty);
    editor.wait(|message| message["method"] == "workspace/inlayHint/refresh");
    editor.diagnostics_until(PROTOCOL.0, |found| {
        each("message", found)
            .concat()
            .starts_with("no file uses `RT`")
            && found.len() == 1
    });

    editor.backlog.clear();
    editor.close(PROTOCOL.0);
    editor.diagnostics_until("a.agentspeak", |found| found.len() == 1);
    editor
        .folder
        .write(".claude/TEAM_PROTOCOL.md", "DX = src/dx.ts");
    editor.diagnostics_until("a.agentspeak", <[_]>::is_empty);
}

#[test]
fn broken_settings_are_reported_while_the_last_good_ones_hold() {
    let mut editor = Editor::with(&[("liacl.toml", "[rules]\nunknown-code = 'warning'")]);
    editor.open("a.talc", FAULTY);
    assert_eq!(
        editor.diagnostics_until("a.talc", |_| true)[0]["severity"],
        2
    );
    editor
        .folder
        .write("liacl.toml", "[rules]\nunknwon-code = 'off'");
    assert_eq!(editor.findings("liacl.toml"), ["syntax unknwon-code"]);
    editor.replace("a.talc", "9", "8");
    assert_eq!(
        editor.diagnostics_until("a.talc", |_| true)[0]["severity"],
        2
    );

    editor.open("liacl.toml", "[rules]\nunknwon-code = 'off'");
    editor.replace("liacl.toml", "wo", "ow");
    assert_eq!(editor.findings("liacl.toml"), [""; 0]);
    editor.diagnostics_until("a.talc", <[_]>::is_empty);
}

#[test]
fn bad_frames_get_an_error_and_the_server_goes_on() {
    let mut editor = Editor::with(&[]);
    let surrogate =
        br#"{"jsonrpc":"2.0","id":"s","method":"workspace/symbol","params":{"query":"\ud800"}}"#;
    for (body, id, code) in [
        (&b"{nope"[..], Value::Null, -32700),
        (b"\xff\xfe", Value::Null, -32700),
        (b"[1]", Value::Null, -32600),
        (surrogate, json!("s"), -32700),
    ] {
        editor.send_frame(body);
        let reply = editor.wait(|message| message.get("error").is_some());
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&id, &json!(code)));
    }
    editor
        .server
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"Content-Length: many\r\n\r\n")
        .unwrap();
    editor.wait(|message| message["error"]["code"] == -32700);
    assert_eq!(
        editor.try_request("textDocument/hover", json!({ "position": 3 }))["error"]["code"],
        -32602
    );
    assert_eq!(
        editor.try_request("no/such", json!({}))["error"]["code"],
        -32601
    );
    assert_alive(&mut editor);
}

#[test]
fn an_unknown_request_is_refused_and_an_unknown_notification_is_not() {
    let mut editor = Editor::with(&[]);
    editor.notify("$/other", json!({}));
    for method in ["$/other", "other"] {
        assert_eq!(
            editor.try_request(method, json!({}))["error"]["code"],
            -32601
        );
    }
    assert_eq!(editor.backlog, [Value::Null; 0]);
}

#[test]
fn an_edit_with_a_lone_surrogate_keeps_the_text_in_step() {
    let mut editor = Editor::with(&[]);
    editor.open("a.talc", "T1|T:\u{fffd}|P:9");
    editor.findings("a.talc");
    let change = json!({ "textDocument": { "uri": editor.uri("a.talc"), "version": 1 }, "contentChanges": [{ "text": "T1|T:?|P:7" }] });
    let frame = json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": change })
        .to_string();
    editor.send_frame(frame.replace('?', "\\udc00").as_bytes());
    editor.wait(|message| message.get("error").is_some());
    let found = editor.diagnostics_until("a.talc", |_| true);
    assert!(
        each("message", &found)[0].contains("`7`")
            && editor.slice("a.talc", &found[0]["range"]) == "9"
    );
}

#[test]
#[cfg_attr(
    not(debug_assertions),
    ignore = "only a debug build can be told to panic"
)]
fn a_panic_gets_an_error_and_a_log_line() {
    let mut editor = Editor::with(&[]);
    assert_eq!(
        editor.try_request("liacl/panic", Value::Null)["error"]["code"],
        -32603
    );
    assert_alive(&mut editor);
    editor.notify("exit", Value::Null);
    let mut log = String::new();
    editor
        .server
        .stderr
        .take()
        .unwrap()
        .read_to_string(&mut log)
        .unwrap();
    assert!(log.contains("internal error in liacl/panic"), "{log}");
}

#[test]
fn the_server_ends_on_exit_and_with_its_input() {
    let mut editor = Editor::with(&[]);
    editor.request("shutdown", Value::Null);
    assert_eq!(
        editor.try_request("workspace/symbol", json!({ "query": "" }))["error"]["code"],
        -32600
    );
    editor.notify("exit", Value::Null);
    assert_eq!(editor.wait_for_exit(), Some(0));

    let mut editor = Editor::with(&[]);
    editor.server.stdin.take();
    assert_eq!(editor.wait_for_exit(), Some(1));
}

#[test]
#[cfg(unix)]
fn the_server_ends_with_its_editor_while_its_input_stays_open() {
    let mut process = std::process::Command::new("sleep")
        .arg("600")
        .spawn()
        .unwrap();
    let mut editor = Editor::start(
        &[],
        json!({ "capabilities": {}, "processId": process.id() }),
    );
    assert_alive(&mut editor);
    process.kill().and_then(|()| process.wait()).unwrap();
    assert_eq!(editor.wait_for_exit(), Some(1));
}

#[test]
fn a_buffer_past_the_limit_gets_one_finding() {
    let mut editor = Editor::with(&[]);
    editor.open("a.talc", &format!("{FAULTY}{}", " ".repeat(16 << 20)));
    assert!(
        each(
            "message",
            &editor.diagnostics_until("a.talc", |found| found.len() == 1)
        )[0]
        .contains("16 MiB")
    );
}
