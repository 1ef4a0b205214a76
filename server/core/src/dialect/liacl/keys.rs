//! The built-in keys.

use crate::schema::{Dialect, Entry, Kind, Vocabulary};

/// The built-in field with this key, in any letter case.
pub fn known_field(key: &str) -> Option<&'static Entry> {
    let codes = &Vocabulary::of(Dialect::Liacl).codes;
    codes
        .exact(Kind::Field, key)
        .or_else(|| codes.exact(Kind::Field, &key.to_ascii_uppercase()))
        .map(AsRef::as_ref)
}
