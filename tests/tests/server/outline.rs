//! Which files are read as prompts, and their symbols, folds and colours.

use liacl_core::base::tokens::Tokenizer;
use liacl_tests::editor::Editor;
use serde_json::json;

use crate::{each, escalation};

#[test]
fn a_language_id_makes_a_prompt_of_any_file() {
    let mut editor = Editor::with(&[]);
    for language in [
        "prompt",
        "instructions",
        "chatagent",
        "chatmode",
        "skill",
        "markdown",
    ] {
        let name = format!("notes/{}.md", language.replace('o', "0"));
        editor.open_as(&name, language, "Be brief.\n");
        assert_eq!(editor.hints(&name).is_empty(), language == "markdown");
    }
}

#[test]
fn a_folder_becomes_a_plugin_while_its_agent_is_open() {
    let mut editor = Editor::with(&[]);
    editor.open(
        "kit/agents/judge.md",
        "Pin it due to the fact that builds drift.\n",
    );
    assert!(editor.findings("kit/agents/judge.md").is_empty());
    editor.folder.write("kit/.claude-plugin/plugin.json", "{}");
    editor.diagnostics_until("kit/agents/judge.md", |found| !found.is_empty());
}

#[test]
fn tags_have_hints_symbols_and_folds() {
    let mut editor = Editor::with(&[]);
    let inner = "<tone>\n## Voice\nBe plain.\n</tone>\n";
    editor.open("AGENTS.md", &format!("Hello.\n<role>\n{inner}</role>\n"));
    let labels = editor.hints("AGENTS.md");
    assert_eq!(
        labels[2]["label"],
        format!("{} tokens", Tokenizer::Cl100k.count(inner))
    );

    let symbols = editor.ask("documentSymbol", "AGENTS.md", json!({}));
    assert_eq!(symbols[0]["name"], "<role>");
    assert_eq!(symbols[0]["children"][0]["name"], "<tone>");
    let fold = |start: u32, end: u32| json!({ "startLine": start, "endLine": end });
    assert_eq!(
        editor.ask("foldingRange", "AGENTS.md", json!({})),
        json!([fold(1, 6), fold(2, 5), fold(3, 4)])
    );
}

#[test]
fn symbols_folds_and_colours() {
    let mut editor = Editor::with(&[]);
    editor.open(
        "a.liacl",
        &format!("# Roles\nQA = Tester\n{}", escalation("ERR: E-DEPS+E-NOPE")),
    );
    let symbols = editor.ask("documentSymbol", "a.liacl", json!({}));
    assert_eq!(
        each("name", symbols.as_array().unwrap()),
        ["QA", "@MSG ESCL P2 20270112-0840"]
    );
    assert_eq!(
        each("name", symbols[1]["children"].as_array().unwrap()),
        ["FROM", "TO", "ERR", "DESC", "NEED"]
    );
    assert_eq!(
        editor.ask("foldingRange", "a.liacl", json!({})),
        json!([{ "startLine": 2, "endLine": 9 }])
    );

    let range =
        json!({ "start": { "line": 5, "character": 0 }, "end": { "line": 6, "character": 0 } });
    let types = editor.offer["semanticTokensProvider"]["legend"]["tokenTypes"]
        .as_array()
        .unwrap()
        .clone();
    let index = |name: &str| types.iter().position(|it| it == name);
    let data =
        editor.ask("semanticTokens/range", "a.liacl", json!({ "range": range }))["data"].take();
    assert_eq!(
        data,
        json!([
            5,
            0,
            3,
            index("property"),
            2,
            0,
            5,
            6,
            index("enumMember"),
            2
        ])
    );
}
