//! Findings of an earlier text, which stay on show until their slow rules have run again.

use super::finding::Finding;
use crate::base::text::Span;

#[derive(PartialEq, Eq)]
pub struct Carried {
    /// The text that they were found in.
    pub text: String,
    pub findings: Vec<Finding>,
}

/// The one part in which two texts differ.
struct Difference {
    old: Span,
    new_end: usize,
}

impl Carried {
    /// Each at its place in `text`, without those that an edit has touched.
    pub fn in_text(&self, text: &str) -> Vec<Finding> {
        if self.text == text {
            return self.findings.clone();
        }
        let difference = Difference::of(&self.text, text);
        let findings = self.findings.iter().cloned();
        findings.filter_map(|it| difference.moved(it)).collect()
    }
}

impl Difference {
    fn of(old: &str, new: &str) -> Self {
        let is_same = |(a, b): &(u8, u8)| a == b;
        let start = old.bytes().zip(new.bytes()).take_while(is_same).count();
        let [old_rest, new_rest] = [old, new].map(|text| text.bytes().skip(start).rev());
        let same_end = old_rest.zip(new_rest).take_while(is_same).count();
        Self {
            old: Span::new(start, old.len() - same_end),
            new_end: new.len() - same_end,
        }
    }

    fn moved(&self, mut finding: Finding) -> Option<Finding> {
        finding.span = self.span(finding.span)?;
        for edit in finding.fixes.iter_mut().flat_map(|fix| &mut fix.edits) {
            edit.span = self.span(edit.span)?;
        }
        if let Some(related) = finding.related.as_mut().filter(|it| it.file.is_none()) {
            related.span = self.span(related.span)?;
        }
        Some(finding)
    }

    fn span(&self, span: Span) -> Option<Span> {
        if span.meets(self.old) {
            return None;
        }
        if span.end < self.old.start {
            return Some(span);
        }
        let start = span.start - self.old.end + self.new_end;
        Some(Span::new(start, start + span.len()))
    }
}
