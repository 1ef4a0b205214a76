//! The outer keys of a YAML text. Aliases are not followed, so a small text cannot grow large.

use std::fmt;

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Text(String),
    /// A number or a boolean, as it is written.
    Literal(String),
    /// Its texts.
    List(Vec<String>),
    /// Nothing, a table or an alias.
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct YamlError {
    /// From 1.
    pub line: usize,
    pub cause: String,
}

impl fmt::Display for YamlError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on line {}", self.cause, self.line)
    }
}

impl From<ScanError> for YamlError {
    fn from(error: ScanError) -> Self {
        Self {
            line: error.marker().line(),
            cause: error.info().into(),
        }
    }
}

/// None if the text is not a table. A key in a table of its own is named as `table.key`.
pub fn fields(yaml: &str) -> Result<Vec<(String, Value)>, YamlError> {
    let mut fields = Vec::new();
    // For each open table or list: what it holds so far, with a table's keys and values in turn.
    let mut open: Vec<Vec<Value>> = Vec::new();
    for event in Parser::new_from_str(yaml) {
        let node = match event?.0 {
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                open.push(Vec::new());
                continue;
            }
            Event::Scalar(text, style, ..) => scalar(&text, style),
            Event::Alias(_) => Value::Other,
            Event::SequenceEnd => Value::List(texts(open.pop().unwrap_or_default())),
            Event::MappingEnd => {
                let table = paired(open.pop().unwrap_or_default());
                match &open[..] {
                    [] => fields.extend(table),
                    [top] if let Some(Value::Text(name)) = top.last() => {
                        for (key, value) in table {
                            fields.push((format!("{name}.{key}"), value));
                        }
                    }
                    _ => {}
                }
                Value::Other
            }
            _ => continue,
        };
        if let Some(parent) = open.last_mut() {
            parent.push(node);
        }
    }
    Ok(fields)
}

fn texts(nodes: Vec<Value>) -> Vec<String> {
    let text = |node| match node {
        Value::Text(text) => Some(text),
        _ => None,
    };
    nodes.into_iter().filter_map(text).collect()
}

fn scalar(text: &str, style: ScalarStyle) -> Value {
    if style != ScalarStyle::Plain {
        return Value::Text(text.into());
    }
    let is_number = text.starts_with(|c: char| !c.is_alphabetic()) && text.parse::<f64>().is_ok();
    match text {
        "" | "~" | "null" | "Null" | "NULL" => Value::Other,
        "true" | "True" | "TRUE" | "false" | "False" | "FALSE" => Value::Literal(text.into()),
        _ if is_number => Value::Literal(text.into()),
        _ => Value::Text(text.into()),
    }
}

fn paired(nodes: Vec<Value>) -> Vec<(String, Value)> {
    let mut fields = Vec::new();
    let mut nodes = nodes.into_iter();
    while let (Some(key), Some(value)) = (nodes.next(), nodes.next()) {
        if let Value::Text(key) = key {
            fields.push((key, value));
        }
    }
    fields
}
