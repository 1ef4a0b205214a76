//! The built-in keys.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::schema::{Dialect, Entry, Kind, Vocabulary};

static FIELDS: LazyLock<Vec<&Entry>> = LazyLock::new(|| {
    let codes = &Vocabulary::of(Dialect::Liacl).codes;
    codes.of_kind(Kind::Field).map(AsRef::as_ref).collect()
});

static BY_SPELLING: LazyLock<FxHashMap<&str, KnownField>> = LazyLock::new(|| {
    let mut fields = FxHashMap::default();
    for (index, field) in (0..).zip(FIELDS.iter()) {
        for spelling in field.spellings() {
            fields.entry(spelling).or_insert(KnownField(index));
        }
    }
    fields
});

/// A built-in field in one byte, since a message may have millions of pieces and tokens.
#[derive(Clone, Copy, Debug)]
pub struct KnownField(u8);

impl KnownField {
    /// The one with this key, in any letter case.
    pub fn of(key: &str) -> Option<Self> {
        let in_capitals = || BY_SPELLING.get(key.to_ascii_uppercase().as_str());
        BY_SPELLING.get(key).or_else(in_capitals).copied()
    }

    pub fn entry(self) -> &'static Entry {
        FIELDS[usize::from(self.0)]
    }
}

/// The built-in field with this key, in any letter case.
pub fn known_field(key: &str) -> Option<&'static Entry> {
    KnownField::of(key).map(KnownField::entry)
}

/// A team's own field may stand anywhere.
pub fn may_be_in_header(known: Option<KnownField>) -> bool {
    known.is_none_or(|known| known.entry().header)
}

/// `FROM` or `TO`.
pub fn is_route(field: &Entry) -> bool {
    field.takes == Some(Kind::Role)
}

/// Whether its value is a list of codes.
pub fn takes_codes(field: &Entry) -> bool {
    !matches!(field.takes, None | Some(Kind::Prefix | Kind::Output))
}
