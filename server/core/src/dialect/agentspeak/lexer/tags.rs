//! Tags around messages, as in `<message>` … `</message>`. Other tags belong to the details.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use crate::dialect::dress::{Line, is_tag};

pub struct Wrappers<'a, 'l> {
    lines: &'l [&'a str],
    /// The name of the tag that is open.
    open: Option<&'a str>,
    /// The names of the closing tags in `lines`, found when the first tag is met.
    closed: OnceCell<FxHashSet<&'a str>>,
}

impl<'a, 'l> Wrappers<'a, 'l> {
    pub fn new(lines: &'l [&'a str]) -> Self {
        Self {
            lines,
            open: None,
            closed: OnceCell::new(),
        }
    }

    /// Whether a line is only a tag that opens or closes a wrapper. One that is never closed is a placeholder.
    pub fn takes_line(&mut self, line: &'a str, may_open: bool) -> bool {
        if !is_tag(line) {
            return false;
        }
        if line.starts_with("</") {
            return self.open.take_if(|open| *open == name(line)).is_some();
        }
        let opens = may_open && self.starts(line);
        self.open = opens.then(|| name(line)).or(self.open);
        opens
    }

    /// Whether `text` starts with a tag that some line closes, and so with no placeholder.
    pub fn starts(&self, text: &str) -> bool {
        let closed = || {
            let lines = self.lines.iter().map(|line| Line::bare(line.trim()));
            lines
                .map(|line| name(line.with_closing_tag().closing_tag))
                .collect()
        };
        text.starts_with('<') && self.closed.get_or_init(closed).contains(name(text))
    }

    /// Notes a tag that opens before the message on a line, and does not close after it.
    pub fn follow(&mut self, line: &Line<'a>) {
        if let Some(at) = line
            .lead_in
            .rfind('<')
            .filter(|_| line.closing_tag.is_empty())
        {
            self.open = Some(name(&line.lead_in[at..]));
        }
    }

    /// A line that ends with the tag that closes the wrapper, taken apart.
    pub fn closed_by(&mut self, text: &'a str) -> Option<Line<'a>> {
        self.open?;
        let line = Line::bare(text).with_closing_tag();
        self.open.take_if(|open| *open == name(line.closing_tag))?;
        Some(line)
    }
}

fn name(tag: &str) -> &str {
    let name = tag.trim_start_matches(['<', '/']);
    name.split(|c: char| c == '>' || c.is_whitespace())
        .next()
        .unwrap_or(name)
}
