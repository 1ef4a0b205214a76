//! What compression cuts from prose, and what it must leave.

use std::path::Path;

use liacl_core::compress::{Level, Options, compress, compress_range};
use liacl_core::document::{Document, FileKind};
use liacl_core::text::{self, Span};
use liacl_core::tokens::{Counter, Tokenizer};
use liacl_tests::seeded;
use proptest::prelude::*;
use proptest::sample::select;

fn prompt(text: &str) -> Document {
    Document::parse(Path::new("/CLAUDE.md"), FileKind::Markdown, text.into(), Default::default())
}

fn shorten(text: &str, level: Level) -> String {
    let document = prompt(text);
    text::apply(text, &compress(&document, Options::new(&document, &Counter::new(), level)))
}

/// Each pair is tried with both kinds of line end.
fn assert_becomes(level: Level, pairs: &[(&str, &str)]) {
    let crlf = pairs.iter().map(|(before, after)| (before.replace('\n', "\r\n"), after.replace('\n', "\r\n")));
    let pairs = pairs.iter().map(|(before, after)| (before.to_string(), after.to_string())).chain(crlf);
    let wrong = pairs.filter_map(|(before, after)| {
        let got = shorten(&before, level);
        (got != after).then(|| format!("{before:?}\n  became {got:?}\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn assert_stays(level: Level, texts: &[&str]) {
    assert_becomes(level, &texts.iter().map(|text| (*text, *text)).collect::<Vec<_>>());
}

#[test]
fn an_accent_guards_its_paragraph_however_it_is_saved() {
    assert_becomes(Level::Safe, &[("Ask Zoe prior to noon.", "Ask Zoe before noon.")]);
    assert_stays(Level::Safe, &["Ask Zoë prior to noon.", "Ask Zoe\u{308} prior to noon."]);
}

#[test]
fn safe_cuts_pleasantries_twins_and_padding() {
    assert_becomes(
        Level::Safe,
        &[
            ("Hi all, the cache is warm. Hope this helps!\n", "The cache is warm.\n"),
            ("Hello Bob, ship it.", "Bob, ship it."),
            ("Ship it.\n\nThanks for the quick turnaround!\n", "Ship it.\n"),
            ("Hi team,\n\nShip it, thanks!\n\nCheers\n", "Ship it!\n"),
            ("Great job, team! Sorry for the delay, the build was slow; thanks for waiting.", "The build was slow."),
            ("Thanks again, and send the logs.", "Send the logs."),
            ("Please tag it prior to release.", "Tag it before release."),
            ("Please npm install first.", "npm install first."),
            ("In order to build, rotate keys on a daily basis.", "To build, rotate keys daily."),
            ("Stop due to the fact that it’s late.", "Stop because it’s late."),
            (
                "| Key      | Use  |\n|:---------|-----:|\n| `a  |  b`    | x \\|  y   |\n",
                "| Key | Use |\n|:---|---:|\n| `a  |  b` | x \\|  y |\n",
            ),
            ("one. \ntwo  \nthree.  \n\nfour\\ \nfive\n", "one.\ntwo  \nthree.\n\nfour\\ \nfive\n"),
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
            ("The server reads the config from a file.", "Server reads config from file."),
            ("I've fixed the leak. I think that we can merge.", "Fixed leak. We can merge."),
            ("Additionally, note that it is very important.", "It is important."),
            ("It was a really easy fix for the team.", "It was easy fix for team."),
            ("- **Scope**: the `api` crate", "- Scope: `api` crate"),
            ("Raise it from 10 seconds to 30 seconds.", "Raise it from 10 to 30 seconds."),
            ("Lint, test, and ship.", "Lint, test and ship."),
            ("It is kind of flaky and it's really slow.", "It is flaky and it's slow."),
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

#[test]
fn a_range_is_compressed_in_its_context() {
    let document = prompt("Read the log. Hi team, I've fixed the leak. Tell the team.");
    let range = Span::new(14, 43);
    let edits = compress_range(&document, Options::new(&document, &Counter::new(), Level::Terse), range);
    assert_eq!(text::apply(&document.text, &edits), "Read the log. Fixed leak. Tell the team.");
}

#[test]
fn a_block_that_never_settles_is_left_whole() {
    let endless = "Moreover, ".to_owned() + &"moreover, ".repeat(40) + "go.";
    assert_eq!(shorten(&format!("{endless}\n\nRead the log."), Level::Terse), format!("{endless}\n\nRead log."));
}

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "the", "the", "The", "a", "an", "A", "I", "I've", "fixed", "server", "apple", "is now", "very", "important", "actually",
    "in order to", "Please", "please", "Note that", "Additionally,", "Thanks!", "Hi team,", "Hope this helps!", "but", "and",
    "it.", "one,", "**bold**", "**the key:**", "**", "*", "_", "-", "1.", "#", ">", "|", "  |", "---", "\\", "é", "漢", "🎉",
    "a line that is long enough to be taken for a wrapped one", "", "",
];
/// No level may change these, wherever they stand.
#[rustfmt::skip]
const PROTECTED: &[&str] = &[
    "not", "never", "don't", "only", "must", "should", "unless", "42", "3.14", "NASA", "src/the/a.rs", "`the  code`",
    "https://x.test/the?a=1", "{{ the value }}", "\"please keep the quote\"", "[the link](the.md)", "\n```\nthe  fence \n```\n",
];
const GAPS: &[&str] =
    &[" ", " ", " ", " ", " ", " ", " ", " ", "\n", "\n\n", " \n", "\r\n", "\n- ", "\n  ", "\n|-|-|\n"];

const FORMS: &[&str] = &[
    "```liacl\n@MSG RSLT P3 20270412-0800\nFROM:INF TO:PRI\n---\nSTATE: DONE %\nSUMMARY: %\n---\n@END\n```",
    "```talc\nT1|T:note|NL:%\n```",
    "```agentspeak\ndeltaT4 %\n```",
];

/// The codes of a document's messages, and how many flaws, gaps and empty fields they have.
fn skeleton(document: &Document) -> (Vec<String>, [usize; 3]) {
    let facts = &document.facts;
    let fields = facts.messages.iter().filter_map(|message| message.sheet.as_ref()).flat_map(|sheet| &sheet.fields);
    let codes = facts.occurrences.iter().map(|code| document.slice(code.span).to_owned()).collect();
    (codes, [facts.flaws.len(), facts.gaps.len(), fields.filter(|field| field.empty).count()])
}

fn prose() -> impl Strategy<Value = String> {
    let word = prop_oneof![5 => select(WORDS), 1 => select(PROTECTED)];
    prop::collection::vec((word, select(GAPS)), 0..30)
        .prop_map(|parts| parts.iter().flat_map(|(word, gap)| [*word, *gap]).collect())
}

proptest! {
    #![proptest_config(seeded::cases(1500))]

    #[test]
    fn compression_is_idempotent_saves_and_keeps_protected_spans(text in prose(), level in select(&[Level::Safe, Level::Terse][..])) {
        let short = shorten(&text, level);
        prop_assert_eq!(&shorten(&short, level), &short);
        prop_assert!(short == text || Tokenizer::Cl100k.count(&short) < Tokenizer::Cl100k.count(&text), "{:?}", short);
        for kept in PROTECTED.iter().map(|kept| kept.trim()) {
            let count = |text: &str| text.to_lowercase().replace("note", "").matches(&kept.to_lowercase()).count();
            prop_assert_eq!(count(&short), count(&text), "{} in {:?}", kept, short);
        }
    }

    #[test]
    fn a_message_keeps_its_fields_and_codes(words in prose(), form in select(FORMS)) {
        let text = form.replace('%', &words.replace(['`', '\r'], "").replace('\n', if form.contains("@MSG") { "\n  " } else { " " }));
        let short = shorten(&text, Level::Terse);
        prop_assert_eq!(&shorten(&short, Level::Terse), &short);
        prop_assert_eq!(skeleton(&prompt(&short)), skeleton(&prompt(&text)), "{:?} from {:?}", short, text);
    }
}
