//! `liacl hook` with events in Claude Code's shapes, and the plugin that calls it.

use std::io::Write;
use std::process::Child;

use liacl_tests::editor::Editor;
use liacl_tests::{Folder, repository};
use serde_json::{Value, json};

const SOUND: &str =
    "@MSG RSLT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: DONE\nSUMMARY: Renewed\n---\n@END";
const STATE: &str = "home/.local/state/liacl/refused";

fn faulty() -> String {
    SOUND.replace("DONE", "DNOE")
}

fn tool(event: &str, name: &str, input: Value) -> Value {
    json!({ "session_id": "one", "hook_event_name": event, "tool_name": name, "tool_input": input })
}

fn dispatch(prompt: &str) -> Value {
    tool(
        "PreToolUse",
        "Agent",
        json!({ "description": "Renew", "prompt": prompt }),
    )
}

fn stop(text: &str, again: bool) -> Value {
    json!({ "hook_event_name": "SubagentStop", "last_assistant_message": text, "stop_hook_active": again })
}

/// The hook runs outside the project, which only the event names.
fn start(folder: &Folder, mut event: Value) -> Child {
    event["cwd"] = folder.path("").to_str().into();
    let mut command = folder.command("hook");
    command
        .current_dir(std::env::temp_dir())
        .env_remove("XDG_STATE_HOME")
        .env_remove("LOCALAPPDATA");
    let mut child = command.spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(event.to_string().as_bytes())
        .unwrap();
    child
}

fn finish(child: Child) -> Option<Value> {
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    (!output.stdout.is_empty()).then(|| serde_json::from_slice(&output.stdout).unwrap())
}

fn answer(folder: &Folder, event: Value) -> Option<Value> {
    finish(start(folder, event))
}

