//! References that lead nowhere, and are no fault.

use liacl_tests::Folder;

use crate::{CODE, NONE, notes};

/// The notes on `text` in the file `name`, once `old` and `.state` are removed.
fn after_removal(name: &str, text: &str) -> Vec<String> {
    let folder = Folder::committed(&[(name, text), ("old/a.rs", CODE), (".state/run.json", "{}")]);
    folder.git("rm -r old .state");
    folder.commit();
    notes(&folder)
}

#[test]
fn these_lines_do_not_say_that_it_is_there() {
    assert_eq!(after_removal("CLAUDE.md", "Read `old/a.rs`.").len(), 1);
    assert_eq!(
        after_removal(
            "CLAUDE.md",
            "Edit `old/a.rs`, and see that the handler exists."
        )
        .len(),
        1
    );
    let after_entry = "# Map 2031-01-02\n\n## 2031-01-02\n\nDone.\n\n## Map\n\nRead `old/a.rs`.";
    assert_eq!(after_removal("CLAUDE.md", after_entry).len(), 1);
    for text in [
        "Use `and/or`, `new/a.rs` and [this](never/there.md).",
        "Read old/a.rs in plain words.",
        "If `old/a.rs` exists, delete it.",
        "Read `old/a.rs` if present.",
        "## The crash (2031-01-02)\n\n### Cause\n\nA loop in `old/a.rs`.",
        "The retired `old/a.rs` did this.",
        "## Removed files\n\n- `old/a.rs`",
        "Name files like `a.rs`.",
        "<!-- `old/a.rs` -->",
        "```sh\nrm -r old/a.rs\nmkdir -p old/\ngen > old/a.rs\ncp x old/a.rs\n```",
        "```sh\ncat <<'EOF'\n./old/a.rs\nEOF\n```",
        "```sh\ncd ~/other\ncat old/a.rs\n```",
        "```python\nopen('old/a.rs')\n```",
        "```\n├── old/a.rs\n```",
        "<!-- liacl: ignore stale-reference -->\nRead `old/a.rs`.",
    ] {
        assert_eq!(after_removal("CLAUDE.md", text), NONE, "{text}");
    }
}

#[test]
fn a_plan_is_a_record_and_a_plugin_speaks_of_other_projects() {
    assert_eq!(
        after_removal(".claude/plans/move.md", "Move `old/a.rs`."),
        NONE
    );
    assert_eq!(
        after_removal(".claude/skills/plans/SKILL.md", "Move `old/a.rs`.").len(),
        1
    );

    let text = "Put it in `old/`, and write `.state/run.json` and `a.rs`.";
    assert_eq!(after_removal("skills/keep/SKILL.md", text), NONE);
    assert_eq!(after_removal("CLAUDE.md", text).len(), 3);
    assert_eq!(after_removal(".claude/skills/keep/SKILL.md", text), NONE);
    assert_eq!(
        after_removal(".claude/rules/keep.md", text),
        ["`old/` is gone; it was removed"]
    );
    assert_eq!(
        after_removal("skills/keep/SKILL.md", "Read `old/a.rs`.").len(),
        1
    );
}

#[test]
fn a_line_that_was_written_before_it_came_or_after_it_went() {
    let folder = Folder::committed(&[("CLAUDE.md", "Write the result to `out/a.rs`.\n")]);
    folder.write("out/a.rs", CODE);
    folder.write("AGENTS.md", "Use `out/a.rs`.\n");
    folder.commit();
    folder.git("rm out/a.rs");
    folder.write("AGENTS.md", "We no longer use `out/a.rs`.\n");
    assert_eq!(notes(&folder), NONE);
    folder.commit();
    assert_eq!(notes(&folder), NONE);

    folder.write("AGENTS.md", "Use `out/a.rs`.\n");
    assert_eq!(notes(&folder), NONE);
}

#[test]
fn what_is_ignored_now_or_left_out_of_a_sparse_checkout() {
    let folder = Folder::committed(&[
        (
            "CLAUDE.md",
            "See `dist/`, `dist/a.js`, `web/` and `web/a.rs`.\n\n```sh\ncd web && npm run up\n```\n",
        ),
        ("dist/a.js", ""),
        ("web/a.rs", CODE),
        ("web/b.rs", ""),
        ("web/package.json", r#"{"scripts": {"up": "vite"}}"#),
    ]);
    folder.git("rm -r dist web/b.rs");
    folder.write(".gitignore", "dist/\n");
    folder.commit();
    folder.git("sparse-checkout set other");
    assert!(!folder.path("web").exists());
    assert_eq!(notes(&folder), NONE);
}

#[test]
fn the_commands_of_another_program() {
    let folder = Folder::committed(&[
        (
            "CLAUDE.md",
            "The bot knows /join, /leave, /mute and /invite.\n",
        ),
        (".claude/commands/invite.md", "Draft an invitation.\n"),
    ]);
    folder.git("rm -r .claude");
    assert_eq!(notes(&folder), NONE);
}

#[test]
fn a_word_that_fits_a_removed_path_by_chance() {
    let folder = Folder::committed(&[
        (
            "CLAUDE.md",
            "Rebase on `origin/main`, pack into `./build`, and keep rules in `.cursor/rules/`.\n\n```sh\ncd web\nnpm run dev\n```\n",
        ),
        (
            ".claude/skills/new/SKILL.md",
            "Put a skill's programs in `scripts/`.\n",
        ),
        ("kit/.claude/commands/lint.md", "Run `ruff src/`.\n"),
        ("kit/src/a.py", ""),
        ("build/a", ""),
        (".cursor/rules/a.mdc", ""),
        ("fixtures/remotes/origin/main", ""),
        ("scripts/a.sh", CODE),
        ("package.json", r#"{"scripts": {"dev": "vite"}}"#),
        ("web/index.html", ""),
    ]);
    folder.git("rm -r build .cursor fixtures scripts package.json");
    folder.rename("kit/.claude/commands", ".claude/commands");
    folder.commit();
    assert_eq!(notes(&folder), NONE);
}
