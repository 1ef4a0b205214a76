//! What agents load: `liacl/context`, and the hints that say when a file is loaded.

use liacl_core::base::tokens::Tokenizer;
use liacl_tests::editor::Editor;
use serde_json::{Value, json};

use super::each;

const SKILL: &str = ".claude/skills/ship/SKILL.md";
const PROJECT: [(&str, &str); 7] = [
    (
        "CLAUDE.md",
        "# Shop\n\n@AGENTS.md\n@money.mdc\n\n## Build\n\nRun make.\n\n## Test\n\nRun it twice.\n",
    ),
    ("AGENTS.md", "Ask before you add a dependency.\n"),
    ("money.mdc", "Count in pence.\n"),
    ("pay/CLAUDE.md", "Never log a card.\n"),
    (
        SKILL,
        "---\nname: ship\ndescription: Ships a parcel.\n---\n\nWeigh it first.\n",
    ),
    ("README.md", "# Shop\n"),
    (".git/HEAD", ""),
];
/// Ten tokens, as is every text in the tests of shares.
const TEN: &str = "one two three four five six seven eight nine\n";
const ONE_TOKENIZER: (&str, &str) = ("liacl.toml", "tokenizer = 'cl100k'\n");

fn open_saved(editor: &mut Editor, name: &str) {
    editor.open(name, &editor.text(name));
}

fn agents(editor: &mut Editor, name: &str) -> Vec<Value> {
    let params = editor.about(name, json!({ "orSaved": true }));
    let answer = editor.request("liacl/context", params);
    answer["agents"].as_array().unwrap().clone()
}

fn names(rows: &Value) -> Vec<&str> {
    each("name", rows.as_array().unwrap())
}

fn sum(rows: &Value) -> u64 {
    let rows = rows.as_array().unwrap().iter();
    rows.map(|row| row["tokens"].as_u64().unwrap()).sum()
}

#[test]
fn the_request_has_the_figures_of_the_command_line() {
    let mut editor = Editor::with(&PROJECT);
    let printed = editor.folder.run("context --format json").json();
    let agents = agents(&mut editor, "README.md");
    assert_eq!(each("title", &agents), ["Claude Code", "Codex"]);
    for (agent, printed) in agents.iter().zip(printed["agents"].as_array().unwrap()) {
        for key in ["agent", "proven", "tokenizer", "exact", "start", "budget"] {
            assert_eq!(agent[key], printed[key], "{key}");
        }
        assert_eq!(agent["start"], sum(&agent["parts"]));
    }
}

#[test]
fn its_rows_name_files_sections_and_entries_with_their_places() {
    let mut editor = Editor::with(&PROJECT);
    open_saved(&mut editor, "CLAUDE.md");
    editor.replace("CLAUDE.md", "## Test", "## Check");
    let claude = &agents(&mut editor, "CLAUDE.md")[0];
    let parts = &claude["parts"];
    assert_eq!(
        names(parts),
        ["CLAUDE.md", "AGENTS.md", "1 skill, as listed"]
    );
    assert_eq!(names(&parts[0]["children"]), ["Build", "Check"]);
    assert_eq!(parts[0]["children"][1]["line"], 9);
    let skill = &parts[2]["children"][0];
    assert_eq!(
        json!([skill["name"], skill["uri"], skill["line"]]),
        json!(["ship", editor.uri(SKILL), 2])
    );
    assert_eq!(
        names(&claude["later"]),
        ["pay/CLAUDE.md", "1 skill, in full"]
    );
    assert_eq!(names(&claude["never"]), ["money.mdc"]);
    assert!(
        claude["never"][0]["reason"]
            .to_string()
            .contains("extension")
    );
}

