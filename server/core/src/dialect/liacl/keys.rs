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

/// `FROM` or `TO`.
pub fn is_route(field: &Entry) -> bool {
    field.takes == Some(Kind::Role)
}

/// Whether its value is a list of codes.
pub fn takes_codes(field: &Entry) -> bool {
    !matches!(field.takes, None | Some(Kind::Prefix | Kind::Output))
}
