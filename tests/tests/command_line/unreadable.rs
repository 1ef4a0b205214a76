//! A file that cannot be read is named, and nothing that depends on it is guessed.

use liacl_tests::Folder;

use crate::{FAULTY, LOOSE, NONE};

const LATIN_1: &[u8] = b"## Errors\n\nE-TIMO = D\xe9lai\n";
const ESCALATION: &str =
    "@MSG ESCL P7 20270112-0840 / FROM:ZED TO:PRI / ERR: E-TIMO / DESC: Late / NEED: Time / @END\n";

#[test]
fn a_walk_names_and_skips_what_no_agent_reads() {
    let folder = Folder::with(&[("CLAUDE.md", "Keep it short.")]);
    folder.write("docs/old.md", LATIN_1);
    for command in [
        "check",
        "check --diff",
        "check --format sarif",
        "tokens",
        "fmt",
        "codes",
        "card",
    ] {
        let run = folder.run(command);
        assert_eq!(run.code, 0, "{command}: {run:?}");
        assert!(
            run.stderr
                .contains("Skipped docs/old.md: the file's encoding"),
            "{command}: {run:?}"
        );
    }
    assert_eq!(folder.run("check docs/old.md").code, 1);
    assert_eq!(folder.run("tokens docs/old.md").code, 2);
    folder.write("liacl.toml", "prompts = ['docs']");
    assert_eq!(folder.run("check").code, 1);
    assert_eq!(folder.run("tokens").code, 2);
}

#[test]
fn without_its_protocol_file_only_what_no_team_declares_is_checked() {
    let card = "<!-- liacl:card -->\nERR: E-TIMO=Delay\n<!-- /liacl:card -->\n";
    let folder = Folder::with(&[("a.liacl", ESCALATION), ("CLAUDE.md", card)]);
    folder.write("TEAM_PROTOCOL.md", LATIN_1);
    for paths in ["", "a.liacl CLAUDE.md"] {
        let run = folder.run(&format!("check --fix --unsafe-fixes --format json {paths}"));
        assert_eq!(
            run.findings(),
            ["TEAM_PROTOCOL.md:1:1 syntax", "a.liacl:1:11 unknown-code"]
        );
        assert_eq!(run.notes(), ["CLAUDE.md:1:1 syntax", "a.liacl:1:35 syntax"]);
        assert_eq!(folder.read("a.liacl"), ESCALATION);
        assert_eq!(folder.read("CLAUDE.md"), card);
    }
    for command in [
        "card",
        "codes a.liacl",
        "explain E-TIMO",
        "convert a.liacl --to json",
        "fmt a.liacl",
        "compress a.liacl",
    ] {
        let run = folder.run(command);
        assert_eq!(run.code, 2, "{run:?}");
        assert!(
            run.stderr
                .contains("cannot read TEAM_PROTOCOL.md: the file's encoding"),
            "{run:?}"
        );
    }
    assert_eq!(folder.run("card").stdout, "");
}

#[cfg(unix)]
#[test]
fn a_protocol_link_that_leads_nowhere_is_named() {
    let folder = Folder::with(&[("a.liacl", &ESCALATION.replace("P7", "P2"))]);
    folder.link("TEAM_PROTOCOL.md", "kit/protocol.md");
    let run = folder.run("check --format json");
    assert_eq!(run.code, 2);
    assert_eq!(run.findings(), NONE);
    assert_eq!(
        run.json()["failures"][0],
        "cannot read TEAM_PROTOCOL.md: it is a link that leads to no file"
    );
}

#[test]
fn an_unreadable_message_file_makes_no_code_unused_and_no_card_stale() {
    let protocol =
        "## Files\n\nRT = src/http/router.ts\n\n<!-- liacl:card -->\nOld\n<!-- /liacl:card -->\n";
    let folder = Folder::with(&[("TEAM_PROTOCOL.md", protocol)]);
    let findings = || {
        folder
            .run("check TEAM_PROTOCOL.md --hints --format json")
            .findings()
    };
    assert_eq!(
        findings(),
        [
            "TEAM_PROTOCOL.md:3:1 unused-definition",
            "TEAM_PROTOCOL.md:5:1 stale-card"
        ]
    );
    folder.write("a.agentspeak", b"delta RT +caf\xe9");
    assert_eq!(findings(), NONE);
}

#[test]
fn nothing_is_within_budget_while_an_import_cannot_be_read() {
    let files = [
        ("CLAUDE.md", "@a.md @logo.png"),
        ("a.md", "@b.txt"),
        ("logo.png", "\0"),
        ("liacl.toml", "budgets = { 'CLAUDE.md' = 99 }"),
    ];
    let folder = Folder::with(&files);
    folder.write("b.txt", LATIN_1);
    let run = folder.run("check --format json");
    assert_eq!(
        run.findings(),
        ["CLAUDE.md:1:1 over-budget", "a.md:1:1 broken-pointer"]
    );
    assert!(
        run.json()["findings"][0]["message"]
            .as_str()
            .unwrap()
            .contains("b.txt cannot be read; the file's encoding")
    );
    for command in ["tokens", "tokens --loaded"] {
        let run = folder.run(command);
        assert_eq!(run.code, 2, "{run:?}");
        assert!(run.stderr.contains("cannot read b.txt"), "{run:?}");
        assert!(!run.stdout.contains("within"), "{run:?}");
    }
    folder.write("b.txt", "Fine.");
    assert_eq!(folder.run("check").code, 0);
    assert_eq!(folder.run("tokens --loaded").code, 0);
}

#[test]
fn a_failed_run_never_looks_clean() {
    let folder = Folder::with(&[
        ("a.md", "Fine."),
        ("b.liacl", LOOSE),
        ("team/a.md", FAULTY),
        ("team/liacl.toml", "rulez = 1"),
    ]);
    for paths in ["", "team", "team/liacl.toml", "a.md gone.md"] {
        let run = folder.run(&format!("check --format sarif {paths}"));
        assert_eq!(run.code, 2, "{paths}");
        assert_eq!(run.stdout, "", "{paths}");
    }
    assert!(folder.run("check").stdout.contains("The run is incomplete"));
    assert!(
        folder.run("check --format json").json()["failures"][0]
            .as_str()
            .unwrap()
            .starts_with("team/liacl.toml:1:")
    );
    for printed in ["Formatted b.liacl\n", ""] {
        let run = folder.run("fmt");
        assert_eq!(run.code, 2);
        assert_eq!(run.stdout, printed);
    }
}
