//! The language server, driven as an editor drives it.

mod actions;
mod completion;
mod context;
mod faults;
#[cfg(unix)]
mod files;
mod formats;
mod hover;
mod move_section;
mod navigation;
mod outline;
mod random_edits;
mod searches;
mod token_counts;
mod workers;

use serde_json::Value;

const PROTOCOL: (&str, &str) = (
    "TEAM_PROTOCOL.md",
    "# AgentSpeak\n\n## Files\n\nRT = src/router.ts\nDB = schema.sql\n",
);

fn escalation(body: &str) -> String {
    format!(
        "@MSG ESCL P2 20270112-0840\nFROM:INF TO:PRI\n---\n{body}\nDESC: Late\nNEED: Time\n---\n@END\n"
    )
}

/// One text field of each item of a list.
fn each<'a>(key: &str, list: &'a [Value]) -> Vec<&'a str> {
    list.iter()
        .map(|item| item[key].as_str().unwrap())
        .collect()
}
