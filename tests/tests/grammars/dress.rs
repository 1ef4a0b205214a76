//! A dressed message says what the bare one says, has its findings, and is formatted to it.

use liacl_core::document::{Document, FileKind};
use liacl_core::lint;
use liacl_core::schema::Dialect;
use liacl_tests::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use crate::reading::{Reading, read_as};

/// A form with `%` for the text that wears it.
fn form(forms: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    prop_oneof![Just("%"), select(forms)]
}

fn wear(form: &str, text: &str) -> String {
    form.replace('%', text)
}

const LINES: &[&str] = &[
    "**%**",
    "*%*",
    "__%__",
    "`%`",
    "`%`.",
    "- %",
    "* **%**",
    "2. `%`",
    "\u{feff}%",
];
const LEAD_INS: &[&str] = &[
    "Report: %",
    "**Status update:** %",
    "Here is my report: `%`",
    "**Result: %**",
    "- Report: %",
];
const CODES: &[&str] = &["**%**", "`%`", "%.", "%;", "**%**.", "%。"];
const KEYS: &[&str] = &[
    "**%:** ",
    "**%**: ",
    "`%`: ",
    "%： ",
    "%：",
    "- %: ",
    "- **%:** ",
    "• %: ",
];
const RULES: &[&str] = &["---", "—", "–––", "***", "___", "===", "- - -", "`---`"];

/// The bare text, and the dressed one.
type Pair = (String, String);

fn first_line() -> impl Strategy<Value = &'static str> {
    prop_oneof![form(LINES), select(LEAD_INS)]
}

/// Some of its codes are wrong, so that there are findings to compare.
fn liacl() -> impl Strategy<Value = Pair> {
    let opening = (
        select(&["P3", "P0", "P8"][..]),
        first_line(),
        form(&["## %"]),
        select(&[" ", ", ", " | "][..]),
    );
    let route = (
        form(&["**%**", "- %", "%,"]),
        select(&[" ", ", ", ",", " | ", "; ", " → "][..]),
    );
    let state = (
        select(&["DONE", "FAILED", "WAITING", "FINISHED"][..]),
        form(KEYS),
        form(CODES),
    );
    let summary = (
        select(
            &[
                "Keys renewed.",
                "Raised *two* limits — see mem:a.md",
                "a, b: c",
            ][..],
        ),
        form(KEYS),
    );
    let rules = prop::array::uniform2(form(RULES));
    let end = (form(&["**%**", "`%`", "%.", "- %"]), any::<bool>());
    (opening, route, state, summary, rules, end).prop_map(|(opening, route, state, summary, rules, end)| {
        let (priority, first_form, heading, gap) = opening;
        let bare = format!(
            "@MSG RSLT {priority} 20270405-1100\nFROM:INF TO:PRI\n---\nSTATE: {}\nSUMMARY: {}\n---\n@END",
            state.0, summary.0
        );
        let first_form = if first_form == "%" { heading } else { first_form };
        let key = |form: &str, key| wear(if form == "%" { "%: " } else { form }, key);
        // Dashes can be glued only to a bare line.
        let [above, below] = rules.map(|rule| match rule {
            "---" if route.0 == "%" => rule.into(),
            _ => format!("\n{}", wear(rule, "---")),
        });
        let dressed = format!(
            "{}\n{}{above}\n{}{}\n{}{}{below}\n{}",
            wear(first_form, &format!("@MSG RSLT{gap}{priority}{gap}20270405-1100")),
            wear(route.0, &format!("FROM:INF{}TO:PRI", route.1)),
            key(state.1, "STATE"),
            wear(state.2, state.0),
            key(summary.1, "SUMMARY"),
            summary.0,
            wear(end.0, "@END"),
        );
        let is_tagged = end.1 && first_form == "%";
        (bare, if is_tagged { format!("<message to=\"lead\">{dressed}</message>") } else { dressed })
    })
}

fn talc() -> impl Strategy<Value = Pair> {
    let line = prop_oneof![first_line(), Just("<reply>%</reply>"), Just("### %")];
    let last = select(
        &[
            ("P", "1"),
            ("P", "7"),
            ("S", "c"),
            ("TS", "1806922800"),
            ("R", "1[V:a@b|2]"),
            ("R", "3[V:a]"),
        ][..],
    );
    let colon = select(&[":", "："][..]);
    (line, last, colon, select(&["", "."][..])).prop_map(|(line, (key, value), colon, stop)| {
        let dressed = format!("T1|T{colon}lint|F:c_i|{key}{colon}{value}{stop}");
        (
            format!("T1|T:lint|F:c_i|{key}:{value}"),
            wear(line, &dressed),
        )
    })
}

