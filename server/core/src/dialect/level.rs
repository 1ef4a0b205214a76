//! How tersely a message is written, in a dialect that gives the choice.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Readable = 0,
    Compact = 1,
}

impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(*self as u8)
    }
}

/// `1`, `1.0` and `"1"` are one level.
impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = match Value::deserialize(deserializer)? {
            Value::String(text) => text.parse().ok(),
            other => other.as_f64(),
        };
        match number {
            Some(0.0) => Ok(Self::Readable),
            Some(1.0) => Ok(Self::Compact),
            _ => Err(de::Error::custom("the level is 0 or 1")),
        }
    }
}
