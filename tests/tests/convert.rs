//! `liacl convert`, through the real binary.

use liacl_tests::{Folder, Run, repository};
use serde_json::{Value, json};

const STATUS: &str =
    "@MSG STAT P3 20270112-0840\nFROM:INF TO:PRI\n---\nSTATE: WAITING (for DNS)\n---\n@END\n";
const PROTOCOL: (&str, &str) = ("TEAM_PROTOCOL.md", "# Files\nRT = src/router.ts\n");

fn convert(to: &str, input: impl AsRef<[u8]>) -> Run {
    Folder::with(&[PROTOCOL]).pipe(&format!("convert - --to {to}"), input)
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(repository().join("tests/fixtures/valid").join(name)).unwrap()
}

fn status(body: Value) -> String {
    json!({ "type": "STAT", "priority": "P3", "time": "20270112-0840", "from": "INF", "to": "PRI", "body": body })
        .to_string()
}

#[test]
fn each_dialect_is_detected_and_has_its_keys() {
    let expected = json!({
        "dialect": "liacl", "type": "STAT", "priority": "P3", "time": "20270112-0840", "from": "INF", "to": "PRI",
        "body": { "STATE": "WAITING (for DNS)" }, "derived": { "FROM": ["INF"], "TO": ["PRI"], "STATE": ["WAITING"] },
    });
    assert_eq!(convert("json", STATUS).json(), expected);
    let expected = json!({
        "dialect": "agentspeak", "from": "api", "to": "lead", "status": "beta", "progress": 40, "tasks": [1],
        "subjects": ["RT"], "details": ">>T4-5 +lockRT", "derived": { "unblocks": [4, 5], "locks": ["RT"] },
    });
    assert_eq!(
        convert("json", "api -> lead: beta40T1 RT >>T4-5 +lockRT").json(),
        expected
    );
    let expected = json!({
        "dialect": "talc", "type": "lint", "status": "complete", "level": 1, "time": 1799743200,
        "results": [{ "key": "two words", "location": "a@b", "priority": 1 }], "values": { "id": "007" },
    });
    assert_eq!(
        convert(
            "json",
            r"T1|T:lint|S:c|TS:1799743200|R:1[V:two\ words@a\@b|1]|K:id=007"
        )
        .json(),
        expected
    );
}

#[test]
fn english_spells_out_the_teams_codes_and_steers_no_terminal() {
    let run = convert("english", "deltaT3 RT +tests\u{1b}[2J\nomega DONE\n");
    assert_eq!(
        run.stdout,
        "Done, task 3, src/router.ts: added tests\\u{1b}[2J.\n\nShutting down: nothing left to do.\n"
    );
    assert!(
        convert("english", STATUS)
            .stdout
            .starts_with("Status update from Infrastructure to ")
    );
}

#[test]
fn standard_messages_need_no_source_and_come_back_whole() {
    for (dialect, text) in [
        ("liacl", fixture("standard.liacl")),
        ("talc", fixture("log.talc")),
    ] {
        let lines: Vec<&str> = text
            .lines()
            .filter(|line| !line.starts_with(['#']) && !line.contains("{{"))
            .collect();
        let json = convert("json", lines.join("\n"));
        assert!(!json.stdout.contains("\"source\""), "{}", json.stdout);
        let filled = |text: &str| text.replace("\n\n", "\n").trim().to_owned();
        assert_eq!(
            filled(&convert(dialect, json.stdout).stdout),
            filled(&lines.join("\n"))
        );
    }
}

#[test]
fn the_source_of_a_loose_message_holds_until_a_key_changes() {
    let loose = "@msg stat p3 2027-01-12 08:40 / from: inf to: pri / state: working / @end\n";
    let mut object = convert("json", loose).json();
    assert_eq!(object["body"]["STATE"], "WORKING");
    assert_eq!(convert("liacl", object.to_string()).stdout, loose);
    object["body"]["STATE"] = "WAITING (for DNS)".into();
    assert_eq!(convert("liacl", object.to_string()).stdout, STATUS);
    // A second message behind the first does not get through.
    let run = convert(
        "talc",
        json!({ "type": "a", "source": "T1|T:a\nT1|T:b" }).to_string(),
    );
    assert_eq!(run.stdout, "T1|T:a\n");
}

