use insta::assert_snapshot;
use liacl_tests::editor::Editor;
use liacl_tests::repository;
use serde_json::json;

use crate::draw;

const PROMPT: &str = "CLAUDE.md";
const PROTOCOL: &str = "TEAM_PROTOCOL.md";
const LOGS: [&str; 3] = ["standard.liacl", "run.agentspeak", "log.talc"];

fn fixture(path: &str) -> String {
    std::fs::read_to_string(repository().join("tests/fixtures").join(path)).unwrap()
}

/// An editor in the project of `tests/fixtures/team`, with one file open.
fn editing(name: &str) -> Editor {
    let mut editor = Editor::with(&[]);
    for file in [
        PROMPT,
        PROTOCOL,
        "liacl.toml",
        "docs/rules.md",
        "docs/ports.md",
    ] {
        editor
            .folder
            .write(file, fixture(&format!("team/{file}.in")));
    }
    let text = if LOGS.contains(&name) {
        fixture(&format!("valid/{name}"))
    } else {
        editor.text(name)
    };
    editor.open(name, &text);
    editor
}

/// Every hover of the file. One that reads like an earlier one is left out.
fn hovers(name: &str) -> String {
    let mut editor = editing(name);
    let text = editor.text(name);
    let (mut drawn, mut seen) = (String::new(), Vec::new());
    for (offset, _) in text.char_indices() {
        let position = editor.position(&text, offset);
        let hover = editor.ask("hover", name, json!({ "position": position }));
        let Some(contents) = hover["contents"]["value"].as_str() else {
            continue;
        };
        if !seen.iter().any(|known| known == contents) {
            drawn += &draw::underlined(&editor, name, &hover["range"]);
            drawn += &(draw::indented(contents) + "\n");
            seen.push(contents.to_owned());
        }
    }
    drawn
}

#[test]
fn the_hovers_of_each_kind_of_file() {
    for name in [PROMPT, PROTOCOL].into_iter().chain(LOGS) {
        assert_snapshot!(format!("hovers_{}", name.replace('.', "_")), hovers(name));
    }
}

#[test]
fn the_hints_of_a_prompt() {
    let mut editor = editing(PROMPT);
    let hints = editor.hints(PROMPT);
    let mut drawn = draw::with_hints(&editor, PROMPT, &hints) + "\n";
    for hint in &hints {
        drawn += &format!(
            "‹{}› {}\n",
            hint["label"].as_str().unwrap(),
            hint["tooltip"].as_str().unwrap()
        );
    }
    assert_snapshot!("hints", drawn);
}

#[test]
fn the_meanings_after_codes() {
    let mut editor = editing(PROMPT);
    let hints = json!({ "meanings": true, "messages": false, "sections": false, "total": false, "filler": false });
    editor.notify(
        "workspace/didChangeConfiguration",
        json!({ "settings": { "liacl": { "hints": hints } } }),
    );
    let hints = editor.hints(PROMPT);
    assert_snapshot!("meanings", draw::with_hints(&editor, PROMPT, &hints));
}

#[test]
fn the_diagnostics_of_a_prompt_with_their_quick_fixes() {
    let mut editor = editing(PROMPT);
    let mut drawn = String::new();
    for diagnostic in editor.diagnostics_until(PROMPT, |_| true) {
        drawn += &draw::underlined(&editor, PROMPT, &diagnostic["range"]);
        drawn += &format!(
            "{}: {}\n",
            diagnostic["code"].as_str().unwrap(),
            diagnostic["message"].as_str().unwrap()
        );

        let params = json!({ "range": diagnostic["range"], "context": { "only": ["quickfix"] } });
        let actions = editor.ask("codeAction", PROMPT, params);
        for action in actions
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it["diagnostics"][0] == diagnostic)
        {
            drawn += &format!("fix: {}\n", action["title"].as_str().unwrap());
            for name in [PROMPT, PROTOCOL] {
                let changes =
                    draw::changed_lines(&editor.text(name), &editor.after(name, &action["edit"]));
                drawn += &draw::indented(&changes);
            }
        }
        drawn += "\n";
    }
    assert_snapshot!("quick_fixes", drawn);
}
