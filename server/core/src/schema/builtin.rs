//! What each dialect comes with, from its file in `vocabulary/`, which the build turns into JSON.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::dialect::Dialect;
use super::dictionary::Dictionary;
use super::entry::Entry;
use super::form_spec::{FormSpec, KeyRules};
use super::kind::Kind;

/// The built-in codes and forms of one dialect. Ask `Forms` about the forms.
#[derive(Debug, Default)]
pub struct Vocabulary {
    pub codes: Dictionary,
    pub(super) keys: KeyRules,
    /// By message type.
    pub(super) forms: BTreeMap<String, FormSpec>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct VocabularyFile {
    codes: BTreeMap<Kind, Vec<Entry>>,
    keys: KeyRules,
    forms: BTreeMap<String, FormSpec>,
}

impl Vocabulary {
    pub fn of(dialect: Dialect) -> &'static Self {
        macro_rules! shipped {
            ($file:literal) => {{
                static LOADED: LazyLock<Vocabulary> = LazyLock::new(|| {
                    Vocabulary::read(include_str!(concat!(env!("OUT_DIR"), $file)))
                });
                &LOADED
            }};
        }
        match dialect {
            Dialect::Liacl => shipped!("/liacl.codes.json"),
            Dialect::AgentSpeak => shipped!("/agentspeak.codes.json"),
            Dialect::Talc => shipped!("/talc.codes.json"),
            Dialect::Team => {
                static NONE: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::default);
                &NONE
            }
        }
    }

    fn read(source: &str) -> Self {
        let file: VocabularyFile =
            serde_json::from_str(source).expect("a shipped vocabulary is valid");
        let mut entries = Vec::new();
        for (kind, of_kind) in file.codes {
            for entry in of_kind {
                entries.push(Arc::new(Entry { kind, ..entry }));
            }
        }
        Self {
            codes: entries.into_iter().collect(),
            keys: file.keys,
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
    fn every_spelling_leads_to_its_own_entry() {
        for vocabulary in Dialect::ALL.map(Vocabulary::of) {
            for entry in vocabulary.codes.entries() {
                for spelling in entry.spellings() {
                    let found = vocabulary.codes.exact(entry.kind, spelling).unwrap();
                    assert!(Arc::ptr_eq(found, entry), "{spelling}");
                }
            }
        }
    }

    #[test]
    fn forms_name_real_codes() {
        for Vocabulary { codes, keys, forms } in Dialect::ALL.map(Vocabulary::of) {
            let assert_known = |kind, words: &[String]| {
                for word in words {
                    assert!(codes.exact(kind, word).is_some(), "{word}");
                }
            };
            assert_known(Kind::Field, &keys.always_required);
            assert_known(Kind::Field, &keys.interchangeable.concat());
            for form in forms.values() {
                assert_known(Kind::Field, &form.required);
                assert_known(Kind::Field, &form.optional);
                assert_known(Kind::State, &form.states);
            }
        }
    }
}
