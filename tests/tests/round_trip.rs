//! Seeded properties of `liacl convert`: nothing is lost in either direction, and nothing is let in.

use std::collections::BTreeSet;

use liacl_tests::{Folder, Run, seeded};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

/// What has a meaning in some dialect, in JSON or in Markdown.
#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "word", "two words", " ", "|", "[", "]", "@", "\\", "\\n", "\n", "{", "}", "{x}", "<", ">", "$(", ")", ":", "=", "\"",
    "/", " / ", ",", "+", ".", "#", " # ", "-", "é名🚧", "42", "\u{1b}", "a\u{2028}\tb", "V:", " V:x", "|NL:", "|S:e", "T1|T:x",
    "\n---\n", "\n@END", "\n@MSG TASK", "\nSTATE: FAILED", "\nOWN: x", " TO:BD", "\n```", "\n\n", "\n  ", "...",
    "T5", "P1", "PR", ". omega", "\nomega", "\na -> b: delta", "\nCT = x", ">>T2", "+lockRT",
];

/// Any mix of the awkward pieces, at the ends too.
fn value() -> impl Strategy<Value = String> + Clone {
    prop::collection::vec(prop::sample::select(AWKWARD), 0..4).prop_map(|pieces| pieces.concat())
}

/// Mostly with a plain word at each end, so that most objects can be written.
fn text() -> impl Strategy<Value = String> + Clone {
    prop_oneof![5 => value().prop_map(|value| format!("a {value} z")), 1 => value()]
}

fn talc() -> impl Strategy<Value = Value> {
    let status = prop::sample::select(&["complete", "working", "error"][..]);
    let results = prop::collection::vec((value(), value(), 0..4), 0..3);
    (status, 0..2, results, prop::array::uniform8(value())).prop_map(|(status, level, results, values)| {
        let [kind, from, id, first, second, action, path, text] = values;
        let result = |(key, location, priority)| json!({ "key": key, "location": location, "priority": priority });
        json!({
            "dialect": "talc", "type": format!("{kind}x"), "status": status, "level": level, "from": from, "id": id,
            "results": results.into_iter().map(result).collect::<Vec<_>>(),
            "values": { "one": first, "twice": [second, first] },
            "actions": [{ "name": action, "parameters": { "WITH": second } }],
            "diffs": [{ "change": "added", "path": path, "lines": [3, 9] }], "text": text,
        })
    })
}

fn liacl() -> impl Strategy<Value = Value> {
    let message = (text(), text(), text(), 0..3).prop_map(|(objective, other, inside, place)| {
        let mut message = json!({
            "dialect": "liacl", "type": "TASK", "priority": "P2", "time": "20270112-0840", "from": "PRI", "to": "INF",
            "body": { "OP": "FIX", "OBJ": objective },
        });
        match place {
            0 => message["body"]["SPEC"] = format!("{{\n  {inside}\n}}").into(),
            1 => message["body"]["NOTE"] = json!([other, inside]),
            _ => message["header"] = json!({ "DEPS": other }),
        }
        message
    });
    let index = (text(), text()).prop_map(|(query, summary)| {
        let entry = json!({ "rank": 1, "file": "a.md", "size": "~9tok", "summary": summary });
        json!({ "dialect": "liacl", "type": "MEM-INDEX", "query": query, "entries": [entry] })
    });
    prop_oneof![4 => message, 1 => index]
}

fn agentspeak() -> impl Strategy<Value = Value> {
    let optional = [
        json!({ "from": "api", "to": "lead,qa" }),
        json!({ "urgency": "urgent" }),
        json!({ "tasks": [3, 14] }),
        json!({ "severity": "P1" }),
        json!({ "subjects": ["RT", "src/a.rs"] }),
        json!({ "qualifier": ":partial" }),
        json!({ "comment": "see the log" }),
    ];
    let status = prop::sample::select(&["alpha", "beta", "gamma", "delta", "epsilon", "omega"][..]);
    (status, text(), prop::sample::subsequence(optional.to_vec(), 0..=7)).prop_map(|(status, details, optional)| {
        let mut message = json!({ "dialect": "agentspeak", "status": status, "details": format!("{details}.") });
        message.as_object_mut().unwrap().extend(optional.iter().flat_map(|keys| keys.as_object().unwrap().clone()));
        message
    })
}

fn sample<T>(strategy: impl Strategy<Value = T>, count: usize) -> Vec<T> {
    let mut runner = TestRunner::new(seeded::cases(1));
    (0..count)
        .map(|_| strategy.new_tree(&mut runner).unwrap().current())
        .collect()
}

