//! A team's formats in the editor.

use liacl_tests::editor::Editor;
use serde_json::{Value, json};

use crate::each;

const WORKER: (&str, &str) = (
    ".claude/agents/tester.md",
    "<!-- liacl:format run -->\n```markdown\n## TEST RUN\n- **Outcome:** GREEN | NEEDS_RERUN\n- **Runs:** <number>\n\
     - **Cause:** <text> (if Outcome is NEEDS_RERUN)\n```\n\nSay GREEN only if all pass.\n",
);
const LEAD: (&str, &str) = (
    ".claude/commands/lead.md",
    "After `## TEST RUN`: on NEEDS_RERUN, ask again. On GREEN, merge. Keep logs/NEEDS_RERUN.\n\n\
     ```sh\ngrep NEEDS_RERUN out; echo GREEN\n```\n\n```run\n# Test run\noutcome: needs_rerun\nRuns: 1\nCause: a flake\n```\n",
);
const UNRELATED: (&str, &str) = ("CLAUDE.md", "Buttons are GREEN.\n");

fn rename(editor: &mut Editor, name: &str, needle: &str, new_name: &str) -> Value {
    let params = json!({ "position": editor.position_of(name, needle), "newName": new_name });
    editor.try_request("textDocument/rename", editor.about(name, params))
}

