//! Sound messages in the form that was asked for, and faults in place of the others.

use std::sync::Arc;

use super::json::Envelope;
use super::objects::Object;
use super::window::Batch;
use super::{Converted, Fault, Reader, Target, other_dialect, source};
use crate::base::text::Unit;
use crate::dialect::talc;
use crate::document::{Context, Document, FileKind};
use crate::lint::Checker;
use crate::lint::{Finding, Tag};
use crate::schema::Dialect;

pub struct Writer<'a> {
    checker: Checker<'a>,
    target: Target,
    /// The project's codes, for JSON, which declares none.
    context: Arc<Context>,
    reader: Reader,
    /// What was written last.
    previous: String,
    pub output: Vec<Converted>,
}

impl<'a> Writer<'a> {
    pub fn new(checker: Checker<'a>, target: Target, empty: &Document) -> Self {
        let (context, reader) = (Arc::clone(&empty.context), Reader::of(empty));
        Self {
            checker,
            target,
            context,
            reader,
            previous: String::new(),
            output: Vec::new(),
        }
    }

    pub fn batch(&mut self, batch: &Batch) {
        let Batch {
            document,
            lines,
            first_line,
            end,
            damage,
        } = batch;
        let fault = |offset: usize, cause: String| {
            let position = lines.position(&document.text, offset);
            Fault::at(first_line + position.line, position.column + 1, cause)
        };
        let messages = &document.facts.messages[..document
            .facts
            .messages
            .partition_point(|it| it.span.start < *end)];
        let errors = if *end == 0 {
            Vec::new()
        } else {
            self.errors(document)
        };
        let mut errors = errors
            .iter()
            .take_while(|error| error.span.start < *end)
            .peekable();
        let mut damage = damage.iter().peekable();
        let damaged = |(line, cause): &(usize, String)| Err(Fault::at(*line, 1, cause.clone()));
        let reader = Reader::of(document);
        let mut last_damage = 0;
        for message in messages {
            let [first, last] =
                [message.span.start, message.span.end].map(|at| first_line + lines.line_of(at));
            while let Some(found) = damage.next_if(|(line, _)| *line <= last) {
                last_damage = found.0;
                self.output.push(damaged(found));
            }
            let (is_whole, mut is_sound) = (last_damage < first, true);
            while let Some(error) = errors.next_if(|error| error.span.start <= message.span.end) {
                let is_inside = error.span.start >= message.span.start;
                is_sound &= !is_inside;
                // What is wrong with a line that was not read in full says nothing new.
                self.output.extend(
                    (is_whole || !is_inside)
                        .then(|| Err(fault(error.span.start, described(error)))),
                );
            }
            if is_whole && is_sound {
                let place = |cause| fault(message.span.start, cause);
                self.message(
                    Some(&reader),
                    message.dialect,
                    source(document, message),
                    &place,
                );
            }
        }
        self.output.extend(damage.map(damaged));
        self.output
            .extend(errors.map(|error| Err(fault(error.span.start, described(error)))));
    }

    pub fn object(&mut self, object: Result<Object, Fault>) {
        let done = object.and_then(|object| {
            self.record(&object)
                .map_err(|cause| Fault::at(object.line, object.column, cause))
        });
        self.output.extend(done.err().map(Err));
    }

    fn record(&mut self, object: &Object) -> Result<(), String> {
        let place = |cause| Fault::at(object.line, object.column, cause);
        let envelope = Envelope::parse(&object.text)?;
        if envelope.dialect.is_none() && self.talc_parts(object) {
            return Ok(());
        }
        let dialect = match (envelope.dialect, self.target) {
            (Some(dialect), _) | (None, Target::Dialect(dialect, _)) => dialect,
            (None, _) => {
                return Err(
                    "this object lacks `dialect`, which is `liacl`, `agentspeak` or `talc`".into(),
                );
            }
        };
        if self.refuses(dialect, &place) {
            return Ok(());
        }
        let document = self.reader.message_from(dialect, &object.text, envelope)?;
        let errors = self.errors(&document);
        self.output
            .extend(errors.iter().map(|error| Err(place(described(error)))));
        if errors.is_empty() {
            self.message(None, dialect, document.text, &place);
        }
        Ok(())
    }

    /// Converts the `application/talc` parts of an A2A message. False if it has none.
    fn talc_parts(&mut self, object: &Object) -> bool {
        if !object.text.contains("talc\"") {
            return false;
        }
        let document = Document::parse(
            "".as_ref(),
            FileKind::Json,
            object.text.clone(),
            Arc::clone(&self.context),
        );
        let (lines, end) = (document.line_index(Unit::Char), document.text.len());
        let batch = Batch {
            document,
            lines,
            first_line: object.line,
            end,
            damage: Vec::new(),
        };
        self.batch(&batch);
        !batch.document.facts.messages.is_empty()
    }

    fn errors(&self, document: &Document) -> Vec<Finding> {
        let mut findings = self.checker.errors(document);
        findings.retain(|finding| finding.has(Tag::BlocksConversion));
        findings
    }

    fn refuses(&mut self, dialect: Dialect, place: &dyn Fn(String) -> Fault) -> bool {
        let Target::Dialect(wanted, _) = self.target else {
            return false;
        };
        let refusal = || {
            Err(Fault {
                other_dialect: true,
                ..place(other_dialect(dialect, wanted))
            })
        };
        self.output.extend((wanted != dialect).then(refusal));
        wanted != dialect
    }

    /// `reader` is that of the message's document, if it has one.
    fn message(
        &mut self,
        reader: Option<&Reader>,
        dialect: Dialect,
        source: String,
        place: &dyn Fn(String) -> Fault,
    ) {
        if self.refuses(dialect, place) {
            return;
        }
        let reader = reader.unwrap_or(&self.reader);
        let text = match self.target {
            Target::English => reader.english(dialect, &source),
            Target::Json => reader.to_json(dialect, &source).to_string(),
            Target::Dialect(Dialect::Talc, Some(level)) => talc::at_level(&source, level),
            Target::Dialect(..) => source,
        };
        // After a route on a line of its own, only a blank line ends what its sender says.
        let is_spread = self.target == Target::English || self.previous.trim().contains('\n');
        let gap = if is_spread && !self.previous.is_empty() {
            "\n"
        } else {
            ""
        };
        // AgentSpeak has no closing line, so a message could run on from the one before it.
        if matches!(self.target, Target::Dialect(Dialect::AgentSpeak, _))
            && !self.previous.is_empty()
            && !reader.stands_after(dialect, &format!("{}{gap}", self.previous), &text)
        {
            let cause =
                "this message would be read as part of the one before it; give it `from` and `to`";
            return self.output.push(Err(place(cause.into())));
        }
        self.previous = text + "\n";
        self.output.push(Ok(format!("{gap}{}", self.previous)));
    }
}

fn described(error: &Finding) -> String {
    format!("{} [{}]", error.message(), error.rule)
}
