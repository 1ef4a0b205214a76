//! What is listed for a reader to judge.

use crate::{assert_lists, entries, report};

#[test]
#[rustfmt::skip]
fn text_without_a_counterpart_is_listed() {
    assert_lists("review", &[
        ("statement", "Indent with spaces. Sort imports by name.", "Indent with spaces."),
        ("statement", "提交前运行测试。密钥放在保险库里。", "提交前运行测试。"),
        ("condition", "Restart the worker if the queue is stuck.", "Restart the worker."),
        ("condition", "Restart the worker if needed.", "Restart the worker."),
        ("condition", "If the tests fail, report the tests that fail.", "Report the tests that fail."),
        ("condition", "If a tool call times out, retry.", "Retry tool calls."),
        ("condition", "If a test fails because you changed the layout, update it.", "If a test fails, update it."),
        ("condition", "Use metres unless otherwise stated.", "Use metres."),
        ("condition", "Renew it as long as nobody else has a reservation.", "Renew it."),
        ("condition", "Hide the answers while you are tuning.", "Hide the answers."),
        ("item", "State the date, the basis and the sum.", "State the date and the sum."),
        ("statement", "You must follow these steps:\n\n- Pin versions.\n", "- Pin versions.\n"),
        ("clause", "The disk is small, so prune old images weekly.", "The disk is small."),
        ("statement", "Indent with spaces. Follow the guidelines.", "Indent with spaces."),
        ("statement", "For legacy plugins:\n\n- Pin versions.\n", "- Pin versions.\n"),
        ("item", "Check:\n\n- spelling\n- links\n- tone\n", "Check spelling and tone."),
        ("added", "Indent with spaces.", "Indent with spaces. Skip reviews on small patches."),
        ("code", "```sh\nmake\n```\n", "```sh\nmake\nmake clean\n```\n"),
        ("negation", "- ❌ Push to main\n", "- ✅ Push to main\n"),
        ("copy", "## Server\n\n- Run tests.\n\n## Web\n\n- Run tests.\n- Lint.\n", "## Server\n\n- Run tests.\n\n## Web\n\n- Lint.\n"),
    ]);
}

#[test]
fn an_entry_has_the_nearest_text_beside_it() {
    let report = report(
        "Restart the worker if the queue is stuck.",
        "Restart worker.",
    );
    assert_eq!(report["review"][0]["after"]["text"], "Restart worker.");
}

#[test]
#[rustfmt::skip]
fn the_same_text_in_another_form_lists_nothing() {
    for (before, after) in [
        ("Run `make test` first.", "Run `make\r\ntest` first."),
        ("Run `make test` first.", "\u{feff}Run\u{a0}`make\u{a0}test` first."),
        ("Say \"not at `a/b` here\" then.", "Say \"not at\n`a/b` here\" then."),
        ("Say \"café\" and `é` to the élève.", "Say \"cafe\u{301}\" and `e\u{301}` to the e\u{301}le\u{300}ve."),
        ("Send the report to\nOslo and never to\nLima.", "Send the report\nto Oslo and never to Lima."),
        ("Do not ask\nAlice or\nBob about\nPython 3.", "Do not ask Alice or Bob about Python 3."),
        ("- Never tell the team in Oslo what Alice said:\n  It is private.", "- Never tell\n  the team in\n  Oslo what\n  Alice said: It is private."),
        ("Follow these three steps:\n\n1. Build it.\n2. Sign it.\n3. Ship it.\n", "Build it, sign it, then ship it."),
        ("Never offer the patient a diagnosis.", "Never diagnose the patient."),
        ("Read the queue once a week.", "Read the queue weekly."),
        ("- Run tests.\n- Run tests.\n", "- Run tests.\n"),
        ("Thanks so much for your patience! The disk is full.", "The disk is full."),
    ] {
        let report = report(before, after);
        assert_eq!([&report["missing"], &report["review"]].map(entries).concat(), [""; 0], "{before}");
    }
}

#[test]
fn unrelated_text_is_not_shown_as_the_nearest() {
    let report = report(
        "Wait 90 seconds between retries. Keep the changelog current.",
        "Wait 90 minutes between retries.",
    );
    assert_eq!(report["review"][0]["text"], "Keep the changelog current.");
    assert!(report["review"][0]["after"].is_null(), "{report}");
}
