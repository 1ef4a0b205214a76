//! One version of a document, analysed, and the conversion between its offsets and LSP positions.

use std::sync::OnceLock;

use liacl_core::base::text::{self, DecodeError, Edit, LineIndex, MAX_FILE_BYTES, Span, Unit};
use liacl_core::document::Document;
use liacl_core::lint::Finding;
use liacl_core::lint::rules;
use liacl_core::lint::{Checker, Survey};
use liacl_core::workspace::Workspace;
use liacl_core::workspace::cost::Costs;
use tower_lsp_server::ls_types::{Position, Range, TextEdit};

use super::buffer::Buffer;
use super::state::State;

pub struct Analysis {
    pub document: Document,
    lines: LineIndex,
    findings: OnceLock<Vec<Finding>>,
}

impl Analysis {
    pub fn of(buffer: &Buffer, workspace: &Workspace, unit: Unit) -> Self {
        let is_too_large = buffer.text.len_bytes() > MAX_FILE_BYTES;
        let text = if is_too_large {
            String::new()
        } else {
            String::from(&buffer.text)
        };
        let findings = if is_too_large {
            vec![rules::unreadable(DecodeError::TooLarge)].into()
        } else {
            OnceLock::new()
        };
        let document = workspace.document(&buffer.path, buffer.kind, text);
        Self {
            lines: document.line_index(unit),
            document,
            findings,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub state: &'a State,
    pub buffer: &'a Buffer,
    pub analysis: &'a Analysis,
}

impl<'a> Snapshot<'a> {
    pub fn document(&self) -> &'a Document {
        &self.analysis.document
    }

    pub fn map(&self) -> TextMap<'a> {
        TextMap {
            text: &self.document().text,
            lines: &self.analysis.lines,
        }
    }

    pub fn findings(&self) -> &'a [Finding] {
        self.analysis.findings.get_or_init(|| {
            let survey = Survey::is_needed(self.document()).then_some(self.buffer.survey.as_ref());
            Checker {
                workspace: &self.state.workspace,
                counter: &self.state.counter,
                hints: true,
                survey,
            }
            .check(self.document())
        })
    }

    pub fn costs(&self) -> Costs<'a> {
        let tokenizer = self
            .state
            .preferences
            .tokenizer
            .unwrap_or(self.document().settings().tokenizer);
        Costs {
            workspace: &self.state.workspace,
            counter: &self.state.counter,
            tokenizer,
        }
    }
}

#[derive(Clone, Copy)]
pub struct TextMap<'a> {
    pub text: &'a str,
    pub lines: &'a LineIndex,
}

impl TextMap<'_> {
    pub fn offset(&self, position: Position) -> usize {
        self.lines.offset(
            self.text,
            text::Position {
                line: position.line as usize,
                column: position.character as usize,
            },
        )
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
        let mut edits = edits.to_vec();
        edits.sort_by_key(|edit| edit.span);
        edits.dedup_by(|next, kept| {
            let touches = next.span.start == kept.span.end;
            if touches {
                (kept.span.end, kept.text) =
                    (next.span.end, std::mem::take(&mut kept.text) + &next.text);
            }
            touches
        });
        edits
            .into_iter()
            .map(|edit| TextEdit::new(self.range(edit.span), edit.text))
            .collect()
    }

    /// Edits of whole lines that turn the text into `new`, and leave the cursor and marks elsewhere alone.
    pub fn edits_to(&self, new: &str) -> Vec<TextEdit> {
        let diff = similar::TextDiff::configure()
            .timeout(std::time::Duration::from_millis(200))
            .diff_lines(self.text, new);
        let new_lines = LineIndex::new(new, Unit::Byte);
        let span = |lines: &LineIndex, text: &str, range: std::ops::Range<usize>| {
            let start = |line| lines.line(line).map_or(text.len(), |line| line.start);
            Span::new(start(range.start), start(range.end))
        };
        // Counting lines here, and not taking each step's own indices, keeps the edits in order.
        let (mut old_line, mut new_line, mut edits) = (0, 0, Vec::new());
        for step in diff.ops() {
            let (old_end, new_end) = (
                old_line + step.old_range().len(),
                new_line + step.new_range().len(),
            );
            if step.tag() != similar::DiffTag::Equal {
                edits.push(Edit::replace(
                    span(self.lines, self.text, old_line..old_end),
                    span(&new_lines, new, new_line..new_end).slice(new),
                ));
            }
            (old_line, new_line) = (old_end, new_end);
        }
        self.edits(&edits)
    }
}
