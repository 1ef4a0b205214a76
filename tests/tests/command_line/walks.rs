//! Which files belong to a project, and which may be absent from it.

use std::process::Command;

use liacl_tests::Folder;
use proptest::prelude::*;

use crate::{FAULTY, NONE};

fn files_with_findings(folder: &Folder, paths: &str) -> Vec<String> {
    let findings = folder
        .run(&format!("check --format json {paths}"))
        .findings();
    findings
        .iter()
        .map(|finding| finding.split(':').next().unwrap().into())
        .collect()
}

#[test]
fn another_checkout_is_entered_only_when_it_is_named() {
    let folder = Folder::with(&[
        ("a.md", FAULTY),
        ("trees/one/.git", "gitdir: ../../.git/worktrees/one"),
        ("trees/one/a.md", FAULTY),
        ("clone/.git/HEAD", ""),
        ("clone/a.md", FAULTY),
    ]);
    assert_eq!(files_with_findings(&folder, ""), ["a.md"]);
    assert_eq!(files_with_findings(&folder, "trees"), NONE);
    assert_eq!(
        files_with_findings(&folder, "trees/one clone"),
        ["clone/a.md", "trees/one/a.md"]
    );
}

#[test]
fn only_the_ignore_files_of_the_repository_count() {
    let folder = Folder::with(&[
        (".gitignore", "a.md"),
        ("app/.git/info/exclude", "c.md"),
        ("app/.gitignore", "b.md"),
        ("app/docs/a.md", FAULTY),
        ("app/docs/b.md", FAULTY),
        ("app/docs/c.md", FAULTY),
        ("plain/a.md", FAULTY),
    ]);
    for paths in ["app", "app/docs"] {
        assert_eq!(files_with_findings(&folder, paths), ["app/docs/a.md"]);
    }
    // Now it is a plain folder that holds a repository.
    std::fs::remove_dir(folder.path(".git")).unwrap();
    assert_eq!(files_with_findings(&folder, ""), ["app/docs/a.md"]);
    assert_eq!(files_with_findings(&folder, "plain"), ["plain/a.md"]);
}

#[test]
fn an_import_that_a_clone_may_lack_is_not_broken() {
    let imports = "@me.local.md\n@private/notes.md\n@docs/draft.md\n@kit/rules.md\n@docs/gone.md\n@kept.local.md\n@lib/gone.md";
    let folder = Folder::with(&[
        ("CLAUDE.md", imports),
        (".gitignore", "*.local.md\n!kept.local.md\nprivate/"),
        ("docs/.gitignore", "/draft.md"),
        (
            ".gitmodules",
            "[submodule \"kit\"]\n\tpath = kit\n[submodule \"lib\"]\n\tpath = lib\n",
        ),
        ("lib/.git", "gitdir: ../.git/modules/lib"),
    ]);
    let broken = [
        "CLAUDE.md:5:1 broken-pointer",
        "CLAUDE.md:6:1 broken-pointer",
        "CLAUDE.md:7:1 broken-pointer",
    ];
    assert_eq!(folder.run("check --format json").findings(), broken);
    #[cfg(unix)]
    {
        folder.link("docs/gone.md", "../kit/gone.md");
        assert_eq!(folder.run("check --format json").findings(), broken[1..]);
    }
}

#[test]
fn pointers_into_an_ignored_folder_are_checked_only_where_it_has_files() {
    let task = "@MSG TASK P3 20270112-0840 / FROM:PRI TO:INF / OP: UPD / OBJ: mem:plan.md / OUT: REPORT / @END";
    let folder = Folder::with(&[
        ("a.liacl", task),
        (".gitignore", "memory/"),
        ("liacl.toml", "[pointers]\nmem = 'memory'"),
    ]);
    assert_eq!(files_with_findings(&folder, ""), NONE);
    folder.write("memory/other.md", "");
    assert_eq!(files_with_findings(&folder, ""), ["a.liacl"]);
}

/// Here `//tmp/…` is a local file, which shows whether it was opened.
#[cfg(unix)]
#[test]
fn a_path_on_another_machine_is_never_opened() {
    let folder = Folder::with(&[("far.md", "Words from afar.")]);
    let far = format!("/{}", folder.path("far.md").display());
    folder.write("CLAUDE.md", format!("@{far}\n@~/{far}\n"));
    assert_eq!(
        folder.run("tokens --loaded --format json").json()["files"][0]["imports"],
        serde_json::json!([])
    );
    for settings in [
        format!("protocol = ['{far}']"),
        r"pointers = { mem = '\\host\share' }".into(),
    ] {
        folder.write("liacl.toml", settings);
        let run = folder.run("check");
        assert_eq!(run.code, 2, "{run:?}");
        assert!(run.stderr.contains("another machine"), "{run:?}");
    }
}

