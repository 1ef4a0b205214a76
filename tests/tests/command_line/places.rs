//! Prompts that are known by where they lie, and those that git ignores.

use liacl_tests::Folder;

use crate::{FAULTY, NONE, STANDARD};

const WORDY: &str = "Pin versions due to the fact that builds drift.\n";

fn with_wordy(names: &[&str]) -> Folder {
    let folder = Folder::with(&[]);
    for name in names {
        folder.write(name, WORDY);
    }
    folder
}

#[track_caller]
fn assert_counted(folder: &Folder, expected: &[&str]) {
    let report = folder.run("tokens --format json").json();
    let files = report["files"].as_array().unwrap().iter();
    let mut paths: Vec<&str> = files.map(|file| file["path"].as_str().unwrap()).collect();
    let mut expected = expected.to_vec();
    paths.sort_unstable();
    expected.sort_unstable();
    assert_eq!(paths, expected);
}

#[test]
fn each_agent_has_its_folders() {
    let prompts = [
        ".agents/skills/ship/steps.md",
        ".codex/agents/judge.md",
        ".cursor/commands/ship.md",
        ".cursorrules",
        ".gemini/agents/judge.md",
        ".github/agents/judge.md",
        ".github/chatmodes/plan.md",
        "api/AGENTS.override.md",
        "plan.chatmode.md",
    ];
    let others = [
        ".cursor/plans/today.md",
        ".github/ISSUE_TEMPLATE/bug.md",
        ".github/agents/README.md",
        "agents/judge.md",
        "docs/commands/ship.md",
    ];
    assert_counted(&with_wordy(&[&prompts[..], &others].concat()), &prompts);
}

#[test]
fn a_plugin_has_a_manifest_or_is_in_a_marketplace() {
    let prompts = [
        "own/agents/a.md",
        "own/commands/git/b.md",
        "own/skills/ship/c.md",
        "packs/named/agents/d.md",
        "listed/commands/e.md",
        "local/agents/f.md",
    ];
    let others = [
        "own/docs/commands/a.md",
        "packs/other/agents/b.md",
        "remote/agents/c.md",
    ];
    let folder = with_wordy(&[&prompts[..], &others].concat());
    folder.write("own/.claude-plugin/marketplace.json", "{ broken");
    folder.write(
        ".claude-plugin/marketplace.json",
        r#"{"metadata": {"pluginRoot": "./packs"}, "plugins": [7, {"source": "named"},
            {"source": "./listed/"}, {"source": {"source": "git-subdir", "path": "remote"}}]}"#,
    );
    folder.write(
        ".agents/plugins/marketplace.json",
        r#"{"plugins": [{"source": {"source": "local", "path": "./local"}}]}"#,
    );
    assert_counted(&folder, &prompts);
    let named = folder.run("check --hints --format json listed/commands/e.md");
    assert_eq!(named.findings(), ["listed/commands/e.md:1:14 filler"]);
}

#[test]
fn ignored_prompts_are_counted_and_not_checked() {
    let prompts = [
        "CLAUDE.local.md",
        "api/AGENTS.override.md",
        ".claude/skills/ship/SKILL.md",
        ".cursor/rules/style.mdc",
    ];
    let others = [
        "build/CLAUDE.md",
        "old-prompt.md",
        ".claude/node_modules/a/b.md",
        ".claude/rules/excluded.md",
    ];
    let folder = with_wordy(&[&prompts[..], &others].concat());
    folder.write(
        ".gitignore",
        "*.md\n.claude\n.cursor\nbuild\nnode_modules\n",
    );
    folder.write(
        "liacl.toml",
        "exclude = ['**/excluded.md']\n[budgets]\n'**' = 1",
    );
    assert_counted(&folder, &prompts);
    assert_eq!(folder.run("check --hints --format json").findings(), NONE);
}

#[test]
fn a_presumed_or_ignored_prompt_fails_no_run() {
    let folder = Folder::with(&[
        (".gitignore", "CLAUDE.local.md\n.claude\n"),
        ("liacl.toml", "[rules]\nfiller = 'error'"),
        (".cursorrules", FAULTY),
        (".github/agents/wordy.md", WORDY),
        ("CLAUDE.local.md", "@AGENTS.override.md\n"),
    ]);
    for name in [
        "AGENTS.override.md",
        ".claude/rules/a.md",
        "api/.cursorrules",
    ] {
        folder.write(name, b"caf\xe9");
    }
    for command in [
        "check --deny-warnings",
        "tokens --loaded",
        "fmt --check",
        "card",
    ] {
        let run = folder.run(command);
        assert_eq!(run.code, 0, "{command}: {run:?}");
    }
    assert!(
        folder
            .run("tokens")
            .stderr
            .contains("Skipped .claude/rules/a.md")
    );
    let notes = folder.run("check --format json").notes();
    assert!(notes.contains(&".github/agents/wordy.md:1:14 filler".into()));
}

#[test]
fn the_prose_of_a_presumed_prompt_leaves_the_card_alone() {
    let folder = Folder::with(&[("a.liacl", STANDARD)]);
    let card = folder.run("card").stdout;
    folder.write(
        "CLAUDE.md",
        format!("<!-- liacl:card -->\n{card}<!-- /liacl:card -->\n"),
    );
    folder.write(
        ".github/agents/judge.md",
        "Answer E-DEPS if a package is missing.\n",
    );
    assert_eq!(folder.run("card").stdout, card);
    assert_eq!(folder.run("check --format json").findings(), NONE);
}
