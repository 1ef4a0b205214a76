//! Tells Claude Code's transcripts and team inboxes from other JSON.

use serde_json::{Deserializer, Value};

/// A transcript may start with so many records that hold no message.
const MAX_RECORDS: usize = 30;

pub fn is_transcript(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    if let Some(items) = text.strip_prefix('[') {
        let first = Deserializer::from_str(items).into_iter::<Value>().next();
        return first.is_some_and(|item| item.is_ok_and(|item| is_letter(&item)));
    }
    let records = text.lines().take(MAX_RECORDS);
    let objects = records.take_while(|line| line.starts_with('{'));
    let mut records = objects.filter(|line| line.contains("\"type\""));
    records.any(|line| serde_json::from_str(line).is_ok_and(|record| is_turn(&record)))
}

fn is_turn(record: &Value) -> bool {
    let has_speaker = record["type"] == "user" || record["type"] == "assistant";
    has_speaker && !record["message"]["content"].is_null()
}

fn is_letter(item: &Value) -> bool {
    ["from", "text", "timestamp"]
        .iter()
        .all(|key| item[key].is_string())
}