#[test]
fn a_long_list_keeps_its_largest_rows_and_sums_the_rest() {
    let mut editor = Editor::with(&[("CLAUDE.md", TEN), ONE_TOKENIZER]);
    for size in 10..50 {
        let name = format!(".claude/rules/{size}.md");
        editor.folder.write(&name, TEN.repeat(size));
    }
    let parts = &agents(&mut editor, "CLAUDE.md")[0]["parts"];
    assert_eq!(names(parts)[10..], [".claude/rules/49.md", "30 more files"]);
    assert_eq!(sum(parts), 10 + 10 * (10..50).sum::<u64>());
}

#[test]
fn the_budgets_verdict_does_not_follow_the_editors_tokenizer() {
    let settings = "tokenizer = 'cl100k'\n[context]\nbudget = 10\n";
    let mut editor = Editor::with(&[("CLAUDE.md", TEN), ("liacl.toml", settings)]);
    editor.configure(json!({ "tokenizer": "claude" }));
    let claude = &agents(&mut editor, "CLAUDE.md")[0];
    assert!(claude["start"].as_u64() > Some(10));
    assert_eq!(claude["overBudget"], false);
    assert!(claude["verdict"].as_str().unwrap().starts_with("0 under"));
}

#[test]
fn an_unreadable_file_is_named_and_leaves_no_share() {
    let mut editor = Editor::with(&[("CLAUDE.md", TEN)]);
    editor.folder.write(".claude/rules/a.md", b"\0\0\0\x01\xff");
    open_saved(&mut editor, "CLAUDE.md");
    let claude = &agents(&mut editor, "CLAUDE.md")[0];
    assert_eq!(names(&claude["problems"]), [".claude/rules/a.md"]);
    assert_eq!(claude["whole"], false);
    editor.hint_ending("CLAUDE.md", "10 tokens · at start");
}

#[test]
fn a_project_without_agents_has_none() {
    let mut editor = Editor::with(&[("README.md", TEN)]);
    assert!(agents(&mut editor, "README.md").is_empty());
}

#[test]
fn agents_start_in_the_editors_folder_inside_a_repository() {
    let mut editor = Editor::with(&[
        ("CLAUDE.md", TEN),
        ("pay/CLAUDE.md", TEN),
        (".git/HEAD", ""),
    ]);
    open_saved(&mut editor, "pay/CLAUDE.md");
    editor.hint_ending("pay/CLAUDE.md", "· later");
    let added = json!([{ "uri": editor.uri("pay"), "name": "pay" }]);
    let change = json!({ "event": { "added": added, "removed": [] } });
    editor.notify("workspace/didChangeWorkspaceFolders", change);
    editor.hint_ending("pay/CLAUDE.md", "· at start, 50%");
}

#[test]
fn the_first_line_says_when_each_kind_of_file_is_loaded() {
    let mut editor = Editor::with(&PROJECT);
    let mut drawn = String::new();
    for (name, ending) in [
        ("CLAUDE.md", "%"),
        ("AGENTS.md", "–100%"),
        ("pay/CLAUDE.md", "· later"),
        ("money.mdc", "· never loaded"),
        (SKILL, "· later, when used"),
    ] {
        open_saved(&mut editor, name);
        let hint = editor.hint_ending(name, ending);
        let [label, tooltip] = ["label", "tooltip"].map(|key| hint[key].as_str().unwrap());
        drawn += &format!("{name} ‹{label}›\n{}\n\n", tooltip.replace("\n\n", "\n"));
    }
    insta::assert_snapshot!("first_lines", drawn);
    open_saved(&mut editor, "README.md");
    assert!(editor.hints("README.md").is_empty());
}

