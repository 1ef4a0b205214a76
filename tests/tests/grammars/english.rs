//! English spells out actions, and leaves the signs of free text alone.

use liacl_core::schema::Dialect;

use crate::reading::read;

fn english(text: &str) -> Vec<String> {
    let document = read(Dialect::AgentSpeak, text).document;
    let messages = document.facts.messages.iter();
    messages
        .map(|message| document.view(message).english())
        .collect()
}

#[test]
fn signs_in_free_text_stay() {
    for details in [
        "one O(n)+1 pass",
        "took ~40s, returned -2",
        "margin +0.5% in C++",
        "ran with --force -v",
        "wrote ~/notes and x=-y",
        "mailed ada@example.com about vite@6",
        "hit a.io/find?q=1 when n >> 2",
    ] {
        assert_eq!(
            english(&format!("delta {details}")),
            [format!("Done: {details}.")]
        );
    }
}

#[test]
fn actions_are_spelled_out() {
    assert_eq!(
        english("deltaT1 a.ts +tests -2log ~3->5 b.ts!leak"),
        ["Done, task 1, a.ts: added tests, removed 2log, changed 3 to 5 b.ts broken leak."]
    );
}

#[test]
fn a_message_under_a_route_keeps_its_sender() {
    assert_eq!(
        english("qa -> lead:\n  deltaT1\n  omega"),
        [
            "From qa to lead.\nDone, task 1.",
            "From qa to lead.\nShutting down."
        ]
    );
}
