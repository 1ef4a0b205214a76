//! `check`: its reports, its exit status and the settings that it reads.

use liacl_tests::{Folder, repository};
use serde_json::json;

use crate::{LOOSE, STANDARD};

#[test]
fn the_text_report_shows_the_place_and_what_to_write() {
    let run = Folder::with(&[("a.talc", "T1|T:🚀|P:high")]).run("check");
    let expected = "\
error[unknown-code]: unknown priority `high`
 --> a.talc:1:10
  |
1 | T1|T:🚀|P:high
  |           ^^^^ did you mean `1` (High)?

Checked 1 file and 1 message: 1 error.
";
    assert_eq!(run.code, 1);
    assert_eq!(run.stdout, expected);
}

#[test]
fn the_json_report_has_its_promised_keys() {
    let report = Folder::with(&[])
        .pipe("check - --format json", "\u{feff}T1|T:🚀|P:high")
        .json();
    let finding = json!({
        "path": "-", "line": 1, "column": 10, "end_line": 1, "end_column": 14, "rule": "unknown-code", "severity": "error",
        "message": "unknown priority `high`; did you mean `1` (High)?", "fixes": [{ "title": "Change to `1`", "safe": false }],
    });
    assert_eq!(
        report,
        json!({ "files": 1, "messages": 1, "fixed": 0, "findings": [finding], "notes": [], "unchecked": [], "failures": [] })
    );
}

#[test]
fn the_readme_shows_what_the_example_gives() {
    let example = std::fs::read_to_string(repository().join("examples/handoff.liacl")).unwrap();
    let run =
        Folder::with(&[("examples/handoff.liacl", &example)]).run("check examples/handoff.liacl");
    assert!(
        run.stdout
            .ends_with("Checked 1 file and 3 messages: 3 errors.\n")
    );
    let second = run.stdout.split("\n\n").nth(1).unwrap();
    assert!(
        std::fs::read_to_string(repository().join("README.md"))
            .unwrap()
            .contains(second),
        "{second}"
    );
}

#[test]
fn exit_codes() {
    let folder = Folder::with(&[
        ("warn.talc", "T1|T:a|S:odd"),
        ("hint.liacl", LOOSE),
        ("bad.talc", "T1"),
    ]);
    for (arguments, code) in [
        ("check warn.talc", 0),
        ("check warn.talc --deny-warnings", 1),
        ("check hint.liacl --hints --deny-warnings", 0),
        ("check bad.talc", 1),
        ("check bad.talc gone.talc", 2),
        ("check --fromat json", 2),
        ("", 2),
    ] {
        assert_eq!(folder.run(arguments).code, code, "{arguments}");
    }
    let run = folder.run("check gone.talc bad.talc");
    assert!(
        run.stderr.starts_with("error: cannot read gone.talc: "),
        "{run:?}"
    );
    assert!(run.stdout.contains("missing-field"), "{run:?}");
}

#[test]
fn a_named_file_is_read_by_its_name_and_can_be_excluded() {
    let part = r#"{"type": "application/talc", "data": "T1|T:a|P:9"}"#;
    let folder = Folder::with(&[
        ("log.jsonl", part),
        ("notes.txt", "T1|T:a|P:9"),
        ("old/a.talc", "T1"),
        ("liacl.toml", "exclude = ['old/**']"),
    ]);
    assert_eq!(folder.run("check --format json").json()["files"], 0);
    let run = folder.run("check --format json notes.txt log.jsonl old/a.talc ./notes.txt");
    assert_eq!(
        run.findings(),
        ["log.jsonl:1:48 unknown-code", "notes.txt:1:10 unknown-code"]
    );
}

