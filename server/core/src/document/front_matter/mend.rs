//! What agents do to YAML that is not valid before they try again. A colon in a description is that common.

use std::borrow::Cow;

const SPECIAL_CHARS: [char; 13] = [
    '{', '}', '[', ']', '*', '&', '#', '!', '|', '>', '%', '@', '`',
];
const SPECIAL_STARTS: [char; 4] = ['[', '{', '@', '`'];

/// Both put quotes around a value that holds a colon.
#[derive(Clone, Copy)]
pub enum Mending {
    /// As Claude Code does: only outer values, but also for any special character. Tabs become spaces.
    Wide,
    /// As Codex does: values at any depth, but for few characters, and only at their start.
    Narrow,
}

impl Mending {
    pub(super) fn apply(self, yaml: &str) -> String {
        let mut mended = String::with_capacity(yaml.len());
        for line in yaml.lines() {
            mended += &self.line(line);
            mended.push('\n');
        }
        mended
    }

    fn line(self, line: &str) -> Cow<'_, str> {
        if let Some((key, value)) = line.split_once(": ")
            && self.quotes(key, value.trim())
        {
            return format!("{key}: '{}'", value.trim().replace('\'', "''")).into();
        }
        match self {
            Self::Wide => {
                let content = line.trim_start_matches('\t');
                ("  ".repeat(line.len() - content.len()) + content).into()
            }
            Self::Narrow => line.into(),
        }
    }

    fn quotes(self, key: &str, value: &str) -> bool {
        if is_quoted(value) || matches!(value, "|" | "|-" | "|+" | ">" | ">-" | ">+") {
            return false;
        }
        let has_colon = value.contains(": ");
        match self {
            Self::Wide => is_outer_key(key) && (has_colon || value.contains(SPECIAL_CHARS)),
            Self::Narrow => has_colon || value.starts_with(SPECIAL_STARTS),
        }
    }
}

fn is_outer_key(key: &str) -> bool {
    key.chars()
        .all(|c| c.is_ascii_alphabetic() || c == '_' || c == '-')
}

fn is_quoted(value: &str) -> bool {
    let stands_in = |quote: char| value.starts_with(quote) && value.ends_with(quote);
    stands_in('"') || stands_in('\'')
}
