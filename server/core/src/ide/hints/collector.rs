//! Which hints a document gets, and where they stand.

use serde::Deserialize;

use super::loading::{self, Load};
use crate::base::text::{Edit, Span, plural};
use crate::dialect::facts::Usage;
use crate::document::Document;
use crate::document::front_matter::description_line;
use crate::ide::start::Start;
use crate::lint::Finding;
use crate::workspace::cost::{Costs, Price, Total};

/// VS Code cuts off the hints of a line after this many characters in all.
const MAX_CHARS_ON_A_LINE: usize = 43;
const MAX_MEANING_CHARS: usize = 40;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default)]
pub struct HintSettings {
    pub messages: bool,
    pub sections: bool,
    pub total: bool,
    pub start: bool,
    pub filler: bool,
    pub meanings: bool,
}

impl Default for HintSettings {
    fn default() -> Self {
        Self {
            messages: true,
            sections: true,
            total: true,
            start: true,
            filler: true,
            meanings: false,
        }
    }
}

pub struct Hint {
    pub offset: usize,
    pub label: String,
    pub tooltip: String,
    pub edits: Vec<Edit>,
}

/// The hints within `range`, in order. `findings` are the document's own.
pub fn hints(
    document: &Document,
    findings: &[Finding],
    range: Span,
    switches: HintSettings,
    costs: Costs,
    starts: &[Start],
) -> Vec<Hint> {
    let starts = if switches.start { starts } else { &[] };
    let mut collector = Collector {
        document,
        range,
        costs,
        loads: loading::loads(starts, document, costs),
        hints: Vec::new(),
    };
    let total_offset = if switches.total {
        collector.total_offset()
    } else {
        None
    };
    if switches.sections && collector.is_prompt() {
        collector.add_sections(total_offset);
    }
    if switches.messages {
        collector.add_messages();
        collector.add_templates();
    }
    if switches.filler {
        collector.add_savings(findings);
    }
    if switches.meanings {
        collector.add_meanings();
    }
    collector.add_description();
    // Last, since its wording depends on the room that the others leave.
    if let Some(offset) = total_offset {
        collector.add_total(offset);
    }
    let mut hints = collector.hints;
    hints.sort_by_key(|hint| hint.offset);
    hints
}

struct Collector<'a> {
    document: &'a Document,
    range: Span,
    costs: Costs<'a>,
    loads: Vec<Load<'a>>,
    hints: Vec<Hint>,
}