#[test]
fn broken_settings_name_their_line_and_the_nearest_name() {
    for (settings, message) in [
        (
            "\ntokeniser = 'o200k'",
            "liacl.toml:2: unknown key `tokeniser`; did you mean `tokenizer`?",
        ),
        (
            "tokenizer = 'cl100'",
            "liacl.toml:1: unknown value `cl100`; did you mean `cl100k`?",
        ),
        (
            "[per-file.'a/*']\n\nfiler = 'off'",
            "liacl.toml:3: unknown rule `filer`; did you mean `filler`?",
        ),
        (
            "[rules]\nfiller = 'warn'",
            "liacl.toml:2: unknown value `warn`; did you mean `warning`?",
        ),
        (
            "[required]\nTSAK = []",
            "liacl.toml:2: unknown message type `TSAK`; did you mean `TASK`?",
        ),
        ("exclude = ['a/[']", "liacl.toml:1: `a/[` is no glob"),
        (
            "protocol = ['gone.md']",
            "liacl.toml:1: the protocol file `gone.md` does not exist",
        ),
        ("[budgets]\nmessage = 'ten'", "expected a number of tokens"),
        ("[rules", "liacl.toml:1: "),
    ] {
        let folder = Folder::with(&[("liacl.toml", settings), ("a.liacl", LOOSE)]);
        let run = folder.run("check --fix --hints");
        assert_eq!(run.code, 2, "{run:?}");
        assert!(run.stderr.contains(message), "{run:?}");
        assert!(run.stdout.is_empty(), "{run:?}");
        assert_eq!(folder.read("a.liacl"), LOOSE);
    }
}

#[test]
fn a_file_that_is_no_text_gets_one_finding_that_names_the_cause() {
    for (bytes, cause) in [
        (&b"ok\ncaf\xe9"[..], "not UTF-8 (byte 0xE9 on line 2)"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "binary"),
        (b"T\x001\x00|\x00", "UTF-16 with no BOM"),
        (b"\xff\xfe\0\0T\0\0\0", "UTF-32"),
        (b"\xff\xfeT\0\0\xd8", "not valid UTF-16"),
    ] {
        let folder = Folder::with(&[("b.liacl", STANDARD)]);
        folder.write("a.liacl", bytes);
        let run = folder.run("check --fix --format json");
        assert_eq!(run.findings(), ["a.liacl:1:1 syntax"]);
        assert_eq!(run.json()["messages"], 1);
        assert!(run.stdout.contains(cause), "{run:?}");
        assert!(folder.run("fmt").stderr.contains(cause), "{run:?}");
        assert_eq!(std::fs::read(folder.path("a.liacl")).unwrap(), bytes);
    }
}

#[test]
fn a_files_control_characters_never_reach_the_terminal() {
    let folder = Folder::with(&[
        ("a.talc", "T1|P:\u{1b}]0;x\u{7}|T:a|NL:\u{1b}[2J\u{202e}"),
        ("CLAUDE.md", "# \u{1b}[31m\n\nAB = \u{1b}[2Jx LIACL"),
    ]);
    for arguments in [
        "check --hints",
        "check --format github",
        "tokens --sections",
        "codes",
        "card",
    ] {
        let output = folder
            .command(arguments)
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(text.contains("\\u{1b}"), "{text}");
        assert!(
            !["\u{1b}[2J", "\u{1b}]", "\u{7}", "\u{202e}"]
                .iter()
                .any(|raw| text.contains(raw)),
            "{text}"
        );
    }
}

#[test]
fn colour_follows_no_color() {
    let folder = Folder::with(&[("a.talc", "T1")]);
    let has_colour = |variable: &str| {
        folder
            .command("check")
            .env("CLICOLOR_FORCE", "1")
            .env(variable, "1")
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(has_colour("OTHER"));
    assert!(!has_colour("NO_COLOR"));
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = Folder::with(&[("a.talc", &"T1|T:a|S:odd\n".repeat(2000))]);
    let mut child = folder.command("check").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(0));
    assert_eq!(output.stderr, b"");
}

#[test]
#[cfg(unix)]
fn links_that_loop_and_files_that_are_not_regular() {
    let folder = Folder::with(&[
        ("CLAUDE.md", "@./pipe.md\n"),
        ("liacl.toml", "[budgets]\n'CLAUDE.md' = 99"),
    ]);
    std::os::unix::fs::symlink(".", folder.path("loop")).unwrap();
    std::os::unix::fs::symlink("self.md", folder.path("self.md")).unwrap();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(folder.path("pipe.md"))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(
        folder.run("check --format json").findings(),
        ["CLAUDE.md:1:1 broken-pointer"]
    );
    assert!(
        folder
            .run("check pipe.md")
            .stderr
            .contains("not a regular file")
    );
}
