//! Blocks that read as a template, and have no comment that declares them.

use rustc_hash::FxHashSet;

use super::Document;
use super::directives::block_from;
use super::regions::{is_plain_label, is_taken_label};
use crate::base::markdown::{Block, BlockKind};
use crate::base::text::{Edit, Span, is_capitals, line_break_at, words};
use crate::dialect::team::declaration::{self, Declared, Source};
use crate::schema::{Dialect, Part};

/// A longer block is a document, and no message.
const MAX_TEMPLATE_LINES: usize = 80;
const MAX_NAME_WORDS: usize = 4;

pub struct Undeclared {
    pub block: Span,
    /// A name that no format has yet.
    pub name: String,
    /// Its marker, or its first field with a set of values.
    pub sample: String,
    /// It has a marker or a set of values in capitals, as few other blocks do.
    pub is_likely: bool,
}

impl Undeclared {
    /// Adds the comment above the block, in its list or quote if it stands in one.
    pub fn edit(&self, text: &str) -> Edit {
        let first_line = self.block.slice(text);
        let is_margin = |c: char| matches!(c, ' ' | '\t' | '>');
        let margin =
            &first_line[..first_line.len() - first_line.trim_start_matches(is_margin).len()];
        let line_break = line_break_at(text, self.block.start);
        let comment = format!("{margin}<!-- liacl:format {} -->{line_break}", self.name);
        Edit::insert(self.block.start, comment)
    }
}

impl Document {
    pub fn undeclared_templates(&self) -> Vec<Undeclared> {
        let mut found: Vec<Undeclared> = Vec::new();
        let mut names = FxHashSet::default();
        let mut done = 0;
        for block in &self.outline.blocks {
            if block.span.start < done {
                continue;
            }
            let extent = block_from(&self.text, &self.outline, block);
            done = extent.end;
            found.extend(self.undeclared(block, extent, &names));
            names.extend(found.last().map(|it| it.name.clone()));
        }
        found
    }

    pub fn undeclared_template_at(&self, offset: usize) -> Option<Undeclared> {
        let block = self.outline.block_at(offset)?;
        let extent = block_from(&self.text, &self.outline, block);
        self.undeclared(block, extent, &FxHashSet::default())
    }

    fn undeclared(
        &self,
        first: &Block,
        block: Span,
        taken: &FxHashSet<String>,
    ) -> Option<Undeclared> {
        let may_be_template = match first.kind {
            BlockKind::Fence { label } => {
                let label = self.slice(label);
                is_plain_label(label) || ["xml", "yaml", Dialect::Liacl.id()].contains(&label)
            }
            kind => kind == BlockKind::Text,
        };
        let lines = self.template_lines(block);
        if !may_be_template
            || lines.len() > MAX_TEMPLATE_LINES
            || self.in_template(block)
            || self.in_card(block)
        {
            return None;
        }
        let source = Source {
            text: &self.text,
            path: &self.path,
            identity: &self.identity,
            name: "",
        };
        let declared = declaration::read(&lines, source);
        let liacl_type = declaration::liacl_type(&lines);
        let is_known = self.team_message_in(block).is_some()
            || liacl_type.is_some_and(|name| self.scope.formats.of_type(name).is_some());
        let evidence = Evidence::of(&declared);
        let sample = evidence.sample().filter(|_| !is_known)?;
        let name = match liacl_type {
            Some(name) => is_capitals(name).then(|| name.into())?,
            None => self.free_name(evidence.marker, taken),
        };
        Some(Undeclared {
            block,
            name,
            sample,
            is_likely: evidence.is_likely() && declared.errors.is_empty(),
        })
    }

    /// After its marker, or else after the agent whose file this is.
    fn free_name(&self, marker: Option<&Part>, taken: &FxHashSet<String>) -> String {
        let base = match (marker, self.context.agent_of(&self.path, &self.text)) {
            (Some(marker), _) => slug(&marker.entry.code),
            (None, Some(agent)) => format!("{}-report", slug(&agent)),
            (None, None) => "report".into(),
        };
        let is_free = |name: &String| {
            !is_taken_label(name)
                && !taken.contains(name)
                && self.scope.formats.named(name).is_empty()
        };
        let numbered = (taken.len() + 2..).map(|number| format!("{base}-{number}"));
        let mut names = [base.clone()].into_iter().chain(numbered);
        names.find(is_free).unwrap_or_default()
    }
}

fn slug(title: &str) -> String {
    let title = title.to_lowercase().replace('_', " ");
    let words: Vec<&str> = words(&title).take(MAX_NAME_WORDS).collect();
    words.join("-")
}

/// What makes some lines a template and not a list of facts.
struct Evidence<'a> {
    /// One in capitals that leads them.
    marker: Option<&'a Part>,
    set: Option<&'a Part>,
    placeholders: Vec<&'a Part>,
}

impl<'a> Evidence<'a> {
    fn of(declared: &'a Declared) -> Self {
        let parts = || declared.parts.all().iter().map(AsRef::as_ref);
        let is_loud =
            |part: &&Part| part.is_marker() && !part.entry.code.contains(char::is_lowercase);
        Self {
            marker: parts().next().filter(is_loud),
            set: parts().find(|part| !part.values().is_empty()),
            placeholders: parts().filter(|part| part.placeholder.is_some()).collect(),
        }
    }

    /// `None` if they are no template.
    fn sample(&self) -> Option<String> {
        match (self.marker, self.set, &self.placeholders[..]) {
            (Some(marker), Some(_), _) | (Some(marker), _, [_, ..]) => Some(marker.title().into()),
            (_, Some(field), _) => {
                let values: Vec<&str> = field.values().iter().map(|it| it.code.as_str()).collect();
                Some(format!("{}: {}", field.entry.code, values.join(" | ")))
            }
            (_, _, [first, _, ..]) => Some(format!("{}: …", first.entry.code)),
            _ => None,
        }
    }

    fn is_likely(&self) -> bool {
        let is_loud = |field: &Part| {
            field
                .values()
                .iter()
                .all(|it| is_capitals(&it.code.replace(' ', "_")))
        };
        // A bare title in capitals more often heads a screen that is shown to a person.
        let has_sign = |marker: &Part| marker.title().starts_with(['#', '-', '=', '[', '<', '*']);
        self.marker.is_some_and(has_sign) || self.set.is_some_and(is_loud)
    }
}
