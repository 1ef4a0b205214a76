//! A text as the parts that copies of it share: sentences, list items, table rows, headings and code.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Document;
use crate::base::markdown::{Block, BlockKind};
use crate::base::text::{Span, line_start};

#[derive(Clone, Copy)]
pub struct Statement {
    pub span: Span,
    /// The same however its lines are wrapped, and whatever is in bold.
    pub hash: u64,
    /// Those with a letter.
    pub words: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fences {
    Whole,
    ByLine,
}

struct Statements<'a> {
    text: &'a str,
    done: Vec<Statement>,
    open: Option<Statement>,
}

impl Document {
    /// Front matter and comments have none.
    pub fn statements(&self, fences: Fences) -> Vec<Statement> {
        let mut statements = Statements {
            text: &self.text,
            done: Vec::new(),
            open: None,
        };
        for block in &self.outline.blocks {
            statements.add_block(block, self.outline.lines_of(block), fences);
        }
        statements.done
    }
}

impl Statements<'_> {
    fn add_block(&mut self, block: &Block, lines: &[Span], fences: Fences) {
        for line in lines {
            let stands_alone = match block.kind {
                BlockKind::FrontMatter | BlockKind::Comment => return,
                BlockKind::Fence { .. } => fences == Fences::ByLine,
                BlockKind::Heading | BlockKind::Text => self.starts_item_or_row(*line),
            };
            if stands_alone {
                self.close();
            }
            for word in line.slice(self.text).split_whitespace() {
                self.add_word(word);
                if block.kind == BlockKind::Text && ends_sentence(word) {
                    self.close();
                }
            }
        }
        self.close();
    }

    /// `line` has lost its list marker.
    fn starts_item_or_row(&self, line: Span) -> bool {
        let prefix = &self.text[line_start(self.text, line.start)..line.start];
        prefix.contains(|c: char| !c.is_whitespace() && c != '>')
            || line.slice(self.text).trim_start().starts_with('|')
    }

    fn add_word(&mut self, word: &str) {
        let span = Span::of(self.text, word);
        let statement = self.open.get_or_insert(Statement {
            span,
            hash: 0,
            words: 0,
        });
        statement.span.end = span.end;
        statement.words += usize::from(word.contains(char::is_alphabetic));
        // The marks of a heading and of a table's rule come in any number.
        if word
            .bytes()
            .all(|byte| matches!(byte, b'#' | b'|' | b'-' | b':'))
        {
            return;
        }
        let plain = word.contains('*').then(|| word.replace("**", ""));
        statement.hash =
            xxh3_64_with_seed(plain.as_deref().unwrap_or(word).as_bytes(), statement.hash);
    }

    fn close(&mut self) {
        self.done.extend(self.open.take());
    }
}

fn ends_sentence(word: &str) -> bool {
    let bare = word.trim_end_matches(['*', ')', '"']);
    bare.ends_with(['.', '!', '?', '。'])
}
