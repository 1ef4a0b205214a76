//! Strict about content, and lenient about dress.

use liacl_tests::Folder;

use crate::{BUILDER, PROTOCOL};

/// Each case is an answer with the rules that it breaks.
fn assert_rules(format: &str, cases: &[(&str, &str)]) {
    let folder = Folder::with(&[BUILDER, PROTOCOL]);
    let mut wrong = Vec::new();
    for (answer, expected) in cases {
        let run = folder.pipe(&format!("check - --as {format} --format json"), answer);
        let findings = run.findings();
        let rules: Vec<&str> = findings
            .iter()
            .filter_map(|it| it.split(' ').nth(1))
            .collect();
        if rules.join(" ") != *expected {
            wrong.push(format!("{answer:?}: {rules:?}, not {expected:?}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

fn assert_sound(format: &str, answers: &[&str]) {
    let cases: Vec<_> = answers.iter().map(|answer| (*answer, "")).collect();
    assert_rules(format, &cases);
}

#[test]
fn dress_and_the_text_around_a_message_change_nothing() {
    assert_sound(
        "report",
        &[
            "Result: DONE\nCommits: 2",
            "commits: 2\nresult: done",
            "* __Result__: `DONE`\n* __Commits__: **2**",
            "**Result: DONE**\n**Commits: 2**",
            "1. `Result`: \"DONE\".\n2. `Commits:` 2.",
            "### Result: ✅ DONE\n### Commits: ~2",
            "✅ **Result:** [DONE]\n📦 **Commits:** 1,200",
            "## Result\n\nDONE\n\n## Commits\n\n2",
            "**Result**\nDONE\n\n**Commits:**\n2",
            "**Result** — DONE\n**Commits** - 2",
            "Result: DONE though slow\nCommits: 2",
            "My verdict is <result>DONE</result>\nCommits: 2",
            "Result: STUCK\nCommits: 0\nObstacle: `<Suspense>`",
            "Result: STUCK\nCommits: 0\nObstacle:\n\n### The key\nIt has expired.",
            "Result:DONE\r\nCommits：2\r\n",
            "Result: DONE\\_IN\\_PART\nCommits: 2",
            "<result>DONE</result> <commits>2</commits>",
            "Result: DONE (all green)\nCommits: 2 (a1b2c3d, e4f5a6b)",
            "Result: DONE — though slow\nCommits: 2 so far",
            "Result: DONE, stuck tests were fixed\nCommits: 2",
            "All set. Result: DONE, Commits: 2",
            "**Result:** DONE | **Commits:** 2",
            "Result: STUCK. Obstacle: no key. Really none.\nCommits: 0",
            "Here it is.\n\nTests: 14 of 14\nResult: DONE\nFiles: a.ts\nCommits: 2\n\nAnything else?",
            "```\nResult: DONE\nCommits: 2\n```",
            "Done:\n\n```yaml\nresult: DONE\ncommits: 2\n```",
            "Result: DONE\nCommits: 2\nWorries:",
            "Result: DONE\nCommits: 2\n\nIn short:\nResult: DONE",
            "Result: STUCK\nCommits: 0\nObstacle:\n\nThe key has expired.\n\nI need a new one.",
            "Result: STUCK\nCommits: 0\nObstacle:\nError: ENOENT",
            "Result: STUCK\nCommits: 0\nObstacle:\n```\nexit 1\n```",
            "- Result: STUCK\n- Commits: 0\n- Obstacle:\n  - a key\n  - a host",
            "Result: STUCK\nCommits: 0\nObstacle: $DEPLOY_KEY",
        ],
    );
}

#[test]
fn a_key_in_a_log_a_list_or_a_quote_is_no_field() {
    assert_sound(
        "report",
        &[
            "Result: DONE\nCommits: 2\n\n```\nresult: 500\n```",
            "Result: DONE\nCommits: 2\n\n```json\nresult: {\n```",
            "Result: DONE\nCommits: 2\nWorries:\n  - Result: flaky on Windows",
            "Result: DONE\nCommits: 2\n\n### Changes\n- `result`: a new column",
            "Result: DONE\nCommits: 2\n\n**Commits:**\n- a1b2c3d the fix",
            "> Result: FINE\n\nResult: DONE\nCommits: 2",
            "Result: DONE\nCommits: 2\nWorries: the last run said, Result: unknown",
            "## Commits\n\nI made some.\n\nResult: DONE\nCommits: 2",
        ],
    );
}

#[test]
fn wrong_content_is_found() {
    assert_rules(
        "report",
        &[
            ("", "missing-field"),
            ("Looks good, ship it!", "missing-field"),
            ("> Result: DONE\n> Commits: 2", "missing-field"),
            ("Result: DONE", "missing-field"),
            ("Result:\nCommits: 2", "missing-field"),
            (
                "Result: DONE | DONE_IN_PART | STUCK\nCommits: 2",
                "missing-field",
            ),
            ("Result: DONE\nCommits: <number>", "missing-field"),
            ("Result: DONE\nCommits: 2\n...", ""),
            ("Result: DONE\n...", "missing-field"),
            ("Result: STUCK\nCommits: 0", "missing-field"),
            (
                "Result: stuck\nCommits: 0\nObstacle: <what you wait for>",
                "missing-field",
            ),
            (
                "- Result: STUCK\n- Obstacle:\n- Commits: 0",
                "missing-field",
            ),
            ("Result: FINISHED\nCommits: 2", "unknown-code"),
            ("Result: NOT DONE\nCommits: 2", "unknown-code"),
            ("Result: DONE IN PART\nCommits: 2", "unknown-code"),
            ("Result: DONE WITH WORRIES\nCommits: 2", "unknown-code"),
            ("Result: Stuck tests are fixed\nCommits: 2", "unknown-code"),
            ("Result: DONE\nResult: FINE\nCommits: 2", "unknown-code"),
            ("Result: DONE\nCommits: 2027-01-02", "invalid-value"),
            ("Result: DONE-ish\nCommits: 2", "unknown-code"),
            (
                "Result: DONE_MOSTLY\nCommits: two",
                "unknown-code invalid-value",
            ),
            ("Result: DONE\nCommits: 3fa9c21", "invalid-value"),
            ("Result: DONE or STUCK\nCommits: 2", "invalid-value"),
            ("Result: DONE/DONE_IN_PART\nCommits: 2", "invalid-value"),
            (
                "Result: DONE\nCommits: 2\nResult: DONE_IN_PART",
                "invalid-value",
            ),
            (
                "Result: DONE\n<!-- liacl:format report -->\nResult: DONE",
                "missing-field",
            ),
        ],
    );
}

#[test]
fn an_agent_with_two_formats_is_judged_by_the_one_that_it_meant() {
    assert_rules(
        "auditor",
        &[
            ("# Audit clean\nFiles: 3", ""),
            ("**AUDIT CLEAN** ✅\n\nFiles: 3", ""),
            ("Files: 3\n\nAUDIT CLEAN: nothing to add", ""),
            (
                "## AUDIT DIRTY (2)\nProblems:\n\n1. a.ts: leak\n2. b.ts: race",
                "",
            ),
            ("## AUDIT DIRTY\nProblems: a.ts leaks", ""),
            ("## AUDIT DIRTY\nProblems:\n\n### Grave\n- a leak", ""),
            ("## AUDIT DIRTY\n**Problems:**\n\n**Grave:**\n- a leak", ""),
            (
                "## AUDIT DIRTY\n**Problems:**\n\n**Grave:**",
                "missing-field",
            ),
            ("## AUDIT DIRTY\nProblems: none", "missing-field"),
            (
                "## AUDIT DIRTY\n**Problems:**\n\nNice work.",
                "missing-field",
            ),
            (
                "## AUDIT DIRTY\n**Problems:**\n- {file}: {problem}",
                "missing-field",
            ),
            ("## AUDIT DIRTY\nFiles: 3", "missing-field"),
            ("## AUDIT CLEAM\nFiles: 3", "missing-field"),
            (
                "Audit clean, except for one file.\nFiles: 3",
                "missing-field",
            ),
        ],
    );
}

#[test]
fn signs_and_tags_are_content() {
    assert_rules(
        "tick",
        &[
            (
                "Mode: fine\n\n===TICK===\nMODE: IDLE\nJobs left: 0\n===END===\nMode: off",
                "",
            ),
            ("===TICK===\nMODE: IDLE\nJOBS_LEFT: 0", "missing-field"),
            ("TICK\nMODE: IDLE\nJOBS_LEFT: 0\n===END===", "missing-field"),
        ],
    );
    assert_rules(
        "vote",
        &[
            ("<vote><choice>NO</choice><why>Too slow</why></vote>", ""),
            (
                "<vote>\n<choice>\nNO\n</choice>\n<why>\nChoice: hard\n\nIt is <b>slow</b></why>\n</vote>",
                "",
            ),
            (
                "<vote><choice>MAYBE</choice><why>Unsure</why></vote>",
                "unknown-code",
            ),
            (
                "<vote>\n<choice>NO</choice>\n<why></why>\n</vote>",
                "missing-field",
            ),
            ("<vote>\n<choice>NO\n<why>Slow</why>\n</vote>", "syntax"),
        ],
    );
    assert_rules(
        "end",
        &[
            ("All of it works. [FINISHED]", ""),
            ("Finished.", "missing-field"),
        ],
    );
}

#[test]
fn a_fix_is_a_guess_and_never_the_opposite() {
    let folder = Folder::with(&[BUILDER]);
    let fixed = |result: &str, flags: &str| {
        let answer = format!("Result: {result}\nCommits: 1\n");
        let run = folder.pipe(&format!("check - --as report --fix {flags}"), answer);
        run.stdout.lines().next().unwrap().replace("Result: ", "")
    };
    assert_eq!(fixed("DNOE", ""), "DNOE");
    assert_eq!(
        fixed("**DNOE** (really)", "--unsafe-fixes"),
        "**DONE** (really)"
    );
    assert_eq!(fixed("done in part", "--unsafe-fixes"), "DONE_IN_PART");
    for kept in ["UNDONE", "NOT DONE", "NOT_DONE", "NONE", "UNSTUCK"] {
        assert_eq!(fixed(kept, "--unsafe-fixes"), kept);
    }
}

#[test]
fn a_wrong_name_or_a_folder_is_refused_with_the_cause() {
    let folder = Folder::with(&[BUILDER]);
    for (arguments, cause) in [
        (
            "- --as reprot",
            "no format is called `reprot`; use `report`",
        ),
        ("--as report", ". is a folder"),
    ] {
        let run = folder.run(&format!("check {arguments}"));
        assert_eq!(run.code, 2);
        assert!(run.stderr.contains(cause), "{run:?}");
    }
}
