//! `explain` and `init`.

use liacl_tests::Folder;

#[test]
fn explain_gives_every_meaning_of_a_code_or_a_rules_page() {
    let folder = Folder::with(&[("TEAM_PROTOCOL.md", "RT = src/router.ts")]);
    for (word, parts) in [
        ("E-DEPS", &["Dependency not ready", "LIACL error code"][..]),
        ("gen", &["Generate", "General"]),
        ("P1", &["Critical", "AgentSpeak severity"]),
        ("-lock", &["Releases"]),
        ("RT", &["src/router.ts", "declared in TEAM_PROTOCOL.md"]),
        ("lock-leak", &["Default: warning", "omega"]),
    ] {
        let run = folder.run(&format!("explain {word}"));
        assert_eq!(run.code, 0, "{run:?}");
        assert!(
            parts.iter().all(|part| run.stdout.contains(part)),
            "{run:?}"
        );
    }
    for (word, guess) in [("E-DESP", "E-DEPS"), ("lock-leek", "lock-leak")] {
        let run = folder.run(&format!("explain {word}"));
        assert_eq!(run.code, 2, "{run:?}");
        assert!(
            run.stderr.contains(&format!("did you mean `{guess}`?")),
            "{run:?}"
        );
    }
}

#[test]
fn init_names_the_agents_and_templates_and_forces_no_tokenizer() {
    let tester = "---\nname: tester\ndescription: Runs tests\n---\n\nEnd with:\n\n\
        - **Outcome:** GREEN | RED\n- **Runs:** <number>\n\nOur stack:\n\n- Language: Rust\n- Shell: bash | zsh\n";
    let folder = Folder::with(&[("CLAUDE.md", "Be brief."), (".claude/agents/t.md", tester)]);
    let before = folder.run("context").stdout;
    let run = folder.run("init");
    let expected = "Created TEAM_PROTOCOL.md\nCreated liacl.toml\nFound files for Claude Code.\n\
        Found 1 agent: tester.\nFound 1 template that could be declared:\n  \
        .claude/agents/t.md:8  Outcome: GREEN | RED\n\
        Put `<!-- liacl:format NAME -->` on the line above a template, then run `liacl check`.\n";
    assert_eq!(run.stdout, expected);
    assert_eq!(folder.run("context").stdout, before);

    // The starter shows a format for this agent, and holds it to none.
    assert!(folder.read("TEAM_PROTOCOL.md").contains("from=tester"));
    assert_eq!(folder.run("check - --as tester").code, 2);
    assert_eq!(folder.run("check --deny-warnings").code, 0);
}

#[test]
fn init_writes_a_clean_start_and_overwrites_nothing() {
    let folder = Folder::with(&[]);
    folder.run("init");
    let report = folder.run("check --deny-warnings --format json");
    assert_eq!(report.code, 0);
    assert_eq!(report.json()["messages"].as_u64(), Some(2));
    // Every line that the starter suggests is a real setting.
    folder.write(
        "liacl.toml",
        folder
            .read("liacl.toml")
            .lines()
            .skip(1)
            .map(|line| format!("{}\n", line.trim_start_matches("# ")))
            .collect::<String>(),
    );
    folder.write("docs/codes.md", "");
    assert_eq!(folder.run("check").code, 0);

    let folder = Folder::with(&[
        ("liacl.toml", "# mine"),
        (".claude/TEAM_PROTOCOL.md", "mine"),
    ]);
    assert_eq!(folder.run("init").code, 0);
    assert_eq!(
        [
            folder.read("liacl.toml"),
            folder.read(".claude/TEAM_PROTOCOL.md")
        ],
        ["# mine", "mine"]
    );
    assert!(!folder.path("TEAM_PROTOCOL.md").exists());
}
