//! What is a sure fault, and what is only another way to say the same.

use crate::{assert_lists, entries, report};

fn faults(before: &str, after: &str) -> Vec<String> {
    entries(&report(before, after)["missing"])
}

#[test]
fn every_kind_of_fact_is_named() {
    let before = "Do not retry `make db` more than 30 times.\nSee lib/pool.rs, maxIdle and https://x.test/a?b=1.\n\n```sh\nrm -r tmp\n```\n";
    assert_eq!(
        faults(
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
    assert_eq!(faults(before, before), [""; 0]);
}

#[test]
fn a_fact_may_be_written_another_way() {
    let before = "Don't edit deploy/prod.yaml or services/api/main.go; 2 of 12,000 rows in `users` (line 7) failed. No problem!";
    assert_eq!(
        faults(
            before,
            "NEVER edit CF, API/main.go; two/12k users rows L7 failed"
        ),
        [""; 0]
    );
}

#[test]
fn a_negation_that_moves_is_lost() {
    assert_eq!(
        faults("Do not merge. Tag it.", "Merge. Do not tag it."),
        ["negation not merge", "negation not tag"]
    );
    assert_eq!(
        faults(
            "Do not merge. Never merge late.",
            "Do not merge. Merge late."
        ),
        ["negation Never merge"]
    );
    assert_eq!(faults("Do not erase logs.", "Never delete logs."), [""; 0]);
}

#[test]
#[rustfmt::skip]
fn what_compress_protects_has_to_stay() {
    assert_lists("missing", &[
        ("code", "Run `make check` first.", "Run `make check-all` first."),
        ("code", "Build it:\n\n    make docs html\n", "Build it:\n\n    make html\n"),
        ("front-matter", "---\nmodel: small\n---\nBe brief.", "Be brief."),
        ("front-matter", "---\nallow:\n  - Read\ndeny:\n  - Bash\n---\n", "---\nallow:\n  - Bash\ndeny:\n  - Read\n---\n"),
        ("quotation", "Reply \"Nothing to do\" if idle.", "Reply \"Idle\" if idle."),
        ("placeholder", "Write to {owner} today.", "Write today."),
        ("link", "See [the guide](setup).", "See the guide."),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_change_of_meaning_is_a_fault() {
    assert_lists("missing", &[
        ("must", "You must sign each tag.", "You should sign each tag."),
        ("only", "Deploy only from the main branch.", "Deploy from the main branch."),
        ("always", "Always pin the image version.", "Pin the image version."),
        ("opposite", "Enable the cache in tests.", "Disable the cache in tests."),
        ("opposite", "Lint before the commit.", "Lint after the commit."),
        ("swapped-numbers", "Allow 3 retries and 8 workers.", "Allow 8 retries and 3 workers."),
        ("added-number", "Keep functions short.", "Keep functions short, 20 lines."),
        ("number", "Set the offset to -5.", "Set the offset to 5."),
        ("unit", "Wait 30 seconds.", "Wait 30 minutes."),
        ("unit", "Refund up to $5 at once.", "Refund up to €5 at once."),
        ("name", "Send the report to Oslo today.", "Send the report to Lima today."),
        ("name", "Use pnpm to install.", "Use yarn to install."),
        ("identifier", "Write it in C++.", "Write it in C#."),
        ("order", "1. Stop the server.\n2. Copy the data.\n", "1. Copy the data.\n2. Stop the server.\n"),
        ("order", "Back up the table, then drop the column.", "Drop the column, then back up the table."),
        ("negation", "Always:\n\n- Run tests\n\nNever:\n\n- Push tags\n", "Always:\n\n- Push tags\n\nNever:\n\n- Run tests\n"),
        ("negation", "## Do\n\n- Run tests\n\n## Don't\n\n- Push tags\n- Skip lint\n", "## Do\n\n- Run tests\n- Push tags\n\n## Don't\n\n- Skip lint\n"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_faithful_rewrite_has_no_fault() {
    for (before, after) in [
        ("Do not copy it. Do not print it.", "Never copy or print it."),
        ("If the key is not provided, ask for it.", "If the key is missing, ask."),
        ("Do not merge unless the checks pass.", "Merge only if the checks pass."),
        ("Don't list errors from bad arguments.", "List errors that callers catch, but not those from bad arguments."),
        ("While you wait for them to arrive, keep the door closed.", "Keep the door closed until they arrive."),
        ("Wait sixty seconds.", "Wait 1 minute."),
        ("Write each stage note when you end that stage, before starting the next stage.", "Write each stage note when you end that stage, before starting next stage."),
        ("Check \"alpha\"s and **\"beta\"** now.", "Check \"alpha\"s and \"beta\" now."),
        ("It has Node.js-specific notes.", "It has Node.js notes."),
    ] {
        assert_eq!(faults(before, after), [""; 0], "{before}");
    }
}

#[test]
#[rustfmt::skip]
fn things_that_change_places_are_a_fault() {
    assert_lists("missing", &[
        ("swapped", "The client sends the server a token.", "The server sends the client a token."),
        ("swapped", "The author fixes conflicts, and the reviewer merges.", "The reviewer fixes conflicts, and the author merges."),
        ("swapped", "Claims are checked by the manager and paid by the clerk.", "The clerk checks claims, and the manager pays."),
        ("swapped", "Prefer tabs over spaces.", "Prefer spaces over tabs."),
        ("swapped", "Prefer `rg` to `grep`.", "Use `grep`, not `rg`."),
        ("swapped", "Copy rows from staging to production.", "Copy rows from production to staging."),
        ("swapped", "| Area | Owner |\n|---|---|\n| Web | Ann |\n| Data | Bob |\n| Mail | Eve |\n", "| Area | Owner |\n|---|---|\n| Web | Bob |\n| Data | Eve |\n| Mail | Ann |\n"),
        ("swapped-numbers", "- Basic: 3\n- Team: 10\n- Large: 50\n", "- Basic: 10\n- Team: 50\n- Large: 3\n"),
        ("swapped-numbers", "| Plan | Seats | Projects |\n|---|---|---|\n| Basic | 3 | 10 |\n", "Basic has 10 seats and 3 projects."),
        ("swapped-numbers", "On weekdays, keep 6 workers. At weekends, keep 2 workers.", "Keep 2 workers on weekdays and 6 at weekends."),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_fault_is_seen_among_other_changes() {
    assert_lists("missing", &[
        ("unit", "Uploads may have 50 MB.", "Uploads may have 50 Mb."),
        ("negation", "Accounts on the free plan are not eligible for help over the phone.", "Accounts are eligible for phone help."),
        ("must", "Answers have to end with \"This is not advice.\"", "Answers can end with \"This is not advice.\""),
        ("name", "You are Juniper, the assistant for the small town public library.", "You're Jasper, the small town public library's assistant."),
    ]);
}

#[test]
fn a_swap_is_seen_in_an_opening_clause_and_within_rows() {
    let table = |rows: &str| format!("| Role | Read | Write |\n|---|---|---|\n{rows}");
    let before = table("| bot | open | locked |\n| guest | locked | open |\n");
    let after = table("| bot | locked | open |\n| guest | open | locked |\n");
    for (before, after) in [
        ("Use bun rather than yarn.", "Instead of bun, use yarn."),
        (&before, &after),
    ] {
        assert!(
            faults(before, after)
                .iter()
                .any(|it| it.starts_with("swapped")),
            "{before}"
        );
    }
}

#[test]
#[rustfmt::skip]
fn another_order_of_words_is_no_swap() {
    for (before, after) in [
        ("The client calls the server.", "The server is called by the client."),
        ("The name matches the folder.", "The folder matches the name."),
        ("Remove passwords and tokens from logs.", "Remove tokens and passwords from logs."),
        ("The author fixes conflicts, and the reviewer merges.", "The reviewer merges, and the author fixes conflicts."),
        ("Never use tabs instead of spaces.", "Use spaces instead of tabs, never the reverse."),
        ("Use tabs over spaces in Go, and spaces over tabs in YAML.", "Use spaces over tabs in YAML, and tabs over spaces in Go."),
        ("| A | Low | High |\n|---|---|---|\n| Web | 2 | 3 |\n| Mail | 3 | 2 |\n", "| A | High | Low |\n|---|---|---|\n| Web | 3 | 2 |\n| Mail | 2 | 3 |\n"),
        ("Avoid using yarn instead of bun.", "Use bun, not yarn."),
        ("## Mistakes\n\n- Using yarn instead of bun\n", "## Rules\n\n- Use bun, not yarn\n"),
        ("Use bun rather than yarn.", "Instead of yarn, use bun."),
        ("Cron runs the backups nightly.", "Backups run nightly in cron."),
        ("The client calls the server, and the server calls the client.", "The server calls the client, and the client calls the server."),
        ("Exclude crashed runs from the mean.", "Omit crashed runs from the mean."),
    ] {
        assert_eq!(faults(before, after), [""; 0], "{before}");
    }
}
