//! One file for each rule: its metadata, its page with examples that tests run, and its check.

/// Rules about the messages in one file.
mod message {
    pub mod count_mismatch;
    pub mod dependency_cycle;
    pub mod duplicate_field;
    pub mod incomplete_message;
    pub mod invalid_value;
    pub mod lock_conflict;
    pub mod lock_leak;
    mod locks;
    pub mod missing_field;
    pub mod nonstandard_form;
    pub mod pleasantry;
    pub mod state_mismatch;
    pub mod syntax;
    pub mod unclosed_message;
    pub mod unfenced_message;
    pub mod unknown_code;
    pub mod unread_text;
    pub mod wrong_sender;
}

/// Rules about the rest of one file: its prose, its definitions and its length.
mod prompt {
    pub mod costly_code;
    pub mod cut_off;
    pub mod duplicate_definition;
    pub mod filler;
    pub mod misspelt_value;
    pub mod unknown_rule;
}

/// Rules that search the other files of the project. In an editor they run beside typing.
mod project {
    pub mod broken_pointer;
    pub mod drifted_copy;
    mod import_repairs;
    mod meant_file;
    pub mod not_loaded;
    pub mod over_budget;
    pub mod repeated_text;
    pub mod stale_card;
    pub mod stale_reference;
    mod start_budget;
    pub mod undeclared_code;
    pub mod unmatched_glob;
    pub mod unused_definition;
}

mod wrong_code;
mod wrong_value;

pub(crate) use message::nonstandard_form::RULE as NONSTANDARD_FORM;
pub use message::syntax::unreadable;
pub(crate) use message::unread_text::RULE as UNREAD_TEXT;
pub(crate) use project::not_loaded::dangling_link;
pub(crate) use project::stale_card::stale_cards;

use super::rule::Rule;

/// In the order of the manual.
pub const ALL: &[Rule] = &[
    message::syntax::RULE,
    message::unknown_code::RULE,
    message::missing_field::RULE,
    message::invalid_value::RULE,
    message::unclosed_message::RULE,
    message::wrong_sender::RULE,
    project::over_budget::RULE,
    project::undeclared_code::RULE,
    prompt::misspelt_value::RULE,
    message::duplicate_field::RULE,
    message::state_mismatch::RULE,
    message::count_mismatch::RULE,
    message::incomplete_message::RULE,
    message::pleasantry::RULE,
    prompt::duplicate_definition::RULE,
    project::broken_pointer::RULE,
    message::lock_conflict::RULE,
    message::lock_leak::RULE,
    message::dependency_cycle::RULE,
    project::stale_card::RULE,
    prompt::unknown_rule::RULE,
    project::unmatched_glob::RULE,
    project::not_loaded::RULE,
    prompt::cut_off::RULE,
    project::stale_reference::RULE,
    project::repeated_text::RULE,
    project::drifted_copy::RULE,
    message::unread_text::RULE,
    message::nonstandard_form::RULE,
    message::unfenced_message::RULE,
    prompt::filler::RULE,
    project::unused_definition::RULE,
    prompt::costly_code::RULE,
];

pub fn names() -> Vec<&'static str> {
    ALL.iter().map(|rule| rule.name).collect()
}

pub fn named(name: &str) -> Option<&'static Rule> {
    ALL.iter().find(|rule| rule.name == name)
}
