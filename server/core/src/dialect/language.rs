//! The trait that a dialect implements.

use jiff::civil::DateTime;

use super::facts::{Fields, Message, Occurrence, Slot};
use super::{CardLayout, Detection, JsonForm, Level, Lowering, MessageView};
use crate::schema::{Forms, Scope};

/// All that the rest of the crate asks of a dialect. Only `scan` parses: the other methods read the
/// tree that it left on the message.
pub trait Language: Sync {
    // Finding messages.

    fn detection(&self) -> Detection;

    /// Finds the messages in consecutive `lines`, which are slices of the text being lowered.
    fn scan<'a>(&self, lines: &[&'a str], out: &mut Lowering<'a, '_>);

    /// The keys of a message, in a dialect that has them. `None` in a template.
    fn fields<'a>(&self, _view: MessageView<'a>) -> Option<Fields<'a>> {
        None
    }

    /// The built-in codes that its facts leave out, because they are many and no rule asks for them.
    fn quiet_codes(&self, _view: MessageView) -> Vec<Occurrence> {
        Vec::new()
    }

    // Taking a message out of a document or a stream.

    /// The message with all that it needs to mean the same elsewhere.
    fn standalone(&self, view: MessageView) -> String;

    /// Whether the message takes something from the lines above it, so that a stream is not cut there.
    fn inherits(&self, _message: &Message) -> bool {
        false
    }

    /// Whether lines that have not arrived yet could belong to the last message of a text.
    fn may_go_on(&self, message: &Message) -> bool;

    // Other forms of a message.

    /// The message in plain English, with its codes spelled out.
    fn english(&self, view: MessageView) -> String;

    fn json(&self) -> JsonForm;

    /// Whether `at_level` differs from `standalone`.
    fn has_levels(&self) -> bool {
        false
    }

    fn at_level(&self, view: MessageView, _level: Level) -> String {
        self.standalone(view)
    }

    // Help with writing messages.

    fn card(&self) -> CardLayout;

    /// What fits after `before`, the start of a line. `within` is the message that the line belongs to.
    fn slot(&self, before: &str, within: Option<&Message>) -> Slot;

    /// What stands before and after the key of a new field. `\n` is a line break in the message.
    fn around_key(&self, _in_header: bool) -> (&'static str, &'static str) {
        ("", "")
    }

    /// A skeleton for each kind of message. `now` is the UTC time.
    fn snippets(&self, scope: &Scope, forms: Forms, now: DateTime) -> Vec<Snippet>;
}

/// A message to fill in, in the snippet syntax that editors share.
pub struct Snippet {
    pub label: String,
    pub meaning: String,
    pub body: String,
}
