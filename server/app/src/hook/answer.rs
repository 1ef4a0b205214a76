//! What the hook prints: a complaint, in the JSON that Claude Code expects for the event.

use std::sync::Arc;

use liacl_core::base::text::shortened;
use liacl_core::schema::Format;
use serde::Serialize;

use crate::cli::terminal::{escaped, escaped_lines};

/// The agent pays for every word of the answer.
const MAX_FINDINGS: usize = 5;
const MAX_CHARS_IN_A_FINDING: usize = 300;
const MAX_TEMPLATES: usize = 5;
const MAX_CHARS_IN_A_TEMPLATE: usize = 1500;

#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
pub enum Answer {
    Block {
        decision: &'static str,
        reason: String,
    },
    Deny {
        hook_specific_output: Permission,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Permission {
    hook_event_name: &'static str,
    permission_decision: &'static str,
    permission_decision_reason: String,
}

impl Answer {
    /// The answer to something that has happened: an edit, or a subagent's stop.
    pub fn block(reason: String) -> Self {
        Self::Block {
            decision: "block",
            reason,
        }
    }

    /// The answer to a tool call that is about to happen.
    pub fn deny(reason: String) -> Self {
        Self::Deny {
            hook_specific_output: Permission {
                hook_event_name: "PreToolUse",
                permission_decision: "deny",
                permission_decision_reason: reason,
            },
        }
    }
}

/// The request and then the first findings, one to a line. `None` if there are no findings.
pub fn complaint(request: &str, findings: &[String]) -> Option<String> {
    if findings.is_empty() {
        return None;
    }
    let mut text = format!("liacl: {request}.");
    for finding in findings.iter().take(MAX_FINDINGS) {
        text.push('\n');
        text += &shortened(&escaped(finding), MAX_CHARS_IN_A_FINDING);
    }
    if findings.len() > MAX_FINDINGS {
        text += &format!("\nand {} more", findings.len() - MAX_FINDINGS);
    }
    Some(text)
}

/// What follows a complaint about a text that should have been in one of `formats`.
pub fn templates(formats: &[Arc<Format>]) -> String {
    let mut text = String::new();
    for (index, format) in formats.iter().take(MAX_TEMPLATES).enumerate() {
        let request = if index == 0 { "Follow" } else { "Or follow" };
        let whole = escaped_lines(&format.template);
        let template = shortened(&whole, MAX_CHARS_IN_A_TEMPLATE);
        let (name, template) = (&format.name, template.trim_end());
        text += &format!("\n\n{request} the template of `{name}`:\n{template}");
    }
    if let Some(rest @ [_, ..]) = formats.get(MAX_TEMPLATES..) {
        text += &format!(
            "\n\nOr follow one of {} more in your instructions.",
            rest.len()
        );
    }
    text
}