impl Collector<'_> {
    /// An ordinary file is one too if an agent imports it.
    fn is_prompt(&self) -> bool {
        self.document.is_prompt || !self.loads.is_empty()
    }

    fn add_sections(&mut self, total_offset: Option<usize>) {
        let document = self.document;
        for section in document.sections() {
            let Some(offset) = self.visible_end(section.line) else {
                continue;
            };
            // A title over the whole file leaves its line to the total.
            if total_offset == Some(offset) && section.span.end == document.text.len() {
                continue;
            }
            let label = self
                .costs
                .label(self.costs.text(document.slice(section.span)));
            let hint = self.count_hint(offset, label, "This section with its subsections");
            self.hints.push(hint);
        }
    }

    fn add_messages(&mut self) {
        for message in &self.document.facts.messages {
            let Some(offset) = self.visible_end(message.first_line()) else {
                continue;
            };
            let label = self.costs.label(self.costs.message(self.document, message));
            let mut hint = self.count_hint(offset, label, "This message");
            if let Some(sum) = self.document.facts.fetched_sizes.get(&message.span.start) {
                hint.label += &format!(", loads ≈{sum}");
                hint.tooltip += ". What it loads is the sum of the sizes that the index states.";
            }
            self.hints.push(hint);
        }
    }

    fn add_templates(&mut self) {
        for template in &self.document.templates {
            if let Some(format) = &template.format
                && let Some(offset) = self.visible_end(template.comment)
            {
                let label = self.costs.label(self.costs.text(&format.template));
                let hint = self.count_hint(offset, label, "The template below");
                self.hints.push(hint);
            }
        }
    }

    /// What the fix of each finding saves. The hint carries that fix.
    fn add_savings(&mut self, findings: &[Finding]) {
        let tokenizer = self.document.settings().tokenizer.exact();
        for finding in findings {
            let saving = finding.saving.unwrap_or(0);
            if saving == 0 || !self.range.touches(finding.span.end) {
                continue;
            }
            let Some(fix) = finding.fixes.first() else {
                continue;
            };
            let tokens = plural(saving, "token");
            self.hints.push(Hint {
                offset: finding.span.end,
                label: format!("−{saving}"),
                tooltip: format!("{}: saves {tokens}, counted with {tokenizer}", fix.title),
                edits: fix.edits.clone(),
            });
        }
    }

    fn add_meanings(&mut self) {
        for code in self.document.all_codes() {
            if code.usage == Usage::Definition || !self.range.touches(code.span.end) {
                continue;
            }
            let Some(entry) = &code.entry else {
                continue;
            };
            let written = self.document.slice(code.span);
            if !Price::applies_to(entry) || entry.meaning.eq_ignore_ascii_case(written) {
                continue;
            }
            self.hints.push(Hint {
                offset: code.span.end,
                label: entry.meaning.chars().take(MAX_MEANING_CHARS).collect(),
                tooltip: Price::of(entry, self.costs.tokenizer).verdict(),
                edits: Vec::new(),
            });
        }
    }

    fn add_description(&mut self) {
        let Some(entry) = self.loads.iter().find_map(Load::described_entry) else {
            return;
        };
        let line = description_line(&self.document.text);
        let Some(offset) = line.and_then(|line| self.visible_end(line)) else {
            return;
        };
        let tokens = self.costs.text(&entry.text(self.document));
        let label = format!("{} on every request", self.costs.label(tokens));
        let hint = self.count_hint(offset, label, "This file's entry in an agent's list");
        self.push_explained(hint);
    }

    /// Where the file's total stands, if it has one and that is in range.
    fn total_offset(&self) -> Option<usize> {
        let document = self.document;
        if !self.is_prompt() || document.text.trim().is_empty() {
            return None;
        }
        self.visible_end(*document.outline.lines.first()?)
    }

    fn add_total(&mut self, offset: usize) {
        let total = self.costs.total(self.document);
        let label = self.fitting_label(&total, offset);
        let subject = format!("This file as an agent loads it: {}", total.label);
        let hint = self.count_hint(offset, label, &subject);
        self.push_explained(hint);
    }

    /// Its tooltip also says how each agent loads the file.
    fn push_explained(&mut self, mut hint: Hint) {
        for load in &self.loads {
            hint.tooltip += &format!("\n\n{}", load.explanation(self.costs));
        }
        self.hints.push(hint);
    }

    /// Best first. An exceeded budget matters most, and then when the file is loaded. The tooltip has
    /// the rest.
    fn total_wordings(&self, total: &Total) -> Vec<String> {
        let totals = total.short_labels(self.costs);
        let endings = loading::endings(&self.loads);
        let mut wordings = Vec::new();
        for ending in &endings {
            wordings.extend(totals.iter().map(|total| format!("{total} · {ending}")));
        }
        if !total.is_over_budget() {
            wordings.extend(endings);
        }
        wordings.extend(totals);
        wordings
    }

    /// The best wording that fits beside the other hints on the first line, or else the last.
    fn fitting_label(&self, total: &Total, line_end: usize) -> String {
        let mut prefix = "";
        let mut chars_taken = 0;
        for hint in self.hints.iter().filter(|hint| hint.offset <= line_end) {
            chars_taken += hint.label.chars().count();
            if hint.offset == line_end {
                prefix = "· file: ";
            }
        }
        let mut label = String::new();
        for wording in self.total_wordings(total) {
            label = format!("{prefix}{wording}");
            if chars_taken + label.chars().count() <= MAX_CHARS_ON_A_LINE {
                break;
            }
        }
        label
    }

    /// The end of the text on `line`, if that is in range.
    fn visible_end(&self, line: Span) -> Option<usize> {
        let end = line.start + self.document.slice(line).trim_end().len();
        self.range.touches(end).then_some(end)
    }

    /// A hint that shows a number of tokens. `subject` says what was counted.
    fn count_hint(&self, offset: usize, label: String, subject: &str) -> Hint {
        let tokenizer = self.costs.tokenizer;
        let tooltip = if tokenizer.is_exact() {
            format!("{subject}, counted with {tokenizer}")
        } else {
            format!("{subject}, estimated for {tokenizer} from cl100k")
        };
        Hint {
            offset,
            label,
            tooltip,
            edits: Vec::new(),
        }
    }
}
