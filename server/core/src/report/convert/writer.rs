//! Checks each message. A sound one goes to the output, and errors go in place of the others.

use std::path::Path;
use std::sync::Arc;

use super::buffer::{Batch, DamagedLine};
use super::error::{Cause, ConvertError, Location};
use super::json::Envelope;
use super::objects::Object;
use super::output::{Converted, Output, Target};
use super::translator::{NOWHERE, Translator};
use crate::dialect::facts::Message;
use crate::document::{Context, Document, FileKind, may_hold_payload};
use crate::lint::{Checker, Finding, Tag};

pub struct Writer<'a> {
    checker: Checker<'a>,
    /// With `translator`, the project's codes. They serve for JSON, which declares none.
    context: Arc<Context>,
    translator: Translator,
    output: Output,
}

impl<'a> Writer<'a> {
    /// `empty` is a document with no text in the place of the input.
    pub fn new(checker: Checker<'a>, target: Target, empty: &Document) -> Self {
        Self {
            checker,
            context: Arc::clone(&empty.context),
            translator: Translator::of(empty),
            output: Output::new(target),
        }
    }

    pub fn take_output(&mut self) -> Vec<Converted> {
        self.output.take()
    }

    pub fn batch(&mut self, batch: &Batch) {
        let document = &batch.document;
        let translator = Translator::of(document);
        let findings = self.findings_of_batch(batch);
        let mut problems = Problems {
            batch,
            findings: &findings,
            damaged: &batch.damaged,
            last_damaged_line: 0,
        };
        for message in batch.messages() {
            let is_sound = problems.report_through(message, &mut self.output);
            if !is_sound {
                continue;
            }
            if let Err(cause) = self.output.message(&translator, document.view(message)) {
                self.output
                    .error(batch.location(message.span.start).error(cause));
            }
        }
        problems.report_rest(&mut self.output);
    }

    pub fn object(&mut self, object: Result<Object, ConvertError>) {
        let object = match object {
            Ok(object) => object,
            Err(error) => return self.output.error(error),
        };
        if let Err(cause) = self.convert_object(&object) {
            self.output.error(object.location.error(cause));
        }
    }

    fn convert_object(&mut self, object: &Object) -> Result<(), Cause> {
        let envelope: Envelope = serde_json::from_str(&object.text).map_err(Cause::Json)?;
        if envelope.dialect.is_none()
            && let Some(payloads) = self.payloads(object)
        {
            self.batch(&payloads);
            return Ok(());
        }
        let target = self.output.target;
        let dialect = match (envelope.dialect, target) {
            (Some(dialect), _) | (None, Target::Dialect(dialect, _)) => dialect,
            (None, _) => return Err(Cause::NoDialect),
        };
        target.accept(dialect).map_err(Cause::OtherDialect)?;
        let document = self
            .translator
            .message_from(dialect, &object.text, envelope)?;
        let findings = self.blocking_findings(&document);
        if let ([], [message]) = (&findings[..], &document.facts.messages[..]) {
            return self
                .output
                .message(&self.translator, document.view(message));
        }
        for finding in &findings {
            self.output.error(finding_error(finding, object.location));
        }
        Ok(())
    }

    /// The messages that an object carries in strings, as an A2A message does. `None` if it has none.
    fn payloads(&self, object: &Object) -> Option<Batch> {
        if !may_hold_payload(&object.text) {
            return None;
        }
        let text = object.text.clone();
        let context = Arc::clone(&self.context);
        let document = Document::parse(Path::new(NOWHERE), FileKind::Json, text, context);
        if document.facts.messages.is_empty() {
            return None;
        }
        Some(Batch::whole(document, object.location.line))
    }

    fn findings_of_batch(&self, batch: &Batch) -> Vec<Finding> {
        if batch.end == 0 {
            return Vec::new();
        }
        let mut findings = self.blocking_findings(&batch.document);
        findings.extend(self.checker.unread_text(&batch.document));
        findings.sort_by_key(|finding| finding.span.start);
        findings.retain(|finding| finding.span.start < batch.end);
        findings
    }

    fn blocking_findings(&self, document: &Document) -> Vec<Finding> {
        let mut findings = self.checker.errors(document);
        findings.retain(|finding| finding.has(Tag::BlocksConversion));
        findings
    }
}

/// The damaged lines and the findings of a batch that are not reported yet, each in document order.
struct Problems<'a> {
    batch: &'a Batch,
    damaged: &'a [DamagedLine],
    findings: &'a [Finding],
    last_damaged_line: usize,
}

impl Problems<'_> {
    /// Reports those before and in `message`. True if there are none in it.
    fn report_through(&mut self, message: &Message, output: &mut Output) -> bool {
        self.report_damage_through(self.batch.line_number(message.span.end), output);
        let is_whole = self.last_damaged_line < self.batch.line_number(message.span.start);
        let mut is_sound = is_whole;
        while let [finding, later @ ..] = self.findings
            && finding.span.start <= message.span.end
        {
            self.findings = later;
            let is_inside = finding.span.start >= message.span.start;
            if is_inside {
                is_sound = false;
            }
            // What is wrong with a line that was not read in full says nothing new.
            if is_whole || !is_inside {
                self.report_finding(finding, output);
            }
        }
        is_sound
    }

    fn report_rest(mut self, output: &mut Output) {
        self.report_damage_through(usize::MAX, output);
        for finding in self.findings {
            self.report_finding(finding, output);
        }
    }

    fn report_damage_through(&mut self, last_line: usize, output: &mut Output) {
        while let [line, later @ ..] = self.damaged
            && line.number <= last_line
        {
            self.damaged = later;
            self.last_damaged_line = line.number;
            let location = Location {
                line: line.number,
                column: 1,
            };
            output.error(location.error(Cause::Damaged(line.damage)));
        }
    }

    fn report_finding(&self, finding: &Finding, output: &mut Output) {
        let location = self.batch.location(finding.span.start);
        output.error(finding_error(finding, location));
    }
}

fn finding_error(finding: &Finding, location: Location) -> ConvertError {
    if !finding.has(Tag::BlocksConversion) {
        return location.error(Cause::Unread(finding.problem.clone()));
    }
    location.error(Cause::Finding {
        rule: finding.rule,
        message: finding.message(),
    })
}
