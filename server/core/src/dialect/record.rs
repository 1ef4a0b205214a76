//! The values that the dialects' records are built from.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// JavaScript would round a longer number.
const MAX_DIGITS: usize = 15;

/// A string, which JSON may also give as a number or a boolean.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Text(pub String);

/// A string that JSON shows as a number if it is one. It may also be a placeholder.
#[derive(Debug, Deserialize)]
pub struct Number(pub Text);

/// Keys with their values, in the order of first use. A key that stands twice has a list.
#[derive(Debug, Default)]
pub struct KeyValues(pub Vec<(String, Vec<Text>)>);

impl<T: Into<String>> From<T> for Text {
    fn from(text: T) -> Self {
        Self(text.into())
    }
}

impl Text {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Number {
    pub fn new(text: impl Into<String>) -> Self {
        Self(Text(text.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0.0
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.as_str();
        // As a number, `007` would lose its zeros.
        match text.parse::<u64>() {
            Ok(number) if text.len() <= MAX_DIGITS && number.to_string() == text => {
                serializer.serialize_u64(number)
            }
            _ => serializer.serialize_str(text),
        }
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut texts = deserializer.deserialize_any(TextVisitor::One)?;
        Ok(texts.pop().unwrap_or_default())
    }
}

struct OneOrMore(Vec<Text>);

impl<'de> Deserialize<'de> for OneOrMore {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer
            .deserialize_any(TextVisitor::OneOrMore)
            .map(Self)
    }
}

enum TextVisitor {
    One,
    OneOrMore,
}

impl<'de> Visitor<'de> for TextVisitor {
    type Value = Vec<Text>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::One => "a string",
            Self::OneOrMore => "a string or a list of strings",
        })
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(vec![text.into()])
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
        self.visit_str(&value.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Self::Value, E> {
        if number.abs() >= 1e15 {
            return Err(E::custom(
                "this number would lose digits; give it as a string",
            ));
        }
        self.visit_str(&number.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        if matches!(self, Self::One) {
            return Err(de::Error::invalid_type(
                de::Unexpected::Other("list"),
                &self,
            ));
        }
        let mut texts = Vec::new();
        while let Some(text) = items.next_element()? {
            texts.push(text);
        }
        Ok(texts)
    }
}

impl KeyValues {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().flat_map(|(key, values)| {
            values
                .iter()
                .map(move |value| (key.as_str(), value.0.as_str()))
        })
    }

    /// The keys that `is_list` picks have a list even for one value, so that their type never varies.
    pub fn serialize_with<S: Serializer>(
        &self,
        serializer: S,
        is_list: fn(&str) -> bool,
    ) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.len()))?;
        for (key, values) in &self.0 {
            match values.as_slice() {
                [only] if !is_list(key) => map.serialize_entry(key, only)?,
                _ => map.serialize_entry(key, values)?,
            }
        }
        map.end()
    }
}

impl FromIterator<(String, Text)> for KeyValues {
    fn from_iter<I: IntoIterator<Item = (String, Text)>>(pairs: I) -> Self {
        let mut fields: Vec<(String, Vec<Text>)> = Vec::new();
        let mut index_of: FxHashMap<String, usize> = FxHashMap::default();
        for (key, value) in pairs {
            if let Some(&index) = index_of.get(&key) {
                fields[index].1.push(value);
            } else {
                index_of.insert(key.clone(), fields.len());
                fields.push((key, vec![value]));
            }
        }
        Self(fields)
    }
}

impl Serialize for KeyValues {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.serialize_with(serializer, |_| false)
    }
}

impl<'de> Deserialize<'de> for KeyValues {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for KeyValues {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        let mut pairs = Vec::new();
        while let Some((key, OneOrMore(values))) = map.next_entry::<String, _>()? {
            pairs.extend(values.into_iter().map(|value| (key.clone(), value)));
        }
        Ok(pairs.into_iter().collect())
    }
}
