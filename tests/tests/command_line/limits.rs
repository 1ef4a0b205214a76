//! Huge and hostile input. Quadratic work at these sizes would run into the harness's limit for hangs.

use liacl_tests::Folder;

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = Folder::with(&[]);
    std::fs::File::create(folder.path("a.liacl"))
        .unwrap()
        .set_len(1 << 36)
        .unwrap();
    for run in [
        folder.run("check --format json"),
        folder.pipe("check - --format json", vec![b' '; (16 << 20) + 1]),
    ] {
        assert_eq!(run.findings().len(), 1, "{run:?}");
        assert!(run.stdout.contains("16 MiB"), "{run:?}");
    }
}

#[test]
fn one_line_of_a_million_characters() {
    let folder = Folder::with(&[]);
    for filling in [" ", "a", "["] {
        for (name, opening) in [
            ("CLAUDE.md", "# "),
            ("a.liacl", "@MSG TASK P3 20270112-0840\nOBJ: x"),
            ("a.agentspeak", "delta x"),
            ("a.talc", "T1|NL:x"),
        ] {
            let run = folder.pipe(
                &format!("check - --hints --stdin-name {name}"),
                format!("{opening}{}x", filling.repeat(1_000_000)),
            );
            assert!(run.stdout.contains("Checked 1 file"), "{name}, {filling:?}");
            assert!(run.stdout.len() < 2000, "{name}, {filling:?}");
        }
    }
}

#[test]
fn ten_thousand_unclosed_messages() {
    let text = "@MSG STAT P3 20270112-0840\nFROM:INF TO:PRI\nSTATE: DONE\nSPEC: {\n".repeat(10_000);
    let report = Folder::with(&[])
        .pipe("check - --format json --stdin-name a.liacl", text)
        .json();
    assert_eq!(report["messages"], 10_000);
    assert_eq!(report["findings"].as_array().unwrap().len(), 20_000);
}

#[test]
fn imports_that_loop_or_go_too_deep() {
    let folder = Folder::with(&[("CLAUDE.md", "@1.md @./1.md @CLAUDE.md\n")]);
    for hop in 1..=6 {
        let imports = format!("@{}.md @CLAUDE.md @1.md\n", hop + 1);
        folder.write(&format!("{hop}.md"), imports);
    }
    let report = folder.run("tokens CLAUDE.md --loaded").stdout;
    assert_eq!(
        report
            .lines()
            .filter_map(|line| line.split_once('@'))
            .map(|(_, name)| name)
            .collect::<Vec<_>>(),
        ["1.md", "2.md", "3.md", "4.md"]
    );
}
