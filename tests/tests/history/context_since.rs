//! `context --since`.

use liacl_tests::Folder;
use serde_json::{Value, json};

const RULES: &str = "## Style\n\nBe brief.\n\n## Tests\n\nRun them.\n";
const SKILL: &str = "---\ndescription: Packs a release\n---\nTag it.\n";

fn start(folder: &Folder) -> Value {
    folder.run("context --format json").json()["agents"][0]["start"].clone()
}

fn names(changes: &Value) -> Vec<&str> {
    let changes = changes.as_array().unwrap().iter();
    changes.map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn the_figures_are_those_of_the_two_reports() {
    let folder = Folder::committed(&[
        ("CLAUDE.md", RULES),
        (".claude/commands/old.md", "Do it.\n"),
    ]);
    let before = start(&folder);
    folder.write(
        "CLAUDE.md",
        format!(
            "{RULES}Run them again after each rebase, and before each push to the shared branch.\n"
        ),
    );
    folder.write(".claude/skills/pack/SKILL.md", SKILL);
    folder.write("prompts/greet.j2", "Say hello to {{ name }}.\n");
    folder.write("README.md", "For people.\n");
    folder.git("rm .claude/commands/old.md");

    let since = &folder.run("context --since HEAD --format json").json()["since"];
    let agent = &since["agents"][0];
    assert_eq!(
        (&agent["start"]["before"], &agent["start"]["after"]),
        (&before, &start(&folder))
    );
    let changes = agent["items"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["change"].as_i64().unwrap());
    assert_eq!(agent["start"]["change"], changes.sum::<i64>());
    assert_eq!(names(&agent["items"][0]["sections"]), ["Tests"]);
    let mut prompts = names(&since["prompts"]);
    prompts.sort_unstable();
    assert_eq!(
        prompts,
        [
            ".claude/commands/old.md",
            ".claude/skills/pack/SKILL.md",
            "CLAUDE.md",
            "prompts/greet.j2"
        ]
    );

    insta::assert_snapshot!("text", folder.run("context --since HEAD").stdout);
    insta::assert_snapshot!(
        "markdown",
        folder.run("context --since HEAD --format markdown").stdout
    );
}

#[cfg(unix)]
#[test]
fn links_ignored_files_and_line_ends_are_no_change() {
    let folder = Folder::committed(&[
        ("AGENTS.md", RULES),
        ("shared/pack/SKILL.md", SKILL),
        (".gitignore", "CLAUDE.local.md\n"),
    ]);
    folder.link("CLAUDE.md", "AGENTS.md");
    folder.link(".claude/skills", "../shared");
    folder.commit();
    folder.write("CLAUDE.local.md", "Call me by my first name.\n");
    folder.write("AGENTS.md", RULES.replace('\n', "\r\n"));

    let since = &folder.run("context --since HEAD --format json").json()["since"];
    assert_eq!(since["prompts"], json!([]));
    for agent in since["agents"].as_array().unwrap() {
        assert_eq!(
            (&agent["start"]["change"], &agent["items"]),
            (&json!(0), &json!([]))
        );
    }
}

#[test]
fn an_agent_that_is_no_longer_used_is_shown() {
    let folder = Folder::committed(&[("GEMINI.md", RULES)]);
    folder.git("rm GEMINI.md");
    let since = &folder.run("context --since HEAD --format json").json()["since"];
    assert_eq!(since["agents"][0]["agent"], "gemini");
    assert_eq!(since["agents"][0]["items"][0]["after"], Value::Null);
}

#[test]
fn it_fails_only_if_an_overrun_grew() {
    let folder = Folder::committed(&[("CLAUDE.md", RULES)]);
    assert_eq!(folder.run("context --budget 3").code, 1);
    assert_eq!(folder.run("context --budget 3 --since HEAD").code, 0);
    folder.write("CLAUDE.md", format!("{RULES}More.\n"));
    assert_eq!(folder.run("context --budget 3 --since HEAD").code, 1);
}

#[cfg(unix)]
#[test]
fn headings_and_paths_stay_text_in_the_table() {
    let folder = Folder::committed(&[("CLAUDE.md", RULES)]);
    folder.write(
        "CLAUDE.md",
        format!("{RULES}\n## <img src=x> | @all \\| #1\n\nNew.\n"),
    );
    folder.write(".claude/rules/a|`b`\n# [c](d).md", "A rule.\n");
    let table = folder.run("context --since HEAD --format markdown").stdout;
    assert!(
        table.contains("| ↳ `<img src=x> \\| @all \\| #1` |"),
        "{table}"
    );
    assert!(
        table.contains("| `` .claude/rules/a\\|`b`\\n# [c](d).md `` |"),
        "{table}"
    );
}
