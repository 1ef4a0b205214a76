//! When history cannot be had, and what git is never made to do.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Output;

use liacl_tests::Folder;
use serde_json::json;

use crate::{CODE, notes};

const TEXT: &str = "Read `src/a.rs` and [the guide](docs/guide.md), not [this](path/to/x.md).\n";

fn with_removal() -> Folder {
    let folder = Folder::committed(&[
        ("CLAUDE.md", TEXT),
        ("api/AGENTS.md", TEXT),
        ("src/a.rs", CODE),
    ]);
    folder.write("CLAUDE.md", format!("{TEXT}\nBe brief.\n"));
    folder.git("rm src/a.rs");
    folder.commit();
    folder
}

fn script(folder: &Folder, name: &str, text: &str) {
    folder.write(name, format!("#!/bin/sh\n{text}\n"));
    fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

/// With only the folder `bin` on PATH.
fn with_own_git(folder: &Folder, arguments: &str) -> Output {
    let mut command = folder.command(arguments);
    command.env("PATH", folder.path("bin")).output().unwrap()
}

/// Only the two links are reported, and one line gives the `cause`.
fn assert_gap(report: &[u8], cause: &str) {
    let report = String::from_utf8_lossy(report);
    let lines: Vec<&str> = report
        .lines()
        .filter(|it| it.contains("not checked"))
        .collect();
    assert!(lines.len() == 1 && lines[0].contains(cause), "{report}");
    assert_eq!(
        report.matches("`docs/guide.md` leads to no file").count(),
        2
    );
    assert!(report.contains(": 2 notes."), "{report}");
}

#[test]
fn no_repository_and_no_commit() {
    let folder = Folder::with(&[("CLAUDE.md", TEXT), ("api/AGENTS.md", TEXT)]);
    folder.git("init");
    assert_gap(folder.run("check").stdout.as_bytes(), "no commits yet");
    fs::remove_dir_all(folder.path(".git")).unwrap();
    assert_gap(
        folder.run("check").stdout.as_bytes(),
        "not a git repository",
    );

    let run = folder.run("check --since HEAD");
    let error = "error: cannot compare with `HEAD`: this is not a git repository\n";
    assert_eq!((run.code, &*run.stdout, &*run.stderr), (2, "", error));
}

#[test]
fn a_shallow_clone_is_named_in_every_format() {
    let folder = with_removal();
    folder.git(&format!(
        "clone --depth 1 file://{} copy",
        folder.path("").display()
    ));
    let run = folder.run("check copy --deny-warnings");
    assert_gap(run.stdout.as_bytes(), "shallow clone");
    assert_eq!(run.code, 0);
    for command in ["check --format", "context --format"] {
        let report = folder.run(&format!("{command} json copy")).json();
        assert_eq!(report["unchecked"].as_array().unwrap().len(), 1);
    }
    for command in [
        "check --format github",
        "check --format sarif",
        "check --diff",
        "context",
        "context --format markdown",
    ] {
        let run = folder.run(&format!("{command} copy"));
        assert_eq!(
            (run.stdout + &run.stderr)
                .matches("history: this is a shallow")
                .count(),
            1,
            "{command}"
        );
    }
    let run = folder.run("context copy --since HEAD~1");
    assert!(
        run.code == 2
            && run
                .stderr
                .contains("no commit called `HEAD~1`: this is a shallow clone")
    );
}

#[test]
fn a_build_that_the_rule_could_fail_does_not_pass_without_history() {
    let folder = Folder::with(&[
        ("CLAUDE.md", "Read `src/a.rs`.\n"),
        ("liacl.toml", "[rules]\nstale-reference = \"warning\"\n"),
    ]);
    assert_eq!(folder.run("check").code, 0);
    assert_eq!(folder.run("check --deny-warnings").code, 2);
    folder.write("liacl.toml", "[rules]\nstale-reference = \"off\"\n");
    assert_eq!(
        folder.run("check --format json").json()["unchecked"],
        json!([])
    );
}

#[test]
fn a_git_that_is_missing_fails_or_hangs() {
    let folder = with_removal();
    assert_gap(
        &with_own_git(&folder, "check").stdout,
        "git is not installed",
    );
    assert_eq!(
        with_own_git(&folder, "context --since HEAD").status.code(),
        Some(2)
    );
    script(
        &folder,
        "bin/git",
        "echo 'fatal: bad sectors' >&2; exit 128",
    );
    assert_gap(
        &with_own_git(&folder, "check").stdout,
        "git failed: bad sectors",
    );
    script(&folder, "bin/git", "exec /bin/sleep 600");
    assert_gap(&with_own_git(&folder, "check").stdout, "too slow");
}

#[test]
fn git_runs_only_for_a_reference_that_leads_nowhere_and_never_in_the_hook() {
    let text = "Run `npm test` on `src/a.rs`, read `a.rs` and `dist/a.js`, then `/ship`.\n";
    let folder = Folder::committed(&[
        ("CLAUDE.md", text),
        ("src/a.rs", CODE),
        ("package.json", r#"{"scripts": {"test": "vitest"}}"#),
        (".claude/commands/ship.md", "Ship it.\n"),
        (".gitignore", "dist/\n"),
        ("liacl.toml", "[rules]\nstale-reference = \"error\"\n"),
    ]);
    let ran = folder.path("ran");
    script(&folder, "bin/git", &format!(": > {}", ran.display()));
    assert!(with_own_git(&folder, "check").status.success());
    assert!(!ran.exists());

    folder.git("rm src/a.rs");
    let file = folder.path("CLAUDE.md");
    let event = json!({"hook_event_name": "PostToolUse", "tool_name": "Write", "tool_input": {"file_path": file}});
    folder.write("event.json", event.to_string());
    let mut hook = folder.command("hook");
    hook.env("PATH", folder.path("bin"))
        .stdin(fs::File::open(folder.path("event.json")).unwrap());
    let answer = hook.output().unwrap();
    assert!(answer.status.success() && answer.stdout.is_empty() && !ran.exists());

    with_own_git(&folder, "check");
    assert!(ran.exists());
}

#[test]
fn nothing_that_the_repository_configures_is_run() {
    let folder = with_removal();
    let ran = folder.path("ran");
    script(&folder, ".git/trap", &format!(": > {}", ran.display()));
    folder.write(".gitattributes", "* filter=x diff=x\n");
    folder.rename("api/AGENTS.md", "AGENTS.md");
    let trap = folder.path(".git/trap");
    for key in [
        "core.fsmonitor",
        "core.pager",
        "diff.external",
        "diff.x.textconv",
        "filter.x.clean",
        "filter.x.smudge",
        "gpg.program",
    ] {
        folder.git(&format!("config {key} {}", trap.display()));
    }
    folder.git("config log.showSignature true");
    folder.write("CLAUDE.md", TEXT);

    assert_eq!(notes(&folder).len(), 2);
    assert_eq!(folder.run("check --since HEAD~1").code, 0);
    assert_eq!(folder.run("context --since HEAD~1").code, 0);
    assert!(!ran.exists());
    folder.git("status");
    assert!(ran.exists());
}

#[test]
fn a_partial_clone_fetches_nothing() {
    let folder = with_removal();
    folder.write("CLAUDE.md", format!("{TEXT}\nBe exact.\n"));
    folder.commit();
    folder.git("config uploadpack.allowFilter true");
    folder.git(&format!(
        "clone --filter=blob:none file://{} copy",
        folder.path("").display()
    ));
    let missing = || folder.git("-C copy rev-list --objects --missing=print HEAD");
    let before = missing();
    assert!(
        folder
            .run("check copy")
            .stdout
            .contains("lacks the old texts")
    );
    let run = folder.run("context copy --since HEAD~1");
    assert_eq!((run.code, &*run.stdout), (2, ""));
    assert_eq!(missing(), before);
}

#[test]
fn your_own_instructions_need_no_history() {
    let folder = Folder::with(&[
        ("home/.claude/CLAUDE.md", TEXT),
        ("shop/CLAUDE.md", "Be brief.\n"),
    ]);
    fs::remove_dir(folder.path(".git")).unwrap();
    folder.git("init shop");
    let report = folder.run("context shop --user --format json").json();
    assert_eq!(report["agents"][0]["items"].as_array().unwrap().len(), 2);
    assert_eq!(
        (&report["notes"], &report["unchecked"]),
        (&json!([]), &json!([]))
    );
}
