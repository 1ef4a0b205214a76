//! The hook holds a bound agent to its format.

use liacl_tests::Folder;
use serde_json::{Value, json};

use crate::{BUILDER, PROTOCOL};

const SOUND: &str = "Result: DONE\nCommits: 1";

/// The reason for which the event is refused.
fn refusal(folder: &Folder, event: &Value) -> Option<String> {
    let run = folder.pipe("hook", event.to_string());
    assert_eq!((run.code, run.stderr.as_str()), (0, ""));
    if run.stdout.is_empty() {
        return None;
    }
    let answer = run.json();
    let denial = &answer["hookSpecificOutput"]["permissionDecisionReason"];
    Some(answer.get("reason").unwrap_or(denial).as_str()?.into())
}

fn stop(agent: &str, text: &str) -> Value {
    json!({ "hook_event_name": "SubagentStop", "agent_type": agent, "last_assistant_message": text })
}

fn call(tool: &str, input: Value) -> Value {
    json!({ "hook_event_name": "PreToolUse", "tool_name": tool, "tool_input": input })
}

#[test]
fn prose_is_sent_back_once_with_the_template() {
    let folder = Folder::with(&[BUILDER]);
    let event = stop("builder", "Looks good, ship it!");
    let expected = "liacl: Your next answer replaces this one. Give the whole answer again, with these corrections.\n\
        line 1: this text is no `report`; it lacks `Result` (`DONE`, `DONE_IN_PART` or `STUCK`) and `Commits` (a number)\n\n\
        Follow the template of `report`:\n\
        - **Result:** DONE | DONE_IN_PART | STUCK\n- **Commits:** <number>\n\
        - **Worries:** <what may break> (optional)\n- **Obstacle:** <what you wait for> (if Result is STUCK)";
    assert_eq!(refusal(&folder, &event).as_deref(), Some(expected));
    assert_eq!(refusal(&folder, &event), None);
    assert_eq!(refusal(&folder, &stop("builder", SOUND)), None);
    assert_eq!(
        refusal(&folder, &stop("Explore", "Looks good, ship it!")),
        None
    );
}

#[test]
fn an_agent_that_hands_back_other_prose_is_not_caught_in_a_loop() {
    let folder = Folder::with(&[BUILDER]);
    let hand_back = |agent_id: &str, text: &str| {
        let mut event = call("SubagentHandback", json!({ "message": text }));
        (event["agent_type"], event["agent_id"]) = ("builder".into(), agent_id.into());
        refusal(&folder, &event).is_some()
    };
    assert!(hand_back("one", "It works."));
    assert!(!hand_back("one", "It really works."));
    assert!(hand_back("two", "It works."));
}

#[test]
fn each_format_of_an_agent_is_offered_and_the_one_that_it_meant_is_named() {
    let folder = Folder::with(&[PROTOCOL]);
    let prose = refusal(&folder, &stop("auditor", "Fine.")).unwrap();
    assert!(prose.contains("## AUDIT CLEAN") && prose.contains("## AUDIT DIRTY"));
    let faulty = refusal(&folder, &stop("auditor", "## AUDIT DIRTY")).unwrap();
    assert!(faulty.contains("lacks `Problems`") && !faulty.contains("CLEAN"));
}

#[test]
fn any_agent_is_checked_where_a_marker_or_two_keys_stand() {
    let folder = Folder::with(&[BUILDER, PROTOCOL]);
    for (text, is_refused) in [
        ("Result: FINE\nCommits: 1", true),
        ("===TICK===\nMODE: IDLE", true),
        ("Result: FINE", false),
        ("Worries: none\nObstacle: none", false),
        ("```yaml\nresult: active\ncommits: all\n```", false),
        ("- lint is fine\n- audit clean", false),
        ("## Result\nFine.\n## Commits\nSome.", false),
        ("The auditor says `## AUDIT CLEAN` at the end.", false),
        ("> Result: FINE\n> Commits: few", false),
        (
            "The template is:\n\n```markdown\n<!-- liacl:format report -->\n```",
            false,
        ),
    ] {
        assert_eq!(
            refusal(&folder, &stop("Explore", text)).is_some(),
            is_refused,
            "{text}"
        );
    }
}

