//! What is listed for a reader to judge.

use crate::{assert_lists, entries, report};

#[test]
#[rustfmt::skip]
fn text_without_a_counterpart_is_listed() {
    assert_lists("review", &[
        ("statement", "Indent with spaces. Sort imports by name.", "Indent with spaces."),
        ("statement", "提交前运行测试。密钥放在保险库里。", "提交前运行测试。"),
        ("condition", "Restart the worker if the queue is stuck.", "Restart the worker."),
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
        ("- Run tests.\n- Run tests.\n", "- Run tests.\n"),
        ("Thanks so much for your patience! The disk is full.", "The disk is full."),
    ] {
        let report = report(before, after);
        assert_eq!([&report["missing"], &report["review"]].map(entries).concat(), [""; 0], "{before}");
    }
}
