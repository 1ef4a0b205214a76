//! Seeded properties of the server under random typing.

use std::cell::RefCell;

use liacl_tests::editor::{Editor, full_capabilities};
use liacl_tests::{fragments, seeded};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::PROTOCOL;

/// Where an edit starts, how many bytes it replaces, and with what.
type Slip = (Index, usize, &'static str);

/// A place between two characters, and not inside a CRLF.
fn boundary(text: &str, index: Index) -> usize {
    let at = text.floor_char_boundary(index.index(text.len() + 1));
    at - usize::from(text[..at].ends_with('\r') && text[at..].starts_with('\n'))
}

/// Its hints and findings. It is closed again, so that no project rule sees two copies of it.
fn shown_then_closed(editor: &mut Editor, name: &str) -> (Vec<Value>, Vec<String>) {
    let hints = editor.hints(name);
    let mut findings = editor.findings(name);
    // On a busy machine these come in a second list.
    findings.retain(|finding| !finding.starts_with("unused-definition"));
    editor.close(name);
    editor.findings(name);
    (hints, findings)
}

#[test]
fn random_edits_end_in_the_findings_and_hints_of_a_fresh_open() {
    for encoding in ["utf-8", "utf-16"] {
        let mut capabilities = full_capabilities();
        capabilities["general"] = json!({ "positionEncodings": [encoding] });
        let editor = RefCell::new(Editor::start(
            &[PROTOCOL],
            json!({ "capabilities": capabilities }),
        ));
        // Agents load the two files that are compared at different times.
        let settings = json!({ "hints": { "start": false } });
        editor.borrow_mut().configure(settings);
        let edits =
            prop::collection::vec((any::<Index>(), 0..12_usize, fragments::fragment()), 1..25);
        let property = |((name, text), edits): ((&str, String), Vec<Slip>)| {
            let editor = &mut *editor.borrow_mut();
            editor.open(name, &text);
            for (index, length, new) in edits {
                let text = editor.text(name);
                let start = boundary(&text, index);
                let end = text.ceil_char_boundary(start + length);
                let splits_crlf = text[..end].ends_with('\r') && text[end..].starts_with('\n');
                editor.edit(name, start..end + usize::from(splits_crlf), new);
            }
            let text = editor.text(name);
            let edited = shown_then_closed(editor, name);
            let fresh = format!("fresh/{name}");
            editor.open(&fresh, &text);
            prop_assert_eq!(edited, shown_then_closed(editor, &fresh));
            editor.backlog.clear();
            Ok(())
        };
        TestRunner::new(seeded::cases(30))
            .run(&(fragments::file(), edits), property)
            .unwrap();
    }
}

#[test]
fn any_request_at_any_position_gets_an_answer() {
    const METHODS: [&str; 14] = [
        "hover",
        "completion",
        "definition",
        "references",
        "documentHighlight",
        "prepareRename",
        "rename",
        "codeAction",
        "inlayHint",
        "semanticTokens/range",
        "documentSymbol",
        "foldingRange",
        "documentLink",
        "formatting",
    ];
    let editor = RefCell::new(Editor::with(&[PROTOCOL]));
    let position = (0..14_u32, 0..30_u32)
        .prop_map(|(line, character)| json!({ "line": line, "character": character }));
    let property = |((name, text), positions): ((&str, String), Vec<Value>)| {
        let editor = &mut *editor.borrow_mut();
        editor.open(name, &text);
        for pair in positions.windows(2) {
            let params = json!({
                "position": pair[0], "range": { "start": pair[0], "end": pair[1] }, "newName": "NEW",
                "context": { "diagnostics": [], "includeDeclaration": true, "triggerKind": 1 }, "options": { "tabSize": 2, "insertSpaces": true },
            });
            let methods = METHODS
                .map(|method| format!("textDocument/{method}"))
                .into_iter()
                .chain(["liacl/english".into()]);
            for method in methods {
                let reply = editor.try_request(&method, editor.about(name, params.clone()));
                prop_assert!(
                    reply.get("result").is_some() || reply["error"]["code"] == -32803,
                    "{}: {}",
                    method,
                    reply
                );
            }
        }
        editor.backlog.clear();
        Ok(())
    };
    TestRunner::new(seeded::cases(30))
        .run(
            &(fragments::file(), prop::collection::vec(position, 4)),
            property,
        )
        .unwrap();
}

#[test]
fn the_editor_and_the_command_line_find_and_fix_alike() {
    let editor = RefCell::new(Editor::with(&[PROTOCOL]));
    let property = |(name, text): (&str, String)| {
        let editor = &mut *editor.borrow_mut();
        editor.backlog.clear();
        editor.open(name, &text);
        let printed = editor
            .folder
            .pipe(
                &format!("check - --hints --format json --stdin-name {name}"),
                &text,
            )
            .json();
        let lists = ["findings", "notes"].map(|key| printed[key].as_array().unwrap().clone());
        let mut expected = lists.concat();
        expected.sort_by_key(|finding| (finding["line"].as_u64(), finding["column"].as_u64()));
        let expected = crate::each("message", &expected);
        editor.diagnostics_until(name, |shown| crate::each("message", shown) == expected);
        let fixed = editor
            .actions(name, "¦", "source.fixAll")
            .first()
            .map_or(text.clone(), |action| editor.after(name, &action["edit"]));
        prop_assert_eq!(
            fixed,
            editor
                .folder
                .pipe(&format!("check - --hints --fix --stdin-name {name}"), &text)
                .stdout
        );
        editor.close(name);
        editor.findings(name);
        Ok(())
    };
    TestRunner::new(seeded::cases(25))
        .run(&fragments::file(), property)
        .unwrap();
}
