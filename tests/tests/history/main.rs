//! What needs a repository's past: stale references and `--since`, with real git.

mod check_since;
mod context_since;
mod editor;
#[cfg(unix)]
mod gaps;
mod names;
mod paths;
mod quiet;

use liacl_tests::Folder;

const NONE: [&str; 0] = [];
/// Long enough for git to know it again under another name.
const CODE: &str =
    "fn weigh(parcel: &Parcel) -> Grams {\n    parcel.items.iter().map(Item::weight).sum()\n}\n";

/// The message of each note of `check`, up to its date.
fn notes(folder: &Folder) -> Vec<String> {
    let report = folder.run("check --format json").json();
    assert_eq!(report["unchecked"], serde_json::json!([]));
    let notes = report["notes"].as_array().unwrap().iter();
    let messages = notes.map(|note| note["message"].as_str().unwrap());
    messages
        .map(|it| it.split(" on 20").next().unwrap().into())
        .collect()
}

/// The text of `file` after all fixes.
fn fixed(folder: &Folder, file: &str) -> String {
    folder.run("check --fix --unsafe-fixes");
    folder.read(file)
}