#[test]
fn a_faulty_dispatch_is_sent_back_once_with_the_correction() {
    let folder = Folder::with(&[]);
    let reason = "liacl: Nothing was sent. Send the whole text again, with these corrections.\n\
        line 5: unknown state `DNOE`; did you mean `DONE` (Finished successfully)?";
    let denial = json!({ "hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason });
    let mut event = dispatch(&format!("Your task:\n{}", faulty()));
    assert_eq!(
        answer(&folder, event.clone()),
        Some(json!({ "hookSpecificOutput": denial }))
    );
    assert!(answer(&folder, dispatch(&faulty())).is_some());
    assert_eq!(answer(&folder, event.clone()), None);
    event["session_id"] = "two".into();
    assert!(answer(&folder, event).is_some());
}

#[test]
fn a_teammate_message_is_found_under_either_key_and_in_an_object() {
    let text = faulty();
    for input in [
        json!({ "message": text }),
        json!({ "content": text }),
        json!({ "message": { "parts": [1, text] } }),
    ] {
        let denial = answer(&Folder::with(&[]), tool("PreToolUse", "SendMessage", input)).unwrap();
        assert_eq!(denial["hookSpecificOutput"]["permissionDecision"], "deny");
    }
}

#[test]
fn a_faulty_final_answer_is_sent_back_once() {
    let folder = Folder::with(&[]);
    assert_eq!(answer(&folder, stop(&faulty(), true)), None);
    let block = answer(&folder, stop(&faulty(), false)).unwrap();
    assert_eq!(block["decision"], "block");
    assert!(
        block["reason"]
            .as_str()
            .unwrap()
            .contains("did you mean `DONE`")
    );
    assert_eq!(answer(&folder, stop(&faulty(), false)), None);
}

fn handback(text: &str) -> Value {
    tool("PreToolUse", "SubagentHandback", json!({ "message": text }))
}

fn to_teammate(text: &str) -> Value {
    tool(
        "PreToolUse",
        "SendMessage",
        json!({ "to": "lead", "message": text }),
    )
}

/// Why a project that speaks all three dialects sends the event back.
fn reason(event: Value) -> Option<String> {
    let answer = answer(
        &Folder::with(&[("TEAM_PROTOCOL.md", "We use AgentSpeak.")]),
        event,
    )?;
    let reason = answer
        .get("reason")
        .unwrap_or(&answer["hookSpecificOutput"]["permissionDecisionReason"]);
    Some(reason.as_str().unwrap().into())
}

#[test]
fn a_placeholder_is_excused_in_a_brief_and_not_in_an_answer() {
    let in_sound = |old: &str, new: &str| SOUND.replace(old, new);
    let templates = [
        (in_sound("RSLT", "{type}"), "`{type}` is a placeholder"),
        (in_sound("P3", "P{n}"), "`P{n}` is a placeholder"),
        (
            in_sound("20270112-0840", "YYYYMMDD-HHMM"),
            "`YYYYMMDD-HHMM` is a placeholder",
        ),
        (
            in_sound("INF", "<your role>"),
            "`<your role>` is a placeholder",
        ),
        (
            in_sound("DONE", "{{ state }}"),
            "`{{ state }}` is a placeholder",
        ),
        (in_sound("DONE", "..."), "`...` is a placeholder"),
        (
            in_sound("Renewed", "<what you did>"),
            "lacks a value for `SUMMARY`",
        ),
        (in_sound("SUMMARY: Renewed", "..."), "lacks `SUMMARY`"),
        (in_sound("---\n@END", "..."), "@END"),
        (
            "T1|T:scan|P:$PRIORITY".into(),
            "`$PRIORITY` is a placeholder",
        ),
        ("T1|S:c|...".into(), "`...` is a placeholder"),
        (
            "T1|T:scan|R:2[V:leak@a.rs|1 ...]".into(),
            "`...` is a placeholder",
        ),
        ("deltaT# merged".into(), "`T#` is a placeholder"),
    ];
    for (text, error) in templates {
        assert_eq!(
            reason(dispatch(&format!("Answer like this:\n{text}"))),
            None,
            "{text}"
        );
        assert_eq!(
            reason(to_teammate(&format!("Answer like this:\n{text}"))),
            None,
            "{text}"
        );
        for event in [stop(&text, false), handback(&text), to_teammate(&text)] {
            let reason = reason(event).unwrap_or_default();
            assert!(reason.contains(error), "{text}: {reason}");
            assert!(reason.contains(" whole "), "{text}: {reason}");
        }
    }
}

#[test]
fn an_answer_may_hold_what_only_looks_like_a_placeholder() {
    let summaries = [
        "Vec<T> now reads $HOME and {id}",
        "{retries: 3}",
        "<https://example.com/1>",
        "$5",
        "Log:\n  ...\n  done",
    ];
    let others = [
        "T1|T:scan|K:home=$HOME|NL:see <a> ...",
        "deltaT4 [auth] reads ${HOME} ...",
    ]
    .map(String::from);
    for text in summaries
        .map(|summary| SOUND.replace("Renewed", summary))
        .into_iter()
        .chain(others)
    {
        assert_eq!(reason(stop(&text, false)), None, "{text}");
    }
}

#[test]
fn a_block_quote_never_blocks() {
    for quoted in [
        faulty(),
        format!("```liacl\n{}\n```", faulty()),
        "```\nT1|T:scan|P:7\n```".into(),
    ] {
        let quote: String = quoted.lines().map(|line| format!("> {line}\n")).collect();
        let text = format!("delta The tester sent this:\n\n{quote}");
        for event in [
            stop(&text, false),
            handback(&text),
            dispatch(&text),
            to_teammate(&text),
        ] {
            assert_eq!(reason(event), None, "{text}");
        }
        assert!(
            reason(stop(&format!("{text}\nT1|T:scan|P:8"), false))
                .unwrap()
                .ends_with("or `3`")
        );
    }
}

#[test]
fn each_agent_of_a_session_hears_of_its_own_mistake() {
    let folder = Folder::with(&[]);
    let heard = ["one", "two", "one"].map(|agent| {
        let mut event = handback(&faulty());
        event["agent_id"] = agent.into();
        answer(&folder, event).is_some()
    });
    assert_eq!(heard, [true, true, false]);
}

#[test]
fn half_a_character_does_not_skip_the_check() {
    let event = stop("Cut at HALF\nT1|T:scan|P:7", false)
        .to_string()
        .replace("HALF", "\\ud83d");
    assert_eq!(
        Folder::with(&[]).pipe("hook", event).json()["decision"],
        "block"
    );
}

#[test]
fn no_code_is_refused_while_the_protocol_file_cannot_be_read() {
    let folder = Folder::with(&[]);
    folder.write("TEAM_PROTOCOL.md", b"## States\n\nDNOE = Ferm\xe9\n");
    let run = folder.pipe("hook", stop(&faulty(), false).to_string());
    assert!(run.stdout.is_empty(), "{run:?}");
    assert!(
        run.stderr.contains("cannot read TEAM_PROTOCOL.md"),
        "{run:?}"
    );
    let edit = tool(
        "PostToolUse",
        "Write",
        json!({ "file_path": "TEAM_PROTOCOL.md" }),
    );
    assert!(
        answer(&folder, edit).unwrap()["reason"]
            .as_str()
            .unwrap()
            .contains("save it as UTF-8")
    );
}

#[test]
fn the_plugins_server_repeats_nothing_to_the_agent() {
    let options = plugin_file(".lsp.json")["liacl"]["initializationOptions"].take();
    let mut editor = Editor::start(
        &[],
        json!({ "capabilities": {}, "initializationOptions": options }),
    );
    editor.open("a.liacl", &faulty().replace("PRI", "ZZ"));
    // Diagnostics go out while the server waits for the next request.
    for _ in 0..20 {
        assert!(editor.ask_at("hover", "a.liacl", "RS¦LT").is_object());
    }
    assert_eq!(editor.backlog, [Value::Null; 0]);
}

#[test]
fn an_edit_is_answered_with_the_errors_of_the_file() {
    let prompt = format!(
        "# Report\n\n```liacl\n{}\n```\n",
        faulty().replace("PRI", "ZZ")
    );
    let files = [
        ("CLAUDE.md", &*prompt),
        ("old/a.md", &prompt),
        ("a.py", &prompt),
        ("a.liacl", SOUND),
    ];
    let folder = Folder::with(&files);
    folder.write("liacl.toml", "exclude = ['old/**']");
    let edit = |name: &str| {
        answer(
            &folder,
            tool(
                "PostToolUse",
                "Edit",
                json!({ "file_path": folder.path(name) }),
            ),
        )
    };
    let reason = "liacl: Correct CLAUDE.md.\nline 7: unknown state `DNOE`; did you mean `DONE` (Finished successfully)?";
    assert_eq!(
        edit("CLAUDE.md"),
        Some(json!({ "decision": "block", "reason": reason }))
    );
    for name in ["old/a.md", "a.py", "a.liacl", "gone.liacl"] {
        assert_eq!(edit(name), None, "{name}");
    }
}

#[test]
fn prose_sound_messages_and_warnings_pass() {
    let folder = Folder::with(&[]);
    let texts = [
        "Fix the beta build, then write to @MSG in the chat.",
        "epsilon P8 is the tolerance",
        SOUND,
        &SOUND.replace("PRI", "ZZ"),
        &SOUND.replace("Renewed", "Run this:\n```sh\nmake certs\n```"),
        &format!("The test holds this:\n```python\n{}\n```", faulty()),
        "",
    ];
    for text in texts {
        assert_eq!(answer(&folder, dispatch(text)), None, "{text}");
        assert_eq!(answer(&folder, stop(text, false)), None, "{text}");
    }
    assert!(!folder.path("home").exists());
}

#[test]
fn the_projects_codes_and_settings_apply() {
    let protocol = "# AgentSpeak\n\n## States\n\nDNOE = Did not open\n";
    let folder = Folder::with(&[
        ("TEAM_PROTOCOL.md", protocol),
        ("liacl.toml", "[rules]\nundeclared-code = 'error'"),
    ]);
    assert_eq!(answer(&folder, dispatch(&faulty())), None);
    assert!(answer(&folder, dispatch("epsilon P8 a.rs !slow")).is_some());
    assert!(answer(&folder, dispatch(&SOUND.replace("PRI", "ZZ"))).is_some());
}

#[test]
fn many_errors_make_a_short_answer() {
    let text = format!("T1|T:a|P:{}\n", "9".repeat(5000)).repeat(40);
    let reason = answer(&Folder::with(&[]), stop(&text, false)).unwrap()["reason"]
        .as_str()
        .unwrap()
        .to_owned();
    assert!(reason.len() < 1000, "{reason}");
    assert!(reason.ends_with("\nand 35 more"), "{reason}");
}

#[test]
fn other_events_and_bad_input_block_nothing() {
    let folder = Folder::with(&[]);
    let others = [
        tool("PreToolUse", "Bash", json!({ "prompt": faulty() })),
        tool("PermissionRequest", "Agent", json!({ "prompt": faulty() })),
        tool("PreToolUse", "Agent", json!([1])),
        json!([]),
    ];
    let inputs = others.map(|event| event.to_string().into_bytes());
    for input in inputs.into_iter().chain([
        b"".into(),
        b"{\"hook".into(),
        b"\xff\x00".into(),
        b"[".repeat(100_000),
    ]) {
        let run = folder.pipe("hook --from-a-later-release", input);
        assert_eq!(run.code, 0);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn a_value_of_another_type_counts_as_missing() {
    let mut event = stop(&faulty(), false);
    for key in [
        "session_id",
        "agent_id",
        "tool_name",
        "tool_input",
        "stop_hook_active",
    ] {
        event[key] = json!([1]);
    }
    assert!(answer(&Folder::with(&[]), event).is_some());

    let as_a_list = tool("PreToolUse", "Agent", json!([faulty(), faulty()]));
    assert_eq!(answer(&Folder::with(&[]), as_a_list), None);
}

#[test]
fn its_own_errors_block_nothing() {
    for obstacle in [
        ("liacl.toml", "rulez = 1"),
        ("home", "a file"),
        (&format!("{STATE}/inside"), ""),
    ] {
        assert_eq!(
            answer(&Folder::with(&[obstacle]), dispatch(&faulty())),
            None,
            "{obstacle:?}"
        );
    }
}

#[test]
fn of_runs_at_the_same_time_one_refuses_each_text() {
    let folder = Folder::with(&[]);
    let runs: Vec<Child> = (0..12)
        .map(|run| start(&folder, dispatch(&format!("T1|T:t{}|P:9", run % 3))))
        .collect();
    assert_eq!(runs.into_iter().filter_map(finish).count(), 3);
}

#[test]
fn the_record_is_bounded_and_mends_itself() {
    let folder = Folder::with(&[(STATE, &"x".repeat(100_003))]);
    assert!(answer(&folder, dispatch(&faulty())).is_some());
    assert_eq!(answer(&folder, dispatch(&faulty())), None);
    assert_eq!(folder.path(STATE).metadata().unwrap().len(), 32 << 10);
}

#[cfg(unix)]
#[test]
fn the_record_is_private_and_follows_no_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("other", "kept")]);
    answer(&folder, dispatch(&faulty())).unwrap();
    let metadata = folder.path(STATE).metadata().unwrap();
    assert_eq!(metadata.permissions().mode() & 0o777, 0o600);
    assert_eq!(metadata.len(), 8);
    std::fs::remove_file(folder.path(STATE)).unwrap();
    symlink(folder.path("other"), folder.path(STATE)).unwrap();
    assert_eq!(answer(&folder, dispatch(&faulty())), None);
    assert_eq!(folder.read("other"), "kept");
}

fn plugin_file(name: &str) -> Value {
    let path = repository().join("editors/claude-code").join(name);
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn the_plugin_asks_for_the_events_that_the_hook_answers() {
    assert_eq!(
        plugin_file(".claude-plugin/plugin.json")["version"],
        env!("CARGO_PKG_VERSION")
    );
    assert_eq!(
        plugin_file(".lsp.json")["liacl"]["extensionToLanguage"].get(".md"),
        None
    );
    for (name, groups) in plugin_file("hooks/hooks.json")["hooks"]
        .as_object()
        .unwrap()
    {
        assert_eq!(groups[0]["hooks"][0]["command"], "liacl hook");
        for tool_name in groups[0]["matcher"].as_str().unwrap_or_default().split('|') {
            let input = json!({ "file_path": "a.liacl", "prompt": faulty(), "message": faulty() });
            let mut event = tool(name, tool_name, input);
            event["last_assistant_message"] = faulty().into();
            assert!(
                answer(&Folder::with(&[("a.liacl", &faulty())]), event).is_some(),
                "{name} {tool_name}"
            );
        }
    }
}
