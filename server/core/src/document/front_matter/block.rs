//! Where front matter ends, and the values in it.

use super::mend::Mending;
use super::yaml::{self, Value, YamlError};
use crate::base::text::Span;

const MARK: &str = "---";

/// Where an agent takes front matter to end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    /// At a line that starts with `---`.
    AtLineStart,
    /// At the first `---`, even inside a value.
    Anywhere,
}

#[derive(Default)]
pub struct FrontMatter<'a> {
    /// `None` if the file has no front matter.
    yaml: Option<&'a str>,
    fields: Vec<(String, Value)>,
    /// Why it is not valid as written.
    pub error: Option<YamlError>,
    /// It has an error, but is read once it is mended.
    pub is_mended: bool,
}

/// `text` after its BOM and front matter.
pub fn body(text: &str, closing: Closing) -> &str {
    let text = text.trim_start_matches('\u{feff}');
    split(text, closing).map_or(text, |(_, body)| body)
}

/// Whether `text` opens like front matter, with a mark and a key, and has no second mark.
pub fn is_unclosed(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}');
    let mut lines = text.lines();
    let has_key = |line: &str| {
        line.split_once(':')
            .is_some_and(|(key, _)| !key.contains(' '))
    };
    lines.next().is_some_and(|line| line.trim_end() == MARK)
        && lines.next().is_some_and(has_key)
        && split(text, Closing::AtLineStart).is_none()
}

/// The first line of the description. Finding it needs no YAML parser.
pub fn description_line(text: &str) -> Option<Span> {
    unparsed(text)?.span_of("description", text)
}

/// The value of `name`, likewise.
pub fn name(text: &str) -> Option<&str> {
    let value = unparsed(text)?.as_written("name")?;
    let without_comment = value.split(" #").next()?;
    Some(without_comment.trim().trim_matches(['"', '\'']))
}

fn unparsed(text: &str) -> Option<FrontMatter<'_>> {
    let (yaml, _) = split(text.trim_start_matches('\u{feff}'), Closing::AtLineStart)?;
    Some(FrontMatter {
        yaml: Some(yaml),
        ..FrontMatter::default()
    })
}

/// The YAML, from the end of the opening mark on, and the text after it.
fn split(text: &str, closing: Closing) -> Option<(&str, &str)> {
    let rest = text.strip_prefix(MARK)?.trim_start_matches([' ', '\t']);
    if !rest.starts_with(['\n', '\r']) {
        return None;
    }
    let closes = |at: &usize| closing == Closing::Anywhere || rest[..*at].ends_with(['\n', '\r']);
    let end = rest.match_indices(MARK).map(|(at, _)| at).find(closes)?;
    Some((&rest[..end], rest[end + MARK.len()..].trim_start()))
}

impl<'a> FrontMatter<'a> {
    pub fn read(text: &'a str, closing: Closing) -> Self {
        Self::read_with(text, closing, Mending::Wide)
    }

    pub fn read_with(text: &'a str, closing: Closing, mending: Mending) -> Self {
        match split(text.trim_start_matches('\u{feff}'), closing) {
            Some((yaml, _)) => Self::of_yaml(yaml, mending),
            None => Self::default(),
        }
    }

    /// For a file that is all YAML.
    pub fn of_yaml(yaml: &'a str, mending: Mending) -> Self {
        let mut front_matter = Self {
            yaml: Some(yaml),
            ..Self::default()
        };
        match yaml::fields(yaml) {
            Ok(fields) => front_matter.fields = fields,
            Err(error) => {
                let mended = yaml::fields(&mending.apply(yaml));
                front_matter.error = Some(error);
                front_matter.is_mended = mended.is_ok();
                front_matter.fields = mended.unwrap_or_default();
            }
        }
        front_matter
    }

    pub fn is_present(&self) -> bool {
        self.yaml.is_some()
    }

    /// It has an error that mending did not help.
    pub fn is_broken(&self) -> bool {
        self.error.is_some() && !self.is_mended
    }

    /// The outer ones.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let keys = self.fields.iter().map(|(key, _)| key.as_str());
        keys.filter(|key| !key.contains('.'))
    }

    /// Of two values for one key, the last holds.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let (_, value) = self.fields.iter().rfind(|(name, _)| name == key)?;
        Some(value)
    }

    /// The value as trimmed text, unless that is empty.
    pub fn text(&self, key: &str) -> Option<&str> {
        match self.get(key)? {
            Value::Text(text) | Value::Literal(text) => {
                Some(text.trim()).filter(|it| !it.is_empty())
            }
            Value::List(_) | Value::Other => None,
        }
    }

    /// `text`, unless it is a number or a boolean.
    pub fn string(&self, key: &str) -> Option<&str> {
        let is_string = matches!(self.get(key), Some(Value::Text(_)));
        self.text(key).filter(|_| is_string)
    }

    pub fn is_true(&self, key: &str) -> bool {
        self.text(key)
            .is_some_and(|text| text.eq_ignore_ascii_case("true"))
    }

    /// The items of a list, or the parts of a text between commas.
    pub fn list(&self, key: &str) -> Vec<&str> {
        let mut items: Vec<&str> = match self.get(key) {
            Some(Value::List(items)) => items.iter().map(|item| item.trim()).collect(),
            Some(Value::Text(text)) => text.split(',').map(str::trim).collect(),
            _ => Vec::new(),
        };
        items.retain(|item| !item.is_empty());
        items
    }

    /// What stands after `key:` on its line, also where the YAML is invalid.
    pub fn as_written(&self, key: &str) -> Option<&'a str> {
        let (_, value) = self.line_of(key)?.split_once(':')?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// The line of `key`. `text` is the one that this was read from.
    pub fn span_of(&self, key: &str, text: &str) -> Option<Span> {
        Some(Span::of(text, self.line_of(key)?))
    }

    fn line_of(&self, key: &str) -> Option<&'a str> {
        let has_key = |line: &&str| {
            line.split_once(':')
                .is_some_and(|(name, _)| name.trim_end() == key)
        };
        self.yaml?.lines().find(has_key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> FrontMatter<'_> {
        FrontMatter::read(text, Closing::AtLineStart)
    }

    #[test]
    fn a_bom_and_crlf_change_nothing() {
        let text = "\u{feff}---\r\nname: a\r\npaths:\r\n  - b\r\n  - c\r\n---\r\n\r\nBody";
        assert_eq!(read(text).text("name"), Some("a"));
        assert_eq!(read(text).list("paths"), ["b", "c"]);
        assert_eq!(body(text, Closing::Anywhere), "Body");
    }

    #[test]
    fn a_colon_in_a_value_is_mended_and_named() {
        let front_matter = read("---\nname: a\ndescription: Use when: it's late\n---\n");
        assert_eq!(
            front_matter.text("description"),
            Some("Use when: it's late")
        );
        assert_eq!(front_matter.error.map(|error| error.line), Some(3));
        assert!(front_matter.is_mended);
    }

    #[test]
    fn what_cannot_be_mended_has_no_fields() {
        let front_matter = read("---\nname: a\npaths:\n  - **/*.ts\n---\n");
        assert_eq!(front_matter.get("name"), None);
        assert_eq!(front_matter.as_written("name"), Some("a"));
        assert!(front_matter.error.is_some() && !front_matter.is_mended);
    }
}
