//! `liacl convert` on input that is long, slow or cut anywhere.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::sync::Arc;

use liacl_core::base::text::MAX_FILE_BYTES;
use liacl_core::base::tokens::Counter;
use liacl_core::document::FileKind;
use liacl_core::lint::Checker;
use liacl_core::report::convert::{Converter, Target};
use liacl_core::workspace::{MemoryFiles, Workspace};
use liacl_tests::{Folder, repository};

fn in_pieces(name: &str, bytes: &[u8], size: usize) -> Vec<String> {
    let workspace = Workspace::new(
        Arc::new(MemoryFiles::default()),
        Vec::new(),
        liacl_core::lint::rules::names(),
    );
    let checker = Checker {
        workspace: &workspace,
        counter: &Counter::new(),
        hints: false,
    };
    let path = Path::new("/").join(name);
    let kind = if name == "-" {
        FileKind::Snippet
    } else {
        FileKind::named(&path)
    };
    let mut converter = Converter::new(checker, &path, kind, Target::Json);
    let converted = bytes
        .chunks(size)
        .chain([&[][..]])
        .flat_map(|piece| converter.feed(piece).unwrap());
    converted
        .map(|converted| format!("{converted:?}"))
        .collect()
}

/// The size of the pieces is the pipe's choice, so this feeds the converter itself.
#[test]
fn where_the_input_is_cut_makes_no_difference() {
    for file in std::fs::read_dir(repository().join("tests/fixtures/valid")).unwrap() {
        let path = file.unwrap().path();
        let (name, label) = (
            path.file_name().unwrap().to_str().unwrap(),
            path.extension().unwrap().display(),
        );
        let sound = std::fs::read_to_string(&path).unwrap();
        let text = format!(
            "{sound}\n{}",
            sound.replace("P2", "P7").replace("P:2", "P:7")
        );
        let ignored = format!("# liacl: ignore-file unknown-code\n{text}");
        let fenced =
            format!("Here:\n```{label}\n{text}```\nand\n```python\nT1|T:code\n```\nT1|T:last|P:8");
        let utf16: Vec<u8> = format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect();
        let inputs = [
            (name, ignored.as_bytes()),
            (name, &utf16),
            ("-", text.as_bytes()),
            ("-", fenced.as_bytes()),
        ];
        for (name, bytes) in inputs {
            let whole = in_pieces(name, bytes, usize::MAX);
            assert!(whole.len() > 2);
            for size in [1, 97] {
                assert_eq!(
                    in_pieces(name, bytes, size),
                    whole,
                    "{} as {name} in pieces of {size}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn half_a_character_spoils_only_its_own_line() {
    let utf16 =
        |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    let half_a_pair = 0xd83d_u16.to_le_bytes().to_vec();
    let inputs = [
        b"T1|T:a\nT1|T:b\xf0\x9f\nT1|T:c\nT1|T:d\xf0".to_vec(),
        [
            utf16("\u{feff}T1|T:a\nT1|T:b"),
            half_a_pair,
            utf16("\nT1|T:c\nT1|T:d"),
            vec![b'x'],
        ]
        .concat(),
    ];
    for bytes in inputs {
        for size in [1, 3, usize::MAX] {
            let converted = in_pieces("a.talc", &bytes, size);
            let is_malformed: Vec<bool> = converted
                .iter()
                .map(|it| it.contains("Malformed"))
                .collect();
            assert_eq!(is_malformed, [false, true, false, true], "{converted:?}");
        }
    }
}

#[test]
fn each_message_is_answered_while_the_pipe_stays_open() {
    let slashed = "@MSG STAT P3 20270112-0840 / FROM:INF TO:PRI / STATE: DONE / @END";
    for (to, question, answer) in [
        ("talc", r#"{"type":"a"}"#, "T1|T:a"),
        ("json", "T1|T:a", "talc"),
        ("json", slashed, "DONE"),
    ] {
        let folder = Folder::with(&[]);
        let mut child = folder
            .command(&format!("convert - --to {to}"))
            .spawn()
            .unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..3 {
            writeln!(child.stdin.as_ref().unwrap(), "{question}").unwrap();
            assert!(answers.next().unwrap().unwrap().contains(answer));
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::with(&[("a.talc", &"T1|T:a\n".repeat(20_000))]);
    let mut child = folder.command("convert a.talc --to json").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_log() {
    let filling = "0123456789".repeat(100);
    for (to, line) in [
        ("json", format!("T1|T:a|NL:{filling}")),
        ("talc", format!(r#"{{"type":"a","text":"{filling}"}}"#)),
    ] {
        let folder = Folder::with(&[]);
        let mut child = folder
            .command(&format!("convert - --to {to}"))
            .spawn()
            .unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut peak_after = |count: usize| {
            for _ in 0..count {
                writeln!(child.stdin.as_ref().unwrap(), "{line}").unwrap();
                answers.next().unwrap().unwrap();
            }
            let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let kilobytes = status
                .lines()
                .find_map(|line| line.strip_prefix("VmHWM:"))
                .unwrap();
            kilobytes
                .trim_end_matches("kB")
                .trim()
                .parse::<usize>()
                .unwrap()
        };
        let (early, late) = (peak_after(50), peak_after(1500));
        assert!(
            late < early + 700,
            "{early} kB, and {late} kB after 1,500 kB more input"
        );
        child.wait().unwrap();
    }
}

#[test]
fn the_limit_is_for_one_message() {
    let long = "x".repeat(MAX_FILE_BYTES + 1);
    let run = Folder::with(&[]).pipe(
        "convert - --to talc",
        format!("T1|T:a\nT1|T:b|NL:{long}\nT1|T:c\n"),
    );
    assert_eq!((run.code, run.stdout.as_str()), (1, "T1|T:a\nT1|T:c\n"));
    assert_eq!(
        run.stderr,
        "error: -:2:1: this line is larger than the limit of 16 MiB for one message\n"
    );
}
