//! The server's answers, drawn into the text that they are about.

use liacl_tests::editor::Editor;
use serde_json::Value;

/// The first line of `range`, with the range underlined.
pub fn underlined(editor: &Editor, name: &str, range: &Value) -> String {
    let text = editor.text(name);
    let start = editor.offset(&text, &range["start"]);
    let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let end = editor
        .offset(&text, &range["end"])
        .min(line_start + line.len());

    let margin = " ".repeat(text[line_start..start].chars().count());
    let marks = "^".repeat(text[start..end].chars().count().max(1));
    format!("{line}\n{margin}{marks}\n")
}

/// The text with each inlay hint in its place, between `‹` and `›`.
pub fn with_hints(editor: &Editor, name: &str, hints: &[Value]) -> String {
    let original = editor.text(name);
    let mut text = original.clone();
    for hint in hints.iter().rev() {
        let label = format!("‹{}›", hint["label"].as_str().unwrap());
        text.insert_str(editor.offset(&original, &hint["position"]), &label);
    }
    text
}

/// The lines that `before` loses and that `after` gains.
pub fn changed_lines(before: &str, after: &str) -> String {
    let only_in = |text: &str, other: &str, sign: char| -> String {
        let own = text
            .lines()
            .filter(|line| !other.lines().any(|it| it == *line));
        own.map(|line| format!("{sign} {line}\n")).collect()
    };
    only_in(before, after, '-') + &only_in(after, before, '+')
}

pub fn indented(text: &str) -> String {
    let lines = text.lines().map(|line| format!("    {line}"));
    lines.map(|line| format!("{}\n", line.trim_end())).collect()
}
