//! The lists, quotes and tables that are open at a place in a prose block, and whether words may be
//! cut there.

use pulldown_cmark::TagEnd;

use super::block::ProseBlock;
use super::passage::PassageKind;
use crate::base::markdown::BlockKind;
use crate::base::text;
use crate::prose::lexicon::word::is_one_of;
use crate::prose::lexicon::words;

struct Container {
    tag: TagEnd,
    /// Nothing in it may be cut.
    is_verbatim: bool,
    /// Where the text of a list item starts.
    margin: Option<usize>,
}

pub struct Nesting<'a> {
    containers: Vec<Container>,
    /// The paragraph above, if there is one.
    above: &'a str,
    /// The paragraph or item that was passed last, until a block has taken it as its lead-in.
    lead_in: &'a str,
    /// Whether a paragraph announces that wording follows it.
    is_lead_in: fn(&str) -> bool,
    /// For each column of the table, whether its title announces wording.
    wording_columns: Vec<bool>,
    column: usize,
}

impl<'a> Nesting<'a> {
    pub fn new(text: &'a str, block: &ProseBlock, is_lead_in: fn(&str) -> bool) -> Self {
        let above = match block.above {
            Some(above) if above.kind == BlockKind::Text => above.span.slice(text),
            _ => "",
        };
        Self {
            containers: Vec::new(),
            above,
            lead_in: "",
            is_lead_in,
            wording_columns: Vec::new(),
            column: 0,
        }
    }

    pub fn enter(&mut self, tag: TagEnd) {
        let lead_in = std::mem::take(&mut self.lead_in);
        let is_verbatim = match tag {
            TagEnd::BlockQuote(_) | TagEnd::CodeBlock | TagEnd::HtmlBlock | TagEnd::Heading(_) => {
                true
            }
            TagEnd::List(_) | TagEnd::Paragraph | TagEnd::Table => (self.is_lead_in)(lead_in),
            TagEnd::TableCell => self.wording_columns.get(self.column) == Some(&true),
            _ => false,
        };
        match tag {
            TagEnd::Table => self.wording_columns.clear(),
            TagEnd::TableHead | TagEnd::TableRow => self.column = 0,
            _ => {}
        }
        self.containers.push(Container {
            tag,
            is_verbatim: is_verbatim || !self.may_cut(),
            margin: None,
        });
    }

    pub fn leave(&mut self) {
        let left = self.containers.pop();
        if left.is_some_and(|container| container.tag == TagEnd::TableCell) {
            self.column += 1;
        }
    }

    /// Takes note of a paragraph, item or cell.
    pub fn pass(&mut self, written: &'a str) {
        if self.passage_kind() != PassageKind::Cell {
            self.above = written;
            self.lead_in = written;
        } else if self.is_in_table_head() {
            self.wording_columns.resize(self.column, false);
            self.wording_columns
                .push(text::words(written).any(announces_wording));
        }
    }

    fn is_in_table_head(&self) -> bool {
        matches!(&self.containers[..], [.., row, _cell] if row.tag == TagEnd::TableHead)
    }

    pub fn may_cut(&self) -> bool {
        self.containers
            .last()
            .is_none_or(|container| !container.is_verbatim)
    }

    pub fn passage_kind(&self) -> PassageKind {
        let innermost = self.containers.last();
        if innermost.is_some_and(|container| container.tag == TagEnd::TableCell) {
            return PassageKind::Cell;
        }
        let is_nested = self.containers.len() > 1;
        let is_introduced = self.above.trim_end_matches(['*', ' ']).ends_with(':');
        if is_nested || is_introduced {
            PassageKind::Item
        } else {
            PassageKind::Paragraph
        }
    }

    /// Where lines start here. The first text of a list item, at `column`, sets that for the item.
    pub fn margin(&mut self, column: usize) -> usize {
        let item = self
            .containers
            .iter_mut()
            .rev()
            .take(2)
            .find(|container| container.tag == TagEnd::Item);
        item.map_or(0, |item| *item.margin.get_or_insert(column))
    }
}

/// As a word in the title of a column.
fn announces_wording(word: &str) -> bool {
    let lists = words();
    lists.payload.has(word)
        || lists.wording.has(word)
        || lists.wording_titles.has(word)
        || lists.speech.has(word)
        || is_one_of(word, &["avoid", "instead", "write"])
}
