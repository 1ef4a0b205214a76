//! `not-loaded`, `cut-off`, and what a broken import suggests.

use liacl_tests::Folder;

use crate::NONE;

const TEXT: &str = "Use tabs.\n";

fn notes(folder: &Folder) -> Vec<String> {
    let run = folder.run("check --deny-warnings --format json");
    assert_eq!(run.code, 0, "{run:?}");
    run.notes()
}

#[test]
fn an_overlooked_import_is_loaded_after_its_fix() {
    let cases = [
        ("CLAUDE.md", "a.md", "See (@a.md).\n", "See ( @a.md).\n"),
        (
            "CLAUDE.md",
            "a.txt",
            "See @a.txt, too.\n",
            "See @a.txt , too.\n",
        ),
        (
            "CLAUDE.md",
            "a.md",
            "See \"@a.md\".\n",
            "See \" @a.md \".\n",
        ),
        ("CLAUDE.md", "étape.md", "@étape.md\n", "@./étape.md\n"),
        (
            "CLAUDE.md",
            "Our Team/a b.md",
            "See @Our Team/a b.md.\n",
            "See @Our\\ Team/a\\ b.md.\n",
        ),
        (
            "CLAUDE.md",
            "a.md",
            "<rules>\r\n@a.md\r\n</rules>\r\n",
            "<rules>\r\n\r\n@a.md\r\n</rules>\r\n",
        ),
        (
            "CLAUDE.md",
            "a b.md",
            "@a b.md\rMore.\r",
            "@a\\ b.md\rMore.\r",
        ),
        ("GEMINI.md", "a.md", "See @a.md.\n", "See @a.md .\n"),
    ];
    for (top, file, before, after) in cases {
        let folder = Folder::with(&[(top, before), (file, TEXT)]);
        assert_eq!(notes(&folder).len(), 1, "{before}");
        folder.run("check --fix");
        assert_eq!(folder.read(top), before);

        folder.run("check --fix --unsafe-fixes");
        assert_eq!(folder.read(top), after);
        assert_eq!(notes(&folder), NONE);
        let report = folder.run("context --format json").json();
        assert_eq!(report["agents"][0]["items"][1]["path"], file);
        assert_eq!(report["agents"][0]["items"][1]["when"], "start");
    }
}

#[test]
fn one_hop_too_many_is_reported_where_it_is_written() {
    let folder = Folder::with(&[("CLAUDE.md", "@1.md\n"), ("5.md", TEXT)]);
    for hop in 1..5 {
        folder.write(&format!("{hop}.md"), format!("@{}.md\n", hop + 1));
    }
    assert_eq!(notes(&folder), ["4.md:1:1 not-loaded"]);
    folder.write("CLAUDE.md", "@1.md @5.md\n");
    assert_eq!(notes(&folder), NONE);
}

#[test]
fn an_import_in_agents_md_needs_an_agent_that_follows_it() {
    let folder = Folder::with(&[("AGENTS.md", "@a.md\n"), ("a.md", TEXT)]);
    assert_eq!(notes(&folder), NONE);
    folder.write("CLAUDE.md", TEXT);
    assert_eq!(notes(&folder), ["AGENTS.md:1:1 not-loaded"]);
    folder.write("CLAUDE.md", "@AGENTS.md\n");
    assert_eq!(notes(&folder), NONE);
}

#[test]
fn what_is_loaded_anyway_or_was_never_meant_to_be_gets_no_note() {
    let folder = Folder::with(&[
        (
            "CLAUDE.md",
            "@a.md (@a.md) (@.claude/rules/b.md) `@c.mdc` (@types/node) me@a.md @logo.png (@docs)\n",
        ),
        ("a.md", TEXT),
        ("c.mdc", TEXT),
        ("logo.png", "\0\0PNG\0"),
        ("docs/claude.md", "See (@../a.md).\n"),
        ("README.md", "a.md"),
        (".claude/rules/b.md", TEXT),
        (
            ".claude/skills/README.md",
            "---\ndescription: Our skills\n---\n",
        ),
        (".claude/skills/shared.md", TEXT),
        (
            ".claude/skills/ship/SKILL.md",
            "---\ndescription: Ships\n---\n",
        ),
        (
            ".claude/skills/ship/parts/tag/SKILL.md",
            "---\ndescription: Tags\n---\n",
        ),
        (".cursor/rules/README.md", TEXT),
        (".cursor/rules/sketches/cart.md", TEXT),
        (".github/instructions/glossary.md", TEXT),
    ]);
    assert_eq!(notes(&folder), NONE);
}

#[test]
fn a_file_that_is_only_named_gets_no_note() {
    let text = "Never send (@.env) or (@secret.txt). Start in (@src/a.ts).\n\n<example>\nReview @a.md now\n</example>\n";
    let folder = Folder::with(&[
        ("CLAUDE.md", text),
        (".gitignore", "secret.txt\n"),
        (".env", TEXT),
        ("secret.txt", TEXT),
        ("src/a.ts", TEXT),
        ("a.md", TEXT),
        (
            ".claude/skills/_archive/old/SKILL.md",
            "---\ndescription: Old\n---\n",
        ),
        ("skills/web/SKILL.md", TEXT),
        ("skills/web/AGENTS.md", &TEXT.repeat(4000)),
    ]);
    assert_eq!(notes(&folder), NONE);
}

