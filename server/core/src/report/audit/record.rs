//! One line of a transcript. The format is internal to Claude Code and changes, so only what is
//! needed is read, and the large parts only on demand.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::value::RawValue;

/// The types of record that hold no message, or only repeat one.
pub const SILENT_TYPES: [&str; 19] = [
    "agent-name",
    "agent-setting",
    "ai-title",
    "api-request",
    "api-request-blob",
    "api-request-route",
    "api-request-shape",
    "atis-latch",
    "cost-state",
    "custom-title",
    "file-history-snapshot",
    "last-prompt",
    "permission-mode",
    "pr-link",
    "progress",
    "queue-operation",
    "summary",
    "system",
    "tools-used",
];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Record<'a> {
    #[serde(rename = "type", borrow)]
    pub kind: Cow<'a, str>,
    pub uuid: Option<&'a str>,
    pub is_sidechain: bool,
    pub is_compact_summary: bool,
    pub agent_id: Option<&'a str>,
    /// A teammate's own name.
    pub agent_name: Option<String>,
    pub team_name: Option<String>,
    /// A subagent's type.
    pub attribution_agent: Option<String>,
    pub message: Option<&'a RawValue>,
    pub tool_use_result: Option<&'a RawValue>,
    pub attachment: Option<&'a RawValue>,
}

#[derive(Deserialize)]
pub struct Message<'a> {
    pub id: Option<&'a str>,
    pub content: &'a RawValue,
    pub usage: Option<ApiUsage>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ApiUsage {
    pub input_tokens: Option<u32>,
    pub cache_creation_input_tokens: Option<u32>,
    pub cache_read_input_tokens: Option<u32>,
    pub output_tokens: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Block<'a> {
    #[serde(rename = "type")]
    pub kind: &'a str,
    pub text: Option<&'a RawValue>,
    /// These three are of a `tool_use`.
    pub id: Option<&'a str>,
    pub name: Option<&'a str>,
    pub input: Option<&'a RawValue>,
    /// These three are of a `tool_result`.
    pub tool_use_id: Option<&'a str>,
    pub is_error: Option<bool>,
    pub content: Option<&'a RawValue>,
}

/// The input of `Agent`, `Task`, `SendMessage` or `SubagentHandback`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Input<'a> {
    pub prompt: Option<String>,
    pub subagent_type: Option<String>,
    pub name: Option<String>,
    pub team_name: Option<String>,
    pub to: Option<String>,
    pub recipient: Option<String>,
    #[serde(borrow)]
    pub message: Option<&'a RawValue>,
    pub content: Option<&'a RawValue>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
}

/// The `toolUseResult` of a subagent.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct AgentResult<'a> {
    pub status: Option<&'a str>,
    pub agent_id: Option<&'a str>,
    pub agent_type: Option<String>,
    pub content: Option<&'a RawValue>,
}

/// What was put before the model between two turns.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Attachment<'a> {
    #[serde(rename = "type")]
    pub kind: &'a str,
    pub prompt: Option<&'a RawValue>,
}

impl Input<'_> {
    /// `None` for a request to shut down or the like, which is no message.
    pub fn text(&self) -> Option<String> {
        let is_message = matches!(self.kind.as_deref(), None | Some("message" | "broadcast"));
        parse(self.message.or(self.content)?).filter(|_| is_message)
    }
}

/// `None` if it has another shape.
pub fn parse<'a, T: Deserialize<'a>>(json: &'a RawValue) -> Option<T> {
    serde_json::from_str(json.get()).ok()
}

/// Content is a list of blocks, or a string, which is one block of text.
pub fn blocks(content: &RawValue) -> Option<Vec<Block<'_>>> {
    if !content.get().starts_with('"') {
        return parse(content);
    }
    Some(vec![Block {
        kind: "text",
        text: Some(content),
        ..Block::default()
    }])
}

pub fn texts(content: &RawValue) -> Vec<String> {
    let blocks = blocks(content).unwrap_or_default();
    blocks.iter().filter_map(|it| parse(it.text?)).collect()
}