#[test]
fn indented_code_neither_imports_nor_silences_nor_holds_a_card() {
    let examples = "@gone.md\n<!-- liacl: ignore-file -->\n<!-- liacl:card -->\nOld\n<!-- /liacl:card -->\n<!-- liacl: ignore -->";
    for (lead, indent) in [
        ("So:", "    "),
        ("So:", "\t"),
        ("- So:", "      "),
        ("> So:\n>", ">     "),
    ] {
        let code: String = examples
            .lines()
            .map(|line| format!("{indent}{line}\n"))
            .collect();
        let folder = Folder::with(&[("CLAUDE.md", &format!("{lead}\n\n{code}\n{FAULTY}"))]);
        let findings = folder.run("check --format json").findings();
        assert!(
            matches!(&findings[..], [only] if only.ends_with("unknown-code")),
            "{indent:?}: {findings:?}"
        );
        let total = |flag: &str| {
            folder.run(&format!("tokens --format json {flag}")).json()["total"].clone()
        };
        assert_eq!(total("--loaded"), total(""));
    }
}

#[test]
fn indented_code_ends_with_any_line_end() {
    for line_end in ["\r\n", "\r"] {
        let text = format!("So:\n\n    @gone.md\n    <!-- liacl: ignore-file -->\n\n{FAULTY}")
            .replace('\n', line_end);
        let folder = Folder::with(&[("CLAUDE.md", &text)]);
        assert_eq!(
            folder.run("check --format json").findings(),
            ["CLAUDE.md:7:13 unknown-code"]
        );
    }
}

#[test]
fn indentation_in_a_list_or_a_paragraph_is_no_code() {
    let in_list = "1. Read\n\n    @gone.md\n\n    <!-- liacl: ignore -->\n    T1|T:scan|P:7\n";
    let folder = Folder::with(&[(
        "CLAUDE.md",
        &format!("{in_list}\nAlso read\n    @lost.md\n"),
    )]);
    assert_eq!(
        folder.run("check --format json").findings(),
        [
            "CLAUDE.md:3:5 broken-pointer",
            "CLAUDE.md:9:5 broken-pointer"
        ]
    );
}

const FILES: [&str; 7] = [
    "a.md",
    "b.md",
    "one/a.md",
    "one/b.md",
    "one/two/a.md",
    "one/two/c.md",
    "two/a.md",
];
const IGNORE_FILES: [&str; 4] = [
    ".git/info/exclude",
    ".gitignore",
    "one/.gitignore",
    "one/two/.gitignore",
];
const PATTERNS: [&str; 12] = [
    "a.md",
    "/a.md",
    "!a.md",
    "*.md",
    "!b.md",
    "two",
    "/two/",
    "!two/",
    "one/*",
    "**/c.md",
    "# b.md",
    ".gitignore",
];

fn git(folder: &Folder, arguments: &str) -> String {
    let mut command = Command::new("git");
    command
        .args(arguments.split(' '))
        .current_dir(folder.path(""));
    // A hook of the repository that runs the tests would point git elsewhere.
    command
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap())
        .env("GIT_CONFIG_NOSYSTEM", "1");
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

proptest! {
    #![proptest_config(liacl_tests::seeded::cases(30))]

    #[test]
    fn a_walk_takes_the_files_that_git_does(
        patterns in prop::collection::vec(prop::collection::vec(prop::sample::select(&PATTERNS[..]), 0..3), 4),
    ) {
        let folder = Folder::with(&FILES.map(|name| (name, FAULTY)));
        git(&folder, "init --quiet");
        for (file, lines) in IGNORE_FILES.iter().zip(&patterns) {
            folder.write(file, lines.join("\n"));
        }
        let listed = git(&folder, "ls-files --others --exclude-standard -- *.md");
        prop_assert_eq!(files_with_findings(&folder, ""), Vec::from_iter(listed.lines()));
    }
}

#[test]
fn a_folder_keeps_the_ignore_files_above_it_and_a_worktree_those_of_its_repository() {
    let folder = Folder::with(&[
        (".git/info/exclude", "b.md\n"),
        (".git/worktrees/one/commondir", "../..\n"),
        (".gitignore", "/deep/c.md\n"),
        ("deep/a.md", FAULTY),
        ("deep/b.md", FAULTY),
        ("deep/c.md", FAULTY),
        ("tree/.git", "gitdir: ../.git/worktrees/one\n"),
        ("tree/a.md", FAULTY),
        ("tree/b.md", FAULTY),
    ]);
    assert_eq!(
        files_with_findings(&folder, "deep tree"),
        ["deep/a.md", "tree/a.md"]
    );
}
