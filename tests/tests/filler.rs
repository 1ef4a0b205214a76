//! The rules `filler` and `pleasantry`, and `liacl compress`, through the binary.

use liacl_tests::Folder;

fn report(fields: &str) -> String {
    format!("@MSG RSLT P3 20270412-0800\nFROM:INF TO:PRI\n---\nSTATE: DONE\n{fields}\n---\n@END\n")
}

/// What the findings of `rule` in the file `name` stand on.
fn marked(name: &str, text: &str, rule: &str) -> Vec<String> {
    let run = Folder::with(&[(name, text)]).run("check --hints --format json");
    let findings = run.json()["findings"].as_array().unwrap().clone();
    let mark = |finding: &serde_json::Value| {
        let [line, start, end] =
            ["line", "column", "end_column"].map(|key| finding[key].as_u64().unwrap() as usize - 1);
        text.lines()
            .nth(line)
            .unwrap()
            .chars()
            .take(end)
            .skip(start)
            .collect()
    };
    findings
        .iter()
        .filter(|finding| finding["rule"] == rule)
        .map(mark)
        .collect()
}

#[test]
fn pleasantries_are_found_in_every_dialect() {
    let liacl = report("SUMMARY: Hey folks, disks swapped. Thanks for waiting!\nNOTE: Cheers");
    assert_eq!(
        marked("a.liacl", &liacl, "pleasantry"),
        ["Hey folks,", "Thanks for waiting!", "Cheers"]
    );
    assert_eq!(
        marked(
            "a.talc",
            "T1|T:note|NL:Disks swapped, thanks!",
            "pleasantry"
        ),
        ["thanks"]
    );
    assert_eq!(
        marked(
            "a.agentspeak",
            "deltaT4 disks swapped. Hope this helps!",
            "pleasantry"
        ),
        ["Hope this helps!"]
    );
}

#[test]
fn no_break_spaces_hide_no_filler_and_stay_where_nothing_is_cut() {
    let message = report("SUMMARY: Hey folks, disk 2 swapped. Thanks for waiting!");
    let text = format!(
        "Lint in order to merge `in order to`. It is not very **hard work**.\n\n```liacl\n{message}```\n"
    );
    for gap in ["\u{a0}", "\u{a0} ", " \u{a0}"] {
        let copied = |text: &str| text.replace(' ', gap);
        assert_eq!(
            marked("CLAUDE.md", &copied(&text), "filler"),
            [copied("in order to")]
        );
        assert_eq!(
            marked("CLAUDE.md", &copied(&text), "pleasantry"),
            ["Hey folks,", "Thanks for waiting!"].map(copied)
        );
        let terse = Folder::with(&[("CLAUDE.md", &copied(&text))])
            .run("compress CLAUDE.md --level terse")
            .stdout;
        for kept in [
            "Lint to merge `in order to`. It is not very hard work.",
            "SUMMARY: Disk 2 swapped.\n",
        ] {
            assert!(terse.contains(&copied(kept)), "{kept:?} in {terse:?}");
        }
    }
}

#[test]
fn words_that_a_message_is_about_are_no_pleasantry() {
    let fields = "SUMMARY: Faster thanks to pooling. Pages: home, about, thanks\nSUBJECT: Thanks for your help!\n\
        NOTE: Banner reads 'Have a nice day!' and `Hi there!`\nLEARN: the footer ends in\n  thank you\n\
        NEXT: Let me know if you see timeouts. Hello World compiles.\nNOTE: he wrote \"done.\n  Thanks!\"";
    assert_eq!(marked("a.liacl", &report(fields), "pleasantry"), [""; 0]);
}

#[test]
fn wording_that_a_message_prescribes_is_no_pleasantry() {
    let message = report("NEXT: End each mail with this. Have a nice day!");
    assert_eq!(marked("a.liacl", &message, "pleasantry"), [""; 0]);
}

#[test]
fn a_fix_leaves_no_field_empty() {
    let folder = Folder::with(&[(
        "a.liacl",
        &report("SUMMARY: Thank you!\nNOTE: Hi all! Cheers!\nNEXT: Ship. Thanks!"),
    )]);
    assert_eq!(
        folder.run("check --fix --format json").findings(),
        ["a.liacl:5:10 pleasantry"]
    );
    assert_eq!(
        folder.read("a.liacl"),
        report("SUMMARY: Thank you!\nNEXT: Ship.")
    );
}

#[test]
fn prose_gets_only_quiet_hints_and_a_readme_none() {
    let text = "Basically, the **build** is cached prior to a release.\n\n| a      | b |\n|---|---|\n| 1      | 2 |\n";
    assert_eq!(
        marked("AGENTS.md", text, "filler"),
        ["Basically", "prior to", "| a      | b |"]
    );
    assert_eq!(marked("README.md", text, "filler"), [""; 0]);
    assert_eq!(
        marked(
            "a.liacl",
            &report("SUMMARY: I fixed both of the disks\nOUT: the report"),
            "filler"
        ),
        ["I", "both of the"]
    );
}

