//! Files and folders that were removed or moved.

use liacl_tests::Folder;
use liacl_tests::git::DAY;

use crate::{CODE, NONE, fixed, notes};

#[test]
fn a_note_names_the_day_and_the_commit_and_fails_no_build() {
    let folder = Folder::committed(&[
        ("CLAUDE.md", "Rates are in `src/rates.rs:12`.\n"),
        ("src/rates.rs", CODE),
    ]);
    assert_eq!(notes(&folder), NONE);
    folder.git("rm src/rates.rs");
    let commit = folder.commit();
    folder.commit();

    let run = folder.run("check --deny-warnings --format json");
    assert_eq!(
        (run.code, run.notes()),
        (0, vec!["CLAUDE.md:1:15 stale-reference".into()])
    );
    assert_eq!(
        run.json()["notes"][0]["message"],
        format!("`src/rates.rs` is gone; it was removed on {DAY} in commit {commit}")
    );
}

#[test]
fn each_way_to_write_a_path_is_read() {
    let forms = [
        "`old/run.sh`",
        "`./old/run.sh#L3`",
        "`@old/run.sh`",
        "`old/`",
        "`old/*.sh`",
        "`run.sh`",
        "`bash old/run.sh --all`",
        "`${CLAUDE_PROJECT_DIR}/old/run.sh`",
        "`old/Field Notes.md`",
        "[it](old/run.sh \"title\")",
        "[it](/old/run.sh)",
        "[it](mdc:old/run.sh)",
        "[it](old/Field%20Notes.md#top)",
        "[it](<old/Field Notes.md>)",
        "[it]: old/run.sh",
        "```sh\nFAST=1 ./old/run.sh | tee old/log.txt # not old/run.sh\n```",
        "```\n$ lint \\\n    --config=old/run.sh\n```",
        "> - ```bash\n>   true && sh \"old/run.sh\"; true\n>   ```",
    ];
    for line_end in ["\n", "\r\n"] {
        let folder = Folder::with(&[
            ("old/run.sh", CODE),
            ("old/Field Notes.md", ""),
            ("old/log.txt", ""),
        ]);
        for (index, form) in forms.iter().enumerate() {
            let text = format!("\u{feff}# Tools\n\n{form}\n").replace('\n', line_end);
            folder.write(&format!("{index:02}/AGENTS.md"), text);
        }
        folder.git("init");
        folder.commit();
        folder.git("rm -r old");
        folder.commit();

        let notes = folder.run("check --format json").notes();
        let files: Vec<usize> = notes.iter().map(|it| it[..2].parse().unwrap()).collect();
        assert_eq!(files, Vec::from_iter(0..forms.len()));
    }
}

#[test]
fn a_rename_is_followed_and_its_fix_keeps_the_way_of_writing() {
    let text = "See `./lib/`, [`lib/a.rs`](lib/a.rs#top) and `lib/a.rs:7`.\n";
    let folder = Folder::committed(&[("CLAUDE.md", text), ("lib/a.rs", CODE)]);
    folder.rename("lib", "core");
    folder.commit();
    folder.rename("core", "src/core");
    folder.write("src/core/a.rs", format!("{CODE}// More\n"));
    folder.commit();

    assert_eq!(
        notes(&folder)[0],
        "`./lib/` is gone; it was moved to `src/core`"
    );
    assert_eq!(folder.run("check --fix").code, 0);
    assert_eq!(folder.read("CLAUDE.md"), text);
    assert_eq!(
        fixed(&folder, "CLAUDE.md"),
        "See `./src/core/`, [`src/core/a.rs`](src/core/a.rs#top) and `src/core/a.rs:7`.\n"
    );
}

#[test]
fn a_new_name_that_would_be_markup_or_a_command_is_not_written() {
    let text = "Run `sh bin/a.sh`.\n";
    let folder = Folder::committed(&[("CLAUDE.md", text), ("bin/a.sh", CODE)]);
    folder.rename("bin/a.sh", "bin/a`;x.sh");
    folder.commit();
    assert_eq!(notes(&folder).len(), 1);
    assert_eq!(fixed(&folder, "CLAUDE.md"), text);
}

#[test]
fn a_path_starts_at_any_folder_above_its_prompt_or_where_cd_leads() {
    let skill = ".claude/skills/ship/references/steps.md";
    let folder = Folder::committed(&[
        (
            skill,
            "Run `scripts/pack.py`.\n\n```sh\ncd web\nnode tools/tag.js\n```\n",
        ),
        (".claude/skills/ship/scripts/pack.py", CODE),
        (
            "web/tools/tag.js",
            "console.log(process.argv.slice(2).join(' '));\n",
        ),
    ]);
    assert_eq!(notes(&folder), NONE);
    folder.rename(".claude/skills/ship/scripts", ".claude/skills/ship/bin");
    folder.rename("web/tools/tag.js", "web/tag.js");
    folder.commit();
    assert_eq!(
        fixed(&folder, skill),
        "Run `bin/pack.py`.\n\n```sh\ncd web\nnode tag.js\n```\n"
    );
}

