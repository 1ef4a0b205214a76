//! The code action that moves a section into a file of its own.

use liacl_core::base::tokens::Tokenizer;
use liacl_tests::editor::Editor;
use serde_json::{Value, json};

use crate::{PROTOCOL, escalation};

const BODY: &str = "Tag the commit, build the archive, sign it, upload it to the mirror, and wait \
    for the checks. Then write to the list, close the milestone, open the next one, raise the \
    version in every manifest, and move whatever is left over.\n";

/// A prompt with `inside` at the end of its section "Release", and `outside` in the next.
fn prompt(inside: &str, outside: &str) -> String {
    format!("# Shop\n\n## Release\n\n{BODY}{inside}\n## Style\n\nBe plain.\n{outside}")
}

fn offer_at(editor: &mut Editor, name: &str, text: &str, needle: &str) -> Option<Value> {
    editor.open(name, text);
    let action = editor.actions(name, needle, "refactor.extract").pop();
    editor.close(name);
    action
}

fn offer(editor: &mut Editor, name: &str, text: &str) -> Option<Value> {
    offer_at(editor, name, text, "## Rel¦ease")
}

/// The new file, as the title names it.
fn destination(action: Option<Value>) -> Option<String> {
    let title = action?["title"].as_str()?.to_owned();
    Some(
        title
            .strip_prefix("Move this section to ")?
            .split(',')
            .next()?
            .into(),
    )
}

#[test]
fn the_text_moves_exactly_and_one_line_points_to_it() {
    for line_end in ["\n", "\r\n"] {
        let native = |text: &str| text.replace('\n', line_end);
        let mut editor = Editor::with(&[]);
        let before = native(&prompt("\n### Später\n\nRest.\n", ""));
        editor.open("CLAUDE.md", &before);
        let action = editor
            .actions("CLAUDE.md", "¦## Release", "refactor")
            .pop()
            .unwrap();
        let edit = &action["edit"];

        let after = native(
            "# Shop\n\n## For \"Release\", read `docs/release.md`\n\n## Style\n\nBe plain.\n",
        );
        assert_eq!(editor.after("CLAUDE.md", edit), after);
        let moved = native(&format!("## Release\n\n{BODY}\n### Später\n\nRest.\n"));
        assert_eq!(editor.after("docs/release.md", edit), moved);
        assert_eq!(edit["documentChanges"][0]["kind"], "create");

        let saving = Tokenizer::Cl100k.count(&before) - Tokenizer::Cl100k.count(&after);
        let title = format!(
            "Move this section to docs/release.md, to be read on demand (saves {saving} tokens)"
        );
        assert_eq!(action["title"], title);
        assert_eq!(action["kind"], "refactor.extract");
        assert_eq!(action.get("isPreferred"), None);
        assert!(
            editor
                .actions("CLAUDE.md", "¦## Release", "source")
                .is_empty()
        );
        assert!(
            editor
                .actions("CLAUDE.md", "¦Tag the", "refactor.extract")
                .is_empty()
        );
    }
}

#[test]
fn a_tag_moves_whole_and_its_pointer_stands_apart() {
    let mut editor = Editor::with(&[]);
    let section = format!("<SHIP_IT>\n{BODY}</SHIP_IT>\n");
    editor.open("AGENTS.md", &format!("- Be plain.\n{section}---\n"));
    let action = editor
        .actions("AGENTS.md", "<¦SHIP", "refactor.extract")
        .remove(0);
    assert_eq!(editor.after("docs/ship-it.md", &action["edit"]), section);
    assert_eq!(
        editor.after("AGENTS.md", &action["edit"]),
        "- Be plain.\n\n<SHIP_IT>For this, read `docs/ship-it.md`.</SHIP_IT>\n\n---\n"
    );
}

#[test]
fn the_new_file_is_where_no_agent_loads_it() {
    let mut editor = Editor::with(&[
        (".gitignore", "private/CLAUDE.md\n"),
        (".claude/skills/ship/SKILL.md", ""),
        ("kit/.claude-plugin/plugin.json", "{}"),
        ("flat/docs", "A file."),
    ]);
    for (name, expected) in [
        (".claude/rules/a.md", Some("docs/release.md")),
        (".github/copilot-instructions.md", Some("docs/release.md")),
        ("api/AGENTS.md", Some("api/docs/release.md")),
        (".claude/skills/ship/SKILL.md", Some("release.md")),
        (".claude/skills/ship/more.md", None),
        ("kit/agents/judge.md", None),
        ("flat/AGENTS.md", None),
        ("CLAUDE.local.md", None),
        ("private/CLAUDE.md", None),
        ("TEAM_PROTOCOL.md", None),
        ("README.md", None),
        ("prompt.j2", None),
        ("src/prompts/system.md", None),
        ("untitled:CLAUDE.md", None),
    ] {
        let found = destination(offer(&mut editor, name, &prompt("", "")));
        assert_eq!(found.as_deref(), expected, "{name}");
    }
}

