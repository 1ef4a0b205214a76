//! The finer rules of each agent, as they were seen in the real programs. `.ci/agents` asks those again.

use liacl_tests::Folder;
use serde_json::Value;

fn report(folder: &Folder, arguments: &str) -> Value {
    let run = folder.run(&format!("context --format json --agent {arguments}"));
    assert_eq!(run.code, 0, "{run:?}");
    run.json()["agents"][0].clone()
}

/// The sorted paths of the items of an agent or a plugin that are loaded at this time.
fn paths(part: &Value, when: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for item in part["items"].as_array().unwrap() {
        if item["when"] == when {
            paths.push(item["path"].as_str().unwrap().to_owned());
        }
    }
    paths.sort();
    paths
}

fn problem_of<'a>(report: &'a Value, path: &str) -> &'a str {
    let problems = report["problems"].as_array().unwrap();
    let problem = problems.iter().find(|problem| problem["path"] == path);
    problem.unwrap()["message"].as_str().unwrap()
}

fn entry(name: &str, more: &str) -> String {
    format!("---\nname: {name}\ndescription: Does a job\n{more}---\nWork.\n")
}

#[test]
fn a_folder_link_that_was_checked_out_as_text_is_named() {
    let folder = Folder::with(&[
        ("shared/a/SKILL.md", &entry("a", "")),
        (".claude/skills", "../shared"),
        (".agents/skills/a", "../../shared/a"),
        (".agents/skills/NOTICE", "Ours."),
    ]);
    assert!(problem_of(&report(&folder, "claude-code"), ".claude/skills").contains("as text"));
    let codex = report(&folder, "codex");
    assert!(problem_of(&codex, ".agents/skills/a").contains("as text"));
    assert_eq!(codex["problems"].as_array().unwrap().len(), 1);
}

#[test]
fn codex_forgives_less_in_a_skill_than_claude_code() {
    let folder = Folder::with(&[]);
    for skills in [".agents/skills", ".claude/skills"] {
        let write =
            |name: &str, text: &[u8]| folder.write(&format!("{skills}/{name}/SKILL.md"), text);
        write(
            "colon",
            entry("colon", "hint: Use when: asked\n").as_bytes(),
        );
        write("glob", entry("glob", "files: **/*.ts\n").as_bytes());
        write("tab", entry("tab", "tags:\n\t- one\n").as_bytes());
        write("bom", format!("\u{feff}{}", entry("bom", "")).as_bytes());
    }
    assert_eq!(
        paths(&report(&folder, "codex"), "listed"),
        [".agents/skills/colon/SKILL.md"]
    );
    assert_eq!(paths(&report(&folder, "claude-code"), "listed").len(), 4);
}

#[cfg(unix)]
#[test]
fn one_link_loop_keeps_all_instructions_from_codex() {
    let folder = Folder::with(&[("AGENTS.md", "Use tabs.\n")]);
    folder.link("api/AGENTS.override.md", "AGENTS.override.md");
    assert_eq!(paths(&report(&folder, "codex api"), "never"), ["AGENTS.md"]);
}

#[test]
fn codex_lists_the_roles_that_its_settings_declare() {
    let settings = r#"[agents]
        max_threads = 4
        judge = { description = "Judges", config_file = "agents/judge.toml" }
        silent = { config_file = "agents/silent.toml" }
        scout = { description = "Has no file" }"#;
    let folder = Folder::with(&[
        (".codex/config.toml", settings),
        (
            ".codex/agents/judge.toml",
            "developer_instructions = 'Judge.'",
        ),
        (
            ".codex/agents/silent.toml",
            "developer_instructions = 'Wait.'",
        ),
    ]);
    let report = report(&folder, "codex");
    assert_eq!(
        paths(&report, "listed"),
        [".codex/agents/judge.toml", ".codex/config.toml"]
    );
    assert_eq!(paths(&report, "never"), [".codex/agents/silent.toml"]);
}

