//! `liacl compare`, through the binary.

use liacl_tests::Folder;

/// Each missing fact as `kind text`.
fn missing(before: &str, after: &str) -> Vec<String> {
    let protocol = "## Files\n\nAPI = services/api/\nCF = deploy/prod.yaml\n";
    let folder = Folder::with(&[
        ("TEAM_PROTOCOL.md", protocol),
        ("before.md", before),
        ("after.md", after),
    ]);
    let run = folder.run("compare before.md after.md --format json");
    let fact = |fact: &serde_json::Value| {
        format!(
            "{} {}",
            fact["kind"].as_str().unwrap(),
            fact["text"].as_str().unwrap()
        )
    };
    let facts: Vec<String> = run.json()["missing"]
        .as_array()
        .unwrap()
        .iter()
        .map(fact)
        .collect();
    assert_eq!(run.code, i32::from(!facts.is_empty()));
    facts
}

#[test]
fn every_kind_of_fact_is_named() {
    let before = "Do not retry `make db` more than 30 times.\nSee lib/pool.rs, maxIdle and https://x.test/a?b=1.\n\n```sh\nrm -r tmp\n```\n";
    assert_eq!(
        missing(
            before,
            "Retry 300 times. See lib/pool.rs.old, maxIdleTime and https://x.test/a."
        ),
        [
            "negation not retry",
            "code make db",
            "number 30",
            "path lib/pool.rs",
            "identifier maxIdle",
            "url https://x.test/a?b=1",
            "code rm -r tmp",
        ]
    );
    assert_eq!(missing(before, before), [""; 0]);
}

#[test]
fn a_fact_may_be_written_another_way() {
    let before = "Don't edit deploy/prod.yaml or services/api/main.go; 2 of 12,000 rows in `users` (line 7) failed. No problem!";
    assert_eq!(
        missing(
            before,
            "NEVER edit CF, API/main.go; two/12k users rows L7 failed"
        ),
        [""; 0]
    );
}

#[test]
fn a_negation_that_moves_is_lost() {
    assert_eq!(
        missing("Do not merge. Tag it.", "Merge. Do not tag it."),
        ["negation not merge", "negation not tag"]
    );
    assert_eq!(
        missing(
            "Do not merge. Never merge late.",
            "Do not merge. Merge late."
        ),
        ["negation Never merge"]
    );
    assert_eq!(missing("Do not erase logs.", "Never delete logs."), [""; 0]);
}

#[test]
fn the_report_gives_the_saving_the_cost_and_its_limits() {
    let folder = Folder::with(&[("before.md", "Wait 5 seconds in order to retry")]);
    let run = folder.pipe("compare before.md - --price 300", "Wait, retry");
    for part in [
        "8 → 3 tokens (cl100k): 5 saved (62.5%)",
        "$2,400.00 → $900.00, $1,500.00 saved",
        "`5`  before.md:1",
        "cannot prove",
    ] {
        assert!(run.stdout.contains(part), "{part} in {run:?}");
    }
    let estimate = folder.pipe("compare - before.md --price 1 --tokenizer claude", "Wait");
    assert!(
        estimate.stdout.contains("≈2 → ≈13 tokens") && estimate.stdout.contains("≈$11.00 more"),
        "{estimate:?}"
    );
}

#[test]
fn wrong_usage_exits_with_2() {
    let folder = Folder::with(&[("a.md", "")]);
    for arguments in [
        "compare - -",
        "compare a.md absent.md",
        "compare a.md a.md --price NaN",
    ] {
        assert_eq!(folder.run(arguments).code, 2, "{arguments}");
    }
}
