//! `liacl context`: its figures, formats and failures. tests/agents compares its files with the real agents.

use liacl_core::base::tokens::Tokenizer;
use liacl_tests::{Folder, Run, repository};
use serde_json::Value;

const SKILL: &str =
    "---\nname: ship\ndescription: Ships a release\n---\nTag it, and then push the tag.\n";

fn agent(folder: &Folder, arguments: &str) -> Value {
    folder
        .run(&format!("context --format json --agent {arguments}"))
        .json()["agents"][0]
        .clone()
}

/// Each item as `when path`.
fn items(agent: &Value) -> Vec<String> {
    let items = agent["items"].as_array().unwrap().iter();
    items
        .map(|item| {
            format!(
                "{} {}",
                item["when"].as_str().unwrap(),
                item["path"].as_str().unwrap()
            )
        })
        .collect()
}

fn agents(run: &Run) -> Vec<String> {
    let report = run.json();
    let agents = report["agents"].as_array().unwrap().iter();
    agents
        .map(|agent| agent["agent"].as_str().unwrap().into())
        .collect()
}

#[test]
fn the_start_is_the_text_as_sent_and_the_entries() {
    let folder = Folder::with(&[
        (
            "CLAUDE.md",
            "---\nowner: docs\n---\n<!-- for people -->\n\nUse tabs. @docs/a.md\n",
        ),
        ("docs/a.md", "Wrap at 100.\n"),
        (".claude/skills/ship/SKILL.md", SKILL),
        (
            ".claude/rules/web.md",
            "---\npaths: web/**\n---\nUse CSS grid.\n",
        ),
        ("api/CLAUDE.md", "Version every route.\n"),
        ("AGENTS.md", "Use spaces.\n"),
    ]);
    let report = agent(&folder, "claude-code --tokenizer cl100k");
    assert_eq!(
        items(&report),
        [
            "start CLAUDE.md",
            "start docs/a.md",
            "later .claude/rules/web.md",
            "never AGENTS.md",
            "later api/CLAUDE.md",
            "listed .claude/skills/ship/SKILL.md"
        ]
    );
    let count = |text| Tokenizer::Cl100k.count(text);
    let texts = count("Use tabs. @docs/a.md\n") + count("Wrap at 100.\n");
    assert_eq!(report["start"], texts + count("- ship: Ships a release\n"));
    assert_eq!(
        report["items"][5]["body"],
        count("Tag it, and then push the tag.\n")
    );
    assert_eq!(
        folder.run("tokens --loaded CLAUDE.md --format json").json()["total"],
        texts
    );
}

#[test]
fn a_files_count_as_loaded_follows_the_imports_of_its_own_agent() {
    let imports = "@docs/a.md\n\n@docs/b.md.\n\n@docs/c.mdx\n";
    let folder = Folder::with(&[
        ("AGENTS.md", imports),
        ("GEMINI.md", imports),
        ("docs/a.md", "One.\n"),
        ("docs/b.md", "Two words.\n"),
        ("docs/c.mdx", "And now four words.\n"),
    ]);
    let loaded = |file| {
        folder
            .run(&format!("tokens --loaded {file} --format json"))
            .json()["total"]
            .clone()
    };
    let start = |name| agent(&folder, &format!("{name} --tokenizer cl100k"))["start"].clone();
    assert_eq!(loaded("AGENTS.md"), start("claude-code"));
    assert_eq!(loaded("GEMINI.md"), start("gemini"));
    assert_ne!(loaded("AGENTS.md"), loaded("GEMINI.md"));

    folder.write("liacl.toml", "[context]\nagents = [\"codex\"]\n");
    assert_eq!(loaded("AGENTS.md"), start("codex"));
    folder.write("liacl.toml", "");
    folder.write("CLAUDE.md", "Use tabs.\n");
    assert_eq!(loaded("AGENTS.md"), start("codex"));
}

#[test]
fn each_agent_has_its_own_tokenizer_until_one_is_named() {
    let folder = Folder::with(&[("AGENTS.md", "Use tabs.\n")]);
    let method = |arguments| {
        let report = agent(&folder, arguments);
        (
            report["tokenizer"].as_str().unwrap().to_owned(),
            report["exact"] == true,
        )
    };
    assert_eq!(method("claude-code"), ("claude".into(), false));
    assert_eq!(method("codex"), ("o200k".into(), true));
    assert_eq!(method("cursor"), ("o200k".into(), false));
    assert!(
        folder
            .run("context --agent cursor")
            .stdout
            .contains("≈3 tokens (estimated with o200k; from its doc")
    );

    folder.write("liacl.toml", "tokenizer = \"cl100k\"\n");
    assert_eq!(method("cursor"), ("cl100k".into(), true));
    assert_eq!(method("codex --tokenizer claude"), ("claude".into(), false));
}

