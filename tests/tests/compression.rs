//! What compression cuts from prose, and what it must leave.

use std::path::Path;

use liacl_core::compress::{Level, Options, compress, compress_range};
use liacl_core::document::{Document, FileKind};
use liacl_core::filler;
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

/// Each text still has its words after either level.
fn assert_keeps(texts: &[(&str, &str)]) {
    let mut wrong = String::new();
    for (text, kept) in texts {
        for short in [Level::Safe, Level::Terse].map(|level| shorten(text, level)) {
            if !short.contains(kept) {
                wrong += &format!("{text:?}\n  became {short:?}\n");
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_name_or_a_loanword_makes_no_paragraph_foreign() {
    assert_becomes(
        Level::Safe,
        &[
            ("Ask Zoë prior to noon.", "Ask Zoë before noon."),
            ("Ask Zoe\u{308} prior to noon.", "Ask Zoe\u{308} before noon."),
            ("Call José de Sá prior to the launch.", "Call José de Sá before the launch."),
            ("Book the café prior to noon.", "Book the café before noon."),
        ],
    );
    assert_stays(Level::Terse, &["It is in Spanish. Voy a casa después.", "Écrivez prior to dans la fenêtre."]);
}

#[test]
fn safe_cuts_a_phrase_whose_sense_grammar_proves() {
    assert_becomes(
        Level::Safe,
        &[
            ("Drain the nodes prior to an upgrade.", "Drain the nodes before an upgrade."),
            ("Prior to the demo, reseed.", "Before the demo, reseed."),
            ("Read the diff prior to approving it.", "Read the diff before approving it."),
            ("The key is rotated prior to each export.", "The key is rotated before each export."),
            ("Restart the proxy in order to load it.", "Restart the proxy to load it."),
            ("The index is cached in order to save time.", "The index is cached to save time."),
            ("If it hangs, please do not retry.", "If it hangs, do not retry."),
            ("If so, please ALWAYS run it.", "If so, ALWAYS run it."),
            ("Run `cargo fmt` in order to format it.", "Run `cargo fmt` to format it."),
            ("Kindly rebase first.", "Rebase first."),
            ("Note: please squash your commits.", "Note: squash your commits."),
            ("Sign in by means of a token.", "Sign in via a token."),
            ("Workers make use of queues to share load.", "Workers use queues to share load."),
            ("Test each and every branch.", "Test every branch."),
            ("The app is dependent on Redis.", "The app depends on Redis."),
            ("Start a sufficient number of workers.", "Start enough workers."),
            ("In the event that the disk is full, page us.", "If the disk is full, page us."),
            ("Take a look at the trace.", "Look at the trace."),
            ("Conduct a review of the schema.", "Review the schema."),
            ("Use port 80 for the time being.", "Use port 80 for now."),
        ],
    );
}

#[test]
fn no_level_cuts_a_phrase_that_may_have_another_sense() {
    let texts = [
        ("Replay the events in order to a fresh store.", "in order to"),
        ("Run the scripts in order to avoid gaps.", "in order to"),
        ("Drain the queue in order to keep causality.", "in order to"),
        ("Ask the owner in order to confirm.", "in order to"),
        ("Set the level in order to debug.", "in order to"),
        ("Take a look at 9 each morning.", "a look at"),
        ("Make an attempt to delete data need approval.", "an attempt to"),
        ("Run lint and build in order to catch both.", "in order to"),
        ("Read a, b, c, in order to learn.", "in order to"),
        ("Run `*.sql` in order to migrate.", "in order to"),
        ("Append the subsequent to the first.", "the subsequent to"),
        ("Use a hierarchical prior to pooling layers.", "prior to"),
        ("Give an explanation of the same length.", "an explanation of"),
        ("Honestly, clearly and briefly say it.", "Honestly"),
        ("Put in an effort to explain.", "effort to"),
        ("Assign a flat prior to each weight.", "prior to"),
        ("Use a Gaussian prior to shrink weights.", "prior to"),
        ("Apply the prior to training.", "the prior to"),
        ("Check it prior to a merge or to a release.", "prior to"),
        ("Report trips by means of transport.", "by means of"),
        ("Please reviewers with small diffs.", "Please"),
        ("Kindly decline such requests.", "Kindly"),
        ("Kindly people forgive more.", "Kindly"),
        ("Make use of the proxy optional.", "use of"),
        ("Make use of locks, queues and timers explicit.", "use of"),
        ("That makes use of globals a risk.", "use of"),
        ("They get one each and every retry is logged.", "each and every"),
        ("Raise the question of whether it scales.", "question of"),
        ("As to whether it scales, nobody knows.", "As to"),
        ("It is dependent on Redis and owned by ops.", "is dependent"),
        ("Ours is dependent on Redis, as is theirs.", "is dependent"),
        ("We have come to the conclusion that it leaks.", "come to"),
        ("Stop when you come to the conclusion of a chapter.", "come to"),
        ("A sufficient number of votes is needed.", "sufficient number"),
        ("Read a sufficient number of the logs.", "sufficient number"),
        ("Perform an analysis of variance.", "analysis of"),
        ("Give an explanation of ten lines.", "explanation of"),
        ("It may take a look at the dump to tell.", "look at"),
        ("The model is given the fact that it rains.", "fact that"),
        ("It fell due to the fact that was cached.", "fact that"),
        ("Store the id in the event that the handler emits.", "event that"),
        ("Search for the reason that it hangs.", "reason that"),
        ("Sample at the present time step.", "present time"),
        ("Pick a date in the near future.", "near future"),
        ("Bill for the time being spent.", "time being"),
        ("Keep hosts in close proximity to cut latency.", "proximity"),
        ("Sort names with regard to case.", "regard to"),
        ("Walk through the use of flags.", "use of"),
        ("Ask for the purpose of the visit.", "purpose of"),
        ("It is able to read and allowed to write.", "is able to"),
        ("Make sure that is true.", "that is true"),
        ("I know that is used by cron.", "that is used"),
        ("Note that in the changelog.", "Note that"),
        ("Note that address if it is new.", "Note that"),
        ("No tests: note that the suite is missing.", "note that"),
        ("It exits with 3, which means the lock is held.", "which means"),
        ("At the end of the day, the job purges logs.", "end of"),
        ("To be fair, serve tenants in turn.", "To be fair"),
        ("As a reminder, send a mail.", "reminder"),
        ("I found that a bit odd.", "that a bit"),
        ("I have limited access.", "I have"),
        ("Split the file at line 40.", "at line"),
        ("Copy from 3 disks to 5 disks.", "3 disks"),
        ("The client is now sent a token.", "is now"),
        ("It was moved to cold storage and deleted.", "was moved"),
        ("Thanks, praise and small talk cost tokens.", "Thanks,"),
        ("Any failures? Let me know if you have any.", "Let me know"),
        ("No cache? No problem. It is rebuilt.", "No problem"),
    ];
    assert_keeps(&texts);
}

#[test]
fn prescribed_wording_stays() {
    let lead_ins = [
        "End every answer with this.\n\n%",
        "End every answer with this. %",
        "Once the ticket is closed, write this. %",
        "End every answer with the following sentence.\n\n%",
        "When the queue is full, tell the caller:\n\n%",
        "When the queue is full, tell the caller: %",
        "Put this at the top of each mail:\n\n%",
        "Use the text below.\n\n%",
        "Post the following on stale issues.\n\n%",
        "Always append this.\n\n%",
        "Replies end with this trailer.\n\n%",
        "%\n\nThat is how a call ends.",
        "Answer with this.\n\nIt broke.\n\n%",
        "Sign off like so. Never vary it.\n\n%",
        "Copy this verbatim.\n\n---\n\n%\n\n---",
        "The banner must read\n\n%",
        "Your whole answer is this.\n\n<!-- legal -->\n\n%",
        "Here is your greeting.\n\n%",
        "%\n\nSay that whenever the queue is full.",
        "%\n\nThe sentence above is your sign-off.",
        "% Reply with exactly that.",
        "## Closing line\n\n%",
        "## Canned replies\n\n### Outage\n\n%",
        "**Greeting**\n\n%",
        "Use one of these replies.\n\n- Yes.\n\n- %",
        "- On a timeout, say this.\n  - %",
        "1. On a timeout, say this.\n\n   %",
        "Use this template.\n\nDear customer,\n\nIt broke.\n\n%",
        "| Case | Reply |\n|---|---|\n| Timeout | % |",
    ];
    for wording in ["Please call us prior to noon.", "Thanks for waiting!"] {
        for text in lead_ins.map(|lead_in| lead_in.replace('%', wording)) {
            assert_keeps(&[(&text, wording)]);
        }
    }
    assert_keeps(&[
        ("Always greet the caller.\n\nHello there!", "Hello there!"),
        ("Every reply ends the same way. Have a nice day!", "Have a nice day!"),
        ("On a timeout: please try again.", "please try"),
    ]);
}

#[test]
fn a_lead_in_or_a_word_about_wording_reaches_no_further_than_it_must() {
    assert_becomes(
        Level::Safe,
        &[
            ("Say this:\n\n> Hi!\n\nLint prior to merging.", "Say this:\n\n> Hi!\n\nLint before merging."),
            ("Say this.\n\nHi!\n\nLint prior to merging.", "Say this.\n\nHi!\n\nLint before merging."),
            ("## Greeting\n\nHi!\n\n## Work\n\nPlease lint.", "## Greeting\n\nHi!\n\n## Work\n\nLint."),
            ("Avoid filler. Lint prior to merging.", "Avoid filler. Lint before merging."),
            ("Cut it to 50 words prior to merging.", "Cut it to 50 words before merging."),
            ("Use this script. Lint prior to merging.", "Use this script. Lint before merging."),
            ("## Commit message\n\nPlease lint.", "## Commit message\n\nLint."),
            ("Ask about this. Lint prior to merging.", "Ask about this. Lint before merging."),
            ("Use this for tests. Lint prior to merging.", "Use this for tests. Lint before merging."),
            ("Follow these steps:\n\n- Lint prior to merging.", "Follow these steps:\n\n- Lint before merging."),
        ],
    );
    assert_becomes(Level::Terse, &[("Needless to say, lint prior to merging.", "Lint before merging.")]);
}

#[test]
fn terse_keeps_doubt_degrees_and_grammar() {
    assert_keeps(&[
        ("I believe the copy is whole.", "I believe"),
        ("In my opinion, it can go.", "In my opinion"),
        ("It is kind of done.", "kind of"),
        ("Our tolerance for flakes is extremely low.", "extremely low"),
        ("Page us for very important alerts.", "very important"),
        ("Drop rows that are definitely stale.", "definitely"),
        ("Write at most a page.", "a page"),
        ("A workaround is to pin it.", "A workaround"),
        ("It covers the vast majority of hosts.", "majority of"),
        ("Most of the hosts and one of the disks are new.", "of the hosts and one of the disks"),
        ("Stop the running jobs.", "the running"),
        ("Log the values the caller passed.", "the caller"),
        ("All below the line is data.\n\n---\n\n## Data\n", "---"),
        ("Flag any defect (a test that asserts nothing).", "(a test"),
        ("Follow these rules:\n\n---\n\n## One\n", "---"),
        ("Add it to the build.", "the build"),
        ("Purge the old logs and the backups.", "the backups"),
        ("Thank the owners, Ana, and Bob.", "Ana, and"),
        ("First, dump it.\n\nSecond, drop it.", "Second,"),
    ]);
}

#[test]
fn terse_keeps_lines_and_markup_that_mean_something() {
    assert_stays(
        Level::Terse,
        &[
            "Cold start: nobody has asked for this tenant's data so\nWarm start: its data is in memory.",
            "Red means that nobody on call has answered us yet\nGreen means all is well.",
            "Cold start takes about ten seconds on most of our machines\nwarm start: takes one.",
            "Modes:\nfast skips every check that takes more than ten seconds\nfull runs them all.",
            "Choose between these two ways of dealing with stale locks\na) wait for them\nb) break them.",
            "Pick how to go on from here when nothing else has worked\n  keep the branch\n  drop the branch",
            "Modes follow.\n\n  fast skips the slow checks\n  full runs the rest",
            "fast    skips the slow checks\nfull    runs the rest",
            "Required fields are in bold.\n\n- **name**\n- age",
            "**Timeout** Seconds to wait.",
            "Pick low, **medium** or high.",
            "Sizes: small / **medium** / large",
            "🚀 marks what has shipped.\n\nDark mode. 🚀",
        ],
    );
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
            ("I've fixed the leak. I noticed that we can merge.", "Fixed leak. We can merge."),
            ("Additionally, note that it is very important.", "It is important."),
            ("It was really easy for the team.", "It was easy for team."),
            ("- **Scope**: the `api` crate", "- Scope: `api` crate"),
            ("Raise it from 10 seconds to 30 seconds.", "Raise it from 10 to 30 seconds."),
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

#[test]
fn a_plainly_spaced_copy_is_made_once_and_only_where_a_hint_is_possible() {
    let (text, counter) = ("Lint prior\u{a0}to merging.\n", Counter::new());
    let search = |document: &Document| {
        let options = Options::new(document, &counter, Level::Terse);
        filler::pleasantries(document, options).len() + filler::hints(document, options).len()
    };
    let readme = Document::parse(Path::new("/README.md"), FileKind::Markdown, text.into(), Default::default());
    assert_eq!(search(&readme), 0);
    assert!(readme.plainly_spaced.get().is_none());
    let prompt = prompt(text);
    assert_eq!(search(&prompt), 1);
    assert!(prompt.plainly_spaced.get().is_some_and(Option::is_some));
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
