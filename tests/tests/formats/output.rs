//! `convert`, the card, and the commands that must leave a template alone.

use liacl_tests::Folder;
use serde_json::{Value, json};

use crate::{BUILDER, PROTOCOL};

fn converted(input: &str) -> Vec<Value> {
    let run = Folder::with(&[BUILDER, PROTOCOL]).pipe("convert - --to json", input);
    assert_eq!((run.code, run.stderr.as_str()), (0, ""), "{input}");
    let lines = run.stdout.lines();
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn json_has_standard_keys_and_values_and_loses_nothing() {
    let answer = "So far:\n\n- result: **stuck** (since noon)\n- Tests: 3 red\n- COMMITS: 1,200\n\
        - Obstacle: The key\n  has expired.\n\n  Ask ops.\n\nBye.";
    let expected = json!({
        "format": "report",
        "fields": { "Result": "STUCK", "Commits": 1200, "Obstacle": "The key\nhas expired.\n\nAsk ops." },
        "notes": { "Result": "(since noon)" },
        "other": { "Tests": "3 red" },
    });
    assert_eq!(converted(&answer.replace('\n', "\r\n")), converted(answer));
    assert_eq!(converted(answer), [expected]);

    let loose =
        converted("Result: DONE\nIt is not deployed.\nCommits: 2\n  - a1 the fix\n  - b2 its test");
    assert_eq!(loose[0]["text"], json!(["It is not deployed."]));
    assert_eq!(loose[0]["notes"]["Commits"], "- a1 the fix\n- b2 its test");

    let list = converted("## AUDIT DIRTY\nProblems:\n- a.ts: leak\n  - twice\n- b.ts: race");
    assert_eq!(
        list[0]["fields"]["Problems"],
        json!(["a.ts: leak\n- twice", "b.ts: race"])
    );
}

#[test]
fn a_log_gives_each_of_its_messages_in_order() {
    let round = "Working.\n===TICK===\nMODE: RUNNING\nJOBS_LEFT: 2\n===END===\n\
        Result: DONE\nCommits: 1\n\nResult: DONE\nCommits: 2\nT1|T:ping\n\
        ## AUDIT CLEAN\nFiles: 3\n## AUDIT DIRTY\nProblems:\n- a leak\n";
    // It is longer than one read, so it is cut into batches.
    let found = converted(&round.repeat(1500));
    let name = |object: &Value| object.get("format").unwrap_or(&object["dialect"]).clone();
    let expected = ["tick", "report", "report", "talc", "clean", "dirty"].repeat(1500);
    assert_eq!(found.iter().map(name).collect::<Vec<_>>(), expected);
}

#[test]
fn a_faulty_message_is_not_converted() {
    let folder = Folder::with(&[BUILDER]);
    for (input, to, code, error) in [
        (
            "Result: DONE\nCommits: few",
            "json",
            1,
            "2:10: `few` is no number",
        ),
        (
            "Result: DONE\nCommits: 1\nResult: DONE_IN_PART",
            "json",
            1,
            "is both",
        ),
        ("Result: DONE", "json", 1, "holds no message"),
        (
            "Result: DONE\nCommits: 1",
            "liacl",
            2,
            "a team's format is not converted to LIACL",
        ),
    ] {
        let run = folder.pipe(&format!("convert - --to {to}"), input);
        assert_eq!((run.code, run.stdout.as_str()), (code, ""), "{run:?}");
        assert!(run.stderr.contains(error), "{run:?}");
    }
}

#[test]
fn the_card_has_each_format_and_a_pasted_one_is_kept_current() {
    let pasted = (
        "CLAUDE.md",
        "<!-- liacl:card -->\nold\n<!-- /liacl:card -->\n",
    );
    let folder = Folder::with(&[BUILDER, pasted]);
    let card = "Format report from builder, a line each: Result: DONE|DONE_IN_PART|STUCK; Commits: number; \
        Worries: text (optional); Obstacle: text (if Result is STUCK)\n";
    assert_eq!(folder.run("card").stdout, card);
    folder.run("check --fix");
    assert!(folder.read("CLAUDE.md").contains(card));
    assert_eq!(folder.run("check --deny-warnings").code, 0);
}

#[test]
fn a_remark_on_need_counts_anywhere_but_in_a_placeholder_or_between_values() {
    for (value, understood) in [
        ("(optional) <why>", "text (optional)"),
        ("*(optional)* YES | NO", "YES|NO (optional)"),
        ("<number> (optional) (of files)", "number (optional)"),
        ("<why> (if Gate is SHUT) in brief", "text (if Gate is SHUT)"),
        ("YES (if all is well) | NO", "YES|NO"),
        ("<cause (if known) and cure>", "text"),
    ] {
        let template = format!("<!-- liacl:format gate -->\nGate: OPEN | SHUT\nMore: {value}\n");
        let card = Folder::with(&[("CLAUDE.md", &template)]).run("card").stdout;
        assert!(card.ends_with(&format!("More: {understood}\n")), "{card}");
    }
}

#[test]
fn nothing_rewrites_a_template() {
    let text = "<!-- liacl:format note -->\n- Please note that: <text>\n- Reason: basically in order to explain\n\n\
        <!-- liacl:format GATE -->\n@MSG GATE {priority} {timestamp} / FROM:{a} TO:{b} / OPEN: YES | NO / @END\n";
    let folder = Folder::with(&[("CLAUDE.md", text)]);
    assert_eq!(folder.run("compress --level terse CLAUDE.md").stdout, text);
    folder.run("fmt");
    folder.run("check --hints --fix --unsafe-fixes");
    assert_eq!(folder.read("CLAUDE.md"), text);
}

#[test]
fn compress_shortens_the_free_text_of_an_example_and_no_value() {
    let example = "```report\nResult: DONE\nCommits: 1\nWorries: I ran it twice.\n```\n";
    let folder = Folder::with(&[BUILDER, ("CLAUDE.md", example)]);
    let run = folder.run("compress --level terse CLAUDE.md");
    assert_eq!(run.stdout, example.replace("I ran", "Ran"));
}

#[test]
fn a_format_that_no_hook_would_see_gets_a_note() {
    let text = "<!-- liacl:format run from=tester -->\nOutcome: GREEN | RED\n";
    let folder = Folder::with(&[("docs/runs.md", text)]);
    assert_eq!(
        folder.run("check --format json").notes(),
        ["docs/runs.md:1:1 syntax"]
    );
    folder.write("liacl.toml", "protocol = ['docs/runs.md']");
    assert_eq!(folder.run("check --format json").notes(), [""; 0]);
    assert_eq!(folder.pipe("check - --as tester", "Outcome: RED").code, 0);
}