#[test]
fn its_name_collides_with_nothing() {
    let mut editor = Editor::with(&[("docs/Release.md", "Saved.")]);
    editor.open("docs/release-2.md", "Not saved.");
    let text = prompt("", "@docs/release-3.md\n");
    let found = destination(offer(&mut editor, "CLAUDE.md", &text));
    assert_eq!(found.unwrap(), "docs/release-4.md");
    for (title, name) in [
        ("Agents", "agents-notes"),
        ("../..", "section"),
        ("A & `B`", "a-b"),
        (
            "How we ship a new version to all our customers",
            "how-we-ship-a-new-version-to-all-our",
        ),
    ] {
        let text = prompt("", "").replace("Release", title);
        let found = destination(offer_at(&mut editor, "CLAUDE.md", &text, "¦## "));
        assert_eq!(found.unwrap(), format!("docs/{name}.md"));
    }
}

#[test]
fn a_move_that_would_change_the_meaning_is_not_offered() {
    let mut editor = Editor::with(&[PROTOCOL, ("Makefile", "")]);
    for (inside, outside) in [
        ("See @notes.md\n", ""),
        ("See @Makefile\n", ""),
        ("See [it](notes.md).\n", ""),
        ("<img src=\"a.png\">\n", ""),
        ("See [it][A].\n", "\n[a]: https://example.com\n"),
        ("\n[a]: https://example.com\n", "See [a].\n"),
        ("So.[^1]\n", "\n[^1]: Why.\n"),
        ("See [it](#style).\n", ""),
        ("", "See [it](#release).\n"),
        ("\nQA = Tester\n", "We write LIACL.\n"),
        ("Ask QA.\n", "We write LIACL.\n\nQA = Tester\n"),
        ("Edit RT.\n", ""),
        ("<!-- liacl:card -->\n<!-- /liacl:card -->\n", ""),
        ("<!-- liacl: ignore -->\n", ""),
        ("", "<!-- liacl: ignore-file -->\n"),
        ("</details>\n", ""),
        ("\n<!-- END GENERATED -->\n", ""),
    ] {
        let action = offer(&mut editor, "CLAUDE.md", &prompt(inside, outside));
        assert_eq!(action, None, "{inside}{outside}");
    }
    for filled_in in ["Use $ARGUMENTS.\n", "```!\ngit status\n```\n"] {
        assert_eq!(
            offer(&mut editor, ".claude/commands/a.md", &prompt(filled_in, "")),
            None
        );
    }
    for (tools, is_offered) in [("WebSearch", false), ("Read, Grep", true)] {
        let subagent = format!("---\ntools: {tools}\n---\n{}", prompt("", ""));
        assert_eq!(
            offer(&mut editor, ".claude/agents/a.md", &subagent).is_some(),
            is_offered
        );
    }

    for text in [
        format!("Hello.\n\n# Release\n\n{BODY}"),
        format!("---\nname: a\n---\n## Release\n\n{BODY}"),
        format!("Hello.\n\n> ## Release\n> {BODY}"),
        format!("Hello.\n<example>\n## Release\n{BODY}</example>\n"),
        format!("Hello.\n## Release\nShort.\n<!-- {BODY} -->\n"),
    ] {
        assert_eq!(
            offer_at(&mut editor, "CLAUDE.md", &text, "¦Release"),
            None,
            "{text}"
        );
    }
}

#[test]
fn what_holds_in_any_file_is_no_obstacle() {
    let mut editor = Editor::with(&[]);
    for (name, inside) in [
        (
            "CLAUDE.md",
            "Ask @ann about `@a.md`, or see [it](https://example.com).",
        ),
        (
            "CLAUDE.md",
            "See [a] and [this](#release).\n\n[a]: https://example.com",
        ),
        (
            "CLAUDE.md",
            &format!("```\n{}```", escalation("ERR: E-DEPS")),
        ),
        ("ship/SKILL.md", "Run [it](scripts/ship.sh)."),
    ] {
        let text = prompt(&format!("{inside}\n"), "");
        assert!(offer(&mut editor, name, &text).is_some(), "{inside}");
    }
}

#[test]
fn an_editor_that_cannot_create_files_gets_no_offer() {
    let mut editor = Editor::start(&[], json!({ "capabilities": {} }));
    assert_eq!(offer(&mut editor, "CLAUDE.md", &prompt("", "")), None);
}

#[cfg(unix)]
#[test]
fn nothing_moves_through_a_link() {
    let text = prompt("", "");
    let mut editor = Editor::with(&[("api/AGENTS.md", &text), (".claude/rules/a.md", "")]);
    editor.folder.link("CLAUDE.md", "api/AGENTS.md");
    assert_eq!(offer(&mut editor, "CLAUDE.md", &text), None);
    editor.folder.link("api/docs", "../.claude/rules");
    assert_eq!(offer(&mut editor, "api/AGENTS.md", &text), None);
}