#[test]
fn fixing_hints_is_the_safe_level() {
    let message =
        report("SUMMARY: Hello all, please check the disks prior to noon. Thanks! Cheers!");
    let text = format!(
        "Hi team! Please lint in order to merge. \n\nMoreover, the rest is very easy.\n\n```liacl\n{message}```\n"
    );
    let folder = Folder::with(&[("CLAUDE.md", &text)]);
    let safe = folder.run("compress CLAUDE.md").stdout;
    assert!(
        safe.starts_with("Lint to merge.\n\nMoreover, the rest is very easy.")
            && safe.contains(": Check the disks before noon.\n"),
        "{safe}"
    );
    folder.run("check --fix --hints");
    assert_eq!(folder.read("CLAUDE.md"), safe);
}

#[test]
fn a_guess_gets_a_hint_whose_fix_is_unsafe() {
    let text = "Run the scripts in order to avoid gaps. Assign a flat prior to each weight.\n";
    assert_eq!(marked("CLAUDE.md", text, "filler"), ["in order to"]);
    let folder = Folder::with(&[("CLAUDE.md", text)]);
    folder.run("check --fix --hints");
    assert_eq!(folder.read("CLAUDE.md"), text);
    folder.run("check --fix --hints --unsafe-fixes");
    assert_eq!(folder.read("CLAUDE.md"), text.replace("in order to", "to"));
}

#[test]
fn a_name_with_an_accent_hides_no_hint() {
    assert_eq!(
        marked("CLAUDE.md", "Tell René prior to merging.\n", "filler"),
        ["prior to"]
    );
}

#[test]
fn a_team_adds_and_allows_phrases_but_cannot_drop_a_negation() {
    let settings = "[filler]\nadd = [\"going forward\", \"not really\"]\nallow = [\"prior to\"]";
    let folder = Folder::with(&[
        ("liacl.toml", settings),
        (
            "CLAUDE.md",
            "Going forward, lint prior to merging. It is not really slow going forward.\n",
        ),
    ]);
    assert_eq!(
        folder.run("compress CLAUDE.md --level terse").stdout,
        "Lint prior to merging. It is not really slow.\n"
    );
}

#[test]
fn a_paragraph_that_an_import_repeats_is_filler() {
    let rule = "Every migration needs a way back, tried on a copy of production data.\n";
    let folder = Folder::with(&[
        ("CLAUDE.md", &format!("@db.md\n\n{rule}\nKeep logs.\n")),
        ("db.md", rule),
    ]);
    assert_eq!(
        folder.run("check --hints --format json").findings(),
        ["CLAUDE.md:3:1 filler"]
    );
    folder.run("check --hints --fix --unsafe-fixes");
    assert_eq!(folder.read("CLAUDE.md"), "@db.md\n\nKeep logs.\n");
}

#[test]
fn codes_are_written_only_in_messages_and_snippets() {
    let protocol = "## Files\n\nRT = services/router/table.rs\n";
    let note = "Never copy Google Sheets rows into services/router/table.rs or `services/router/table.rs`, since it broke services/router/table.rs.bak.\n";
    let folder = Folder::with(&[
        ("TEAM_PROTOCOL.md", protocol),
        ("note.md", note),
        (
            "a.liacl",
            &report("SUMMARY: Split services/router/table.rs"),
        ),
    ]);
    assert_eq!(folder.run("compress note.md --level terse").stdout, note);
    let snippet = folder.run("compress note.md --snippet").stdout;
    assert_eq!(
        snippet,
        "Never copy GS rows into RT or `services/router/table.rs`, since it broke services/router/table.rs.bak.\n"
    );
    assert_eq!(
        folder.run("compress a.liacl --level terse").stdout,
        report("SUMMARY: Split RT")
    );
    assert_eq!(folder.pipe("compare note.md -", snippet).code, 0);
}

#[test]
fn the_text_goes_to_standard_output_and_the_saving_to_standard_error() {
    let folder = Folder::with(&[]);
    let run = folder.pipe("compress -", "Lint in order to merge.");
    assert_eq!(
        (run.code, &*run.stdout, &*run.stderr),
        (
            0,
            "Lint to merge.",
            "6 → 4 tokens (cl100k): 2 saved (33.3%).\n"
        )
    );
    let report = folder
        .pipe(
            "compress - --format json --tokenizer claude",
            "Lint in order to merge.",
        )
        .json();
    assert_eq!(
        (&report["text"], &report["exact"], &report["before"]),
        (&"Lint to merge.".into(), &false.into(), &10.into())
    );
    assert_eq!(folder.run("compress absent.md").code, 2);
}

#[test]
fn a_write_keeps_the_encoding_and_line_ends() {
    let utf16 = |text: &str| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<u8>>()
    };
    let folder = Folder::with(&[]);
    folder.write("CLAUDE.md", utf16("\u{feff}Please wait.\r\n\r\nÜber.\r\n"));
    assert_eq!(folder.run("compress CLAUDE.md --write").stdout, "");
    assert_eq!(
        std::fs::read(folder.path("CLAUDE.md")).unwrap(),
        utf16("\u{feff}Wait.\r\n\r\nÜber.\r\n")
    );
}
