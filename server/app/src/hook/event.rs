//! What an event asks us to look at. Its keys vary by version, so only those that are needed are read.

use std::path::Path;

use serde_json::Value;

pub struct Event(Value);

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
    pub fn parse(bytes: &[u8]) -> serde_json::Result<Self> {
        serde_json::from_str(crate::json::mended(bytes).trim_start_matches('\u{feff}')).map(Self)
    }

    pub fn folder(&self) -> &Path {
        Path::new(
            self.0["cwd"]
                .as_str()
                .filter(|folder| !folder.is_empty())
                .unwrap_or("."),
        )
    }

    /// Who acts. Subagents share the session of their lead.
    pub fn agent(&self) -> [Option<&str>; 2] {
        [self.0["session_id"].as_str(), self.0["agent_id"].as_str()]
    }

    pub fn subject(&self) -> Option<Subject<'_>> {
        let (event, input) = (&self.0, &self.0["tool_input"]);
        Some(
            match (
                event["hook_event_name"].as_str()?,
                event["tool_name"].as_str(),
            ) {
                ("PostToolUse", Some("Write" | "Edit" | "MultiEdit")) => {
                    Subject::Edited(input["file_path"].as_str()?.as_ref())
                }
                // `Task` is the older name of `Agent`.
                ("PreToolUse", Some("Agent" | "Task")) => Subject::Brief(input["prompt"].as_str()?),
                ("PreToolUse", Some("SendMessage")) => Subject::Teammate(strings(
                    input
                        .get("message")
                        .filter(|it| !it.is_null())
                        .unwrap_or(&input["content"]),
                )),
                ("PreToolUse", Some("SubagentHandback")) => {
                    Subject::Handback(strings(&input["message"]))
                }
                ("SubagentStop", _) if event["stop_hook_active"] != true => {
                    Subject::Answer(event["last_assistant_message"].as_str()?)
                }
                _ => return None,
            },
        )
    }
}

/// A teammate message may be an object, with its text under any key.
fn strings(value: &Value) -> Vec<&str> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.iter().flat_map(strings).collect(),
        Value::Object(object) => object.values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}