#[test]
fn a_brief_is_held_to_its_format_and_may_show_that_of_the_answer() {
    let folder = Folder::with(&[BUILDER, PROTOCOL]);
    let brief = |agent: &str, prompt: &str| {
        refusal(
            &folder,
            &call("Agent", json!({ "subagent_type": agent, "prompt": prompt })),
        )
    };
    let shown = "\n\nAnswer with:\n- Result: DONE | DONE_IN_PART | STUCK\n- Commits: <number>";
    assert!(
        brief("builder", "Build it.")
            .unwrap()
            .contains("Goal: <one sentence>")
    );
    assert!(brief("builder", "Goal: <one sentence>\nBranch: main").is_some());
    assert_eq!(
        brief("builder", &format!("Goal: Build it\nBranch: main{shown}")),
        None
    );
    assert_eq!(brief("Explore", &format!("Look around.{shown}")), None);
    assert_eq!(
        brief(
            "auditor",
            "End with one of:\n## AUDIT CLEAN\n## AUDIT DIRTY"
        ),
        None
    );
    assert!(
        brief(
            "Explore",
            &shown.replace("DONE | DONE_IN_PART | STUCK", "FINE")
        )
        .is_some()
    );
}

#[test]
fn a_plugins_agent_answers_to_both_of_its_names() {
    let folder = Folder::with(&[
        (
            "plugins/a/.claude-plugin/plugin.json",
            r#"{"name": "forge"}"#,
        ),
        (
            "plugins/a/agents/smith.md",
            "<!-- liacl:format heat -->\nHeat: LOW | HIGH",
        ),
        PROTOCOL,
    ]);
    for (agent, is_bound) in [
        ("forge:smith", true),
        ("smith", true),
        ("mill:smith", false),
        ("mill:auditor", true),
    ] {
        assert_eq!(
            refusal(&folder, &stop(agent, "Done.")).is_some(),
            is_bound,
            "{agent}"
        );
    }
}

#[test]
fn two_agents_may_each_have_a_format_of_one_name() {
    let tester = (
        ".claude/agents/tester.md",
        "<!-- liacl:format report -->\nResult: GREEN | RED",
    );
    let folder = Folder::with(&[BUILDER, tester]);
    assert_eq!(refusal(&folder, &stop("tester", "Result: GREEN")), None);
    assert!(refusal(&folder, &stop("tester", SOUND)).is_some());
    assert!(refusal(&folder, &stop("builder", "Result: GREEN\nCommits: 1")).is_some());
}

#[test]
fn an_agent_is_held_to_a_liacl_type() {
    let template = "<!-- liacl:format GATE -->\n```\n@MSG GATE {priority} {timestamp}\nFROM:{a} TO:{b}\n---\nOPEN: YES | NO\n---\n@END\n```";
    let folder = Folder::with(&[(".claude/agents/keeper.md", template)]);
    let sound = "@MSG GATE P3 20270405-1100 / FROM:INF TO:PRI / OPEN: YES / @END";
    assert_eq!(refusal(&folder, &stop("keeper", sound)), None);
    let other_type = "@MSG STAT P3 20270405-1100 / FROM:INF TO:PRI / STATE: DONE / @END";
    for wrong in ["It is open.", other_type, &sound.replace("YES", "{answer}")] {
        let reason = refusal(&folder, &stop("keeper", wrong)).unwrap();
        assert!(reason.contains("OPEN: YES | NO"), "{reason}");
    }
}

#[test]
fn an_agents_file_that_cannot_be_read_is_named_and_blocks_nothing() {
    let folder = Folder::with(&[]);
    folder.write(BUILDER.0, [BUILDER.1.as_bytes(), b"\xff"].concat());
    let run = folder.pipe("hook", stop("builder", "Done.").to_string());
    assert_eq!(run.stdout, "");
    assert!(
        run.stderr.contains("cannot read .claude/agents/builder.md"),
        "{run:?}"
    );
}
