//! What each level cuts, and the look-alikes that it leaves.

use liacl_core::prose::compress::Level;

use crate::{assert_becomes, assert_stays};

#[test]
fn safe_cuts_pleasantries_wordy_phrases_and_padding() {
    assert_becomes(
        Level::Safe,
        &[
            (
                "Hi all, the cache is warm. Hope this helps!\n",
                "The cache is warm.\n",
            ),
            ("Hello Bob, ship it.", "Bob, ship it."),
            (
                "Ship it.\n\nThanks for the quick turnaround!\n",
                "Ship it.\n",
            ),
            ("Hi team,\n\nShip it, thanks!\n\nCheers\n", "Ship it!\n"),
            (
                "Great job, team! Sorry for the delay, the build was slow; thanks for waiting.",
                "The build was slow.",
            ),
            ("Thanks again, and send the logs.", "Send the logs."),
            ("Please tag it prior to release.", "Tag it before release."),
            ("Please npm install first.", "npm install first."),
            (
                "In order to build, rotate keys on a daily basis.",
                "To build, rotate keys daily.",
            ),
            (
                "Stop due to the fact that it’s late.",
                "Stop because it’s late.",
            ),
            (
                "| Key      | Use  |\n|:---------|-----:|\n| `a  |  b`    | x \\|  y   |\n",
                "| Key | Use |\n|:---|---:|\n| `a  |  b` | x \\|  y |\n",
            ),
            (
                "one. \ntwo  \nthree.  \n\nfour\\ \nfive\n",
                "one.\ntwo  \nthree.\n\nfour\\ \nfive\n",
            ),
        ],
    );
}

#[test]
fn safe_leaves_what_only_looks_like_filler() {
    assert_stays(
        Level::Safe,
        &[
            "Keep the imports in order to avoid conflicts.",
            "Fetch what you need in order to build.",
            "Log the id in the event that fires first.",
            "Pick a prior to fit.",
            "Care is taken in order to close it.",
            "PTAL: Please Take A Look.",
            "It is hard to please everyone.",
            "Thanks to caching, it is fast.",
            "Thanks for not merging!",
            "Thanks for confirming that backups failed.",
            "Let me know if you find a leak.",
            "Good work on parsers takes time.",
            "Hello, world!",
            "Print it. Hello World is enough.",
            "Close each reply with:\n\nHope this helps!\n\nThen stop.",
            "User: Hi there! Please fix it.",
            "- Hope this helps!\n- Great question!",
            "Avoid these phrases:\n\n- in order to win\n- prior to that",
            "## Example reply\n\nHello! Thanks for waiting.\n\nIt works.",
            "<example>\n\nPlease do it in order to win.\n\n</example>",
            "\"\"\"\n\nPlease do it in order to win.\n\n\"\"\"",
            "\"It began.\n\nPlease do it in order to win.\n\nIt ended.\"",
            "- a\n\nThanks!\n\n- b",
            "Thanks!",
        ],
    );
}

#[test]
fn terse_cuts_articles_narration_and_markup() {
    assert_becomes(
        Level::Terse,
        &[
            (
                "The server reads the config from a file.",
                "Server reads config from file.",
            ),
            (
                "I've fixed the leak. I noticed that we can merge.",
                "Fixed leak. We can merge.",
            ),
            (
                "Additionally, note that it is very important.",
                "It is important.",
            ),
            ("It was really easy for the team.", "It was easy for team."),
            ("- **Scope**: the `api` crate", "- Scope: `api` crate"),
            (
                "Raise it from 10 seconds to 30 seconds.",
                "Raise it from 10 to 30 seconds.",
            ),
            ("Lint, test, and ship.", "Lint, test and ship."),
            ("- **Edit `a.rs`** first", "- Edit `a.rs` first"),
            ("It works! 🎉", "It works!"),
            ("One.\n\n---\n\n## Two\n", "One.\n\n## Two\n"),
            (
                "- Every request that reaches this handler has been checked by\n  two filters already.\n",
                "- Every request that reaches this handler has been checked by two filters already.\n",
            ),
        ],
    );
}

#[test]
fn terse_leaves_words_that_carry_meaning() {
    assert_stays(
        Level::Terse,
        &[
            "Use plan A if it fails, or option a with care.",
            "Return a or b, if a equals zero.",
            "When a depends on it, A must wait.",
            "It takes a few tries and a little luck, twice a day.",
            "It is the only copy of the 3 files; most are the same.",
            "Run them in the order given.",
            "Name the problem the tool solves.",
            "The update fails. The main branch is locked.",
            "It is not very useful and isn't actually run.",
            "Skip very large files, and stop if it is very slow.",
            "Name this kind of bug.",
            "Read Lord of the Rings. The Rust Book helps too.",
            "<2-3 lines on the change>",
            "Do not deploy on a Friday.",
            "It is hardly very useful.",
            "I think it works, though I am not sure.",
            "Run ./deploy.sh the cluster",
            "This erases data. Take care.",
            "Search for in order to in docs.",
            "If there is a 5% risk a job hangs, stop.",
            "Ensure docs accurately reflect it.",
            "Note that value for later.",
            "You may retry, and you can stop; it might fail.",
            "I set it to zero. I need more time.",
            "Ana fixed one, I fixed two.",
            "- You need to add tests",
            "Deploy tonight.\n\nFirst, back up all data.",
            "Voy a casa y luego a trabajar.",
            "Il a fini et il a mangé.",
            "Denk an alles, was an Regeln gilt.",
            "Ask The Guardian about THE plan.",
            "Check all, but skip docs.",
        ],
    );
}

#[test]
fn terse_leaves_markup_that_carries_meaning() {
    assert_stays(
        Level::Terse,
        &[
            "---\ndescription: Please use the tool\n---\n",
            "# Running the tests in order to ship\n",
            "Running the tests\n---\n",
            "> Please read the manual.\n",
            "```\nPlease run the tests\n```\n\n    Please run the tests\n",
            "See [the guide](docs/the.md), [the notes][the ref] and ![the chart](a.png).\n\n[the ref]: x.md \"the notes\"\n",
            "Use `the flag`, {{ the value }}, ${the x}, <the name> and \"the word\" or 'the term'.",
            "{% if the user %}\nx\n{% endif %}\n",
            "<!-- the note -->\n<div title=\"the box\">\nthe text\n</div>\n",
            "<!-- liacl: ignore filler -->\nPlease read the log.\n",
            "<!-- liacl:card -->\nRead the **log**.\n<!-- /liacl:card -->\n",
            "Press <kbd>the key</kbd> now.",
            "git commit -m fix the bug",
            "Then run grep the log.txt",
            "Match **/*.rs and **/x, __init__ and 2**8 or 3**2.",
            "**1.** first\n\n**-** second",
            "the - item\n\nthe 1. item\n\nthe # item\n\nthe T1|T:x\n\nthe deltaT3",
            "This line is long enough to have been wrapped by some editor  \nbut ends in hard breaks.",
            "always check every input that comes from outside this process\nnever trust it",
            "An unclosed \" leaves the rest in doubt.",
        ],
    );
}