fn agentspeak() -> impl Strategy<Value = Pair> {
    let line = prop_oneof![first_line(), Just("<reply>%</reply>")];
    let route = select(
        &[
            "%",
            "api -> lead: %",
            "api –> lead： %",
            "**api -> lead:** %",
            "**api** -> **lead**: %",
        ][..],
    );
    let head = select(&["deltaT3", "epsilonP1", "epsilonP7", "beta150", "!!gammaT2"][..]);
    let details = select(&["a.ts ~retry L9-4", "fixed N+1 query.", "+lockRT <<T1"][..]);
    (line, route, head, form(&["**%**"]), details).prop_map(
        |(line, route, head, emphasis, details)| {
            let bare_route = if route == "%" { "" } else { "api -> lead: " };
            // Emphasis does not nest.
            let is_marked = line.contains(['*', '`', '_']);
            let route = if is_marked {
                route.replace("**", "")
            } else {
                route.into()
            };
            let message = format!(
                "{} {details}",
                wear(if is_marked { "%" } else { emphasis }, head)
            );
            (
                format!("{bare_route}{head} {details}"),
                wear(line, &wear(&route, &message)),
            )
        },
    )
}

/// The keys and the English of each message.
fn values(document: &Document) -> Vec<(Value, String)> {
    let views = document
        .facts
        .messages
        .iter()
        .map(|message| document.view(message));
    let values = views.map(|view| {
        let mut keys: Value = serde_json::from_str(&view.json()).unwrap();
        keys.as_object_mut().unwrap().remove("source");
        (keys, view.english())
    });
    values.collect()
}

fn texts(document: &Document) -> Vec<String> {
    let messages = document.facts.messages.iter();
    messages
        .map(|message| document.view(message).standalone())
        .collect()
}

/// The findings but for `nonstandard-form`, and whether that is among them.
fn findings(reading: &Reading) -> (Vec<String>, bool) {
    let (hints, others): (Vec<_>, Vec<_>) = reading
        .findings
        .iter()
        .partition(|finding| finding.rule == "nonstandard-form");
    (
        others.iter().map(|finding| finding.message()).collect(),
        !hints.is_empty(),
    )
}

fn assert_alike(dialect: Dialect, (bare, dressed): &Pair) {
    // An answer holds AgentSpeak only where that is named.
    for (kind, above) in [
        (FileKind::Messages(dialect), ""),
        (FileKind::Answer, "We talk AgentSpeak.\n\n"),
    ] {
        let [clean, worn] =
            [bare, dressed].map(|text| read_as(kind, &format!("#\n{above}{text}\n")));
        assert_eq!(texts(&clean.document), [bare.as_str()]);
        assert_eq!(values(&worn.document), values(&clean.document), "{dressed}");
        assert_eq!(
            findings(&worn),
            (findings(&clean).0, dressed != bare),
            "{dressed}"
        );
        let formatted = lint::format(&worn.document).map_or(worn.document, |fixed| fixed.document);
        assert_eq!(texts(&formatted), [bare.as_str()], "{dressed}");
        let mended = read_as(kind, &formatted.text);
        assert_eq!(findings(&mended), findings(&clean), "{}", formatted.text);
    }
}

proptest! {
    #![proptest_config(seeded::cases(500))]

    #[test]
    fn liacl_is_the_same_in_any_dress(pair in liacl()) {
        assert_alike(Dialect::Liacl, &pair);
    }

    #[test]
    fn talc_is_the_same_in_any_dress(pair in talc()) {
        assert_alike(Dialect::Talc, &pair);
    }

    #[test]
    fn agentspeak_is_the_same_in_any_dress(pair in agentspeak()) {
        assert_alike(Dialect::AgentSpeak, &pair);
    }
}

