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

#[test]
fn a_report_too_long_to_keep_is_whole_and_in_order() {
    // Each finding repeats the path, so few make a long report.
    let long = format!("{}a.talc", "folder-of-logs/".repeat(12));
    let count = 50_000;
    let faulty = "T1|T:scan|P:7\n";
    let folder = Folder::with(&[
        ("a.talc", faulty),
        (&long, &format!("{}stray words\n", faulty.repeat(count))),
        ("z.talc", faulty),
    ]);
    let run = folder.run("check --format json");
    assert!(run.stdout.len() > 17 << 20, "{}", run.stdout.len());

    let mut places = vec!["a.talc:1".to_owned()];
    places.extend((1..=count).map(|line| format!("{long}:{line}")));
    places.push("z.talc:1".into());
    let expected = places
        .iter()
        .map(|place| format!("{place}:13 unknown-code"));
    assert!(run.findings().into_iter().eq(expected));
    assert_eq!(run.notes(), [format!("{long}:{}:1 unread-text", count + 1)]);
}

#[test]
fn a_typo_finds_its_code_among_thousands() {
    let definitions: String = (0..5_000)
        .map(|n| format!("CREW{n} = Crew {n}\n"))
        .collect();
    let protocol = format!("# Roles\n{definitions}LEGAL = Counsel\n");
    let message = |role| crate::STANDARD.replace("INF", role);
    let log = ["LEGLA", "LEGA", "LEGALS"].map(message).concat();
    let folder = Folder::with(&[("TEAM_PROTOCOL.md", &protocol), ("a.liacl", &log)]);
    let report = folder.run("check a.liacl").stdout;
    assert_eq!(
        report.matches("did you mean `LEGAL`").count(),
        3,
        "{report}"
    );
}
