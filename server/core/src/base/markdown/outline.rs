//! The result of a scan, and how to look things up in it.

use super::block::Block;
use super::heading::Heading;
use super::scanner::BlockScanner;
use crate::base::text::Span;

/// A text as blocks of lines.
#[derive(Debug, Default)]
pub struct Outline {
    /// Every line, without its quote marks and the marker or indentation of its list item.
    pub lines: Vec<Span>,
    pub blocks: Vec<Block>,
    pub headings: Vec<Heading>,
}

impl Outline {
    /// Reads `lines`, which are spans of `text`: a whole file's, or those inside a `markdown` fence.
    pub fn read(text: &str, mut lines: Vec<Span>) -> Self {
        let (blocks, headings) = BlockScanner::new(text, &mut lines).scan();
        Self {
            lines,
            blocks,
            headings,
        }
    }

    pub fn lines_of(&self, block: &Block) -> &[Span] {
        &self.lines[block.lines.clone()]
    }

    pub fn block_at(&self, offset: usize) -> Option<&Block> {
        let index = self.blocks.partition_point(|block| block.span.end < offset);
        let block = self.blocks.get(index)?;
        block.span.touches(offset).then_some(block)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::markdown::BlockKind;
    use crate::base::text;

    fn fences(text: &str) -> Vec<(&str, Vec<&str>)> {
        let outline = Outline::read(text, text::lines(text).collect());
        let fence = |block: &Block| match block.kind {
            BlockKind::Fence { label } => Some((
                label.slice(text),
                outline
                    .lines_of(block)
                    .iter()
                    .map(|line| line.slice(text))
                    .collect(),
            )),
            _ => None,
        };
        outline.blocks.iter().filter_map(fence).collect()
    }

    #[test]
    fn fences_lose_their_prefixes() {
        assert_eq!(
            fences("> 1. ```a title\n>    x\n>      y\n>    ```"),
            [("a", vec!["x", "  y"])]
        );
        assert_eq!(
            fences("<example>\n      ~~~b\n      x\n      ~~~\n</example>"),
            [("b", vec!["x"])]
        );
    }

    #[test]
    fn a_fence_ends_with_its_quote_and_holds_shorter_marks() {
        assert_eq!(fences("> ```\n> x\nafter"), [("", vec!["x"])]);
        assert_eq!(
            fences("````md\n```a\n```\n````"),
            [("md", vec!["```a", "```"])]
        );
    }

    #[test]
    fn inline_code_and_comments_open_no_fence() {
        assert_eq!(fences("```a``` b\n<!--\n```\n-->"), []);
    }
}
