//! What a hover explains.

use liacl_tests::editor::Editor;
use serde_json::json;

use crate::{PROTOCOL, escalation};

fn hover(editor: &mut Editor, name: &str, needle: &str) -> String {
    editor.ask_at("hover", name, needle)["contents"]["value"]
        .as_str()
        .unwrap_or_default()
        .into()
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
