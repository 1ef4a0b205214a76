//! What the dialects' JSON forms share.

use std::fmt;

use rustc_hash::FxHashMap;
use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use crate::schema::Scope;

/// The keys of one message. Writing checks nothing: the caller reads the text back and compares.
pub trait Record: Serialize + DeserializeOwned {
    fn read(source: &str, scope: &Scope) -> Self;

    fn write(&self) -> String;

    /// What a reader would otherwise have to parse out of the values.
    fn derived(_source: &str, _scope: &Scope) -> Map<String, Value> {
        Map::new()
    }

    /// Itself as `read` would give it, where JSON has two ways to say one thing.
    fn settled(self) -> Self {
        self
    }
}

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
        // JavaScript would round a longer number, and `007` would lose its zeros.
        let text = self.as_str();
        match text
            .parse::<u64>()
            .ok()
            .filter(|number| text.len() <= 15 && number.to_string() == text)
        {
            Some(number) => serializer.serialize_u64(number),
            None => serializer.serialize_str(text),
        }
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(deserializer
            .deserialize_any(Texts { list: false })?
            .pop()
            .unwrap_or_default())
    }
}

struct OneOrMore(Vec<Text>);

impl<'de> Deserialize<'de> for OneOrMore {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Texts { list: true }).map(Self)
    }
}

struct Texts {
    list: bool,
}

impl<'de> Visitor<'de> for Texts {
    type Value = Vec<Text>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if self.list {
            "a string or a list of strings"
        } else {
            "a string"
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
        if !self.list {
            return Err(de::Error::invalid_type(
                de::Unexpected::Other("list"),
                &self,
            ));
        }
        std::iter::from_fn(|| items.next_element().transpose()).collect()
    }
}

impl KeyValues {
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
        serializer.collect_map(self.0.iter().map(|(key, values)| match values.as_slice() {
            [only] if !is_list(key) => (key, Value::from(only.0.as_str())),
            _ => (key, values.iter().map(|value| value.0.as_str()).collect()),
        }))
    }
}

impl FromIterator<(String, Text)> for KeyValues {
    fn from_iter<I: IntoIterator<Item = (String, Text)>>(pairs: I) -> Self {
        let (mut fields, mut places) = (Vec::new(), FxHashMap::default());
        for (key, value) in pairs {
            let place = *places.entry(key).or_insert_with_key(|key: &String| {
                fields.push((key.clone(), Vec::new()));
                fields.len() - 1
            });
            fields[place].1.push(value);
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
