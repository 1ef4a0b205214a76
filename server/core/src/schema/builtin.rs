use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::{Dialect, Dictionary, Entry, Kind};

/// The built-in codes of one dialect, from its file in `vocabulary/`.
#[derive(Debug)]
pub struct Vocabulary {
    pub codes: Dictionary,
    forms: BTreeMap<String, Form>,
}

/// The fields and states of one message type.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Form {
    pub required: Vec<String>,
    pub optional: Vec<String>,
    pub states: Vec<String>,
}

impl Form {
    pub fn knows(&self, key: &str) -> bool {
        self.required
            .iter()
            .chain(&self.optional)
            .any(|known| known == key)
    }
}

impl Vocabulary {
    pub fn of(dialect: Dialect) -> &'static Self {
        macro_rules! shipped {
            ($file:literal) => {{
                static LOADED: LazyLock<Vocabulary> =
                    LazyLock::new(|| Vocabulary::read(include_str!($file)));
                &LOADED
            }};
        }
        match dialect {
            Dialect::Liacl => shipped!("../../vocabulary/liacl.codes.toml"),
            Dialect::AgentSpeak => shipped!("../../vocabulary/agentspeak.codes.toml"),
            Dialect::Talc => shipped!("../../vocabulary/talc.codes.toml"),
        }
    }

    pub fn form(&self, message_type: &str) -> Option<&Form> {
        self.forms.get(message_type)
    }

    fn read(source: &str) -> Self {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            codes: BTreeMap<Kind, Vec<Entry>>,
            #[serde(default)]
            forms: BTreeMap<String, Form>,
        }
        let file: File = toml::from_str(source).expect("a shipped vocabulary is valid");
        let entries = file.codes.into_iter().flat_map(|(kind, entries)| {
            entries
                .into_iter()
                .map(move |entry| Arc::new(Entry { kind, ..entry }))
        });
        Self {
            codes: entries.collect(),
            forms: file.forms,
        }
    }
}

/// Teams take their own AgentSpeak statuses from these.
pub fn is_greek_letter(word: &str) -> bool {
    const LETTERS: [&str; 24] = [
        "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa",
        "lambda", "mu", "nu", "xi", "omicron", "pi", "rho", "sigma", "tau", "upsilon", "phi",
        "chi", "psi", "omega",
    ];
    LETTERS
        .iter()
        .any(|letter| letter.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn liacl_has_as_many_codes_as_its_authors_publish() {
        let codes = &Vocabulary::of(Dialect::Liacl).codes;
        let kinds = [
            Kind::Type,
            Kind::Priority,
            Kind::Operation,
            Kind::Domain,
            Kind::Role,
            Kind::Error,
            Kind::Prefix,
        ];
        assert_eq!(
            kinds.map(|kind| codes.of_kind(kind).count()),
            [4, 5, 30, 18, 18, 15, 9]
        );
    }

    #[test]
    fn every_spelling_leads_to_its_own_entry_and_forms_name_real_codes() {
        for vocabulary in Dialect::ALL.map(Vocabulary::of) {
            let codes = &vocabulary.codes;
            for entry in codes.entries() {
                for spelling in entry.spellings() {
                    assert!(
                        Arc::ptr_eq(codes.exact(entry.kind, spelling).unwrap(), entry),
                        "{spelling}"
                    );
                }
            }
            for form in vocabulary.forms.values() {
                assert!(
                    form.required
                        .iter()
                        .chain(&form.optional)
                        .all(|key| codes.exact(Kind::Field, key).is_some())
                );
                assert!(
                    form.states
                        .iter()
                        .all(|state| codes.exact(Kind::State, state).is_some())
                );
            }
        }
    }
}
