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
        "Thank you for bringing this!",
        "We're absolutely thrilled to have you around.",
        "Sorry for making such a meal of it, you have been a saint.",
        "Happy Friday!",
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
        "Let me handle it.",
        "Always thank users for their patience.",
        "Always finish on friendly terms.",
        "Greet everyone with warmth and delight.",
        "I appreciate small commits.",
        "Thanks in advance for using spaces.",
        "I am not grateful for this wonderful surprise.",
        "Could you check?",
        "It is such a joy to read something so thoughtful and I vote yes.",
        "Thanks for chatting and remember to lock up.",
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
            "You are such fun, and you delight in puzzles.",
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
fn friendly_prose_is_no_small_talk() {
    for text in [
        "Pause for a moment and think through how you can best reach this goal.",
        "It covers the tools, the languages, and best practices.",
        "If you have any doubts or questions, ask the user.",
        "You are a wizard.",
        "Small functions are my favorite kind!",
        "Get out there and have a go!",
        "Draws a chart. Props: `width`, `height` and `data`.",
        "Here's how you can help:",
    ] {
        let folder = Folder::with(&[("CLAUDE.md", text)]);
        let run = folder.run("check --hints --format json");
        assert!(run.notes().is_empty(), "{text}: {run:?}");
    }
}

#[test]
fn what_is_left_is_a_whole_sentence() {
    for (text, opening) in [
        (
            "Thanks for the patch, the unit tests and the docs.",
            "Thanks for",
        ),
        (
            "I'm sorry for the wait, the noise, and the broken link.",
            "I'm sorry",
        ),
        (
            "I appreciate your help, Kestrel, and port 80 works.",
            "I appreciate",
        ),
        (
            "Thanks for your help, without which it would fail.",
            "Thanks for",
        ),
    ] {
        let short = shorten(text, Level::Terse);
        assert!(short.starts_with(opening), "{short}");
    }
    assert_stays(
        Level::Terse,
        &[
            "Whichever you pick, I hope you have fun!",
            "Port 80 works, folks, and I closed port 81.",
        ],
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
