//! `fmt` and `--fix`: what they change, and that a file is always left whole.

use liacl_tests::Folder;

use crate::{LOOSE, STANDARD};

#[test]
fn fmt_writes_standard_form_and_no_other_byte() {
    let folder = Folder::with(&[]);
    for (before, after) in [
        (LOOSE, STANDARD),
        (
            "@MSG  STAT 20270112-0840 P3\nFROM: INF\nTO: PRI\nSTATE:DONE\n@END\n",
            STANDARD,
        ),
        (
            "@MSG STAT P3 20270112-0840 /\nFROM:INF TO:PRI /\n/ STATE: DONE / --- /\n@END\n",
            STANDARD,
        ),
        (
            "@MSG STAT normal 20270112T0840Z FROM:Infrastructure TO:conductor\n---\nSTATE : done\n@END\n",
            STANDARD,
        ),
        (
            "Title  \n\t@MSG TASK P3 2027-01-12T08:40+01:00 / FROM:PRI TO:INF / op: research+fix (twice) / dom: in house / Obj: a / b / own:x / @END",
            "Title  \n\t@MSG TASK P3 2027-01-12T08:40+01:00\n\tFROM:PRI TO:INF\n\t---\n\tOP: RSC+FIX (twice)\n\tDOM: in house\n\tOBJ: a / b / own:x\n\t---\n\t@END",
        ),
    ] {
        assert_eq!(
            folder.pipe("fmt - --stdin-name a.liacl", before).stdout,
            after
        );
    }
    for (name, unchanged) in [
        ("a.liacl", liacl_tests::fragments::VALID[0].1),
        ("a.liacl", liacl_tests::fragments::VALID[2].1),
        ("a.liacl", &format!("# liacl: ignore\n{LOOSE}")),
        ("a.md", &format!("```python\n{LOOSE}```\n")),
    ] {
        assert_eq!(
            folder
                .pipe(&format!("fmt - --stdin-name {name}"), unchanged)
                .stdout,
            unchanged
        );
    }
}

#[test]
fn a_route_after_the_end_is_no_part_of_the_message() {
    for end in [
        "@END TO:PRI / STATE: DONE / @END\n",
        "@END@MSG STAT / FROM:INF\n",
    ] {
        let text = format!("@MSG RSLT P3 20270112-0840 / FROM:INF TO:PRI / ... / {end}");
        let folder = Folder::with(&[("a.liacl", &text)]);
        folder.run("fmt");
        assert!(
            folder.read("a.liacl").ends_with(&format!("...\n{end}")),
            "{}",
            folder.read("a.liacl")
        );
        assert_eq!(folder.run("check --format json").findings(), [""; 0]);
    }
}

#[test]
fn a_block_in_the_header_gets_one_rule_below_it() {
    let header = "@MSG TASK P3 20270112-0840\nREF:{\nOP: FIX }\n";
    let run = Folder::with(&[]).pipe(
        "fmt - --stdin-name a.liacl",
        format!("{header}OP: FIX\n@END\n"),
    );
    assert_eq!(run.stdout, format!("{header}---\nOP: FIX\n---\n@END\n"));
}

#[test]
fn fmt_check_and_diff_write_nothing() {
    let folder = Folder::with(&[("a.liacl", LOOSE), ("b.liacl", STANDARD)]);
    let run = folder.run("fmt --check");
    assert_eq!(run.code, 1, "{run:?}");
    assert!(
        run.stdout
            .starts_with("Would format a.liacl\nChecked 2 files"),
        "{run:?}"
    );
    assert!(
        folder
            .run("check --diff --hints")
            .stdout
            .starts_with(&format!(
                "--- a.liacl\n+++ a.liacl\n@@ -1 +1,6 @@\n-{LOOSE}+@MSG"
            ))
    );
    assert_eq!(folder.read("a.liacl"), LOOSE);
    assert_eq!(folder.run("fmt").code, 0);
    assert_eq!(folder.run("fmt --check").code, 0);
}

#[test]
fn fix_applies_only_safe_fixes_of_what_it_would_print() {
    let text = LOOSE.replace("done", "DNOE");
    let folder = Folder::with(&[("a.liacl", &text)]);
    for (arguments, code, expected) in [
        ("check --fix", 1, text.clone()),
        ("check --fix --hints", 1, STANDARD.replace("DONE", "DNOE")),
        ("check --fix --unsafe-fixes", 0, STANDARD.into()),
    ] {
        assert_eq!(folder.run(arguments).code, code, "{arguments}");
        assert_eq!(folder.read("a.liacl"), expected, "{arguments}");
    }
    let run = folder.pipe("check - --fix --hints --stdin-name a.liacl", LOOSE);
    assert_eq!(run.stdout, STANDARD, "{run:?}");
    assert!(run.stderr.contains("no findings"), "{run:?}");
}