fn objects(run: &Run) -> Vec<Value> {
    run.stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Each object is refused with its line, or reads back as it was given. Returns the share that was written.
fn written_share(dialect: &str, given: &[Value]) -> f64 {
    let folder = Folder::with(&[(
        "in.jsonl",
        &given
            .iter()
            .map(|object| format!("{object}\n"))
            .collect::<String>(),
    )]);
    let written = folder.run(&format!("convert in.jsonl --to {dialect}"));
    let line = |error: &str| error.split(':').nth(2).unwrap().parse::<usize>().unwrap();
    let refused: BTreeSet<usize> = written.stderr.lines().map(line).collect();
    assert_eq!(written.code, i32::from(!refused.is_empty()));
    let read = folder.pipe(
        &format!("convert - --stdin-name out.{dialect} --to json"),
        &written.stdout,
    );
    assert_eq!((read.code, read.stderr.as_str()), (0, ""));
    let kept: Vec<&Value> = (1..)
        .zip(given)
        .filter(|(line, _)| !refused.contains(line))
        .map(|(_, it)| it)
        .collect();
    let mut read = objects(&read);
    for (read, given) in read.iter_mut().zip(&kept) {
        read.as_object_mut().unwrap().remove("derived");
        assert_eq!(read, *given);
    }
    assert_eq!(read.len(), kept.len());
    if dialect == "talc" {
        assert_eq!(
            written.stderr, "",
            "TALC has escapes, so any value can be written"
        );
    }
    kept.len() as f64 / given.len() as f64
}

#[test]
fn any_talc_value_survives() {
    assert_eq!(written_share("talc", &sample(talc(), 500)), 1.0);
}

#[test]
fn a_liacl_value_survives_or_is_refused() {
    let share = written_share("liacl", &sample(liacl(), 600));
    assert!((0.5..1.0).contains(&share), "{share}");
}

#[test]
fn an_agentspeak_value_survives_or_is_refused() {
    let share = written_share("agentspeak", &sample(agentspeak(), 600));
    assert!((0.5..1.0).contains(&share), "{share}");
}

/// Whatever the parser takes for a sound message comes back from JSON byte for byte.
fn comes_back(dialect: &str, texts: impl Strategy<Value = String>) {
    let name = format!("in.{dialect}");
    let folder = Folder::with(&[(&name, &sample(texts, 400).join("\n\n"))]);
    let direct = folder.run(&format!("convert {name} --to {dialect}"));
    let json = folder.run(&format!("convert {name} --to json"));
    assert!(json.stdout.lines().count() > 150, "{}", json.stderr);
    let back = folder.pipe(&format!("convert - --to {dialect}"), &json.stdout);
    assert_eq!(back.stderr, "");
    assert_eq!(
        back.stdout
            .lines()
            .zip(direct.stdout.lines())
            .find(|(back, direct)| back != direct),
        None
    );
    assert_eq!(back.stdout.len(), direct.stdout.len());
    let again = folder.pipe(
        &format!("convert - --stdin-name {name} --to json"),
        &back.stdout,
    );
    assert_eq!(
        again
            .stdout
            .lines()
            .zip(json.stdout.lines())
            .find(|(again, first)| again != first),
        None
    );
}

#[test]
fn loosely_written_talc_comes_back() {
    let line = |[a, b, c]: [String; 3]| {
        format!("T1|K:k={a}|T:x|R:2[V:{b} y]|F:a|F:b|NL:{c}").replace('\n', " ")
    };
    comes_back("talc", prop::array::uniform3(value()).prop_map(line));
}

#[test]
fn loosely_written_liacl_comes_back() {
    let message = |([a, b], gap): ([String; 2], &str)| {
        let parts = [
            "@msg task high 2027-01-12 08:40",
            "from: pri to: INF",
            &format!("NOTE: {a}"),
            "OP: research",
        ];
        format!("{}{gap}OBJ: a{b}{gap}NOTE: last{gap}@END", parts.join(gap))
    };
    let gaps = prop::sample::select(&["\n", " / ", "\n\n", "\n# why\n"][..]);
    comes_back(
        "liacl",
        (prop::array::uniform2(value()), gaps).prop_map(message),
    );
}

#[test]
fn loosely_written_agentspeak_comes_back() {
    let openings = [
        "a->b: beta50 T3",
        "a -> b:\n  Delta",
        "a -> b: !! epsilon0 RT,DB",
        "a -> b: ? qa:",
        "deltaT1",
    ];
    // A line that starts a message of another dialect is refused on the way back.
    let message = |(opening, details)| {
        format!("{opening} {details}")
            .replace("@MSG", "@qa")
            .replace("T1|", "T1 |")
    };
    comes_back(
        "agentspeak",
        (prop::sample::select(openings.to_vec()), value()).prop_map(message),
    );
}
