//! Token hints, the token map, and the other requests behind the editors' commands.

use liacl_core::base::tokens::Tokenizer;
use liacl_tests::editor::Editor;
use serde_json::json;

use crate::{PROTOCOL, each, escalation};

#[test]
fn hints_count_messages_sections_and_the_file_as_loaded() {
    let count = |text: &str| Tokenizer::Cl100k.count(text);
    let mut editor = Editor::with(&[
        ("more.md", "Keep it short.\n"),
        ("liacl.toml", "[budgets]\n'CLAUDE.md' = 900"),
    ]);
    let message = escalation("ERR: E-DEPS");
    let section = format!(
        "## Help\n\nAsk in order to learn.\n\n> ```\n> {}```\n",
        message.replace('\n', "\n> ")
    );
    let text = format!("@more.md\n<!-- no -->\n<!-- none of this is loaded -->\n{section}");
    editor.open("CLAUDE.md", &text);
    let loaded = count(&format!("@more.md\n{section}")) + count("Keep it short.\n");
    let hints = editor.hints("CLAUDE.md");
    let expected = [
        format!("{loaded} tokens as loaded, budget 900"),
        format!("{} tokens", count(&section)),
        "−2".into(),
        format!("{} tokens", count(message.trim_end())),
    ];
    assert_eq!(each("label", &hints), expected);
    assert!(
        each("tooltip", &hints)
            .iter()
            .all(|tooltip| tooltip.contains("cl100k"))
    );
    assert!(
        editor
            .with_edits("CLAUDE.md", &hints[2]["textEdits"])
            .contains("Ask to learn.")
    );

    editor.open("README.md", "# Title\n\nAsk in order to learn.\n");
    assert_eq!(
        (editor.hints("README.md"), editor.findings("README.md")),
        (vec![], vec![])
    );
}

#[test]
fn the_first_lines_hints_fit_vs_code_and_keep_the_verdict() {
    let import = "word ".repeat(12_000);
    let mut editor = Editor::with(&[
        ("more.md", &import),
        ("liacl.toml", "[budgets]\n'CLAUDE.md' = 10000"),
    ]);
    for tokenizer in ["cl100k", "claude"] {
        editor.notify(
            "workspace/didChangeConfiguration",
            json!({ "settings": { "liacl": { "tokenizer": tokenizer } } }),
        );
        for text in [
            "# One\n\n@more.md\n",
            "# One\n\n@more.md\n\n# Two\n",
            "Read in order to learn: @more.md\n",
        ] {
            editor.open("CLAUDE.md", text);
            let mut hints = editor.hints("CLAUDE.md");
            hints.retain(|hint| hint["position"]["line"] == 0);
            let shown = each("label", &hints).concat();
            assert!(
                shown.contains("over budget") && shown.chars().count() <= 43,
                "{shown}"
            );
        }
    }
}

#[test]
fn the_maps_verdict_is_that_of_the_findings_under_any_tokenizer() {
    let text = "Keep every function short, and name it for what it returns.\n";
    let used = Tokenizer::Cl100k.count(text);
    for (budget, side) in [(used, "0 under"), (used - 1, "1 over")] {
        let mut editor =
            Editor::with(&[("liacl.toml", &format!("[budgets]\n'CLAUDE.md' = {budget}"))]);
        editor.open("CLAUDE.md", text);
        let is_reported = editor
            .findings("CLAUDE.md")
            .iter()
            .any(|finding| finding.starts_with("over-budget"));
        for tokenizer in ["cl100k", "o200k", "claude", "claude-legacy"] {
            let settings = json!({ "settings": { "liacl": { "tokenizer": tokenizer } } });
            editor.notify("workspace/didChangeConfiguration", settings);
            let map = editor.request("liacl/tokenMap", editor.about("CLAUDE.md", json!({})));
            assert_eq!(
                (&map["overBudget"], &map["budgetUsed"]),
                (&json!(is_reported), &json!(used))
            );
            assert!(map["verdict"].as_str().unwrap().starts_with(side), "{map}");
        }
    }
}

