//! Between the core's byte offsets and LSP's positions.

use std::time::Duration;

use liacl_core::base::text::{self, Edit, LineIndex, Span, Unit};
use liacl_core::workspace::LineSpan;
use similar::{DiffTag, TextDiff};
use tower_lsp_server::ls_types::{Position, Range, TextEdit};

/// Past this a diff is coarser, but still right.
const DIFF_DEADLINE: Duration = Duration::from_millis(200);

#[derive(Clone, Copy)]
pub struct TextMap<'a> {
    pub text: &'a str,
    pub lines: &'a LineIndex,
}

/// The text of a file that is no open document.
pub struct IndexedText {
    text: String,
    lines: LineIndex,
}

impl IndexedText {
    pub fn new(text: String, unit: Unit) -> Self {
        Self {
            lines: LineIndex::new(&text, unit),
            text,
        }
    }

    pub fn map(&self) -> TextMap<'_> {
        TextMap {
            text: &self.text,
            lines: &self.lines,
        }
    }
}

pub fn range_of(place: LineSpan) -> Range {
    Range::new(
        Position::new(place.line, place.start),
        Position::new(place.line, place.end),
    )
}

impl TextMap<'_> {
    pub fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }

    pub fn offset(&self, position: Position) -> usize {
        let position = text::Position {
            line: position.line as usize,
            column: position.character as usize,
        };
        self.lines.offset(self.text, position)
    }

    pub fn span(&self, range: Range) -> Span {
        Span::new(self.offset(range.start), self.offset(range.end))
    }

    pub fn position(&self, offset: usize) -> Position {
        let text::Position { line, column } = self.lines.position(self.text, offset);
        Position::new(line as u32, column as u32)
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    /// Edits that touch become one, since editors differ in how they order those.
    pub fn edits(&self, edits: &[Edit]) -> Vec<TextEdit> {
        let mut sorted: Vec<&Edit> = edits.iter().collect();
        sorted.sort_by_key(|edit| edit.span);
        let mut joined: Vec<Edit> = Vec::new();
        for edit in sorted {
            match joined.last_mut() {
                Some(last) if last.span.end == edit.span.start => {
                    last.span.end = edit.span.end;
                    last.text += &edit.text;
                }
                _ => joined.push(edit.clone()),
            }
        }
        joined
            .into_iter()
            .map(|edit| TextEdit::new(self.range(edit.span), edit.text))
            .collect()
    }

    /// Edits of whole lines that turn the text into `new`, and leave the cursor and marks elsewhere alone.
    pub fn edits_to(&self, new: &str) -> Vec<TextEdit> {
        let diff = TextDiff::configure()
            .timeout(DIFF_DEADLINE)
            .diff_lines(self.text, new);
        let new_map = TextMap {
            text: new,
            lines: &LineIndex::new(new, Unit::Byte),
        };

        // Counting lines here, and not taking each step's own indices, keeps the edits in order.
        let mut old_line = 0;
        let mut new_line = 0;
        let mut edits = Vec::new();
        for step in diff.ops() {
            let old_end = old_line + step.old_range().len();
            let new_end = new_line + step.new_range().len();
            if step.tag() != DiffTag::Equal {
                let replacement = new_map.whole_lines(new_line, new_end).slice(new);
                edits.push(Edit::replace(
                    self.whole_lines(old_line, old_end),
                    replacement,
                ));
            }
            old_line = old_end;
            new_line = new_end;
        }
        self.edits(&edits)
    }

    fn whole_lines(&self, first: usize, end: usize) -> Span {
        let start_of = |line| {
            self.lines
                .line(line)
                .map_or(self.text.len(), |line| line.start)
        };
        Span::new(start_of(first), start_of(end))
    }
}
