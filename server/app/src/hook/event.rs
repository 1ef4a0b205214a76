//! What an event asks us to look at. Its keys vary by version, so only those that are needed are
//! read, and a value of another type counts as missing.

use std::path::Path;

use liacl_core::report::audit::DEFAULT_SUBAGENT;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::json;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Event {
    #[serde(deserialize_with = "or_missing")]
    hook_event_name: Option<String>,
    #[serde(deserialize_with = "or_missing")]
    cwd: Option<String>,
    #[serde(deserialize_with = "or_missing")]
    session_id: Option<String>,
    #[serde(deserialize_with = "or_missing")]
    agent_id: Option<String>,
    #[serde(deserialize_with = "or_missing")]
    agent_type: Option<String>,
    #[serde(deserialize_with = "or_missing")]
    tool_name: Option<String>,
    #[serde(deserialize_with = "object_or_empty")]
    tool_input: ToolInput,
    /// The subagent is already going on because a hook sent it back.
    #[serde(deserialize_with = "or_missing")]
    stop_hook_active: bool,
    #[serde(deserialize_with = "or_missing")]
    last_assistant_message: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ToolInput {
    #[serde(deserialize_with = "or_missing")]
    file_path: Option<String>,
    #[serde(deserialize_with = "or_missing")]
    prompt: Option<String>,
    #[serde(deserialize_with = "or_missing")]
    subagent_type: Option<String>,
    /// A message may be an object, with its text under any key.
    message: Value,
    /// Where `SendMessage` has its text if it has no `message`.
    content: Value,
}

pub enum Subject<'a> {
    /// A file that was just written.
    Edited(&'a Path),
    /// A prompt that is about to start a subagent. It may show the form of the answer as a template.
    Brief(&'a str),
    /// A message that is about to go to a teammate.
    Teammate(Vec<&'a str>),
    /// A subagent's final answer, which it is about to hand back with a tool.
    Handback(Vec<&'a str>),
    /// The same, as its last text.
    Answer(&'a str),
}

impl Event {
    /// Fails only on what is not JSON.
    pub fn parse(bytes: &[u8]) -> serde_json::Result<Self> {
        let text = json::mended(bytes);
        let value: Value = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
        Ok(from_object(value))
    }

    pub fn folder(&self) -> &Path {
        match self.cwd.as_deref() {
            None | Some("") => Path::new("."),
            Some(folder) => Path::new(folder),
        }
    }

    /// Who acts. Subagents share the session of their lead.
    pub fn agent(&self) -> [Option<&str>; 2] {
        [self.session_id.as_deref(), self.agent_id.as_deref()]
    }

    /// The name of the agent that acts, unless that is the lead.
    pub fn sender(&self) -> Option<&str> {
        self.agent_type.as_deref()
    }

    /// The name of the agent that a brief is for.
    pub fn receiver(&self) -> &str {
        let named = self.tool_input.subagent_type.as_deref();
        named.unwrap_or(DEFAULT_SUBAGENT)
    }

    pub fn subject(&self) -> Option<Subject<'_>> {
        let input = &self.tool_input;
        let subject = match (self.hook_event_name.as_deref()?, self.tool_name.as_deref()) {
            ("PostToolUse", Some("Write" | "Edit" | "MultiEdit")) => {
                Subject::Edited(Path::new(input.file_path.as_deref()?))
            }
            // `Task` is the older name of `Agent`.
            ("PreToolUse", Some("Agent" | "Task")) => Subject::Brief(input.prompt.as_deref()?),
            ("PreToolUse", Some("SendMessage")) => {
                Subject::Teammate(strings_in(input.message_or_content()))
            }
            ("PreToolUse", Some("SubagentHandback")) => {
                Subject::Handback(strings_in(&input.message))
            }
            ("SubagentStop", _) if !self.stop_hook_active => {
                Subject::Answer(self.last_assistant_message.as_deref()?)
            }
            _ => return None,
        };
        Some(subject)
    }
}

impl ToolInput {
    fn message_or_content(&self) -> &Value {
        if self.message.is_null() {
            &self.content
        } else {
            &self.message
        }
    }
}

fn strings_in(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings_in).collect(),
        Value::Object(object) => object.values().flat_map(strings_in).collect(),
        _ => Vec::new(),
    }
}

fn or_missing<'de, D, T>(deserializer: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: DeserializeOwned + Default,
{
    let value = Value::deserialize(deserializer)?;
    Ok(T::deserialize(value).unwrap_or_default())
}

fn object_or_empty<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ToolInput, D::Error> {
    Value::deserialize(deserializer).map(from_object)
}

/// serde alone would also fill a struct from a list, field by field.
fn from_object<T: DeserializeOwned + Default>(value: Value) -> T {
    if !value.is_object() {
        return T::default();
    }
    T::deserialize(value).unwrap_or_default()
}
