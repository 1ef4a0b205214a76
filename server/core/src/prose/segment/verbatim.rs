//! Regions that have to stay verbatim and run over blank lines: `<example>`, `"""`, a long quotation.

use crate::base::markdown::{Block, BlockKind, Outline};
use crate::prose::lexicon::word::bare;
use crate::prose::lexicon::words;

/// Follows such regions through the blocks of a document.
#[derive(Default)]
pub struct VerbatimRegions {
    /// What ends the open region.
    closer: Option<String>,
}

impl VerbatimRegions {
    pub fn is_open(&self) -> bool {
        self.closer.is_some()
    }

    /// Moves past `block`. True if a region opens in it.
    pub fn advance(&mut self, text: &str, outline: &Outline, block: &Block) -> bool {
        if block.kind != BlockKind::Text {
            return false;
        }
        let mut has_opened = false;
        for (index, line) in outline.lines_of(block).iter().enumerate() {
            let line = line.slice(text).trim_start();
            if let Some(closer) = &self.closer {
                if line.contains(closer.as_str()) {
                    self.closer = None;
                }
                continue;
            }
            let mut closer = markup_closer(line);
            if closer.is_none() && index == 0 {
                closer = quotation_closer(line, block.span.slice(text));
            }
            if let Some(closer) = closer {
                has_opened = true;
                let after_opener = &line[line.ceil_char_boundary(1)..];
                if !after_opener.contains(&closer) {
                    self.closer = Some(closer);
                }
            }
        }
        has_opened
    }
}

/// What closes the tag, template or triple quote that `line` starts with.
fn markup_closer(line: &str) -> Option<String> {
    let closer = match line.chars().next()? {
        '<' if line.starts_with("<%") => "%>",
        '<' => return sample_tag_closer(&line[1..]),
        '"' if line.starts_with("\"\"\"") => "\"\"\"",
        '\'' if line.starts_with("'''") => "'''",
        '$' if line.starts_with("$$") => "$$",
        '{' if line.starts_with("{#") => "#}",
        '{' if line.starts_with("{%") && line.contains(" raw ") => "endraw",
        '{' if line.starts_with("{%") => "%}",
        '{' if line.starts_with("{{") => "}}",
        _ => return None,
    };
    Some(closer.to_owned())
}

/// `</good_example` for `good_example>`. Other tags hold ordinary prose.
fn sample_tag_closer(tag: &str) -> Option<String> {
    let name = tag.split(['>', ' ']).next()?;
    if !name.starts_with(char::is_alphabetic) {
        return None;
    }
    let noun = name.split(['_', '-']).next_back()?;
    let is_sample = noun.len() > 1 && words().payload.has(bare(noun));
    is_sample.then(|| format!("</{name}"))
}

/// The closing mark, if `block` starts with a quotation that it does not close.
fn quotation_closer(first_line: &str, block: &str) -> Option<String> {
    match first_line.chars().next()? {
        '"' if block.matches('"').count() == 1 => Some("\"".to_owned()),
        '“' if !block.contains('”') => Some("”".to_owned()),
        _ => None,
    }
}