#[test]
fn it_reports_the_agents_in_use() {
    let folder = Folder::with(&[("README.md", "Hello.\n")]);
    let run = folder.run("context");
    assert!(
        run.stdout.starts_with("No agent's files") && run.code == 0,
        "{run:?}"
    );

    folder.write("web/GEMINI.md", "Use tabs.\n");
    assert_eq!(agents(&folder.run("context --format json")), ["gemini"]);

    folder.write("AGENTS.md", "Use tabs.\n");
    assert_eq!(agents(&folder.run("context --format json")), ["codex"]);
    assert_eq!(
        agents(&folder.run("context --format json web")),
        ["codex", "gemini"]
    );
    assert!(
        folder
            .run("context")
            .stdout
            .contains("Claude Code, Cursor and Copilot would load")
    );

    folder.write("liacl.toml", "[context]\nagents = [\"copilot\"]\n");
    assert_eq!(agents(&folder.run("context --format json")), ["copilot"]);
}

#[test]
fn the_users_own_files_count_only_when_asked_for() {
    let folder = Folder::with(&[
        ("home/.claude/CLAUDE.md", "Be brief. @~/tone.md\n"),
        ("home/tone.md", "No jokes.\n"),
        ("shop/.git/HEAD", ""),
        ("shop/CLAUDE.md", "Use tabs. @~/tone.md\n"),
        ("CLAUDE.md", "Above the repository.\n"),
    ]);
    assert_eq!(
        items(&agent(&folder, "claude-code shop")),
        ["start shop/CLAUDE.md"]
    );
    assert_eq!(
        items(&agent(&folder, "claude-code shop --user"))[..4],
        [
            "start home/.claude/CLAUDE.md",
            "start home/tone.md",
            "start CLAUDE.md",
            "start shop/CLAUDE.md"
        ]
    );
}

#[test]
fn cursor_and_copilot_follow_their_front_matter() {
    let folder = Folder::with(&[
        ("AGENTS.md", "Use tabs. @docs/a.md\n"),
        ("docs/a.md", "Wrap at 100.\n"),
        (
            ".cursor/rules/all.mdc",
            "---\nglobs:\nalwaysApply: true\n---\nOne.\n",
        ),
        (".cursor/rules/plain.md", "Two.\n"),
        (
            ".cursor/rules/ts.mdc",
            "---\nglobs: *.ts,*.tsx\nalwaysApply: false\n---\nThree.\n",
        ),
        (
            ".github/instructions/all.instructions.md",
            "---\napplyTo: '**'\n---\nFour.\n",
        ),
        (
            ".github/instructions/py.instructions.md",
            "---\napplyTo: '**/*.py'\n---\nFive.\n",
        ),
        (".github/skills/ship/SKILL.md", SKILL),
    ]);
    let cursor = agent(&folder, "cursor");
    assert_eq!(
        items(&cursor),
        [
            "start AGENTS.md",
            "start .cursor/rules/all.mdc",
            "later .cursor/rules/ts.mdc",
            "never .cursor/rules/plain.md"
        ]
    );
    assert_eq!(cursor["items"][2]["reason"], "when it works on *.ts, *.tsx");
    assert_eq!(cursor["problems"], serde_json::json!([]));
    assert_eq!(
        items(&agent(&folder, "copilot")),
        [
            "start AGENTS.md",
            "start .github/instructions/all.instructions.md",
            "later .github/instructions/py.instructions.md",
            "listed .github/skills/ship/SKILL.md"
        ]
    );
}

