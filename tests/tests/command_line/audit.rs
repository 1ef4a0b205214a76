//! `liacl audit` on records in Claude Code's shapes. `tests/packaging/claude_code.py` runs it on real ones.

use liacl_tests::Folder;
use serde_json::{Value, json};

const TESTER: (&str, &str) = (
    ".claude/agents/tester.md",
    "<!-- liacl:format run -->\nOutcome: GREEN | RED\nRuns: <number>",
);
const SOUND: &str = "Outcome: GREEN\nRuns: 3";

fn call(id: &str, tool: &str, input: Value) -> Value {
    let block = json!({ "type": "tool_use", "id": id, "name": tool, "input": input });
    json!({ "type": "assistant", "message": { "content": [block] } })
}

fn brief(id: &str, prompt: &str) -> Value {
    call(
        id,
        "Agent",
        json!({ "subagent_type": "tester", "prompt": prompt }),
    )
}

fn result(id: &str, text: &str, status: &str) -> Value {
    let content =
        json!([{ "type": "text", "text": text }, { "type": "text", "text": "agentId: a1" }]);
    let block = json!({ "type": "tool_result", "tool_use_id": id, "content": content });
    let details = json!({ "status": status, "agentId": format!("agent-{id}") });
    json!({ "type": "user", "message": { "content": [block] }, "toolUseResult": details })
}

fn said(text: &str) -> Value {
    json!({ "type": "user", "message": { "content": text } })
}

fn in_subagent(mut record: Value, agent_id: &str) -> Value {
    (record["isSidechain"], record["agentId"]) = (true.into(), agent_id.into());
    record
}

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

/// Each agent as `name messages valid faulty prose`, by name.
fn counts(report: &Value) -> Vec<String> {
    let row = |it: &Value| {
        let name = it["name"].as_str().unwrap();
        format!(
            "{name} {} {} {} {}",
            it["messages"], it["valid"], it["faulty"], it["prose"]
        )
    };
    let mut rows: Vec<String> = report["agents"]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect();
    rows.sort();
    rows
}

fn own_folder(folder: &Folder) -> String {
    let root = folder
        .path("")
        .to_str()
        .unwrap()
        .trim_end_matches('/')
        .to_owned();
    format!(
        "home/.claude/projects/{}",
        root.replace(|c: char| !c.is_ascii_alphanumeric(), "-")
    )
}

#[test]
fn each_message_of_this_project_is_counted_once_and_judged() {
    let folder = Folder::with(&[TESTER]);
    let notice = "<task-notification>\n<task-id>agent-4</task-id>\n<status>completed</status>\n\
        <result>Outcome: RED &lt;flaky&gt;\nRuns: 1</result>\n</task-notification>";
    let session = [
        said("Run the tests."),
        brief("1", "Test the cart."),
        json!({ "type": "progress", "data": { "message": brief("9", "Nested.") } }),
        result("1", SOUND, "completed"),
        brief("2", "Test the cart."),
        result("2", "Outcome: BLUE\nRuns: 3", "completed"),
        brief("3", "Test the till."),
        result(
            "3",
            "Thanks for asking! In order to be sure I ran all of them.",
            "completed",
        ),
        brief("4", "Test the shelf."),
        result("4", "Started.", "async_launched"),
        json!({ "type": "queue-operation", "content": notice }),
        said(notice),
    ];
    let subagent = [
        said("Test the cart."),
        call("5", "SubagentHandback", json!({ "message": SOUND })),
    ];
    let own = own_folder(&folder);
    folder.write(&format!("{own}/one.jsonl"), lines(&session));
    folder.write(&format!("{own}/resumed.jsonl"), lines(&session));
    folder.write(
        &format!("{own}/one/subagents/a.jsonl"),
        lines(&subagent.map(|it| in_subagent(it, "agent-1"))),
    );
    let compaction = in_subagent(brief("6", "Summarise."), "acompact-1");
    folder.write(
        &format!("{own}/one/subagents/b.jsonl"),
        lines(&[compaction]),
    );
    folder.write(
        "home/.claude/projects/-other/two.jsonl",
        lines(&[brief("7", "Elsewhere.")]),
    );

    let report = folder
        .run("audit --format json --tokenizer o200k --price 1000000")
        .json();
    assert_eq!(counts(&report), ["lead 4 0 0 4", "tester 4 2 1 1"]);
    let tester = &report["agents"][0];
    let findings = json!([{ "rule": "missing-field", "messages": 1 }, { "rule": "unknown-code", "messages": 1 }]);
    assert_eq!(
        (&tester["findings"], &tester["ignored_format"]),
        (&findings, &json!(1))
    );
    assert!(tester["filler"].as_u64().unwrap() > 0);

    let texts = [
        "Test the cart.",
        "Test the cart.",
        "Test the till.",
        "Test the shelf.",
    ];
    let o200k = tiktoken_rs::o200k_base().unwrap();
    let tokens: usize = texts.iter().map(|it| o200k.encode_ordinary(it).len()).sum();
    assert_eq!(report["agents"][1]["tokens"], tokens);
    assert_eq!(report["agents"][1]["cost"], tokens as f64);
    assert_eq!(report["costliest"][0]["line"], 8);
}