#[test]
fn a_write_keeps_the_encoding_and_the_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for encode in encodings {
        let folder = Folder::with(&[]);
        folder.write("a.liacl", encode(LOOSE));
        folder.run("fmt");
        assert_eq!(
            std::fs::read(folder.path("a.liacl")).unwrap(),
            encode(STANDARD)
        );
    }
}

#[test]
fn runs_at_the_same_time_leave_each_file_whole() {
    let folder = Folder::with(&[]);
    let names: Vec<String> = (0..12).map(|number| format!("{number}.liacl")).collect();
    for name in &names {
        folder.write(name, LOOSE.repeat(30));
    }
    let runs: Vec<_> = (0..3)
        .map(|_| folder.command("check --fix --hints").spawn().unwrap())
        .collect();
    for run in runs {
        assert!(run.wait_with_output().unwrap().status.success());
    }
    for name in &names {
        assert_eq!(folder.read(name), STANDARD.repeat(30));
    }
    assert_eq!(
        std::fs::read_dir(folder.path("")).unwrap().count(),
        names.len() + 1,
        "no temporary file is left"
    );
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn a_write_keeps_the_mode_and_both_kinds_of_link() {
        let folder = Folder::with(&[("real.txt", LOOSE), ("one.liacl", LOOSE)]);
        fs::set_permissions(folder.path("real.txt"), Permissions::from_mode(0o750)).unwrap();
        symlink("real.txt", folder.path("soft.liacl")).unwrap();
        fs::hard_link(folder.path("one.liacl"), folder.path("two.txt")).unwrap();
        assert_eq!(folder.run("fmt").code, 0);
        assert_eq!(
            [folder.read("real.txt"), folder.read("two.txt")],
            [STANDARD; 2]
        );
        assert!(folder.path("soft.liacl").is_symlink());
        assert_eq!(
            fs::metadata(folder.path("real.txt"))
                .unwrap()
                .permissions()
                .mode()
                & 0o777,
            0o750
        );
    }

    #[test]
    fn a_read_only_file_is_left_alone_and_the_run_goes_on() {
        let folder = Folder::with(&[("a.liacl", LOOSE), ("b.liacl", LOOSE)]);
        fs::set_permissions(folder.path("a.liacl"), Permissions::from_mode(0o444)).unwrap();
        let run = folder.run("check --fix --hints");
        assert_eq!(run.code, 2, "{run:?}");
        assert!(
            run.stderr
                .contains("cannot write a.liacl: the file is read-only"),
            "{run:?}"
        );
        assert_eq!(
            [folder.read("a.liacl"), folder.read("b.liacl")],
            [LOOSE, STANDARD]
        );
    }

    /// A limit on the size of files stands in for a full disk.
    fn without_room(folder: &Folder, command: &str) -> String {
        let output = Command::new("sh")
            .args(["-c", &format!(r#"ulimit -f 0; exec "$0" {command}"#)])
            .arg(liacl_tests::binary())
            .current_dir(folder.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        assert_eq!(output.stdout.len(), 0, "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn names(folder: &Folder) -> Vec<String> {
        let entries = fs::read_dir(folder.path(""))
            .unwrap()
            .map(|entry| entry.unwrap().file_name());
        entries
            .map(|name| name.into_string().unwrap())
            .filter(|name| name != ".git")
            .collect()
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_other() {
        let folder = Folder::with(&[("a.liacl", LOOSE)]);
        assert!(without_room(&folder, "fmt").contains("cannot write a.liacl"));
        assert!(without_room(&folder, "init").contains("cannot write TEAM_PROTOCOL.md"));
        assert_eq!(folder.read("a.liacl"), LOOSE);
        assert_eq!(names(&folder), ["a.liacl"]);
    }

    #[test]
    fn an_interrupted_run_leaves_whole_files_and_no_other() {
        for signal in ["INT", "TERM", "INT"] {
            let folder = Folder::with(&[]);
            for number in 0..400 {
                folder.write(&format!("{number}.liacl"), LOOSE);
            }
            let mut run = folder.command("fmt").spawn().unwrap();
            while folder.read("0.liacl") == LOOSE && run.try_wait().unwrap().is_none() {}
            if run.try_wait().unwrap().is_none() {
                Command::new("sh")
                    .args(["-c", &format!("kill -s {signal} {}", run.id())])
                    .status()
                    .unwrap();
            }
            run.wait_with_output().unwrap();
            assert_eq!(names(&folder).len(), 400);
            assert!(
                names(&folder)
                    .iter()
                    .all(|name| [LOOSE, STANDARD].contains(&folder.read(name).as_str()))
            );
        }
    }
}
