//! Forms as they are declared. `form` answers questions from these.

use serde::Deserialize;

/// The fields and states of one message type.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FormSpec {
    pub required: Vec<String>,
    pub optional: Vec<String>,
    /// Empty for a type that does not limit its state.
    pub states: Vec<String>,
}

/// What holds for the keys of every message in a dialect.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct KeyRules {
    pub always_required: Vec<String>,
    /// Groups of keys for one thing, such as `OUT` and `OUTPUT`.
    pub interchangeable: Vec<Vec<String>>,
}