#[test]
fn a_cut_below_the_root_says_where_codex_is_started() {
    let folder = Folder::with(&[
        (".codex/config.toml", "project_doc_max_bytes = 20\n"),
        ("AGENTS.md", "Use tabs.\n"),
        ("api/AGENTS.md", "Use REST.\nUse JSON.\n"),
        ("api/v2/AGENTS.md", "Use XML.\n"),
    ]);
    let notes = folder.run("check").stdout;
    assert!(
        notes.contains("started in this folder, stops reading here"),
        "{notes}"
    );
    assert!(notes.contains("never sees the last 10 bytes"), "{notes}");
    assert!(notes.contains("loads none of this file"), "{notes}");
}

#[cfg(unix)]
#[test]
fn claude_code_takes_no_rule_from_a_folder_that_is_linked_out_of_the_project() {
    let folder = Folder::with(&[
        ("project/.git/HEAD", ""),
        ("project/near.md", "Be brief.\n"),
        ("project/far.md", "Be kind.\n"),
    ]);
    folder.link("project/.claude/rules/near.md", "../../near.md");
    folder.link("project/.claude/rules/team", "../../../store");
    folder.link("store/far.md", "../project/far.md");
    let claude = report(&folder, "claude-code project");
    assert_eq!(paths(&claude, "start"), ["project/near.md"]);
    assert_eq!(paths(&claude, "never"), ["project/far.md"]);
}

#[cfg(unix)]
#[test]
fn only_gemini_imports_through_a_link_that_leads_back_in() {
    let folder = Folder::with(&[
        ("project/.git/HEAD", ""),
        ("project/GEMINI.md", "@../link.md\n"),
        ("project/CLAUDE.md", "@../link.md\n"),
        ("project/style.md", "Use tabs.\n"),
    ]);
    folder.link("link.md", "project/style.md");
    assert_eq!(
        paths(&report(&folder, "gemini project"), "start"),
        ["project/GEMINI.md", "project/style.md"]
    );
    assert_eq!(
        paths(&report(&folder, "claude-code project"), "start"),
        ["project/CLAUDE.md"]
    );
}

#[test]
fn gemini_lists_the_users_valid_subagents_and_asks_about_the_projects() {
    let folder = Folder::with(&[
        ("home/.gemini/agents/good.md", &entry("good", "")),
        ("home/.gemini/agents/key.md", &entry("key", "color: red\n")),
        ("home/.gemini/agents/name.md", &entry("Name", "")),
        (".gemini/agents/ours.md", &entry("ours", "")),
    ]);
    let report = report(&folder, "gemini --user");
    let listed = paths(&report, "listed");
    assert!(
        matches!(&listed[..], [only] if only.ends_with("good.md")),
        "{listed:?}"
    );
    assert_eq!(paths(&report, "later"), [".gemini/agents/ours.md"]);
}

#[test]
fn gemini_takes_no_bom_in_its_settings() {
    let folder = Folder::with(&[(".gemini/settings.json", "\u{feff}{}")]);
    assert!(problem_of(&report(&folder, "gemini"), ".gemini/settings.json").contains("BOM"));
}

