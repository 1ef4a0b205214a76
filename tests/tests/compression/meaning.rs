//! No cut changes what a text means: other senses, prescribed wording, doubt and grammar.

use liacl_core::prose::compress::Level;

use crate::{assert_becomes, assert_stays, shorten};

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
            (
                "Ask Zoe\u{308} prior to noon.",
                "Ask Zoe\u{308} before noon.",
            ),
            (
                "Call José de Sá prior to the launch.",
                "Call José de Sá before the launch.",
            ),
            ("Book the café prior to noon.", "Book the café before noon."),
        ],
    );
    assert_stays(
        Level::Terse,
        &[
            "It is in Spanish. Voy a casa después.",
            "Écrivez prior to dans la fenêtre.",
        ],
    );
}

#[test]
fn safe_cuts_a_phrase_whose_sense_grammar_proves() {
    assert_becomes(
        Level::Safe,
        &[
            (
                "Drain the nodes prior to an upgrade.",
                "Drain the nodes before an upgrade.",
            ),
            ("Prior to the demo, reseed.", "Before the demo, reseed."),
            (
                "Read the diff prior to approving it.",
                "Read the diff before approving it.",
            ),
            (
                "The key is rotated prior to each export.",
                "The key is rotated before each export.",
            ),
            (
                "Restart the proxy in order to load it.",
                "Restart the proxy to load it.",
            ),
            (
                "The index is cached in order to save time.",
                "The index is cached to save time.",
            ),
            (
                "If it hangs, please do not retry.",
                "If it hangs, do not retry.",
            ),
            ("If so, please ALWAYS run it.", "If so, ALWAYS run it."),
            (
                "Run `cargo fmt` in order to format it.",
                "Run `cargo fmt` to format it.",
            ),
            ("Kindly rebase first.", "Rebase first."),
            (
                "Note: please squash your commits.",
                "Note: squash your commits.",
            ),
            ("Sign in by means of a token.", "Sign in via a token."),
            (
                "Workers make use of queues to share load.",
                "Workers use queues to share load.",
            ),
            ("Test each and every branch.", "Test every branch."),
            (
                "The app is dependent on Redis.",
                "The app depends on Redis.",
            ),
            (
                "Start a sufficient number of workers.",
                "Start enough workers.",
            ),
            (
                "In the event that the disk is full, page us.",
                "If the disk is full, page us.",
            ),
            ("Take a look at the trace.", "Look at the trace."),
            ("Conduct a review of the schema.", "Review the schema."),
            ("Use port 80 for the time being.", "Use port 80 for now."),
        ],
    );
}

#[test]
fn no_level_cuts_a_phrase_that_may_have_another_sense() {
    let texts = [
        (
            "Replay the events in order to a fresh store.",
            "in order to",
        ),
        ("Run the scripts in order to avoid gaps.", "in order to"),
        ("Drain the queue in order to keep causality.", "in order to"),
        ("Ask the owner in order to confirm.", "in order to"),
        ("Set the level in order to debug.", "in order to"),
        ("Take a look at 9 each morning.", "a look at"),
        (
            "Make an attempt to delete data need approval.",
            "an attempt to",
        ),
        ("Run lint and build in order to catch both.", "in order to"),
        ("Read a, b, c, in order to learn.", "in order to"),
        ("Run `*.sql` in order to migrate.", "in order to"),
        ("Append the subsequent to the first.", "the subsequent to"),
        ("Use a hierarchical prior to pooling layers.", "prior to"),
        (
            "Give an explanation of the same length.",
            "an explanation of",
        ),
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
        (
            "They get one each and every retry is logged.",
            "each and every",
        ),
        ("Raise the question of whether it scales.", "question of"),
        ("As to whether it scales, nobody knows.", "As to"),
        ("It is dependent on Redis and owned by ops.", "is dependent"),
        ("Ours is dependent on Redis, as is theirs.", "is dependent"),
        ("We have come to the conclusion that it leaks.", "come to"),
        (
            "Stop when you come to the conclusion of a chapter.",
            "come to",
        ),
        (
            "A sufficient number of votes is needed.",
            "sufficient number",
        ),
        ("Read a sufficient number of the logs.", "sufficient number"),
        ("Perform an analysis of variance.", "analysis of"),
        ("Give an explanation of ten lines.", "explanation of"),
        ("It may take a look at the dump to tell.", "look at"),
        ("The model is given the fact that it rains.", "fact that"),
        ("It fell due to the fact that was cached.", "fact that"),
        (
            "Store the id in the event that the handler emits.",
            "event that",
        ),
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
        (
            "It exits with 3, which means the lock is held.",
            "which means",
        ),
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
        (
            "Every reply ends the same way. Have a nice day!",
            "Have a nice day!",
        ),
        ("On a timeout: please try again.", "please try"),
    ]);
}

#[test]
fn a_lead_in_or_a_word_about_wording_reaches_no_further_than_it_must() {
    assert_becomes(
        Level::Safe,
        &[
            (
                "Say this:\n\n> Hi!\n\nLint prior to merging.",
                "Say this:\n\n> Hi!\n\nLint before merging.",
            ),
            (
                "Say this.\n\nHi!\n\nLint prior to merging.",
                "Say this.\n\nHi!\n\nLint before merging.",
            ),
            (
                "## Greeting\n\nHi!\n\n## Work\n\nPlease lint.",
                "## Greeting\n\nHi!\n\n## Work\n\nLint.",
            ),
            (
                "Avoid filler. Lint prior to merging.",
                "Avoid filler. Lint before merging.",
            ),
            (
                "Cut it to 50 words prior to merging.",
                "Cut it to 50 words before merging.",
            ),
            (
                "Use this script. Lint prior to merging.",
                "Use this script. Lint before merging.",
            ),
            (
                "## Commit message\n\nPlease lint.",
                "## Commit message\n\nLint.",
            ),
            (
                "Ask about this. Lint prior to merging.",
                "Ask about this. Lint before merging.",
            ),
            (
                "Use this for tests. Lint prior to merging.",
                "Use this for tests. Lint before merging.",
            ),
            (
                "Follow these steps:\n\n- Lint prior to merging.",
                "Follow these steps:\n\n- Lint before merging.",
            ),
        ],
    );
    assert_becomes(
        Level::Terse,
        &[(
            "Needless to say, lint prior to merging.",
            "Lint before merging.",
        )],
    );
}

#[test]
fn terse_keeps_doubt_degrees_and_grammar() {
    assert_keeps(&[
        ("I believe the copy is whole.", "I believe"),
        ("In my opinion, it can go.", "In my opinion"),
        ("It is kind of done.", "kind of"),
        (
            "Our tolerance for flakes is extremely low.",
            "extremely low",
        ),
        ("Page us for very important alerts.", "very important"),
        ("Drop rows that are definitely stale.", "definitely"),
        ("Write at most a page.", "a page"),
        ("A workaround is to pin it.", "A workaround"),
        ("It covers the vast majority of hosts.", "majority of"),
        (
            "Most of the hosts and one of the disks are new.",
            "of the hosts and one of the disks",
        ),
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