#[test]
fn a_change_that_is_not_committed_counts() {
    let text = "Read `src/a.rs` and `src/b.rs`.\n";
    let folder = Folder::committed(&[("CLAUDE.md", text), ("src/a.rs", CODE), ("src/b.rs", "")]);
    folder.rename("src/a.rs", "src/c.rs");
    std::fs::remove_file(folder.path("src/b.rs")).unwrap();
    assert_eq!(
        notes(&folder),
        [
            "`src/a.rs` is gone; it was moved to `src/c.rs` in a change that is not committed yet",
            "`src/b.rs` is gone; it was removed in a change that is not committed yet"
        ]
    );
}

#[test]
fn a_line_keeps_its_age_when_it_is_formatted_mended_or_moved_with_its_file() {
    let folder = Folder::committed(&[
        ("AGENTS.md", "# Steps\n"),
        ("CLAUDE.md", "1. Read `src/a.rs`, then `src/b.rs`.\n"),
        ("src/a.rs", CODE),
        ("src/b.rs", ""),
    ]);
    folder.git("rm src/b.rs");
    folder.rename("src/a.rs", "src/c.rs");
    folder.commit();
    folder.write(
        "AGENTS.md",
        "# Steps\n\n - **Read**  `src/c.rs`, then `src/b.rs`\n",
    );
    folder.write("CLAUDE.md", "@AGENTS.md\n");
    folder.commit();
    assert_eq!(notes(&folder), ["`src/b.rs` is gone; it was removed"]);
}

#[test]
fn a_link_breaks_when_its_prompt_moves() {
    let folder = Folder::committed(&[
        ("a/AGENTS.md", "See [it](../docs/x.md).\n"),
        ("docs/x.md", ""),
    ]);
    folder.rename("a/AGENTS.md", "a/b/AGENTS.md");
    folder.commit();
    assert_eq!(
        notes(&folder),
        ["`../docs/x.md` leads to no file; this line came from another folder"]
    );
    assert_eq!(
        fixed(&folder, "a/b/AGENTS.md"),
        "See [it](../../docs/x.md).\n"
    );
}

#[test]
fn a_line_from_a_branch_meets_a_removal_on_main() {
    let folder = Folder::committed(&[("src/a.rs", CODE), ("src/b.rs", "")]);
    folder.git("checkout -b topic");
    folder.write("CLAUDE.md", "Read `src/a.rs`.\n");
    folder.commit();
    folder.git("checkout main");
    folder.git("rm src/a.rs");
    let removal = folder.commit();
    folder.git("merge topic -m merge");
    assert!(folder.run("check").stdout.contains(&removal));
}

#[cfg(unix)]
#[test]
fn an_import_and_a_linked_prompt_are_checked_once_and_a_readme_never() {
    let line = "Read `src/a.rs`.\n";
    let files = [
        ("notes/rules.md", line),
        ("docs/style.md", line),
        ("README.md", line),
    ];
    let folder = Folder::committed(&[("src/a.rs", CODE), ("CLAUDE.md", "@docs/style.md\n")]);
    files
        .iter()
        .for_each(|(name, text)| folder.write(name, text));
    folder.link("AGENTS.md", "notes/rules.md");
    folder.commit();
    folder.git("rm src/a.rs");
    assert_eq!(
        folder.run("check --format json").notes(),
        [
            "docs/style.md:1:7 stale-reference",
            "AGENTS.md:1:7 stale-reference"
        ]
    );
}

#[test]
fn a_line_is_traced_further_back_than_one_page_of_history() {
    let folder = Folder::committed(&[("CLAUDE.md", "Read `src/a.rs`.\n"), ("src/a.rs", CODE)]);
    folder.add_commits(4200);
    folder.rename("CLAUDE.md", "AGENTS.md");
    folder.git("rm src/a.rs");
    folder.commit();
    assert_eq!(notes(&folder), ["`src/a.rs` is gone; it was removed"]);
}

#[test]
fn no_fix_leads_to_a_folder_that_was_there_or_a_file_that_took_the_name() {
    let text = "Delete `src/made/*`, and read `src/a.rs`.\n";
    let folder = Folder::committed(&[
        ("CLAUDE.md", text),
        ("src/made/x.rs", "// Made\n"),
        ("src/a.rs", CODE),
    ]);
    folder.rename("src/made/x.rs", "src/x.rs");
    folder.rename("src/a.rs", "src/b.rs");
    folder.commit();
    folder.git("rm src/b.rs");
    folder.commit();
    folder.write("src/b.rs", "// Another\n");
    folder.commit();
    // The emptied folder is still on disk.
    folder.write("src/made/x.pyc", "");
    folder.write(".gitignore", "*.pyc\n");

    assert_eq!(
        notes(&folder),
        [
            "`src/made/` is gone; it was removed",
            "`src/a.rs` is gone; it was removed"
        ]
    );
    assert_eq!(fixed(&folder, "CLAUDE.md"), text);
}

#[test]
fn a_label_that_names_the_file_follows_it() {
    let folder = Folder::committed(&[
        (
            "CLAUDE.md",
            "[a.rs](src/a.rs) [`src/a.rs:2`](src/a.rs#L2)\n",
        ),
        ("src/a.rs", CODE),
    ]);
    folder.rename("src/a.rs", "lib/b.rs");
    assert_eq!(
        fixed(&folder, "CLAUDE.md"),
        "[b.rs](lib/b.rs) [`lib/b.rs:2`](lib/b.rs#L2)\n"
    );
}
