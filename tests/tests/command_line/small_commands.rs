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
