//! Sentences, list items, headings and table rows, and how they hang together.

use std::ops::Range;

use super::paragraphs::{Form, Paragraph};
use crate::prose::compare::Place;
use crate::prose::lexicon::Senses;

pub struct Statement {
    pub place: Place,
    pub form: Form,
    /// Its part of `Side::words`.
    pub words: Range<usize>,
    /// The same however its lines are wrapped, and whatever is in bold.
    pub hash: u64,
    /// The statement that introduces its list or table, or else its heading.
    pub lead_in: Option<usize>,
    pub step: Option<Step>,
    /// The senses of those of its words that name nothing.
    pub markers: Senses,
    /// The text around it prescribes its wording.
    pub is_wording: bool,
}

/// The first statement of an item in a numbered list.
#[derive(Clone, Copy)]
pub struct Step {
    /// The first statement of the item before it.
    pub previous: Option<usize>,
}

/// The headings, introductions and list items that are open at a place in a document.
#[derive(Default)]
pub struct Nesting {
    heading: Option<usize>,
    /// The last sentence of the prose above, or the head of a table.
    introduction: Option<usize>,
    items: Vec<OpenItem>,
    last_form: Option<Form>,
}

struct OpenItem {
    indent: usize,
    form: Form,
    statements: Range<usize>,
}

impl Nesting {
    /// The lead-in and the step of `paragraph`, which comes next.
    pub fn enter(&mut self, paragraph: &Paragraph) -> (Option<usize>, Option<Step>) {
        let mut sibling = None;
        while let Some(closed) = self.items.pop_if(|it| it.indent >= paragraph.indent) {
            sibling = Some(closed);
        }
        let parent = self.items.last().map(|it| it.statements.end - 1);
        let lead_in = match paragraph.form {
            Form::Heading => None,
            Form::Item | Form::NumberedItem | Form::Row => {
                parent.or(self.introduction).or(self.heading)
            }
            _ => parent.or(self.heading),
        };
        let previous = sibling.filter(|it| it.form == Form::NumberedItem);
        let step = (paragraph.form == Form::NumberedItem).then(|| Step {
            previous: previous.map(|it| it.statements.start),
        });
        (lead_in, step)
    }

    /// Takes note of the `statements` that `paragraph` has. `introduces` if it ends in a colon.
    pub fn leave(&mut self, paragraph: &Paragraph, statements: Range<usize>, introduces: bool) {
        let Some(last) = statements.clone().last() else {
            return;
        };
        match paragraph.form {
            Form::Heading => {
                self.heading = Some(last);
                self.introduction = None;
            }
            Form::Item | Form::NumberedItem => self.items.push(OpenItem {
                indent: paragraph.indent,
                form: paragraph.form,
                statements,
            }),
            Form::Row if self.last_form != Some(Form::Row) => self.introduction = Some(last),
            Form::Prose if self.items.is_empty() => self.introduction = introduces.then_some(last),
            _ => {}
        }
        self.last_form = Some(paragraph.form);
    }
}
