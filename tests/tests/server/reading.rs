//! Hover, completion, hints, symbols, folds and colours.

use liacl_core::base::tokens::Tokenizer;
use liacl_tests::editor::Editor;
use serde_json::json;

use crate::{PROTOCOL, each, escalation};

fn hover(editor: &mut Editor, name: &str, needle: &str) -> String {
    editor.ask_at("hover", name, needle)["contents"]["value"]
        .as_str()
        .unwrap_or_default()
        .into()
}

/// The labels offered at the end of `text`.
fn offered(editor: &mut Editor, name: &str, text: &str) -> Vec<String> {
    editor.open(name, text);
    let items = editor.ask_at("completion", name, &format!("{text}¦"));
    each("label", items.as_array().map_or(&[], Vec::as_slice))
        .into_iter()
        .map(String::from)
        .collect()
}

#[test]
fn hover_explains_codes_fields_pointers_and_the_whole_message() {
    let mut editor = Editor::with(&[
        ("liacl.toml", "[pointers]\nmem = 'notes'"),
        ("notes/a.md", "one two three"),
    ]);
    editor.open(
        "a.liacl",
        &escalation("ERR: E-DEPS\nCTX: mem:a.md\nNOTE: CRITICAL: x"),
    );
    for (needle, expected) in [
        ("E-D¦EPS", "Dependency not ready"),
        ("E-D¦EPS", "tokens against"),
        ("NE¦ED", "What would let the work go on"),
        ("mem:a¦.md", "notes/a.md, 3 tokens"),
        ("CRIT¦ICAL", "must not be broken"),
        (
            "@M¦SG",
            "from Infrastructure to Primary/Conductor, high priority, 12 January 2027, 08:40 UTC",
        ),
    ] {
        assert!(
            hover(&mut editor, "a.liacl", needle).contains(expected),
            "{needle}"
        );
    }
}

#[test]
fn hover_reads_out_the_other_dialects_with_the_teams_names() {
    let mut editor = Editor::with(&[PROTOCOL]);
    editor.open("a.agentspeak", "deltaT1 RT ~regex->trie >>T4");
    let english = hover(&mut editor, "a.agentspeak", "del¦ta");
    assert!(
        ["src/router.ts", "regex to trie", "task 4"]
            .iter()
            .all(|part| english.contains(part)),
        "{english}"
    );
    editor.open("a.talc", "T1|T:build|TS:1799743200");
    assert!(hover(&mut editor, "a.talc", "1799¦").contains("12 January 2027, 08:40 UTC"));
}

#[test]
fn prose_has_hovers_only_in_a_prompt() {
    let mut editor = Editor::with(&[PROTOCOL]);
    let text = "On `E-DEPS`, leave RT alone. The beta is DONE.\n\ndeltaT2 DB +index\n";
    editor.open("CLAUDE.md", text);
    editor.open("README.md", text);
    assert!(hover(&mut editor, "CLAUDE.md", "E-¦DEPS").contains("Dependency not ready"));
    assert!(hover(&mut editor, "CLAUDE.md", "R¦T").contains("src/router.ts"));
    assert!(hover(&mut editor, "CLAUDE.md", "del¦ta").contains("schema.sql"));
    for (name, needle) in [
        ("CLAUDE.md", "be¦ta"),
        ("CLAUDE.md", "DO¦NE"),
        ("README.md", "E-¦DEPS"),
        ("README.md", "R¦T"),
    ] {
        assert_eq!(hover(&mut editor, name, needle), "", "{needle} in {name}");
    }
}

#[test]
fn a_meaning_stays_text_in_a_hover() {
    let protocol = [(
        "TEAM_PROTOCOL.md",
        "XS = ![x](http://a.test/i.png) <b>big</b>",
    )];
    let mut editor = Editor::with(&protocol);
    editor.open("a.agentspeak", "delta XS ``` end");
    let markdown = hover(&mut editor, "a.agentspeak", "X¦S");
    assert!(
        markdown.starts_with("`XS` **`![x](http://a.test/i.png)` `<b>big</b>`**")
            && markdown.ends_with("\n````"),
        "{markdown}"
    );

    let mut plain = Editor::start(&protocol, json!({ "capabilities": {} }));
    plain.open("a.agentspeak", "delta XS");
    assert_eq!(
        plain.ask_at("hover", "a.agentspeak", "X¦S")["contents"]["kind"],
        "plaintext"
    );
}

