//! Inlay hints. Ordinary Markdown gets none.

use serde::Deserialize;

use super::budget::Total;
use crate::base::text::{Edit, Span};
use crate::dialect::facts::Usage;
use crate::document::Document;
use crate::lint::Finding;
use crate::workspace::cost::{self, Costs};

/// VS Code cuts off the hints of a line after this many characters in all.
const ROOM_ON_A_LINE: usize = 43;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default)]
pub struct HintSettings {
    pub messages: bool,
    pub sections: bool,
    pub total: bool,
    pub filler: bool,
    pub meanings: bool,
}

impl Default for HintSettings {
    fn default() -> Self {
        Self {
            messages: true,
            sections: true,
            total: true,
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
) -> Vec<Hint> {
    let tokenizer = costs.tokenizer;
    let method = if tokenizer.is_exact() {
        format!("counted with {tokenizer}")
    } else {
        format!("estimated for {tokenizer} from cl100k")
    };
    let hint = |offset, label, what: &str| Hint {
        offset,
        label,
        tooltip: format!("{what}, {method}"),
        edits: Vec::new(),
    };
    let end_of = |line: Span| {
        Some(line.start + document.slice(line).trim_end().len()).filter(|end| range.touches(*end))
    };
    let mut hints = Vec::new();

    let first_line = document
        .outline
        .lines
        .first()
        .filter(|_| switches.total && document.is_prompt && !document.text.trim().is_empty());
    let total = first_line
        .and_then(|line| end_of(*line))
        .map(|end| (end, costs.total(document)));
    if switches.sections && document.is_prompt {
        for (heading, section) in document
            .outline
            .headings
            .iter()
            .zip(cost::sections(document))
        {
            let Some(end) = end_of(heading.line) else {
                continue;
            };
            // A title over the whole file leaves its line to the total.
            if total.as_ref().is_none_or(|(at, _)| *at != end) || section.end < document.text.len()
            {
                hints.push(hint(
                    end,
                    costs.label(costs.text(document.slice(section))),
                    "This section with its subsections",
                ));
            }
        }
    }
    for message in document.facts.messages.iter().filter(|_| switches.messages) {
        let Some(end) = end_of(message.first_line()) else {
            continue;
        };
        let mut counted = hint(
            end,
            costs.label(costs.message(document, message)),
            "This message",
        );
        if let Some(sum) = message.fetches {
            counted.label += &format!(", loads ≈{sum}");
            counted.tooltip += ". What it loads is the sum of the sizes that the index states.";
        }
        hints.push(counted);
    }
    for finding in findings
        .iter()
        .filter(|finding| switches.filler && range.touches(finding.span.end))
    {
        let (Some(saving @ 1..), Some(fix)) = (finding.saving, finding.fixes.first()) else {
            continue;
        };
        let tooltip = format!(
            "{}: saves {}, counted with {}",
            fix.title,
            crate::base::text::plural(saving, "token"),
            document.settings().tokenizer.exact()
        );
        hints.push(Hint {
            offset: finding.span.end,
            label: format!("−{saving}"),
            tooltip,
            edits: fix.edits.clone(),
        });
    }
    if switches.meanings {
        let codes = document
            .all_codes()
            .filter(|code| code.usage != Usage::Definition && range.touches(code.span.end));
        hints.extend(codes.filter_map(|code| {
            let entry = code
                .entry
                .as_ref()
                .filter(|entry| cost::Price::applies_to(entry.kind))?;
            let tooltip = cost::Price::of(entry, tokenizer).verdict();
            let says_more = !entry
                .meaning
                .eq_ignore_ascii_case(document.slice(code.span));
            says_more.then(|| Hint {
                offset: code.span.end,
                label: entry.meaning.chars().take(40).collect(),
                tooltip,
                edits: Vec::new(),
            })
        }));
    }
    if let Some((end, total)) = total {
        let label = fitted(&total, end, &hints, costs);
        hints.push(hint(
            end,
            label,
            &format!("This file as an agent loads it: {}", total.label),
        ));
    }
    hints.sort_by_key(|hint| hint.offset);
    hints
}

/// The longest wording of the total that fits beside the `others` on the first line, which ends at `end`.
fn fitted(total: &Total, end: usize, others: &[Hint], costs: Costs) -> String {
    let on_the_line = || others.iter().filter(|hint| hint.offset <= end);
    let prefix = if on_the_line().any(|hint| hint.offset == end) {
        "· file: "
    } else {
        ""
    };
    let taken: usize = on_the_line().map(|hint| hint.label.chars().count()).sum();
    let mut label = String::new();
    for wording in total.short_labels(costs) {
        label = format!("{prefix}{wording}");
        if taken + label.chars().count() <= ROOM_ON_A_LINE {
            break;
        }
    }
    label
}
