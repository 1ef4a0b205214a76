//! Which fences in a sent text hold a message, and which hold code that only looks like one.

use std::ops::Range;

use super::line::{Line, Setting};

pub struct Fence<'a> {
    pub label: &'a str,
    /// The lines between its marks.
    pub inside: Range<usize>,
    is_closed: bool,
}

pub fn fences<'a>(lines: &[Line<'a>]) -> Vec<Fence<'a>> {
    let mut fences = Vec::new();
    let mut next = 0;
    while let Some(line) = lines.get(next) {
        next += 1;
        let Some((marks, label)) = opening(line) else {
            continue;
        };
        let closes = |line: &Line| {
            line.written.starts_with(marks) && line.written.chars().all(|c| marks.starts_with(c))
        };
        let length = lines[next..].iter().position(closes);
        let end = length.map_or(lines.len(), |length| next + length);
        fences.push(Fence {
            label,
            inside: next..end,
            is_closed: length.is_some(),
        });
        next = end + 1;
    }
    fences
}

fn opening<'a>(line: &Line<'a>) -> Option<(&'a str, &'a str)> {
    let mark = line
        .content
        .chars()
        .next()
        .filter(|c| matches!(c, '`' | '~'))?;
    let info = line.content.trim_start_matches(mark);
    let marks = &line.content[..line.content.len() - info.len()];
    let is_fence = marks.len() >= 3 && !info.contains('`') && line.setting == Setting::Open;
    is_fence.then(|| (marks, info.split_whitespace().next().unwrap_or_default()))
}

impl Fence<'_> {
    fn with_marks(&self) -> Range<usize> {
        self.inside.start - 1..self.inside.end + usize::from(self.is_closed)
    }

    /// All of it can only continue a value.
    pub fn mark_as_code(&self, lines: &mut [Line]) {
        for line in &mut lines[self.with_marks()] {
            if line.setting == Setting::Open {
                line.setting = Setting::Verbatim;
            }
        }
    }

    /// Its lines are read like any others. A fence inside it holds code.
    pub fn mark_as_message(&self, lines: &mut [Line]) {
        lines[self.inside.start - 1].setting = Setting::Border;
        if self.is_closed {
            lines[self.inside.end].setting = Setting::Border;
        }
        mark_all_as_code(&mut lines[self.inside.clone()]);
    }
}

pub fn mark_all_as_code(lines: &mut [Line]) {
    for fence in fences(lines) {
        fence.mark_as_code(lines);
    }
}
