//! The words for when agents load a document, and for its share of what they start with.

use crate::document::Document;
use crate::ide::start::{Share, Standing, Start};
use crate::workspace::agents::{Entry, When};
use crate::workspace::cost::Costs;

/// How one agent loads the document.
pub struct Load<'a> {
    start: &'a Start,
    standing: &'a Standing,
    /// `None` if it is no part of the start.
    share: Option<Share>,
}

/// One for each agent that knows the document.
pub fn loads<'a>(starts: &'a [Start], document: &Document, costs: Costs) -> Vec<Load<'a>> {
    let mut loads = Vec::new();
    for start in starts {
        if let Some(standing) = start.standing(document) {
            let is_paid = standing.when.is_in_start();
            let share = is_paid.then(|| start.share(standing, document, costs));
            loads.push(Load {
                start,
                standing,
                share,
            });
        }
    }
    loads
}

/// Endings for the first line's hint, longest first. The agent that loads the file earliest decides.
pub fn endings(loads: &[Load]) -> Vec<String> {
    let Some(earliest) = loads.iter().map(|load| load.standing.when).min() else {
        return Vec::new();
    };
    match (earliest, percentages(loads)) {
        (When::Start, Some(share)) => vec![format!("at start, {share}"), format!("start {share}")],
        (When::Start, None) => vec!["at start".into()],
        (When::Listed, _) => vec!["later, when used".into(), "later".into()],
        (When::Later, _) => vec!["later".into()],
        (When::Never, _) => vec!["never loaded".into(), "never".into()],
    }
}

/// "67%", or "20–85%" where agents differ.
fn percentages(loads: &[Load]) -> Option<String> {
    let mut percents = Vec::new();
    for load in loads.iter().filter(|it| it.standing.when == When::Start) {
        percents.push(load.share.as_ref()?.percent()?);
    }
    let least = *percents.iter().min()?;
    let most = *percents.iter().max()?;
    if least == most {
        return Some(percentage(most));
    }
    Some(format!("{}–{most}%", percentage(least).replace('%', "")))
}

fn percentage(percent: usize) -> String {
    if percent == 0 {
        return "<1%".into();
    }
    format!("{percent}%")
}

impl Load<'_> {
    /// What the agent is sent with every request, if that holds the description.
    pub fn described_entry(&self) -> Option<&Entry> {
        self.standing
            .entry
            .as_ref()
            .filter(|it| it.has_description())
    }

    /// A paragraph for a tooltip.
    pub fn explanation(&self, costs: Costs) -> String {
        let Standing { when, reason, .. } = self.standing;
        let agent = self.start.agent;
        let figures = self.figures(costs).unwrap_or_default();
        match when {
            When::Start => format!("{agent} loads it at the start ({reason}): {figures}."),
            When::Listed => {
                format!("{agent} starts with {reason}: {figures}. It loads the rest on use.")
            }
            When::Later => format!("{agent} loads it later: {reason}."),
            When::Never => format!("{agent} never loads it: {reason}."),
        }
    }

    /// "≈1,480 of ≈2,210 claude tokens with its imports, 67%"
    fn figures(&self, costs: Costs) -> Option<String> {
        let share = self.share.as_ref()?;
        let meter = self.start.meter(costs);
        let at_least = if share.is_whole { "" } else { "at least " };
        let (part, total) = (meter.show(share.tokens), meter.show(share.total));
        let tokenizer = meter.costs.tokenizer;
        let mut figures = format!("{part} of {at_least}{total} {tokenizer} tokens");
        if share.has_imports {
            figures += " with its imports";
        }
        if let Some(percent) = share.percent() {
            figures += &format!(", {}", percentage(percent));
        }
        Some(figures)
    }
}
