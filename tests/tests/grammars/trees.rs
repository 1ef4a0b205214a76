//! Snapshots of trees, with the text in place of each range.

use insta::assert_snapshot;
use liacl_core::schema::Dialect;

use crate::reading::read;

const WIDTH: usize = 110;

fn trees(dialect: Dialect, texts: &[&str]) -> String {
    let mut shown = String::new();
    for text in texts {
        let reading = read(dialect, text);
        shown += &format!("=== {}\n", text.replace('\n', "\n    "));
        for message in &reading.document.facts.messages {
            let tree = format!("{:#?}", message.tree);
            shown += &with_texts(&folded(&tree), text);
        }
        for finding in &reading.findings {
            let place = finding.span.slice(text);
            shown += &format!("! {} at {place:?}: {}\n", finding.rule, finding.problem);
        }
        shown.push('\n');
    }
    shown
}

/// Puts each short group of a pretty-printed value on one line, and leaves out what is empty.
fn folded(pretty: &str) -> String {
    let mut open: Vec<Vec<String>> = vec![Vec::new()];
    for line in pretty.lines() {
        let item = line.trim();
        if item.ends_with(": None,") || item.ends_with(": [],") {
            continue;
        }
        if item.ends_with(['{', '(', '[']) {
            open.push(Vec::new());
        }
        open.last_mut().unwrap().push(line.into());
        if item.starts_with(['}', ')', ']']) {
            let group = open.pop().unwrap();
            let inside: Vec<&str> = group[1..group.len() - 1]
                .iter()
                .map(|line| line.trim())
                .collect();
            let joined = format!(
                "{}{}{item}",
                group[0],
                inside.join(" ").trim_end_matches(',')
            );
            open.last_mut().unwrap().extend(if joined.len() <= WIDTH {
                vec![joined]
            } else {
                group
            });
        }
    }
    open[0].join("\n") + "\n"
}

fn with_texts(tree: &str, text: &str) -> String {
    let mut parts = tree.split('@');
    let mut shown = parts.next().unwrap().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let (start, end) = part[..part.len() - rest.len()].split_once("..").unwrap();
        shown += &format!(
            "{:?}{rest}",
            &text[start.parse().unwrap()..end.parse().unwrap()]
        );
    }
    shown
}

#[test]
fn liacl() {
    let texts = [
        "@MSG TASK P2 20270405-1100\nFROM:PRI TO:INF\n---\nOP: MIG+TST\nOBJ: Move the wiki\n  and keep its links\nSPEC:{\n  mode: dry\n}\n---\n@END",
        "@MSG P3 STAT 20270405-1100 / FROM:INF TO:PRI / STATE: DONE / @END",
        "Update: **@MSG STAT P3 20270405-1100**\nFROM:INF → TO:PRI\n***\n- **STATE**： `DONE`.\n===\n`@END`",
        "@MEM-INDEX \"wiki\" 1 results\n---\n1. move.md | ~90tok | the dry run\n---\n@END\n@MEM-FETCH 1",
        // Recovery: at the next field, and at the next message.
        "@MSG TASK P2 20270405-1100\nFROM:PRI TO:INF\n---\nSPEC: {\n  mode: dry\nOP: MIG\nOBJ: Move it\n---\n@END",
        "@MSG STAT P3 20270405-1100\nFROM:INF TO:PRI\n---\nSTATE: DONE\n@MEM-FETCH 2\n@END",
        "@MSG STAT",
    ];
    assert_snapshot!("liacl", trees(Dialect::Liacl, &texts));
}

#[test]
fn agentspeak() {
    let texts = [
        "api -> lead: !!epsilonP1 T4 auth.ts+db.ts !timeout L8-12 after ~5min",
        "qa -> lead:\n  epsilonBATCH 2items:\n  P2:2 [a.ts!leak, b.ts -cache]\n  omega -lock",
        "**api -> lead:** `beta50T4` +tests",
        "? api: which port. delta:partial T4",
        // Recovery: at the next list, and at the next message.
        "epsilonBATCH P1:1 [a.ts!leak P2:1 [b.ts!typo]",
        "api -> lead: all is well\nqa -> lead: deltaT5",
    ];
    assert_snapshot!("agentspeak", trees(Dialect::AgentSpeak, &texts));
}

#[test]
fn talc() {
    let texts = [
        "T1|T:lint|S:c|R:2[V:unused@a.rs|3 V:two\\ words]|A:fix|MODE:safe|NL:a | b",
        "1. `T1|**T:** lint|P：2.`",
        // Recovery: at the next part, and at the next line.
        "T1|T:lint|urgent|{{ more }}|P:1",
        "T:lint|R:1[V:a|P:1\nnot a message at all.\nT1|T:last",
    ];
    assert_snapshot!("talc", trees(Dialect::Talc, &texts));
}
