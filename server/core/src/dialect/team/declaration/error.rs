//! What can be wrong with a format's comment or template.

use crate::base::text::quoted;

pub const MAX_PARTS: usize = 100;
pub const MAX_VALUES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TemplateError {
    NoName,
    BadName,
    UnknownOption,
    NoTemplate,
    NothingDeclared,
    Json,
    /// The type of a LIACL template is not the format's name, which this is.
    OtherType(String),
    NoLiaclKey,
    NoKey,
    RepeatedKey,
    EmptyValue,
    RepeatedValue,
    UnclearCondition,
    /// These two have the nearest that the template has.
    UnknownKey(Option<String>),
    UnknownValue {
        key: String,
        nearest: Option<String>,
    },
    TooManyParts,
    TooManyValues,
}

impl TemplateError {
    /// `written` is the text that it stands on.
    pub fn problem(&self, written: &str) -> String {
        let written = quoted(written);
        match self {
            Self::NoName => "this format has no name".into(),
            Self::BadName => format!("{written} cannot name a format"),
            Self::UnknownOption => format!("a format has no option {written}"),
            Self::NoTemplate => "no template follows this comment".into(),
            Self::NothingDeclared => "the template below has no marker and no field".into(),
            Self::Json => "the template below is JSON, which cannot be a format".into(),
            Self::OtherType(name) => {
                format!("the type {written} is not the format's name `{name}`")
            }
            Self::NoLiaclKey => format!("{written} cannot be a LIACL key"),
            Self::NoKey => "these values have no key".into(),
            Self::RepeatedKey => format!("{written} is declared twice, with other values"),
            Self::EmptyValue => "one of these values is empty".into(),
            Self::RepeatedValue => format!("{written} is listed twice"),
            Self::UnclearCondition => format!("{written} is no condition that can be checked"),
            Self::UnknownKey(_) => format!("this template has no other field {written}"),
            Self::UnknownValue { key, .. } => format!("{written} is no value of `{key}`"),
            Self::TooManyParts => format!("a template may have {MAX_PARTS} markers and fields"),
            Self::TooManyValues => format!("a field may have {MAX_VALUES} values"),
        }
    }

    pub fn advice(&self) -> String {
        if let Some(nearest) = self.guess() {
            return format!("did you mean `{nearest}`?");
        }
        let advice = match self {
            Self::NoName => "write `<!-- liacl:format NAME -->`",
            Self::BadName => {
                "use letters, digits, `-` and `_`, and no label of plain or message fences"
            }
            Self::UnknownOption => "use `from=` and `to=`, with commas between the agents",
            Self::NoTemplate => "put it right above a fence, a list or a paragraph",
            Self::NothingDeclared | Self::Json => "write lines such as `Key: value`",
            Self::OtherType(_) => "make them the same",
            Self::NoLiaclKey => "use capitals, with `_` between words",
            Self::RepeatedKey | Self::RepeatedValue => "keep one",
            Self::NoKey => "write `Key: A | B`, or declare a format for each marker",
            Self::EmptyValue => "remove one `|`",
            Self::UnclearCondition | Self::UnknownKey(_) | Self::UnknownValue { .. } => {
                "write `(if Key is A or B)` or `(optional)`"
            }
            Self::TooManyParts | Self::TooManyValues => "the rest is not checked",
        };
        advice.into()
    }

    /// What may have been meant.
    pub fn guess(&self) -> Option<&str> {
        match self {
            Self::UnknownKey(nearest) | Self::UnknownValue { nearest, .. } => nearest.as_deref(),
            _ => None,
        }
    }
}
