//! Damage to one line of a log changes the findings of no other message.

use liacl_core::schema::Dialect;
use liacl_tests::{fragments, seeded};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::reading::read;

/// In each dialect, sound messages and some with a finding. None has a lock or a dependency, which
/// are there to bear on other messages.
const LIACL: &[&str] = &[
    "@MSG STAT P3 20270405-1100\nFROM:INF TO:PRI\n---\nSTATE: WORKING\nPCT: 40\n---\n@END",
    "@MSG TASK P9 20270405-1100\nFROM:PRI TO:INF\n---\nOP: MIG\nOBJ: Move it\nSPEC:{\n  mode: dry\n}\n---\n@END",
    "@MSG RSLT P3 20270405-1100\nFROM:INF TO:PRI\n---\nSTATE: WAITING\n---\n@END",
    "@MSG STAT P3 20270405-1100 / FROM:INF TO:PRI / STATE: STUCK / @END",
    "Report: **@MSG STAT P3 20270405-1100**\nFROM:INF, TO:PRI\n—\n**STATE:** DONE\n—\n**@END**",
];
const AGENTSPEAK: &[&str] = &[
    "api -> lead: deltaT3 cart.ts ~totals L4-9",
    "ui -> lead: epsilonP7 form.ts !crash",
    "qa -> lead:\n  epsilonBATCH 2items:\n  P1:2 [a.ts!leak, b.ts!typo L9-4]",
    "beta150 T2\nstill on the parser",
    "**ops -> lead:** alphaT9 (dry run)",
];
const TALC: &[&str] = &[
    "T1|T:lint|S:c|R:2[V:unused@a.rs|3 V:shadow]",
    "T1|T:lint|P:8|P:1",
    "T1|F:ci|urgent",
    "T1|T:note|NL:a [ b | c",
    "- `T1|T:lint|R:3[V:a]`",
];

/// Where in a line, how many bytes go, and what comes in their place.
type Damage = (Index, usize, &'static str);

fn damage() -> impl Strategy<Value = Damage> {
    let new = prop_oneof![Just(""), fragments::fragment()]
        .prop_filter("within a line", |new| !new.contains(['\n', '\r']));
    (any::<Index>(), select(&[0, 1, 3, 200][..]), new)
}

fn damaged(message: &str, line: Index, (place, length, new): Damage) -> String {
    let mut lines: Vec<String> = message.lines().map(String::from).collect();
    let line = line.get_mut(&mut lines);
    // The start of a line decides the most, so a third of the damage is there.
    let start = line.floor_char_boundary(
        place
            .index(line.len() * 3 / 2)
            .saturating_sub(line.len() / 2),
    );
    line.replace_range(start..line.ceil_char_boundary(start + length), new);
    lines.join("\n")
}

/// For each message, its findings with their offsets in it. Whether a word is filler depends on the
/// words above it, and AgentSpeak reads a line that has lost its status as words of the next message.
fn findings(dialect: Dialect, messages: &[String], gap: &str) -> Vec<Vec<(usize, String)>> {
    let mut findings = read(dialect, &messages.join(gap))
        .findings
        .into_iter()
        .filter(|finding| finding.rule != "filler")
        .peekable();
    let mut start = 0;
    let mut by_message = Vec::new();
    for message in messages {
        let end = start + message.len() + gap.len();
        let own = std::iter::from_fn(|| findings.next_if(|finding| finding.span.start < end));
        by_message.push(
            own.map(|finding| (finding.span.start - start, finding.message()))
                .collect(),
        );
        start = end;
    }
    by_message
}

fn logs() -> impl Strategy<Value = (Dialect, Vec<&'static str>)> {
    let dialects = vec![
        (Dialect::Liacl, LIACL),
        (Dialect::AgentSpeak, AGENTSPEAK),
        (Dialect::Talc, TALC),
    ];
    select(dialects).prop_flat_map(|(dialect, messages)| {
        (Just(dialect), prop::collection::vec(select(messages), 3))
    })
}

proptest! {
    #![proptest_config(seeded::cases(2000))]

    #[test]
    fn damage_stays_in_its_message(
        (dialect, log) in logs(),
        gap in select(&["\n", "\n\n"][..]),
        line in any::<Index>(),
        damage in damage(),
    ) {
        let mut log: Vec<String> = log.into_iter().map(String::from).collect();
        let before = findings(dialect, &log, gap);
        log[1] = damaged(&log[1], line, damage);
        let after = findings(dialect, &log, gap);
        prop_assert_eq!([&after[0], &after[2]], [&before[0], &before[2]], "{}", log.join(gap));
    }
}