#[test]
fn a_plugin_adds_nothing_until_it_is_enabled() {
    let folder = Folder::with(&[
        (".claude-plugin/plugin.json", r#"{"name": "kit"}"#),
        ("skills/ship/SKILL.md", SKILL),
    ]);
    let report = agent(&folder, "claude-code --tokenizer cl100k");
    assert_eq!(
        (items(&report), &report["start"]),
        (vec!["later skills/ship/SKILL.md".into()], &0.into())
    );
    let plugin = &report["plugins"][0];
    assert_eq!(items(plugin), ["listed skills/ship/SKILL.md"]);
    assert_eq!(
        plugin["start"],
        Tokenizer::Cl100k.count("- kit:ship: Ships a release\n")
    );
    assert!(
        folder
            .run("context")
            .stdout
            .contains("kit  once enabled, lists 1 skill")
    );
}

#[test]
fn a_budget_is_on_each_agents_whole_start() {
    let folder = Folder::with(&[
        (
            "liacl.toml",
            "tokenizer = \"cl100k\"\n[context]\nbudget = 8\n",
        ),
        ("CLAUDE.md", "Use tabs.\n"),
        ("AGENTS.md", "Use tabs.\n"),
        (".claude/skills/ship/SKILL.md", SKILL),
    ]);
    let run = folder.run("check --format json");
    assert_eq!(
        (run.findings(), run.code),
        (vec!["CLAUDE.md:1:1 over-budget".into()], 1)
    );
    assert_eq!(folder.run("context").code, 1);
    assert_eq!(folder.run("context --agent codex").code, 0);
    assert_eq!(folder.run("context --budget 100").code, 0);

    let typed = folder.pipe(
        "check - --stdin-name AGENTS.md",
        "Use tabs, and wrap every line at 100 columns.\n",
    );
    assert!(
        typed
            .stdout
            .contains("Codex starts with 12 tokens (cl100k), 4 over the budget of 8"),
        "{typed:?}"
    );
}

#[test]
fn a_budget_holds_where_no_loaded_file_is_checked() {
    let folder = Folder::with(&[
        ("liacl.toml", "[context]\nbudget = 1\n"),
        (".cursorrules", "Use tabs.\n"),
    ]);
    assert_eq!(
        folder.run("check --format json").findings(),
        ["liacl.toml:1:1 over-budget"]
    );
}

#[cfg(unix)]
#[test]
fn each_broken_file_is_named_and_the_rest_is_reported() {
    let folder = Folder::with(&[
        ("CLAUDE.md", "Use tabs.\n"),
        (".claude/settings.json", "{\"claudeMdExcludes\": [,]}"),
        (
            ".claude/rules/bad.md",
            "---\npaths:\n  - **/*.ts\n---\nUse types.\n",
        ),
        (".codex/config.toml", "project_doc_max_bytes = \n"),
        (".gemini/settings.json", "{"),
        (
            ".claude/settings.local.json",
            r#"{"claudeMdExcludes": ["docs/CLAUDE.md"]}"#,
        ),
        (".claude/rules/open.md", "---\npaths: web/**\nUse grid.\n"),
    ]);
    folder.link(".claude/rules/again", ".");
    folder.link("CLAUDE.local.md", "CLAUDE.local.md");
    let run = folder.run("context");
    for line in [
        ".claude/settings.json: it is not valid (",
        ".claude/rules/bad.md: its front matter is not valid YAML (",
        ".claude/rules/again: it is a link that leads round in a loop",
        "CLAUDE.local.md: it is a link that leads round in a loop",
        ".claude/settings.local.json: `docs/CLAUDE.md` in `claudeMdExcludes` does not start with",
        ".claude/rules/open.md: its front matter has no closing",
        ".codex/config.toml: it is not valid (",
        ".gemini/settings.json: it is not valid (",
    ] {
        assert!(run.stdout.contains(line), "{line} in {}", run.stdout);
    }
    assert_eq!(run.code, 0);

    folder.write(".claude/rules/latin.md", b"caf\xe9\n");
    let run = folder.run("context --agent claude-code");
    assert!(
        run.stdout.starts_with("Claude Code starts with at least ≈"),
        "{run:?}"
    );
    assert!(
        run.stderr.contains("cannot read .claude/rules/latin.md: "),
        "{run:?}"
    );
    assert_eq!(run.code, 2);
}

#[test]
fn wrong_usage_names_the_cause() {
    let folder = Folder::with(&[("CLAUDE.md", "Use tabs.\n")]);
    for (arguments, cause) in [
        ("CLAUDE.md", "CLAUDE.md is no folder"),
        ("--agent claude", "use claude-code, codex"),
    ] {
        let run = folder.run(&format!("context {arguments}"));
        assert!(run.code == 2 && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn a_large_project_fits_a_screen_and_its_rows_add_up() {
    let folder = Folder::with(&[]);
    for number in 0..200 {
        folder.write(
            &format!(".claude/rules/r{number}.md"),
            format!("Rule {number}: {}", "short ".repeat(4 * number)),
        );
        folder.write(&format!(".claude/skills/s{number}/SKILL.md"), SKILL);
        folder.write(&format!("part{number}/CLAUDE.md"), "Use tabs.\n");
    }
    let run = folder.run("context --tokenizer o200k");
    assert!(run.stdout.lines().count() <= 24, "{}", run.stdout);

    let number = |word: &str| word.replace(',', "").parse::<u64>().unwrap();
    let is_top_row =
        |line: &&str| line.contains("rule") && !line.contains("later") || line.contains(" skills ");
    let rows = run.stdout.lines().filter(is_top_row);
    let sum: u64 = rows
        .map(|line| number(line.split_whitespace().next().unwrap()))
        .sum();
    assert_eq!(
        agent(&folder, "claude-code --tokenizer o200k")["start"],
        sum
    );
    assert!(folder.run("context --all").stdout.lines().count() > 600);
}

#[test]
fn a_users_text_stays_text_in_every_format() {
    let folder = Folder::with(&[(
        "CLAUDE.md",
        "## a | b <img> @all\n\nOne.\n\n## c\u{1b}[2J\n\nTwo.\n",
    )]);
    assert!(!folder.run("context").stdout.contains('\u{1b}'));
    let markdown = folder.run("context --format markdown").stdout;
    assert!(markdown.contains("↳ `a \\| b <img> @all` |"), "{markdown}");
    assert!(!markdown.contains('\u{1b}'));
}

#[test]
fn the_readme_shows_the_report_of_the_example() {
    let elsewhere = Folder::with(&[]);
    let mut command = elsewhere.command("context examples/shop");
    let output = command.current_dir(repository()).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    let readme = std::fs::read_to_string(repository().join("README.md")).unwrap();
    assert!(
        report.contains("starts with") && readme.contains(&report),
        "{report}"
    );
}
