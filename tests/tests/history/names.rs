//! Scripts, targets, agents, skills and commands that were removed or renamed.

use liacl_tests::Folder;

use crate::{NONE, fixed, notes};

fn prompt(name: &str) -> String {
    format!(
        "---\nname: {name}\ndescription: Looks over a change\n---\nRead the whole change.\nThen say what is missing from it.\n"
    )
}

#[test]
fn a_script_is_removed_or_renamed() {
    let text =
        "Run `npm run seed`, `pnpm lint -- src` and `yarn vitest`, but not `pnpm -F api seed`.\n";
    let folder = Folder::committed(&[
        ("CLAUDE.md", text),
        (
            "package.json",
            r#"{"scripts": {"seed": "tsx seed", "lint": "oxlint", "vitest": "vitest"}}"#,
        ),
    ]);
    folder.write(
        "package.json",
        r#"{"scripts": {"check": "oxlint"}, "devDependencies": {"vitest": "4"}}"#,
    );
    assert!(notes(&folder)[0].ends_with("not committed yet"));
    folder.commit();
    assert_eq!(
        notes(&folder),
        [
            "the script `seed` is gone; it was removed",
            "the script `lint` is gone; it was renamed to `check`"
        ]
    );
    assert_eq!(fixed(&folder, "CLAUDE.md"), text.replace("lint", "check"));

    // While it is being edited, it says nothing about its scripts.
    folder.write("package.json", r#"{"scripts": {"#);
    assert_eq!(notes(&folder), NONE);
}

#[test]
fn a_target_is_gone_unless_another_file_or_a_pattern_has_it() {
    let folder = Folder::committed(&[
        (
            "AGENTS.md",
            "```sh\nmake -j4 docs lint test-db V=1\njust serve 80\njust fmt\njust t\n```\n",
        ),
        (
            "Makefile",
            "docs:\n\tmdbook build\nlint test-db: deps\n\ttrue\n",
        ),
        (
            "justfile",
            "serve port='1':\n  caddy run\n@fmt:\n  cargo fmt\nt:\n  true\n",
        ),
    ]);
    assert_eq!(notes(&folder), NONE);
    folder.write("Makefile", "include more.mk\ndocs := no\ntest-%:\n\ttrue\n");
    folder.write("more.mk", "lint:\n\ttrue\n");
    folder.write("justfile", "format:\n  cargo fmt\nalias t := format\n");
    folder.commit();
    assert_eq!(
        notes(&folder),
        [
            "the make target `docs` is gone; it was removed",
            "the just recipe `serve` is gone; it was removed",
            "the just recipe `fmt` is gone; it was renamed to `format`"
        ]
    );
}

#[test]
fn each_way_to_name_an_agent_skill_or_command_is_read() {
    let forms = [
        "Ask the `diff-reader` agent.",
        "Ask the diff-reader subagent.",
        "Use **diff-reader** agent for it.",
        "Start agent `diff-reader`.",
        "## Agents\n\n| `diff-reader` | reads |",
        "```js\nTask(subagent_type=\"diff-reader\")\n```",
        "---\nagent: diff-reader\n---",
        "---\nskills:\n  - pack\ntags:\n  - pack\n---",
        "Load the `pack` skill.",
        "Load the `kit:pack` skill.",
        "Then run /pack.",
        "Then run `/ops:ship now`.",
        "```\n/ship\n```",
    ];
    let folder = Folder::committed(&[
        (".claude/agents/reader.md", &prompt("diff-reader")),
        ("kit/skills/pack/SKILL.md", &prompt("pack")),
        (".claude/commands/ops/ship.md", "Ship it.\n"),
    ]);
    for (index, form) in forms.iter().enumerate() {
        folder.write(&format!("{index:02}/AGENTS.md"), format!("{form}\n"));
    }
    folder.commit();
    assert_eq!(notes(&folder), NONE);
    folder.git("rm -r .claude kit");
    folder.commit();

    let notes = folder.run("check --format json").notes();
    let files: Vec<usize> = notes.iter().map(|it| it[..2].parse().unwrap()).collect();
    assert_eq!(files, Vec::from_iter(0..forms.len()));
}

#[test]
fn the_fix_offers_the_new_name() {
    let folder = Folder::committed(&[
        (
            "CLAUDE.md",
            "Ask the `reader` agent, then run `/kit:pack`.\n",
        ),
        (".claude/agents/a.md", &prompt("reader")),
        ("kit/skills/pack/SKILL.md", &prompt("pack")),
    ]);
    folder.write(".claude/agents/a.md", prompt("critic"));
    folder.rename("kit/skills/pack", "kit/skills/wrap");
    folder.write("kit/skills/wrap/SKILL.md", prompt("wrap"));
    folder.commit();
    assert_eq!(
        fixed(&folder, "CLAUDE.md"),
        "Ask the `critic` agent, then run `/kit:wrap`.\n"
    );
}

#[test]
fn a_name_that_lives_on_elsewhere_is_not_stale() {
    let folder = Folder::committed(&[
        (
            "CLAUDE.md",
            "Run `/ship`, `/review` and `/other:pack`, and ask the `reader` agent for the `tags` skill.\n",
        ),
        (".claude/commands/ship.md", "Ship it.\n"),
        (".claude/skills/tags/SKILL.md", "Tag it.\n"),
        (".claude/commands/review.md", "Review it.\n"),
        (".claude/commands/pack.md", "Pack it.\n"),
        (".claude/agents/reader.md", &prompt("reader")),
    ]);
    folder.git("rm -r .claude/commands");
    folder.rename(
        ".claude/skills/tags/SKILL.md",
        ".claude/skills/ship/tags.md",
    );
    folder.write(".claude/skills/ship/SKILL.md", "Send it off.\n");
    folder.rename(".claude/agents/reader.md", "kit/agents/other-name.md");
    folder.commit();
    assert_eq!(notes(&folder), NONE);
}

#[test]
fn a_fix_adds_run_where_the_new_name_needs_it() {
    let folder = Folder::committed(&[
        (
            "CLAUDE.md",
            "Run `npm test`, `npm run -s test` and `pnpm lint`.\n",
        ),
        (
            "package.json",
            r#"{"scripts": {"test": "vitest", "lint": "oxlint"}}"#,
        ),
    ]);
    folder.write(
        "package.json",
        r#"{"scripts": {"unit": "vitest", "audit": "oxlint"}}"#,
    );
    assert_eq!(
        fixed(&folder, "CLAUDE.md"),
        "Run `npm run unit`, `npm run -s unit` and `pnpm run audit`.\n"
    );
}

#[test]
fn a_target_that_only_looks_alike_is_no_rename() {
    let text = "Run `make check`, `make build` and `make web`.\n";
    let rest = "PARTS = web\n$(PARTS) $(BIN): main.c\n\ttrue\n";
    let folder = Folder::committed(&[
        ("CLAUDE.md", text),
        (
            "Makefile",
            "check: unit\n\t@echo done\nbuild:\n\t$(MAKE) -C src $@\nweb:\n\tvite\n",
        ),
    ]);
    folder.write(
        "Makefile",
        format!("release: upload\n\t@echo done\nclean:\n\t$(MAKE) -C src $@\n{rest}"),
    );
    assert_eq!(notes(&folder).len(), 2);
    assert_eq!(fixed(&folder, "CLAUDE.md"), text);
}

#[test]
fn a_command_that_may_still_work_and_a_route_are_not_stale() {
    let folder = Folder::committed(&[
        (
            "CLAUDE.md",
            "In web, run `npm run css` and `pnpm tsc`.\nGET /health is open.\n`/health` is a route.\n",
        ),
        (
            "package.json",
            r#"{"scripts": {"css": "sass", "tsc": "tsc -b"}}"#,
        ),
        (".claude/commands/health.md", "Check it.\n"),
    ]);
    folder.git("rm -r .claude");
    folder.write("package.json", "{}");
    folder.write("web/package.json", r#"{"scripts": {"css": "sass"}}"#);
    folder.commit();
    assert_eq!(notes(&folder), NONE);
}
