//! The lists, quotes and tables that are open at a place in a stretch, and whether words may be cut there.

use pulldown_cmark::TagEnd;

use super::lexicon::words;
use super::passage::Setting;
use super::prescribed;
use super::stretch::Stretch;
use crate::base::markdown::BlockKind;
use crate::base::text;

struct Container {
    tag: TagEnd,
    /// Nothing in it may be cut.
    is_closed: bool,
    /// Where the text of a list item starts.
    margin: Option<usize>,
}

pub struct Nesting<'a> {
    containers: Vec<Container>,
    /// The paragraph above the stretch, if there is one.
    above: &'a str,
    /// The paragraph or item that was passed last, until a block has taken it as its lead-in.
    lead_in: &'a str,
    /// For each column of the table, whether its title announces wording.
    wording_columns: Vec<bool>,
    column: usize,
}

impl<'a> Nesting<'a> {
    pub fn above(text: &'a str, stretch: &Stretch) -> Self {
        let above = stretch
            .above
            .filter(|above| above.kind == BlockKind::Text)
            .map_or("", |above| above.span.slice(text));
        Self {
            containers: Vec::new(),
            above,
            lead_in: "",
            wording_columns: Vec::new(),
            column: 0,
        }
    }

    pub fn enter(&mut self, tag: TagEnd) {
        let lead_in = std::mem::take(&mut self.lead_in);
        let is_closed = match tag {
            TagEnd::BlockQuote(_) | TagEnd::CodeBlock | TagEnd::HtmlBlock | TagEnd::Heading(_) => {
                true
            }
            TagEnd::List(_) | TagEnd::Paragraph | TagEnd::Table => prescribed::is_lead_in(lead_in),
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
            is_closed: is_closed || !self.is_open(),
            margin: None,
        });
    }

    pub fn leave(&mut self) {
        if self
            .containers
            .pop()
            .is_some_and(|container| container.tag == TagEnd::TableCell)
        {
            self.column += 1;
        }
    }

    /// Takes note of a paragraph, item or cell.
    pub fn pass(&mut self, written: &'a str) {
        if self.setting() != Setting::Cell {
            (self.above, self.lead_in) = (written, written);
        } else if self
            .containers
            .iter()
            .rev()
            .nth(1)
            .is_some_and(|row| row.tag == TagEnd::TableHead)
        {
            self.wording_columns.resize(self.column, false);
            self.wording_columns
                .push(text::words(written).any(announces_wording));
        }
    }

    pub fn is_open(&self) -> bool {
        self.containers
            .last()
            .is_none_or(|container| !container.is_closed)
    }

    pub fn setting(&self) -> Setting {
        match self.containers.last().map(|container| container.tag) {
            Some(TagEnd::TableCell) => Setting::Cell,
            _ if self.containers.len() > 1
                || self.above.trim_end_matches(['*', ' ']).ends_with(':') =>
            {
                Setting::Item
            }
            _ => Setting::Paragraph,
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
        || ["avoid", "instead", "write"]
            .iter()
            .any(|other| word.eq_ignore_ascii_case(other))
}
