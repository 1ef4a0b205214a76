//! A team's formats on the card, each on one line.

use crate::schema::{Content, Dialect, Format, Need, Part, Party};

pub fn lines<'a>(formats: impl Iterator<Item = &'a Format>) -> Vec<String> {
    let mut lines: Vec<String> = formats.map(line).collect();
    lines.dedup();
    lines
}

/// "Format report from builder, a line each: Status: DONE|BLOCKED; Commits: number"
fn line(format: &Format) -> String {
    let mut line = match format.dialect {
        Dialect::Team => format!("Format {}", format.name),
        _ => format!("@MSG {}", format.name),
    };
    for (word, parties) in [("from", &format.from), ("to", &format.to)] {
        if !parties.is_empty() {
            let names: Vec<&str> = parties.iter().map(Party::name).collect();
            line += &format!(" {word} {}", names.join(","));
        }
    }
    let parts: Vec<String> = format.parts.all().iter().map(|it| part(it)).collect();
    if parts.is_empty() {
        return line;
    }
    format!("{line}, a line each: {}", parts.join("; "))
}

fn part(part: &Part) -> String {
    let value = match &part.content {
        Content::Marker => String::new(),
        Content::Text => "text".into(),
        Content::Number => "number".into(),
        Content::List => "list".into(),
        Content::OneOf(values) => {
            let codes: Vec<&str> = values.iter().map(|value| value.code.as_str()).collect();
            codes.join("|")
        }
    };
    let (before, after) = &part.around;
    let shown = if part.is_marker() || after.starts_with("</") {
        format!("{before}{value}{after}")
    } else {
        format!("{}: {value}", part.entry.code)
    };
    match part.need.condition() {
        Some(condition) => format!("{shown} ({condition})"),
        None if part.need == Need::Optional => format!("{shown} (optional)"),
        None => shown,
    }
}
