//! A teammate's inbox: a JSON list, which may be cut off.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

#[derive(Deserialize)]
pub struct Letter {
    pub from: String,
    pub text: String,
}

/// The items up to where the list ends or breaks off, and whether it is whole.
pub fn items(json: &str) -> (Vec<&RawValue>, bool) {
    let mut items = Vec::new();
    let read = serde_json::Deserializer::from_str(json).deserialize_seq(Items(&mut items));
    (items, read.is_ok())
}

struct Items<'a, 'v>(&'v mut Vec<&'a RawValue>);

impl<'a> Visitor<'a> for Items<'a, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<(), A::Error> {
        while let Some(item) = list.next_element()? {
            self.0.push(item);
        }
        Ok(())
    }
}
