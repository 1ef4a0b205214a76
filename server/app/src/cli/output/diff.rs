//! What `check --diff` prints for one file.

use std::time::Duration;

use anstyle::Style;
use similar::TextDiff;

use crate::cli::terminal::{BOLD, CYAN, GREEN, PLAIN, RED, escaped};

/// Keeps a huge file from taking quadratic time. Past it the diff is coarser, but still right.
const MAX_TIME: Duration = Duration::from_secs(1);
/// The lines that name the old file and the new.
const HEADER_LINES: usize = 2;

pub fn diff(name: &str, old: &str, new: &str) -> String {
    let name = escaped(name);
    let changes = TextDiff::configure().timeout(MAX_TIME).diff_lines(old, new);
    let patch = changes.unified_diff().header(&name, &name).to_string();

    let mut styled = String::new();
    for (index, line) in patch.split_inclusive('\n').enumerate() {
        let content = line.trim_end_matches(['\r', '\n']);
        let line_end = &line[content.len()..];
        let style = if index < HEADER_LINES {
            BOLD
        } else {
            style_of(line)
        };
        styled += &format!("{style}{}{style:#}{line_end}", escaped(content));
    }
    styled
}

fn style_of(line: &str) -> Style {
    match line.as_bytes().first() {
        Some(b'-') => RED,
        Some(b'+') => GREEN,
        Some(b'@') => CYAN,
        _ => PLAIN,
    }
}
