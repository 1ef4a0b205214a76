//! Whole sentences and clauses that carry no fact.

use liacl_core::prose::compress::Level;
use liacl_tests::Folder;

use crate::{assert_becomes, assert_stays, shorten};

#[test]
fn small_talk_goes_whatever_its_wording() {
    for talk in [
        "You're quite right, and I apologize for the mix-up.",
        "I'm so grateful for all the care you put into this!",
        "What a delightful little puzzle!",
        "Let me walk you through my reasoning.",
        "I hope the rest of your week is wonderful.",
        "Do give me a shout if you'd like more help.",
        "Thanks, everyone, for such a lively discussion!",
    ] {
        let text = format!("{talk} Port 80 is closed.");
        assert_becomes(Level::Terse, &[(&text, "Port 80 is closed.")]);
    }
}

#[test]
fn a_clause_goes_from_either_end_of_a_fact() {
    assert_becomes(
        Level::Terse,
        &[
            (
                "Sorry to be a pest, but port 80 is closed.",
                "Port 80 is closed.",
            ),
            (
                "Port 80 was closed, sorry about that.",
                "Port 80 was closed.",
            ),
        ],
    );
}

#[test]
fn warm_words_that_say_something_stay() {
    for sentence in [
        "I'm happy with it.",
        "I would love some help.",
        "I hope it works.",
        "I will have it today.",
        "I'm sorry it failed.",
        "I'm glad to report it is up.",
        "It is my pleasure to offer you this job.",
        "Thanks to your hint, it compiles.",
        "Thanks for fixing Kestrel.",
        "Thanks for 3 reviews.",
        "Thanks for `make`.",
        "Let me know if it crashes again.",
        "You love helping people!",
    ] {
        let short = shorten(&format!("Hello there, friends! {sentence}"), Level::Terse);
        assert!(short.ends_with(sentence), "{sentence} became {short}");
    }
}

#[test]
fn instructions_answers_and_prescribed_wording_stay() {
    assert_stays(
        Level::Terse,
        &[
            "You are wonderful to work with. Be kind to yourself.",
            "Is it safe? Absolutely.",
            "End each reply with this.\n\nI'm so glad you asked!",
            "> I'm so glad you asked!",
        ],
    );
    assert_stays(
        Level::Safe,
        &["What a delightful little puzzle! Port 80 is closed."],
    );
}

#[test]
fn it_has_an_unsafe_fix_and_fails_no_build() {
    let text = "What a delightful little puzzle! Port 80 is closed.\n";
    let folder = Folder::with(&[
        ("CLAUDE.md", text),
        ("liacl.toml", "[rules]\nfiller = \"error\"\n"),
    ]);
    let run = folder.run("check --hints --fix --format json");
    assert_eq!((run.code, run.notes().len()), (0, 1), "{run:?}");
    assert_eq!(folder.read("CLAUDE.md"), text);
}