#[test]
fn a_closed_file_is_read_from_the_disk_only_on_request() {
    let mut editor = Editor::with(&[("CLAUDE.md", "@more.md\n"), ("more.md", "# Old\n")]);
    let map = |editor: &mut Editor, name: &str, or_saved: bool| {
        editor.request(
            "liacl/tokenMap",
            editor.about(name, json!({ "orSaved": or_saved })),
        )
    };
    assert!(
        map(&mut editor, "CLAUDE.md", false).is_null()
            && map(&mut editor, "gone.md", true).is_null()
    );
    for heading in ["Old", "Newer"] {
        editor.folder.write("more.md", format!("# {heading}\n"));
        assert_eq!(
            map(&mut editor, "CLAUDE.md", true)["root"]["children"][0]["children"][0]["name"],
            heading
        );
    }
}

#[test]
fn a_change_to_a_closed_file_that_was_asked_about_is_announced() {
    let mut editor = Editor::with(&[]);
    let params = editor.about("CLAUDE.md", json!({ "orSaved": true }));
    assert!(editor.request("liacl/tokenMap", params).is_null());
    editor.folder.write("CLAUDE.md", "# Back\n");
    editor.wait(|message| message["method"] == "workspace/inlayHint/refresh");
}

#[test]
fn each_hint_has_a_switch_and_estimates_are_marked() {
    let mut editor = Editor::with(&[]);
    editor.open(
        "CLAUDE.md",
        "Intro in order to start.\n\n# Part\n\n```talc\nT1|T:a|S:c\n```\n",
    );
    let mut labels = |settings| {
        editor.notify(
            "workspace/didChangeConfiguration",
            json!({ "settings": { "liacl": settings } }),
        );
        each("label", &editor.hints("CLAUDE.md")).join("; ")
    };
    let only = |name: &str| {
        let mut hints =
            json!({ "messages": false, "sections": false, "total": false, "filler": false });
        hints[name] = true.into();
        json!({ "hints": hints, "tokenizer": "claude" })
    };
    assert_eq!(labels(only("meanings")), "Complete");
    assert_eq!(labels(only("filler")), "−2");
    for name in ["messages", "sections", "total"] {
        let label = labels(only(name));
        assert!(
            label.starts_with('≈') && !label.contains(';'),
            "{name}: {label}"
        );
    }
}

#[test]
fn a_fetch_adds_up_its_entries() {
    let mut editor = Editor::with(&[]);
    editor.open(
        "a.liacl",
        "@MEM-INDEX \"a\" 3 results\n1. a | ~100tok | x\n2. b | ~20tok | x\n3. c | ~3tok | x\n@END\n@MEM-FETCH 1,3",
    );
    assert!(each("label", &editor.hints("a.liacl"))[1].ends_with("loads ≈103"));
}

#[test]
fn the_requests_behind_the_editor_commands() {
    let mut editor = Editor::with(&[PROTOCOL, ("more.md", "# Imported\n\nWords.\n")]);
    editor.open(
        "CLAUDE.md",
        "# Top\n\n@more.md tips prior to learning\n\n## Inner\n\n```agentspeak\ndeltaT1 RT +x\n```\n",
    );
    let mut ask = |method: &str| {
        editor.request(
            method,
            editor.about("CLAUDE.md", json!({ "level": "safe" })),
        )
    };
    let (tokens, map) = (ask("liacl/tokens"), ask("liacl/tokenMap"));
    assert_eq!(tokens["loaded"], map["root"]["tokens"]);
    assert_eq!(
        each("name", map["root"]["children"].as_array().unwrap()),
        ["Top", "more.md"]
    );
    assert_eq!(map["root"]["children"][0]["children"][0]["line"], 4);
    assert!(
        ask("liacl/english")["messages"][0]["english"]
            .as_str()
            .unwrap()
            .contains("src/router.ts")
    );
    let (card, shorter) = (ask("liacl/card"), ask("liacl/compress"));
    assert!(card["text"].as_str().unwrap().contains("RT=src/router.ts"));
    assert_eq!(
        shorter["text"],
        editor.with_edits("CLAUDE.md", &shorter["edits"])
    );
    assert!(shorter["after"].as_u64() < shorter["before"].as_u64());
}