#[test]
fn an_agent_that_is_not_in_use_gets_no_note_for_what_another_loads() {
    let rule = "---\nalwaysApply: true\n---\nUse tabs.\n";
    let folder = Folder::with(&[
        ("AGENTS.md", "@.cursor/rules/a.mdc\n"),
        (".cursor/rules/a.mdc", rule),
    ]);
    assert_eq!(notes(&folder), NONE);
    folder.write(".claude/settings.json", "{}");
    assert_eq!(notes(&folder), ["AGENTS.md:1:1 not-loaded"]);
}

#[test]
fn no_guess_spoils_emphasis_or_writes_what_the_agent_cannot_read() {
    let text = "**@a.md** @guide.md @./docs\n";
    let folder = Folder::with(&[
        ("GEMINI.md", text),
        ("a.md", TEXT),
        ("docs/our team/guide.md", TEXT),
    ]);
    assert_eq!(notes(&folder).len(), 3);
    let run = folder.run("check --fix --unsafe-fixes");
    assert_eq!(folder.read("GEMINI.md"), text);
    assert!(run.stdout.contains("it is a folder"), "{run:?}");
}

#[test]
fn a_file_with_nearly_the_right_name_is_reported() {
    let skill = "---\ndescription: Ships\n---\n";
    let folder = Folder::with(&[
        (".claude/rules/a.mdc", TEXT),
        (".claude/skills/ship.md", skill),
        (".cursor/rules/a.md", TEXT),
        (".github/instructions/a.md", "---\napplyTo: '**'\n---\n"),
    ]);
    assert_eq!(notes(&folder).len(), 4);

    folder.write("CLAUDE.md", "@.cursor/rules/a.md\n");
    assert_eq!(notes(&folder).len(), 3);
    folder.write("liacl.toml", "[context]\nagents = [\"copilot\"]\n");
    assert_eq!(notes(&folder), [".github/instructions/a.md:1:1 not-loaded"]);
}

#[test]
fn a_link_that_was_checked_out_as_text_becomes_an_import() {
    let folder = Folder::with(&[("AGENTS.md", TEXT), (".claude/CLAUDE.md", "../AGENTS.md")]);
    assert_eq!(notes(&folder), [".claude/CLAUDE.md:1:1 not-loaded"]);
    folder.run("check --fix --unsafe-fixes");
    assert_eq!(folder.read(".claude/CLAUDE.md"), "@../AGENTS.md");
    assert_eq!(notes(&folder), NONE);
}

#[cfg(unix)]
#[test]
fn a_dangling_link_is_a_note_unless_clones_lack_its_target() {
    let folder = Folder::with(&[(".gitignore", "private/\n")]);
    folder.link("CLAUDE.md", "AGENT.md");
    folder.link(".claude/skills", "../skills");
    folder.link("GEMINI.md", "private/notes.md");
    folder.link("docs/guide.md", "gone.md");
    assert_eq!(
        notes(&folder),
        [".claude/skills:1:1 not-loaded", "CLAUDE.md:1:1 not-loaded"]
    );
    assert!(folder.run("check").stdout.contains("leads to `AGENT.md`"));
}

#[test]
fn codex_shares_its_bytes_from_the_root_down() {
    let lines = |count| "1234567\n".repeat(count);
    let folder = Folder::with(&[("AGENTS.md", &lines(4000)), ("api/AGENTS.md", &lines(96))]);
    assert_eq!(notes(&folder), NONE);
    folder.write("api/AGENTS.md", lines(100));
    assert_eq!(notes(&folder), ["api/AGENTS.md:97:1 cut-off"]);

    folder.write("liacl.toml", "[context]\nagents = [\"claude-code\"]\n");
    assert_eq!(notes(&folder), NONE);
}

#[test]
fn a_long_description_is_cut_off() {
    let skill = |length| {
        format!(
            "---\nname: ship\ndescription: {}\n---\n",
            "é".repeat(length)
        )
    };
    let folder = Folder::with(&[
        (".claude/skills/ship/SKILL.md", &skill(1536)),
        ("docs/SKILL.md", &skill(2000)),
    ]);
    assert_eq!(notes(&folder), NONE);
    folder.write(".claude/skills/ship/SKILL.md", skill(1537));
    assert_eq!(notes(&folder), [".claude/skills/ship/SKILL.md:3:1 cut-off"]);
}

#[test]
fn a_broken_import_suggests_the_file_that_was_meant() {
    let cases = [
        (".claude/CLAUDE.md", "@docs/style.md", "@../docs/style.md"),
        ("CLAUDE.md", "@docs/STYLE.md", "@docs/style.md"),
        ("CLAUDE.md", "@guides/style.md", "@docs/style.md"),
        ("GEMINI.md", "@./style.md", "@docs/style.md"),
    ];
    for (top, before, after) in cases {
        let folder = Folder::with(&[(top, before), ("docs/style.md", TEXT)]);
        folder.run("check --fix --unsafe-fixes");
        assert_eq!(folder.read(top), after);
    }
}

#[test]
fn a_broken_import_fails_a_build_only_under_claude_md() {
    let folder = Folder::with(&[
        ("AGENTS.md", "@a.md\n"),
        ("GEMINI.md", "@b.md\n"),
        (".claude/rules/r.md", "@c.md\n"),
    ]);
    assert_eq!(notes(&folder).len(), 3);
    folder.write("CLAUDE.md", "[@d.md](x) **See:**@e.md\n");
    assert_eq!(notes(&folder).len(), 4);
    folder.write("CLAUDE.md", "@AGENTS.md\n");
    assert_eq!(
        folder.run("check --format json").findings(),
        ["AGENTS.md:1:1 broken-pointer"]
    );
}