#[test]
fn a_share_follows_a_keystroke_at_once_and_other_buffers_soon() {
    let rule = ".claude/rules/a.md";
    let mut editor = Editor::with(&[("CLAUDE.md", TEN), (rule, TEN), ONE_TOKENIZER]);
    open_saved(&mut editor, "CLAUDE.md");
    open_saved(&mut editor, rule);
    editor.hint_ending("CLAUDE.md", "10 tokens · at start, 50%");
    editor.edit("CLAUDE.md", 0..0, &TEN.repeat(2));
    assert_eq!(
        each("label", &editor.hints("CLAUDE.md")),
        ["30 tokens · at start, 75%"]
    );
    editor.hint_ending(rule, "10 tokens · at start, 25%");

    editor.edit(rule, 0..0, "---\npaths: ['*.rs']\n---\n");
    editor.hint_ending(rule, "· later");
    editor.close(rule);
    editor.hint_ending("CLAUDE.md", "· at start, 75%");
}

#[test]
fn a_share_follows_the_disk_whether_or_not_the_editor_reports_it() {
    let mut editor = Editor::with(&[("CLAUDE.md", TEN), ONE_TOKENIZER]);
    open_saved(&mut editor, "CLAUDE.md");
    editor.hint_ending("CLAUDE.md", "100%");
    editor.folder.write(".claude/rules/a.md", TEN);
    let changes = json!({ "changes": [{ "uri": editor.uri(".claude/rules/a.md"), "type": 1 }] });
    editor.notify("workspace/didChangeWatchedFiles", changes);
    editor.hint_ending("CLAUDE.md", "50%");
    editor.folder.write(".claude/rules/b.md", TEN);
    editor.hint_ending("CLAUDE.md", "33%");
}

#[test]
fn an_imported_file_has_a_share_that_is_part_of_its_importers() {
    let mut editor = Editor::with(&[("CLAUDE.md", "@a.md\n"), ("a.md", &TEN.repeat(9))]);
    open_saved(&mut editor, "a.md");
    open_saved(&mut editor, "CLAUDE.md");
    editor.hint_ending("CLAUDE.md", "· at start, 100%");
    editor.hint_ending("a.md", "%");
}

#[test]
fn a_description_is_counted_as_it_is_typed() {
    let mut editor = Editor::with(&PROJECT);
    open_saved(&mut editor, SKILL);
    let hint = editor.hint_ending(SKILL, "on every request");
    assert_eq!(hint["position"], editor.position_of(SKILL, "parcel.¦"));
    editor.replace(SKILL, "a parcel", "a parcel, a crate or a letter");
    let entry = Tokenizer::Cl100k.count("- ship: Ships a parcel, a crate or a letter.\n");
    assert_eq!(
        editor.hints(SKILL)[1]["label"],
        format!("{entry} tokens on every request")
    );

    editor.replace(SKILL, "name:", "disable-model-invocation: true\nname:");
    editor.hints_until(SKILL, |hints| hints.len() == 1);
}

#[test]
fn a_plugins_description_shows_what_it_will_cost() {
    let skill = "skills/ship/SKILL.md";
    let mut editor = Editor::with(&[
        (".claude-plugin/plugin.json", r#"{"name": "kit"}"#),
        (skill, "---\ndescription: Ships.\n---\n"),
    ]);
    open_saved(&mut editor, skill);
    let entry = Tokenizer::Cl100k.count("- kit:ship: Ships.\n");
    assert_eq!(
        editor.hint_ending(skill, "on every request")["label"],
        format!("{entry} tokens on every request")
    );
}

#[test]
fn a_share_fits_beside_the_other_hints_of_its_line_and_has_a_switch() {
    let text = format!("# One\n\n{}\n# Two\n", TEN.repeat(120));
    let mut editor = Editor::with(&[("CLAUDE.md", &text)]);
    open_saved(&mut editor, "CLAUDE.md");
    editor.hint_ending("CLAUDE.md", "100%");
    let shown = each("label", &editor.hints("CLAUDE.md"))[..2].concat();
    assert!(shown.chars().count() <= 43, "{shown}");

    editor.configure(json!({ "hints": { "start": false } }));
    assert!(
        !each("label", &editor.hints("CLAUDE.md"))
            .concat()
            .contains('%')
    );
}