#[test]
fn dressed_messages_come_back_from_the_json_of_the_first_release() {
    let liacl = |from, to, state| json!({ "type": "STAT", "priority": "P3", "time": "20270112-0840", "from": from, "to": to, "body": { "STATE": state } });
    let opening = "@MSG STAT P3 20270112-0840";
    // With whether that release kept the text as `source`.
    let stored = [
        (
            liacl("INF,", "PRI", "DONE"),
            format!("{opening}\nFROM:INF, TO:PRI\n---\nSTATE: DONE\n---\n@END"),
            false,
        ),
        (
            liacl("INF", "PRI\n—", "DONE\n—"),
            format!("{opening}\nFROM:INF TO:PRI\n—\nSTATE: DONE\n—\n@END"),
            true,
        ),
        (
            liacl("INF", "PRI---", "DONE (at last)\n**ETA:** 2h"),
            format!("{opening}\nFROM:INF TO:PRI---\nSTATE: DONE (at last)\n**ETA:** 2h\n---\n@END"),
            true,
        ),
        (
            json!({ "from": "**ui", "to": "lead", "preamble": "** betaT2" }),
            "**ui -> lead:** betaT2".into(),
            true,
        ),
        (
            json!({ "from": "api", "to": "lead", "preamble": "**deltaT6**" }),
            "api -> lead: **deltaT6**".into(),
            false,
        ),
    ];
    for (mut object, text, has_source) in stored {
        let dialect = if text.starts_with('@') {
            "liacl"
        } else {
            "agentspeak"
        };
        if has_source {
            object["source"] = text.as_str().into();
        }
        assert_eq!(convert(dialect, object.to_string()).stdout, text + "\n");
    }
}

#[test]
fn the_least_change_to_a_key_outdates_a_dressed_source() {
    let dressed = STATUS.replace(
        "STATE: WAITING (for DNS)",
        "**STATE:** DONE\nNEXT: retry -1 at 2.5",
    );
    for next in [
        "retry 1 at 2.5",
        "retry -1 at 25",
        "retry -1 at -2.5",
        "Retry -1 at 2.5",
        "retry -1 at 2. 5",
    ] {
        let mut object = convert("json", &dressed).json();
        object["body"]["NEXT"] = next.into();
        let written = convert("liacl", object.to_string()).stdout;
        assert!(written.contains(&format!("\nNEXT: {next}\n")), "{written}");
    }
}

#[test]
fn a_message_keeps_the_route_that_it_stands_under() {
    let json = convert("json", "qa -> lead:\n  deltaT1 RT. omega\n\nalphaT2\n").stdout;
    let back = convert("agentspeak", json).stdout;
    assert_eq!(
        back,
        "qa -> lead:\n  deltaT1 RT.\n\nqa -> lead: omega\nalphaT2\n"
    );
}

#[test]
fn talc_changes_level_only_when_asked() {
    let both = "T1|T:a|S:complete|NL:S:complete\nT1|S:w|T:b\nT1|T:c|S:paused\n";
    for input in [both.to_owned(), convert("json", both).stdout] {
        assert_eq!(convert("talc", &input).stdout, both);
        assert_eq!(
            convert("talc --level 0", &input).stdout,
            both.replace("S:w", "S:working")
        );
        assert_eq!(
            convert("talc --level 1", &input).stdout,
            both.replacen("S:complete", "S:c", 1)
        );
    }
    assert_eq!(convert("json --level 1", both).code, 2);
}

#[test]
fn a_faulty_message_is_placed_and_the_others_go_on() {
    let text = format!(
        "{STATUS}{}@END\n{STATUS}",
        STATUS.replace("WAITING", "WAITNIG")
    );
    let run = Folder::with(&[("a.liacl", &text)]).run("convert a.liacl --to json");
    assert_eq!((run.code, run.stdout.lines().count()), (1, 2));
    let errors: Vec<&str> = run.stderr.lines().collect();
    assert!(
        errors[0]
            .starts_with("error: a.liacl:10:8: unknown state `WAITNIG`; did you mean `WAITING`"),
        "{run:?}"
    );
    assert!(
        errors[1].starts_with("error: a.liacl:13:1: this `@END` closes no message"),
        "{run:?}"
    );
}