#[test]
fn text_that_only_looks_dressed_stays_as_it_is() {
    let with_body = |body| {
        format!("@MSG STAT P3 20270405-1100\nFROM:INF TO:PRI\n---\nSTATE: DONE\n{body}\n---\n@END")
    };
    let texts = [
        (
            Dialect::Liacl,
            with_body("NEXT: two things\n- tag build\n- NOTE: ask first"),
        ),
        (Dialect::Liacl, with_body("NEXT:\n- DONE: nothing yet")),
        (Dialect::Liacl, with_body("NOTE: slow\n  **ETA:** unknown")),
        (
            Dialect::Liacl,
            with_body("NOTE: **never** on Fridays.\n===\nETA: 2h"),
        ),
        (
            Dialect::Liacl,
            with_body("NOTE: @MSG STAT P3 opens a status\nETA: 2h"),
        ),
        (
            Dialect::Talc,
            "T1|T:note|F:Acme Inc.|NL:see: T1|T:x or **this**.".into(),
        ),
        (
            Dialect::AgentSpeak,
            "betaT1 missing </div>\nnote: deltaT3 was wrong\n<p>\n</p>".into(),
        ),
        (
            Dialect::AgentSpeak,
            "_bot -> _lead: deltaT1 my_file.ts".into(),
        ),
        (Dialect::AgentSpeak, "api -> *-dev: deltaT1 *.ts".into()),
        (Dialect::AgentSpeak, "docs-bot: gammaT4 <<T1".into()),
        (Dialect::AgentSpeak, "<team>api -> lead: omega".into()),
        (
            Dialect::AgentSpeak,
            "lead -> *: deltaT1\n_bot -> lead:\n  - omega".into(),
        ),
    ];
    for (dialect, text) in texts {
        let reading = read_as(FileKind::Messages(dialect), &text);
        assert_eq!(findings(&reading), (Vec::new(), false), "{text}");
        assert!(lint::format(&reading.document).is_none(), "{text}");
    }
}

#[test]
fn dashes_after_a_header_field_give_one_rule() {
    let bare = "@MSG STAT P3 20270405-1100\nFROM:INF TO:PRI\n---\nSTATE: DONE\n---\n@END";
    for dashes in ["--- ---\n", "--- "] {
        let text = bare.replacen("\n---\n", dashes, 1);
        let reading = read_as(FileKind::Messages(Dialect::Liacl), &text);
        assert_eq!(lint::format(&reading.document).unwrap().document.text, bare);
    }
}

#[test]
fn fmt_leaves_a_slash_form_whose_lines_would_be_read_differently() {
    for text in [
        "@MSG STAT P3 20270405-1100 / FROM:INF TO:PRI / STATE: DONE / NOTE: it sent\n\
        `@MSG ACK P3 20270405-1101 / REF: m4` twice / @END\n",
        "@MSG STAT P3 20270405 / 1100 / FROM:INF TO:PRI / STATE: DONE / NOTE:/ REF:m4 / @END\n",
    ] {
        let reading = read_as(FileKind::Messages(Dialect::Liacl), text);
        assert_eq!(reading.document.facts.messages.len(), 1, "{text}");
        assert!(lint::format(&reading.document).is_none(), "{text}");
    }
}

#[test]
fn marks_left_over_after_a_version_are_not_passed_over() {
    for text in ["**T1**_|T:a\n", "`T1``\n"] {
        let reading = read_as(FileKind::Messages(Dialect::Talc), text);
        let rules: Vec<_> = reading.findings.iter().map(|it| it.rule).collect();
        assert_eq!(rules, ["unread-text"], "{text}");
        assert!(lint::format(&reading.document).is_none(), "{text}");
    }
}

#[test]
fn the_start_of_a_message_is_no_lead_in() {
    let texts = texts_of(FileKind::Messages(Dialect::Talc), "T: T1\n");
    assert_eq!(texts, ["T: T1"]);
}

#[test]
fn talk_about_messages_is_no_message() {
    let texts = [
        "@MSG and @END go around each message.",
        "@MSG starts one.",
        "`@MSG STAT P3 20270405-1100` opens a status.\nFROM: and TO: follow it.",
        "The form is: @MSG type priority time\nType: one of four",
        "`T1|T:build|P:8` has a wrong priority.",
        "T1 | TODO: first task",
        "Who holds what, in AgentSpeak:\n\n```\nDocs: +lockRT,DB\nTests: +lockTS\n```",
        "In AgentSpeak:\n\n`deltaT3` means done.\n\n**Beta** testers agree.\n\nNext: beta release",
    ];
    for text in texts {
        for kind in [FileKind::Answer, FileKind::Markdown] {
            assert_eq!(texts_of(kind, text), [""; 0], "{text}");
        }
    }
}

fn texts_of(kind: FileKind, text: &str) -> Vec<String> {
    texts(&read_as(kind, text).document)
}