/// The text that each item would write.
fn completions(editor: &mut Editor, text: &str) -> Vec<String> {
    editor.open("AGENTS.md", &text.replace('¦', ""));
    let found = editor.ask_at("completion", "AGENTS.md", text);
    editor.close("AGENTS.md");
    let items = found.as_array().into_iter().flatten();
    items
        .map(|it| it["textEdit"]["newText"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_value_is_explained_and_leads_to_its_template_and_its_uses() {
    let mut editor = Editor::with(&[WORKER, LEAD, UNRELATED]);
    editor.open(LEAD.0, LEAD.1);
    for (needle, expected) in [
        ("on NEEDS¦_RERUN", "With it, a message needs Cause."),
        ("out¦come:", "Required. It holds GREEN or NEEDS_RERUN."),
        ("Ca¦use", "Needed if Outcome is NEEDS_RERUN."),
        ("TEST¦ RUN", "declared in .claude/agents/tester.md"),
    ] {
        let hover = editor.ask_at("hover", LEAD.0, needle);
        assert!(
            hover["contents"]["value"]
                .as_str()
                .unwrap()
                .contains(expected),
            "{hover}"
        );
    }

    let definition = editor.ask_at("definition", LEAD.0, "on NEEDS¦_RERUN");
    assert_eq!(definition[0]["uri"], editor.uri(WORKER.0));
    assert_eq!(
        definition[0]["range"]["start"],
        json!({ "line": 3, "character": 23 })
    );
    let references = editor.ask_at("references", LEAD.0, "on NEEDS¦_RERUN");
    let files = [vec![editor.uri(LEAD.0); 3], vec![editor.uri(WORKER.0); 2]].concat();
    assert_eq!(each("uri", references.as_array().unwrap()), files);

    editor.open(WORKER.0, WORKER.1);
    for (name, tooltip) in [(LEAD.0, "This message,"), (WORKER.0, "The template below,")] {
        assert!(
            editor
                .hints(name)
                .iter()
                .any(|hint| hint["tooltip"].to_string().contains(tooltip))
        );
    }
}

#[test]
fn a_rename_reaches_the_lead_and_the_worker_and_no_ordinary_word() {
    let mut editor = Editor::with(&[WORKER, LEAD, UNRELATED]);
    editor.open(WORKER.0, WORKER.1);

    let edit = &rename(&mut editor, WORKER.0, "| NEEDS¦_RERUN", "FLAKY")["result"];
    assert_eq!(
        editor.after(WORKER.0, edit),
        WORKER.1.replace("NEEDS_RERUN", "FLAKY")
    );
    let lead = LEAD
        .1
        .replace(" NEEDS_RERUN", " FLAKY")
        .replace("needs_rerun", "FLAKY");
    assert_eq!(editor.after(LEAD.0, edit), lead);

    let edit = &rename(&mut editor, WORKER.0, "GR¦EEN |", "PASSED")["result"];
    assert_eq!(
        editor.after(WORKER.0, edit),
        WORKER.1.replace("GREEN", "PASSED")
    );
    assert_eq!(
        editor.after(LEAD.0, edit),
        LEAD.1.replace("On GREEN", "On PASSED")
    );
    assert_eq!(editor.after(UNRELATED.0, edit), UNRELATED.1);

    let edit = &rename(&mut editor, WORKER.0, "TEST¦ RUN", "RUN OVER")["result"];
    let lead = LEAD
        .1
        .replace("TEST RUN", "RUN OVER")
        .replace("Test run", "RUN OVER");
    assert_eq!(editor.after(LEAD.0, edit), lead);

    for (needle, name, cause) in [
        ("GR¦EEN |", "needs_rerun", "already means"),
        ("GR¦EEN |", "A | B", "cannot be this code"),
        ("TEST¦ RUN", "Run: over", "cannot be this code"),
        ("Ru¦ns", "Tries", "but not its keys"),
    ] {
        let refusal = rename(&mut editor, WORKER.0, needle, name);
        assert!(
            refusal["error"]["message"].to_string().contains(cause),
            "{refusal}"
        );
    }
}

#[test]
fn values_missing_lines_and_whole_messages_are_completed() {
    let gate = "<!-- liacl:format GATE -->\n@MSG GATE {p} {t} / FROM:{a} TO:{b} / OPEN: YES | NO / WHY: <text> (if OPEN is NO) / @END";
    let mut editor = Editor::with(&[WORKER, ("TEAM_PROTOCOL.md", gate)]);
    let snippet = "## TEST RUN\n- **Outcome:** ${1|GREEN,NEEDS_RERUN|}\n- **Runs:** $2";
    let opening = "```liacl\n@MSG GATE P3 20270405-1100\nFROM:INF TO:PRI\n---\n";
    for (text, expected) in [
        (
            "```run\n- **Outcome:** ¦\n```",
            &["GREEN", "NEEDS_RERUN"][..],
        ),
        (
            "```\n## TEST RUN\nOutcome: NE¦\n```",
            &["GREEN", "NEEDS_RERUN"],
        ),
        (
            "```\n## TEST RUN\nOutcome: NEEDS_RERUN\nRuns: 1\n¦\n```",
            &["- **Cause:** "],
        ),
        (
            "```\n## TEST RUN\n- Outcome: GREEN\n- R¦\n```",
            &["**Runs:** ", "**Cause:** "],
        ),
        ("```\nrun¦\n```", &[snippet]),
        ("On NEE¦, wait.", &["NEEDS_RERUN"]),
        ("On GRE¦, wait.", &[]),
        (&format!("{opening}OPEN: ¦\n---\n@END\n```"), &["YES", "NO"]),
    ] {
        assert_eq!(completions(&mut editor, text), expected, "{text}");
    }
    assert_eq!(completions(&mut editor, "```run\n¦\n```")[0], snippet);
    assert_eq!(
        completions(
            &mut editor,
            &format!("{opening}OPEN: NO\n¦\n---\n@END\n```")
        )[0],
        "WHY: "
    );
}

#[test]
fn fixes_mend_a_value_and_add_lines_in_the_templates_dress() {
    let mut editor = Editor::with(&[WORKER]);
    editor.open("AGENTS.md", "```run\n- **Outcome:** NEED_RERUN\n```\n");
    for (needle, title, expected) in [
        (
            "NEED¦_",
            "Change to `NEEDS_RERUN`",
            "- **Outcome:** NEEDS_RERUN",
        ),
        (
            "Out¦come",
            "Insert `TEST RUN` and `Runs`",
            "## TEST RUN\n- **Outcome:** NEED_RERUN\n- **Runs:** ",
        ),
    ] {
        let actions = editor.actions("AGENTS.md", needle, "quickfix");
        let action = actions
            .iter()
            .find(|action| action["title"] == title)
            .unwrap();
        assert_eq!(
            editor.after("AGENTS.md", &action["edit"]),
            format!("```run\n{expected}\n```\n")
        );
    }
}

#[test]
fn an_action_declares_a_template_and_other_files_follow_each_edit() {
    let undeclared = WORKER.1.replace("<!-- liacl:format run -->\n", "");
    let lead = "On NEED_RERUN, ask again.";
    let mut editor = Editor::with(&[(WORKER.0, &undeclared), (LEAD.0, lead)]);
    editor.open(WORKER.0, &undeclared);
    editor.open(LEAD.0, lead);
    assert_eq!(editor.findings(LEAD.0), [""; 0]);

    let declaring = |editor: &mut Editor, needle| {
        let mut actions = editor.actions(WORKER.0, needle, "refactor.rewrite");
        actions.retain(|action| action["title"].to_string().contains("Declare"));
        actions
    };
    assert_eq!(declaring(&mut editor, "Say¦ GREEN").len(), 0);
    let actions = declaring(&mut editor, "Out¦come:");
    let comment = "<!-- liacl:format test-run -->\n";
    assert_eq!(
        editor.after(WORKER.0, &actions[0]["edit"]),
        format!("{comment}{undeclared}")
    );

    editor.edit(WORKER.0, 0..0, comment);
    editor.diagnostics_until(LEAD.0, |found| each("code", found) == ["misspelt-value"]);
    assert_eq!(declaring(&mut editor, "Out¦come:").len(), 0);
    editor.replace(WORKER.0, "| NEEDS_RERUN", "| NEED_RERUN");
    editor.diagnostics_until(LEAD.0, <[Value]>::is_empty);
}

#[test]
fn a_format_that_appears_on_disk_is_noticed_without_being_reported() {
    let lead = "On NEED_RERUN, ask again.";
    let mut editor = Editor::with(&[(LEAD.0, lead)]);
    editor.open(LEAD.0, lead);
    assert_eq!(editor.findings(LEAD.0), [""; 0]);
    editor.folder.write(WORKER.0, WORKER.1);
    editor.diagnostics_until(LEAD.0, |found| each("code", found) == ["misspelt-value"]);
    editor.folder.write(WORKER.0, "No format.");
    editor.diagnostics_until(LEAD.0, <[Value]>::is_empty);
}