#[test]
fn completion_fits_the_place() {
    let mut editor = Editor::with(&[
        PROTOCOL,
        ("liacl.toml", "[pointers]\nmem = 'notes'\ncred = 'notes'"),
        ("notes/dns/a.md", ""),
    ]);
    let task = "@MSG TASK P3 20270112-0840\nFROM:PRI TO:INF\n---\n";
    for (name, text, first) in [
        ("a.liacl", "@MSG ".into(), &["TASK", "STAT"][..]),
        ("a.liacl", "@MSG TASK ".into(), &["P1"]),
        ("a.liacl", format!("{task}OP: RSC+"), &["CRT"]),
        ("a.liacl", format!("{task}OP: RSC\n"), &["OBJ"]),
        ("a.liacl", format!("{task}CTX: tool:x | mem:"), &["dns/"]),
        ("a.liacl", format!("{task}CTX:mem:dns/"), &["a.md"]),
        (
            "a.liacl",
            "@MSG RSLT P3 20270112-0840 / STATE: ".into(),
            &["DONE", "FAILED"],
        ),
        (
            "CLAUDE.md",
            "> ```liacl\n> @MSG ESCL P3 20270112-0840\n> ERR: E-".into(),
            &["E-AUTH"],
        ),
        ("CLAUDE.md", "Report it as E-".into(), &["E-AUTH"]),
        ("CLAUDE.md", "```\n@".into(), &["@MSG TASK"]),
        ("a.agentspeak", "api -> lead: ".into(), &["alpha", "beta"]),
        ("a.agentspeak", "alphaT1 +lockRT,".into(), &["RT", "DB"]),
        ("a.agentspeak", "epsilon".into(), &["P0"]),
        ("a.talc", "T1|T:a|".into(), &["S", "F"]),
        ("a.talc", "T1|T:a|S:".into(), &["complete"]),
    ] {
        let labels = offered(&mut editor, name, &text);
        assert_eq!(
            labels.iter().take(first.len()).collect::<Vec<_>>(),
            first,
            "{text}"
        );
    }
    for (name, text) in [
        ("a.liacl", format!("{task}OBJ: a ")),
        ("a.liacl", format!("{task}CTX: cred:")),
        ("README.md", "See @".into()),
    ] {
        assert_eq!(offered(&mut editor, name, &text), [""; 0], "{text}");
    }
}

#[test]
fn a_complete_word_gets_no_completion() {
    let mut editor = Editor::with(&[
        PROTOCOL,
        ("liacl.toml", "[pointers]\nmem = 'notes'"),
        ("notes/a.md", ""),
    ]);
    let task = "@MSG TASK P3 20270112-0840\nFROM:PRI TO:INF\n---\n";
    for (name, text) in [
        ("a.liacl", "@MSG TASK P3".into()),
        (
            "a.liacl",
            "@MSG TASK P3 20270112-0840\nFROM:PRI TO:INF".into(),
        ),
        ("a.liacl", format!("{task}OP: FIX")),
        ("a.liacl", format!("{task}CTX: mem:a.md")),
        ("a.liacl", format!("{task}---\n@END")),
        ("CLAUDE.md", "Report it as E-AUTH".into()),
        ("a.agentspeak", "alpha".into()),
        ("a.agentspeak", "alphaT1 +lockRT".into()),
        ("a.talc", "T1|T:a|S:complete".into()),
    ] {
        assert_eq!(offered(&mut editor, name, &text), [""; 0], "{text}");
        assert_ne!(
            offered(&mut editor, name, &text[..text.len() - 1]),
            [""; 0],
            "{text}"
        );
    }
}

#[test]
fn a_snippet_has_the_fields_that_the_settings_require() {
    let mut editor = Editor::with(&[
        ("TEAM_PROTOCOL.md", "## Message types\n\nRVW = Review\n"),
        (
            "liacl.toml",
            "[required]\nRVW = ['VERDICT', 'REF', 'TO']\nTASK = ['OBJ', 'DUE']\nSTAT = []",
        ),
    ]);
    editor.open("a.liacl", "@");
    let items = editor.ask_at("completion", "a.liacl", "@¦");
    for (label, ending) in [
        ("@MSG RVW", "TO:$3\nREF:$4\n---\nVERDICT: $5\n---\n@END"),
        ("@MSG TASK", "TO:$3\n---\nOBJ: $4\nDUE: $5\n---\n@END"),
        ("@MSG STAT", "TO:$3\n---\n---\n@END"),
        (
            "@MSG ESCL",
            "TO:$3\n---\nERR: $4\nDESC: $5\nNEED: $6\n---\n@END",
        ),
    ] {
        let item = items
            .as_array()
            .unwrap()
            .iter()
            .find(|item| item["label"] == label)
            .unwrap();
        let text = item["textEdit"]["newText"].as_str().unwrap();
        assert!(text.ends_with(ending), "{text}");
    }
}

#[test]
fn a_snippet_carries_the_time_and_needs_no_tab_stops() {
    let mut editor = Editor::start(&[], json!({ "capabilities": {} }));
    editor.open("a.liacl", "@");
    let item = editor.ask_at("completion", "a.liacl", "@¦")[0].take();
    let text = editor.with_edits("a.liacl", &json!([item["textEdit"]]));
    assert!(
        text.starts_with("@MSG TASK P3 20")
            && text.ends_with("\nFROM: TO:\n---\nOP: \nOBJ: \n---\n@END"),
        "{text}"
    );
    editor.open("b.liacl", &text);
    assert_eq!(editor.findings("b.liacl"), ["missing-field TASK"]);
}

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
