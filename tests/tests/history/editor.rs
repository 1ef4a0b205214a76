//! Stale references in an editor, where git runs beside the typing.

use liacl_tests::editor::{Editor, full_capabilities};
use serde_json::{Value, json};

use crate::CODE;

const FILE: &str = "CLAUDE.md";
const TEXT: &str = "# Map\n\nRates are in `src/a.rs`, and [here](docs/a.md).\n";

fn after_rename(options: &Value) -> Editor {
    let params = json!({"capabilities": full_capabilities(), "initializationOptions": options});
    let mut editor = Editor::start(&[(FILE, TEXT), ("src/a.rs", CODE)], params);
    editor.folder.git("init");
    editor.folder.commit();
    editor.folder.rename("src/a.rs", "src/b.rs");
    editor.folder.commit();
    editor.open(FILE, TEXT);
    editor
}

fn marked(editor: &mut Editor, count: usize) -> Vec<String> {
    let diagnostics = editor.diagnostics_until(FILE, |found| found.len() == count);
    diagnostics
        .iter()
        .map(|it| editor.slice(FILE, &it["range"]))
        .collect()
}

#[test]
fn the_note_stays_in_place_while_one_types_and_its_fix_applies() {
    let mut editor = after_rename(&json!({}));
    assert_eq!(marked(&mut editor, 1), ["src/a.rs"]);

    editor.replace(FILE, "# Map", "# The map\n\nNew é line.");
    assert_eq!(editor.findings(FILE), ["stale-reference src/a.rs"]);
    let actions = editor.actions(FILE, "src/¦a.rs", "quickfix");
    assert_eq!(actions[0]["title"], "Change to `src/b.rs`");
    assert!(
        editor
            .after(FILE, &actions[0]["edit"])
            .contains("in `src/b.rs`, and")
    );

    editor.replace(FILE, "src/a.rs", "src/b.rs");
    assert!(editor.findings(FILE).is_empty());
}

#[test]
fn a_change_on_disk_that_nobody_reports_is_seen() {
    let mut editor = after_rename(&json!({}));
    marked(&mut editor, 1);
    editor.folder.git("reset --hard HEAD~1");
    marked(&mut editor, 0);
    editor.folder.git("rm src/a.rs");
    assert_eq!(marked(&mut editor, 1), ["src/a.rs"]);
}

#[test]
fn an_untrusted_workspace_gets_only_broken_links_and_is_told() {
    let mut editor = after_rename(&json!({"trusted": false}));
    assert_eq!(marked(&mut editor, 1), ["docs/a.md"]);
    let logged = editor.wait(|message| message["method"] == "window/logMessage");
    assert!(
        logged["params"]["message"]
            .as_str()
            .unwrap()
            .contains("not trusted")
    );
}

#[test]
fn a_path_that_exists_is_a_link() {
    let text = "See `src/a.rs:3` and `src/b.rs`.\n\n```sh\ncd src && cat a.rs\n```\n";
    let mut editor = Editor::with(&[("src/a.rs", CODE)]);
    editor.open(FILE, text);
    let links = editor.ask("documentLink", FILE, json!({}));
    let described = |link: &Value| {
        let target = link["target"]
            .as_str()
            .unwrap()
            .replace(&editor.uri(""), "");
        format!("{} {target}", editor.slice(FILE, &link["range"]))
    };
    let links: Vec<String> = links.as_array().unwrap().iter().map(described).collect();
    assert_eq!(links, ["src/a.rs src/a.rs", "src src", "a.rs src/a.rs"]);
    assert_eq!(
        editor.ask_at("definition", FILE, "src/¦a.rs")[0]["uri"],
        editor.uri("src/a.rs")
    );
}
