//! `tokens`, `codes`, `card` and budgets.

use liacl_core::base::tokens::Tokenizer;
use liacl_tests::Folder;
use serde_json::json;

use crate::STANDARD;

fn count(text: &str) -> usize {
    Tokenizer::Cl100k.count(text)
}

#[test]
fn tokens_lists_prompts_largest_first_with_sections_and_messages() {
    let intro = "# Guide\r\n\r\nRead on.\r\n\r\n".to_owned();
    let usage = format!(
        "## Use\r\n\r\n- ```\r\n  {}```",
        STANDARD.replace('\n', "\r\n  ")
    );
    let folder = Folder::with(&[
        ("AGENTS.md", "Be brief."),
        ("CLAUDE.md", &format!("\u{feff}{intro}{usage}")),
        ("README.md", "Not a prompt."),
    ]);
    let report = folder.run("tokens --sections --format json").json();
    let whole = count(&format!("{intro}{usage}"));
    assert_eq!(report["tokenizer"], "cl100k");
    assert_eq!(report["exact"], true);
    assert_eq!(report["total"], json!(whole + count("Be brief.")));
    let inner = json!({ "title": "Use", "line": 5, "tokens": count(&usage), "sections": [] });
    assert_eq!(
        report["files"][0]["sections"],
        json!([{ "title": "Guide", "line": 1, "tokens": whole, "sections": [inner] }])
    );
    assert_eq!(
        report["files"][0]["messages"],
        json!([{ "line": 8, "tokens": count(STANDARD.trim_end()) }])
    );
    assert!(
        folder
            .run("tokens")
            .stdout
            .starts_with(&format!("{whole}  {}  CLAUDE.md\n", "█".repeat(20)))
    );
}

#[test]
fn an_estimate_is_always_marked() {
    let folder = Folder::with(&[
        ("CLAUDE.md", "# A\n\nSome words to count.\n"),
        ("liacl.toml", "tokenizer = 'claude'\n[budgets]\n'*.md' = 2"),
    ]);
    assert_eq!(folder.run("tokens --format json").json()["exact"], false);
    assert!(
        folder
            .run("tokens --sections")
            .stdout
            .lines()
            .all(|line| line.trim_start().starts_with('≈'))
    );
    assert!(folder.run("check").stdout.contains("loads ≈"));
    assert_eq!(
        folder.run("tokens --tokenizer o200k --format json").json()["exact"],
        true
    );
}

#[test]
fn a_budget_counts_imports_once_and_no_comments() {
    let top = "# Rules\n@docs/style.md @docs/style.md `@docs/big.md`\n";
    let style = "Name things well, and keep each function short.\n";
    let loaded = count(top) + count(style);
    let folder = Folder::with(&[
        ("CLAUDE.md", &format!("<!--\n@docs/big.md\n-->\n{top}")),
        ("docs/style.md", style),
        ("docs/big.md", &"word ".repeat(500)),
    ]);
    assert_eq!(
        folder.run("tokens CLAUDE.md --loaded --format json").json()["total"],
        loaded
    );
    folder.write("liacl.toml", format!("[budgets]\n'CLAUDE.md' = {loaded}"));
    assert_eq!(folder.run("check").code, 0);
    folder.write(
        "liacl.toml",
        format!("[budgets]\n'CLAUDE.md' = {}\nmessage = 3", loaded - 1),
    );
    folder.write("a.talc", "\nT1|T:a");
    let run = folder.run("check --format json");
    assert_eq!(
        run.findings(),
        ["CLAUDE.md:1:1 over-budget", "a.talc:2:1 over-budget"]
    );
    assert!(
        run.stdout
            .contains(&format!("`docs/style.md` ({})", count(style))),
        "{run:?}"
    );
    assert!(!run.stdout.contains("Name things"), "{run:?}");
}

#[test]
fn codes_shows_the_gain_after_the_definition() {
    let folder = Folder::with(&[
        ("TEAM_PROTOCOL.md", "RT = src/net/router.ts\nWKQ = queue"),
        ("a.agentspeak", &"delta RT +x\n".repeat(3)),
    ]);
    let report = folder.run("codes --format json").json();
    let codes = report["codes"].as_array().unwrap();
    let net = 3 * (count(" src/net/router.ts") - count(" RT")) - count(" RT=src/net/router.ts");
    assert_eq!(codes[0]["code"], "RT");
    assert_eq!(codes[0]["uses"], 3);
    assert_eq!(codes[0]["net"], json!(net));
    assert!(
        codes.iter().any(|code| code["code"] == "WKQ"
            && code["uses"] == 0
            && code["net"].as_i64() < Some(0))
    );
}

#[test]
fn a_code_that_is_a_word_claims_no_saving() {
    let folder = Folder::with(&[(
        "a.liacl",
        "@MSG STAT P3 20270112-0840 / FROM:INF TO:PRI / STATE: WAITING / @END",
    )]);
    let report = folder.run("codes --format json").json();
    let waiting = report["codes"]
        .as_array()
        .unwrap()
        .iter()
        .find(|code| code["code"] == "WAITING")
        .unwrap();
    assert_eq!(waiting["meaning_tokens"], json!(count(" waiting")));
}

#[test]
fn a_card_covers_the_codes_in_use_and_is_kept_current() {
    let folder = Folder::with(&[
        ("TEAM_PROTOCOL.md", "## Roles\nQA = Tester\n"),
        ("a.liacl", STANDARD),
    ]);
    let run = folder.run("card");
    assert!(run.stdout.contains("QA=Tester"), "{run:?}");
    assert!(run.stdout.contains("STAT(STATE)"), "{run:?}");
    assert!(!run.stdout.contains("TASK"), "{run:?}");
    assert!(
        run.stderr
            .starts_with(&format!("{} tokens", count(&run.stdout)))
    );
    let pasted =
        |card: &str| format!("# Team\n\n<!-- liacl:card -->\n{card}<!-- /liacl:card -->\n");
    for arguments in ["card", "card --all", "card --all --dialect talc"] {
        folder.write("TEAM_PROTOCOL.md", "## Roles\nQA = Tester\n");
        folder.write("CLAUDE.md", pasted(&folder.run(arguments).stdout));
        assert_eq!(
            folder.run("check --format json").findings(),
            [""; 0],
            "{arguments}"
        );
        folder.write("TEAM_PROTOCOL.md", "## Roles\nQA = Quality engineer\n");
        assert_eq!(
            folder.run("check CLAUDE.md --format json").findings(),
            ["CLAUDE.md:3:1 stale-card"],
            "{arguments}"
        );
        folder.run("check --fix");
        assert_eq!(
            folder.read("CLAUDE.md"),
            pasted(&folder.run(arguments).stdout),
            "{arguments}"
        );
    }
}

#[test]
fn the_full_card_lists_every_code_and_raises_no_finding() {
    use liacl_core::schema::{Dialect, Kind, Vocabulary};
    let folder = Folder::with(&[]);
    let card = folder.run("card --all --dialect liacl").stdout;
    let codes = &Vocabulary::of(Dialect::Liacl).codes;
    assert!(
        codes
            .of_kind(Kind::Operation)
            .chain(codes.of_kind(Kind::Error))
            .all(|entry| card.contains(&format!(" {}", entry.code)))
    );
    assert_eq!(
        folder
            .pipe("check - --format json", folder.run("card --all").stdout)
            .findings(),
        [""; 0]
    );
}