#[test]
fn an_excluded_log_is_still_checked_and_a_silenced_rule_is_not() {
    let settings = "exclude = ['logs/**']\n[per-file.'old/**']\nunknown-code = 'off'";
    let folder = Folder::with(&[
        ("liacl.toml", settings),
        ("logs/a.talc", "T1|T:a|P:9"),
        ("old/a.talc", "T1|T:a|P:9"),
    ]);
    assert_eq!(folder.run("convert logs/a.talc --to json").code, 1);
    assert_eq!(
        folder.run("convert old/a.talc --to json").json()["priority"],
        9
    );
}

#[test]
fn bad_json_names_its_cause_and_takes_nothing_with_it() {
    let bad = [
        ("not json", "expected a JSON object"),
        (r#"{"type": "a""#, "not valid JSON"),
        (r#"{"type": "a"#, "not valid JSON"),
        (r#"{"tpye": "a"}"#, "unknown key `tpye`"),
        (r#"{"type": "a", "type": "b"}"#, "duplicate"),
        (r#"{"type": ["a"]}"#, "expected a string"),
        (r#"{"type": "a", "level": 2}"#, "the level is 0 or 1"),
        (
            r#"{"type": "a", "id": 123456789012345678901234}"#,
            "would lose digits",
        ),
        (
            r#"{"type": "a", "text": "x\ry"}"#,
            "`text` cannot be written in TALC: a carriage return",
        ),
        (r#"{"type": "a", "priority": 9}"#, "unknown priority `9`"),
        ("{}", "lacks `T`"),
    ];
    for (line, cause) in bad {
        let run = convert("talc", format!("{line}\n{{\"type\":\"ok\"}}\n"));
        assert_eq!((run.code, run.stdout.as_str()), (1, "T1|T:ok\n"), "{line}");
        assert!(
            run.stderr.starts_with("error: -:1:1: ") && run.stderr.contains(cause),
            "{run:?}"
        );
    }
}

#[test]
fn a_bad_escape_spoils_only_its_own_object() {
    let one_line = r#"[{"type": "é"}, {"type": "a\|}"}, {"type": "ok"}]"#;
    let run = convert("talc", one_line);
    assert_eq!(run.stdout, "T1|T:é\nT1|T:ok\n");
    assert_eq!(
        run.stderr,
        "error: -:1:17: this is not valid JSON: invalid escape\n"
    );

    let spread = "{\n  \"type\": \"a\\|\",\n  \"values\": {}\n} {\"type\": \"ok\"}";
    let run = convert("talc", spread);
    assert_eq!(run.stdout, "T1|T:ok\n");
    assert_eq!(run.stderr.lines().count(), 1, "{run:?}");
}

#[test]
fn a_value_cannot_add_a_field_or_a_message() {
    let bad = [
        (
            "liacl",
            status(json!({ "STATE": "DONE", "NOTE": "x\nETA: never" })),
            "`body.NOTE[0]`",
        ),
        (
            "liacl",
            status(json!({ "STATE": "DONE", "NEXT": format!("x\n@END\n{STATUS}") })),
            "`body.NEXT`",
        ),
        (
            "liacl",
            status(json!({ "STATE": "DONE", "NEXT": "x " })),
            "read back as `\"x\"`",
        ),
        (
            "agentspeak",
            json!({ "status": "delta", "details": "tests. omega" }).to_string(),
            "`details`",
        ),
        (
            "agentspeak",
            json!({ "status": "delta", "details": "a\nT1|T:b" }).to_string(),
            "exactly one message",
        ),
        (
            "talc",
            json!({ "type": "a", "values": { "x=y": "z" } }).to_string(),
            "`values.x=y`",
        ),
    ];
    for (dialect, object, cause) in bad {
        let run = convert(dialect, object);
        assert_eq!((run.code, run.stdout.as_str()), (1, ""));
        assert!(
            run.stderr.contains("cannot be written") && run.stderr.contains(cause),
            "{run:?}"
        );
    }
    let run = convert(
        "agentspeak",
        r#"{"status":"delta","details":"T5 is next"} {"details":"?nextT"}"#,
    );
    assert_eq!(run.stdout, "delta: T5 is next\n");
    assert!(run.stderr.contains("part of the one before it"), "{run:?}");
}

#[test]
fn json_may_be_spread_out_or_a_list_or_an_a2a_message() {
    let objects = json!([{ "type": "a}" }, { "type": "b", "values": { "n": 0.5, "ok": true } }]);
    let fenced = format!("```json\n{}\n{}\n```\n", objects[0], objects[1]);
    let folder = Folder::with(&[("a.jsonl", &fenced)]);
    assert_eq!(folder.run("convert a.jsonl --to talc").code, 0);
    for level in [json!(0), json!(0.0), json!("0")] {
        let object = json!({ "type": "a", "status": "working", "level": level });
        assert_eq!(
            convert("talc", object.to_string()).stdout,
            "T1|T:a|S:working\n"
        );
    }
    for input in [
        format!("{objects}"),
        format!("{objects:#}"),
        format!("{:#}\n{:#}", objects[0], objects[1]),
    ] {
        assert_eq!(
            convert("talc", input).stdout,
            "T1|T:a}\nT1|T:b|K:n=0.5|K:ok=true\n"
        );
    }
    let a2a = json!({ "parts": [{ "type": "application/talc", "data": "T1|T:scan" }] });
    assert_eq!(convert("json", a2a.to_string()).json()["type"], "scan");
}

#[test]
fn another_dialect_is_refused_with_the_reason() {
    let by_name = Folder::with(&[("a.liacl", STATUS)]).run("convert a.liacl --to talc");
    for run in [
        by_name,
        convert("talc", STATUS),
        convert("talc", convert("json", STATUS).stdout),
    ] {
        assert_eq!((run.code, run.stdout.as_str()), (2, ""));
        assert!(
            run.stderr
                .contains("LIACL is not converted to TALC: each says things"),
            "{run:?}"
        );
    }
}

#[test]
fn markdown_gives_its_messages_without_their_prefixes() {
    let quoted: String = format!("```liacl\n{STATUS}```\n")
        .lines()
        .map(|line| format!("> {line}\n"))
        .collect();
    let text = format!("# Notes\n\n{quoted}\n```python\nT1|T:code\n```\n");
    let folder = Folder::with(&[("CLAUDE.md", &text), ("README.md", "# Nothing here")]);
    assert_eq!(folder.run("convert CLAUDE.md --to liacl").stdout, STATUS);
    assert_eq!(folder.pipe("convert - --to liacl", &text).stdout, STATUS);
    let empty = folder.run("convert README.md --to json");
    assert_eq!(
        (empty.code, empty.stderr.as_str()),
        (0, "README.md holds no message.\n")
    );
    assert_eq!(
        (
            convert("json", "All done, thanks.").code,
            convert("json", "").code
        ),
        (1, 0)
    );
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    // U+0A0D holds the bytes of a line end.
    let text = STATUS.replace("DNS", "名前 🚧 \u{a0d}");
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(unit)
            .collect::<Vec<u8>>()
    };
    let utf8 = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{}", text.trim()),
    ];
    for bytes in utf8
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        assert_eq!(convert("liacl", bytes).stdout, text);
    }
    let run = convert("talc", b"T1|T:a\nT1|T:caf\xe9\nT1|T:c");
    assert_eq!((run.code, run.stdout.as_str()), (1, "T1|T:a\nT1|T:c\n"));
    assert!(
        run.stderr
            .starts_with("error: -:2:1: this line is not valid UTF-8"),
        "{run:?}"
    );
    assert!(
        convert("talc", &utf16(u16::to_le_bytes)[2..])
            .stderr
            .contains("UTF-16 with no BOM")
    );
}