#[test]
fn in_a_plugin_the_first_of_a_name_holds_and_commands_come_first() {
    let folder = Folder::with(&[
        (".claude-plugin/plugin.json", r#"{"name": "kit"}"#),
        ("skills/ship/SKILL.md", &entry("ship", "")),
        ("commands/ship.md", &entry("ship", "")),
        ("commands/plan/SKILL.md", &entry("plan", "")),
        ("commands/plan/steps/one.md", &entry("one", "")),
        ("commands/node_modules/other.md", &entry("other", "")),
        ("agents/a.md", &entry("judge", "")),
        ("agents/b.md", &entry("judge", "")),
        ("agents/team/c.MD", &entry("judge", "")),
    ]);
    assert_eq!(
        paths(&report(&folder, "claude-code")["plugins"][0], "listed"),
        [
            "agents/a.md",
            "agents/team/c.MD",
            "commands/plan/SKILL.md",
            "commands/ship.md"
        ]
    );
}

#[cfg(unix)]
#[test]
fn a_plugin_follows_only_links_to_skills_within_its_marketplace() {
    let marketplace = r#"{"plugins": [{"name": "kit", "source": "./kit", "skills": "./more"}]}"#;
    let folder = Folder::with(&[
        ("shop/.claude-plugin/marketplace.json", marketplace),
        ("shop/near/SKILL.md", &entry("near", "")),
        ("shop/command.md", &entry("command", "")),
        ("far/SKILL.md", &entry("far", "")),
    ]);
    folder.link("shop/kit/skills/near", "../../near");
    folder.link("shop/kit/skills/far", "../../../far");
    folder.link("shop/kit/commands/command.md", "../../command.md");
    folder.write("shop/back/SKILL.md", entry("back", ""));
    folder.link("shop/kit/more", "../../store");
    folder.link("store/back", "../shop/back");
    assert_eq!(
        paths(&report(&folder, "claude-code")["plugins"][0], "listed"),
        ["shop/near/SKILL.md"]
    );
}

#[test]
fn a_marketplace_whose_picked_skills_are_all_missing_offers_the_usual_ones() {
    for (picked, expected) in [
        ("./more", "more/b/SKILL.md"),
        ("./gone", "skills/a/SKILL.md"),
    ] {
        let offer = format!(r#"{{"name": "kit", "source": "./", "skills": "{picked}"}}"#);
        let marketplace = format!(r#"{{"plugins": [{offer}]}}"#);
        let folder = Folder::with(&[
            (".claude-plugin/marketplace.json", &marketplace),
            ("skills/a/SKILL.md", &entry("a", "")),
            ("more/b/SKILL.md", &entry("b", "")),
        ]);
        let plugin = &report(&folder, "claude-code")["plugins"][0];
        assert_eq!(paths(plugin, "listed"), [expected]);
    }
}

#[test]
fn the_folder_of_a_subagent_in_a_plugin_is_always_part_of_its_name() {
    let folder = Folder::with(&[
        (".claude-plugin/plugin.json", r#"{"name": "kit"}"#),
        ("agents/ship.md", &entry("ship", "")),
        ("agents/ship/SKILL.md", &entry("ship", "")),
    ]);
    assert_eq!(
        paths(&report(&folder, "claude-code")["plugins"][0], "listed"),
        ["agents/ship.md", "agents/ship/SKILL.md"]
    );
}

#[test]
fn a_marketplace_adds_to_the_usual_commands_and_a_manifest_replaces_them() {
    let marketplace = r#"{"plugins": [{"name": "a", "source": "./a", "commands": "./more"}]}"#;
    let folder = Folder::with(&[
        (".claude-plugin/marketplace.json", marketplace),
        (
            "b/.claude-plugin/plugin.json",
            r#"{"name": "b", "commands": "./more"}"#,
        ),
    ]);
    for path in [
        "a/commands/x.md",
        "a/more/y.md",
        "b/commands/x.md",
        "b/more/y.md",
    ] {
        folder.write(path, entry("job", ""));
    }
    let plugins = &report(&folder, "claude-code")["plugins"];
    assert_eq!(
        paths(&plugins[0], "listed"),
        ["a/commands/x.md", "a/more/y.md"]
    );
    assert_eq!(paths(&plugins[1], "listed"), ["b/more/y.md"]);
}

#[test]
fn the_local_settings_at_the_root_hold_over_those_of_a_subfolder() {
    let folder = Folder::with(&[
        (".claude/commands/ship.md", &entry("ship", "")),
        (
            ".claude/settings.local.json",
            r#"{"skillOverrides": {"ship": "off"}}"#,
        ),
        (
            "api/.claude/settings.local.json",
            r#"{"skillOverrides": {"ship": "on"}}"#,
        ),
    ]);
    assert_eq!(
        paths(&report(&folder, "claude-code api"), "never"),
        [".claude/commands/ship.md"]
    );
}

#[test]
fn a_file_that_the_users_instructions_import_is_not_walked_again() {
    let folder = Folder::with(&[
        ("home/.claude/CLAUDE.md", "@../../CLAUDE.md"),
        ("CLAUDE.md", "@2.md"),
        ("AGENTS.md", "Use tabs."),
    ]);
    for hop in 2..=5 {
        folder.write(&format!("{hop}.md"), format!("@{}.md", hop + 1));
    }
    assert_eq!(
        paths(&report(&folder, "claude-code --user"), "never"),
        ["5.md", "AGENTS.md"]
    );
}

#[test]
fn a_subagent_in_node_modules_hides_one_further_up() {
    let folder = Folder::with(&[
        (".claude/agents/judge.md", &entry("judge", "")),
        (
            "api/.claude/agents/node_modules/other.md",
            &entry("judge", ""),
        ),
    ]);
    assert_eq!(
        paths(&report(&folder, "claude-code api"), "never"),
        [".claude/agents/judge.md"]
    );
}

#[test]
fn a_skill_with_no_folder_of_its_own_yields_to_another_of_its_name() {
    let folder = Folder::with(&[
        (".gemini/skills/SKILL.md", &entry("ship", "")),
        (".gemini/skills/ship/SKILL.md", &entry("ship", "")),
        (".claude-plugin/plugin.json", r#"{"name": "kit"}"#),
        ("skills/SKILL.md", &entry("ship", "")),
        ("commands/ship.md", &entry("ship", "")),
    ]);
    assert_eq!(
        paths(&report(&folder, "gemini"), "listed"),
        [".gemini/skills/ship/SKILL.md"]
    );
    assert_eq!(
        paths(&report(&folder, "claude-code")["plugins"][0], "listed"),
        ["commands/ship.md"]
    );
}

#[test]
fn a_bom_counts_towards_the_bytes_that_codex_reads() {
    let folder = Folder::with(&[
        (".codex/config.toml", "project_doc_max_bytes = 13\n"),
        ("AGENTS.md", "\u{feff}Use tabs.\n"),
        ("api/AGENTS.md", "Use REST.\n"),
    ]);
    assert_eq!(
        paths(&report(&folder, "codex api"), "never"),
        ["api/AGENTS.md"]
    );
}

#[test]
fn agents_md_is_walked_anew_after_a_rule_has_imported_it() {
    let folder = Folder::with(&[
        (".claude/rules/a.md", "@../../AGENTS.md"),
        ("AGENTS.md", "@1.md"),
    ]);
    for hop in 1..=5 {
        folder.write(&format!("{hop}.md"), format!("@{}.md", hop + 1));
    }
    assert_eq!(paths(&report(&folder, "claude-code"), "never"), ["5.md"]);
}

#[test]
fn plugins_are_found_by_a_bare_name_and_with_no_marketplace() {
    let marketplace = r#"{"metadata": {"pluginRoot": "./plugins"}, "plugins": [
        {"name": "bare", "source": "bare"},
        {"name": "torn", "source": "./torn", "strict": false, "skills": "./more"}]}"#;
    let folder = Folder::with(&[
        (".claude-plugin/marketplace.json", marketplace),
        ("plugins/bare/commands/a.md", &entry("a", "")),
        ("torn/.claude-plugin/plugin.json", r#"{"name": "torn"}"#),
        (
            "tools/solo/.claude-plugin/plugin.json",
            r#"{"name": "solo"}"#,
        ),
        ("tools/solo/commands/b.md", &entry("b", "")),
    ]);
    let report = report(&folder, "claude-code");
    let plugins = report["plugins"].as_array().unwrap();
    let listed: Vec<_> = plugins.iter().map(|it| paths(it, "listed")).collect();
    assert_eq!(
        listed,
        [["plugins/bare/commands/a.md"], ["tools/solo/commands/b.md"]]
    );
    assert!(problem_of(&report, ".claude-plugin/marketplace.json").contains("plugin torn"));
}

#[test]
fn a_plugin_is_also_reported_from_a_folder_inside_it() {
    let folder = Folder::with(&[
        (".claude-plugin/plugin.json", r#"{"name": "kit"}"#),
        ("commands/a.md", &entry("a", "")),
    ]);
    assert_eq!(
        report(&folder, "claude-code commands")["plugins"][0]["name"],
        "kit"
    );
}

#[test]
fn a_skill_one_folder_too_deep_is_never_loaded() {
    let deep = ".claude/skills/team/ship/SKILL.md";
    let folder = Folder::with(&[(deep, &entry("ship", ""))]);
    assert_eq!(paths(&report(&folder, "claude-code"), "never"), [deep]);
}