#[test]
fn a_teammates_message_counts_once_wherever_it_is_recorded() {
    let folder = Folder::with(&[]);
    let arrival = "<teammate-message teammate_id=\"ada\" summary=\"a > b\">\nT1|T:result|P:9\n</teammate-message>\n\
        <teammate-message teammate_id=\"ada\">\n{\"type\":\"idle_notification\"}\n</teammate-message>";
    let session = [
        call(
            "1",
            "Agent",
            json!({ "name": "ada", "team_name": "crew", "prompt": "Join us." }),
        ),
        call(
            "2",
            "SendMessage",
            json!({ "to": "ada", "message": "T1|T:build" }),
        ),
        call(
            "3",
            "SendMessage",
            json!({ "type": "message", "recipient": "ada", "content": "T1|T:build" }),
        ),
        call(
            "4",
            "SendMessage",
            json!({ "to": "ada", "message": { "type": "shutdown_request" } }),
        ),
        said(arrival),
        said("What is `<teammate-message teammate_id=\"bo\">Hi</teammate-message>`?"),
    ];
    let letter =
        |from: &str, text: &str| json!({ "from": from, "text": text, "timestamp": "2027-01-01" });
    let for_ada = json!([
        letter("team-lead", "Join us."),
        letter("team-lead", "T1|T:build"),
        letter("team-lead", "T1|T:build")
    ]);
    let for_lead = json!([
        letter("ada", "T1|T:result|P:9"),
        letter("ada", "Only here."),
        letter("ada", r#"{"type":"idle"}"#)
    ]);
    folder.write(
        &format!("{}/one.jsonl", own_folder(&folder)),
        lines(&session),
    );
    folder.write(
        "home/.claude/teams/crew/inboxes/ada.json",
        for_ada.to_string(),
    );
    folder.write(
        "home/.claude/teams/crew/inboxes/team-lead.json",
        for_lead.to_string(),
    );
    folder.write(
        "home/.claude/teams/other/inboxes/bo.json",
        json!([letter("cy", "Hi.")]).to_string(),
    );

    let report = folder.run("audit --format json").json();
    assert_eq!(counts(&report), ["ada 2 0 1 1", "lead 3 2 0 1"]);
    let inbox = folder
        .run("audit home/.claude/teams/other --format json")
        .json();
    assert_eq!(counts(&inbox), ["cy 1 0 0 1"]);
}

#[test]
fn the_usage_of_a_response_is_its_largest() {
    let line = |output: u32| {
        let mut record = brief("1", "Go.");
        record["message"]["id"] = "response".into();
        record["message"]["usage"] =
            json!({ "input_tokens": 5, "cache_read_input_tokens": 90, "output_tokens": output });
        record
    };
    let report = Folder::with(&[]).pipe(
        "audit - --format json",
        lines(&[line(2), line(40), line(7)]),
    );
    assert_eq!(
        report.json()["agents"][0]["usage"],
        json!({ "input": 95, "output": 40 })
    );
}

#[test]
fn what_cannot_be_read_is_counted_and_skipped() {
    let folder = Folder::with(&[]);
    let whole = lines(&[brief("1", "Half a face: HALF.")]).replace("HALF", "\\ud83d");
    let too_long = lines(&[said(&"x".repeat(17 << 20))]);
    let text = format!(
        "\u{feff}{whole}\r\n{{\"type\":\"new-kind\"}}\n7\n{too_long}{}",
        &whole[..40]
    );
    let run = folder.pipe("audit - --format json", &text);
    assert_eq!(run.json()["messages"], 1);
    assert_eq!(
        run.json()["lines"],
        json!({ "understood": 1, "cut_off": 2, "unknown": 2 })
    );
    assert!(
        folder
            .pipe("audit -", &text)
            .stdout
            .ends_with("Skipped 2 cut-off lines and 2 unknown lines.\n")
    );

    let cut_inbox = folder
        .pipe(
            "audit - --format json",
            r#"[{"from": "ada", "text": "Hi."}, {"from": "#,
        )
        .json();
    assert_eq!(
        (&cut_inbox["messages"], &cut_inbox["lines"]["cut_off"]),
        (&json!(1), &json!(1))
    );
    assert!(
        folder
            .pipe("audit -", "{\"a\": 1}")
            .stdout
            .starts_with("No line was understood.")
    );
    for (arguments, cause) in [
        ("audit", "there is no transcript"),
        ("audit gone.jsonl", "cannot read gone.jsonl"),
    ] {
        let run = folder.run(arguments);
        assert_eq!((run.code, run.stdout.as_str()), (2, ""));
        assert!(run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn text_is_printed_only_where_asked_and_cannot_steer_the_terminal() {
    let folder = Folder::with(&[TESTER]);
    let session = lines(&[
        brief("1", "The secret is \u{1b}[2J swordfish."),
        result("1", "Outcome: swordfish", "completed"),
    ]);
    folder.write("one.jsonl", session);
    let expected = "\
2 messages in 1 file: 14 tokens (cl100k), $0.0002
10  ████████████████████  lead  1 message: 1 prose
                            $0.0001
 4  ████████              tester  1 message: 1 faulty
                            $0.0001; missing-field in 1, unknown-code in 1

The costliest messages:
10  brief from lead to tester  one.jsonl:1
 4  answer from tester to lead  one.jsonl:2
";
    assert_eq!(
        folder
            .run("audit one.jsonl --tokenizer cl100k --price 15")
            .stdout,
        expected
    );
    assert!(
        !folder
            .run("audit one.jsonl --format json")
            .stdout
            .contains("swordfish")
    );
    let shown = folder.run("audit one.jsonl --show-text").stdout;
    assert!(
        shown.contains("│ The secret is \\u{1b}[2J swordfish."),
        "{shown}"
    );
}

#[test]
fn check_points_to_audit() {
    let inbox = json!([{ "from": "ada", "text": "Hi.", "timestamp": "2027-01-01" }]).to_string();
    let transcript = lines(&[json!({ "type": "summary" }), said("Go.")]);
    let folder = Folder::with(&[
        ("a.jsonl", &transcript),
        ("b.json", &inbox),
        ("c.jsonl", "{\"type\":\"user\"}"),
    ]);
    let run = folder.run("check a.jsonl b.json c.jsonl --deny-warnings --format json");
    assert_eq!(run.code, 0);
    assert_eq!(
        run.notes(),
        ["a.jsonl:1:1 unread-text", "b.json:1:1 unread-text"]
    );
    assert!(run.stdout.contains("liacl audit"));
}
